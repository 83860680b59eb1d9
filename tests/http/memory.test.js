// The daemon's bound on its memory is the manual's, and it holds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ask, assertProblem, daemonFor, metric, openSocket, rawPost, untilMetric } from "./client.js";
import { peakBytes, SANITIZED } from "./daemon.js";

const [KIB, MIB] = [1 << 10, 1 << 20];
const manual = readFileSync(new URL("../../docs/deployment.md", import.meta.url), "utf8");
const boundOf = (daemon) => metric(daemon, "scrolld_memory_bound_bytes");

test("the bound is the manual's formula, and its figure", async (t) => {
  const settings = {
    workers: 5,
    connections: 7,
    "job-memory": 11 * MIB,
    "max-body": 13 * MIB,
    "max-answer": 19 * MIB,
    "max-url": 3 * KIB,
    "transfer-size": 17 * MIB,
    "cache-size": 23 * MIB,
    "art-cache-size": 29 * MIB,
    "snapshot-cache-size": 31 * MIB,
  };
  const formula = /## Memory.*?```text(.*?)```/s
    .exec(manual)[1]
    .replace(/\b[a-z][a-z-]+\b/g, (name) => settings[name] ?? `Math.${name}`)
    .replace(/ ([KM])iB/g, (_, unit) => ` * ${unit === "K" ? KIB : MIB}`)
    .replaceAll("×", "*");
  const daemon = await daemonFor(
    t,
    Object.entries(settings).map(([name, value]) => `--${name}=${value}`),
  );
  assert.equal(await boundOf(daemon), new Function(`return (${formula})`)());
  const usual = await boundOf(await daemonFor(t, ["--threads=2"]));
  assert.ok(manual.includes(`${(usual / MIB).toLocaleString("en")} MiB`));
});

test("it holds with every worker at its limit, again and again", { skip: SANITIZED }, async (t) => {
  const flags = ["--threads=2", "--job-seconds=300", "--job-memory=128M", "--connections=16"];
  const daemon = await daemonFor(t, [...flags, "--cache-size=0", "--max-answer=1M", "--transfer-size=48M"]);
  const body = JSON.stringify({ title: Array(2_000_000).fill("") });
  for (let round = 0; round < 2; round++) {
    const replies = [2, 3, 4].map((client) => ask(daemon, "/v1/render.png", { body, from: `127.0.0.${client}` }));
    for (const reply of await Promise.all(replies)) assertProblem(reply, 422, /128 MiB of memory/);
  }
  assert.ok(peakBytes(daemon) < (await boundOf(daemon)), `${peakBytes(daemon)} bytes`);
});

test("a body holds room for what has come, not for what was announced", async (t) => {
  const daemon = await daemonFor(t);
  const socket = await openSocket(daemon);
  socket.write(rawPost("/v1/render.png", " ".repeat(1000), 16 * MIB));
  await untilMetric(daemon, "scrolld_transfer_bytes", 1024);
  socket.destroy();
});
