// Stopwatches for the program and its rivals, and tables to print their readings in.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ENVIRONMENT, PROGRAM, scratchFolder } from "../http/daemon.js";

const SCRATCH = scratchFolder();

export function scratchFile(name, content = "") {
  const path = join(SCRATCH, name);
  writeFileSync(path, content);
  return path;
}

/** Runs a command to its end. A failure throws, unless its status is `tolerated`. */
export function run(command, words, { input, tolerated } = {}) {
  const begun = performance.now();
  const result = spawnSync(command, words, { input, env: ENVIRONMENT, maxBuffer: 1 << 28 });
  const ms = performance.now() - begun;
  if (result.status !== 0 && result.status !== tolerated)
    throw new Error(`${command} ${words.join(" ")}: ${result.error ?? result.stderr}`);
  return { ms: result.status ? NaN : ms, body: result.stdout };
}

/** `scrolld render` from start to exit. Where it refuses the input, the time is NaN. */
export function render(path, suffix, options = {}) {
  const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
  const output = join(SCRATCH, `out.${suffix}`);
  return run(PROGRAM, ["render", path, "-o", output, ...flags], { tolerated: 1 });
}

const renderUrl = (daemon, suffix, options) => `${daemon.url}/v1/render.${suffix}?${new URLSearchParams(options)}`;

/**
 * A whole request on a new connection, by curl's clock. With `files`, the body is a form.
 * Where it is refused as impossible, the time is NaN.
 */
export function post(daemon, path, suffix, options = {}, files = []) {
  const form = [`spec=@${path}`, ...files.map((file) => `file=@${file}`)];
  const body = files.length ? form.flatMap((part) => ["-F", part]) : ["--data-binary", `@${path}`];
  const flags = ["-s", "--noproxy", "*", "-o", "/dev/null", "-w", "%{http_code} %{time_total}"];
  const url = renderUrl(daemon, suffix, options);
  const [status, seconds] = String(run("curl", [...flags, ...body, url]).body).split(" ");
  if (status !== "200" && status !== "422") throw new Error(`${url} of ${path} gave ${status}`);
  return { ms: status === "200" ? 1000 * seconds : NaN };
}

/** The same request's bytes. A kept connection would time out while a rival runs. */
export async function answer(daemon, path, suffix, options = {}) {
  const body = readFileSync(path);
  const reply = await fetch(renderUrl(daemon, suffix, options), {
    method: "POST",
    body,
    headers: { connection: "close" },
  });
  if (!reply.ok) throw new Error(await reply.text());
  return Buffer.from(await reply.arrayBuffer());
}

/** The quickest of several tries, since other work on the machine only ever adds time. */
export const best = (tries, measure) => Array.from({ length: tries }, measure).reduce((a, b) => (b.ms < a.ms ? b : a));

export const figure = (value) => (Number.isNaN(value) ? "-" : value.toFixed(value < 100 ? 1 : 0));

/** A ratio, marked where it misses its goal. */
export const atLeast = (ratio, goal) => `${ratio.toFixed(1)}x${ratio >= goal ? " " : "!"}`;
export const atMost = (ratio, goal) => `${ratio.toFixed(2)}x${ratio <= goal ? " " : "!"}`;

/** Prints a title and headings, and returns a function that prints a row. */
export function table(title, headings) {
  const row = (name, ...cells) => {
    const padded = cells.map((cell, k) => String(cell).padStart(Math.max(headings[k].length, 6)));
    console.log(name.slice(0, 16).padEnd(16), padded.join("  "));
  };
  console.log(`\n${title}`);
  row("", ...headings);
  return row;
}
