// Stopwatches for the program and its rivals, and tables to print their readings in.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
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

/** A whole request on a new connection. Where it is refused as impossible, the time is NaN. */
export async function post(daemon, path, suffix, options = {}) {
  const url = `${daemon.url}/v1/render.${suffix}?${new URLSearchParams(options)}`;
  const content = readFileSync(path);
  const chunks = [];
  const begun = performance.now();
  const [reply] = await once(request(url, { method: "POST", agent: false }).end(content), "response");
  await once(reply.on("data", (chunk) => chunks.push(chunk)), "end");
  const ms = performance.now() - begun;
  const body = Buffer.concat(chunks);
  if (![200, 422].includes(reply.statusCode)) throw new Error(`${url}: ${body}`);
  return { ms: reply.statusCode === 200 ? ms : NaN, body };
}

/** The quickest of several tries, since other work on the machine only ever adds time. */
export async function best(tries, measure) {
  const results = [];
  while (results.length < tries) results.push(await measure());
  return results.reduce((a, b) => (b.ms < a.ms ? b : a));
}

export const figure = (value) => (Number.isNaN(value) ? "-" : value.toFixed(value < 100 ? 1 : 0));

/** A ratio, marked where it misses its goal. */
export const atLeast = (ratio, goal) => `${ratio.toFixed(1)}x${ratio >= goal ? " " : "!"}`;
export const atMost = (ratio, goal) => `${ratio.toFixed(2)}x${ratio <= goal ? " " : "!"}`;

/** Prints a title and headings, and returns a function that prints a row. */
export function table(title, headings) {
  const row = (name, ...cells) => {
    const padded = cells.map((cell, k) => String(cell).padStart(Math.max(headings[k].length, 6)));
    console.log(name.padEnd(16), padded.join("  "));
  };
  console.log(`\n${title}`);
  row("", ...headings);
  return row;
}
