// Each default limit, just under and just over, on a daemon with capped memory and processor time.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { ask, assertProblem, daemonFor, fetchBytes, form } from "./client.js";
import { peakBytes, SANITIZED, startDaemon } from "./daemon.js";
import { afterShell } from "./program.js";
import { blackPng, demoRom, inline, showing, slowSpec, wave } from "./samples.js";

const MIB = 1 << 20;
const FLAGS = ["--threads=2", "--job-seconds=300", "--client-seconds=300", "--cache-size=0"];
const daemon = await startDaemon(FLAGS, {
  wrapper: SANITIZED ? [] : afterShell(`ulimit -d ${640 * 1024} && ulimit -t 60`),
});
after(() => daemon.stop());
const post = (tail, options) => ask(daemon, `/v1/render.${tail}`, options);

async function assertEdge(asking, limit, status, detail) {
  const under = await asking(limit);
  assert.equal(under.status, 200, String(under.bytes.subarray(0, 400)));
  assertProblem(await asking(limit + 1), status, detail);
}

test("a body of 16 MiB, however it is sent", async () => {
  const spec = (size) => wave().padEnd(size);
  for (const asking of [
    (size) => post("png", { body: spec(size) }),
    (size) => post("png", { body: spec(size), headers: { "Transfer-Encoding": "chunked" } }),
    (size) => post("png", { body: gzipSync(spec(size)), headers: { "Content-Encoding": "gzip" } }),
    (size) => ask(daemon, `${inline(spec(size))}.png`),
  ])
    await assertEdge(asking, 16 * MIB, 413, /16777216 bytes/);
});

test("a URL of 32 KiB", async () => {
  const asking = (size) => ask(daemon, "/v1/presets/split.png?start=".padEnd(size, "0"));
  await assertEdge(asking, 32 * 1024, 414, /32768.*\/v1\/stored/);
});

test("3,600 frames, and frame 36,000, of a spec and of a ROM", async () => {
  for (const body of [wave(), demoRom()]) {
    await assertEdge((count) => post(`vscroll.bin?frames=${count}`, { body }), 3600, 422, /3600/);
    await assertEdge((start) => post(`png?start=${start}`, { body }), 36_000, 422, /36000/);
  }
  await assertEdge((frames) => post("hscroll.bin", { body: wave(8, { frames }) }), 3600, 422, /3600/);
});

test("images of 16,384 pixels a side, and 32 million in all", async () => {
  const image = async (width, height) =>
    post("png", await form(["spec", showing("a")], ["a", blackPng(width, height)]));
  await assertEdge((side) => image(side, 8), 16_384, 422, /16384/);
  await assertEdge((side) => image(8, side), 16_384, 422, /16384/);
  await assertEdge((height) => image(8000, height), 4000, 422, /32000000/);
  const spec = JSON.stringify({ planes: { a: { image: "a" }, b: { image: "b" } } });
  const two = await form(["spec", spec], ["a", blackPng(8000, 2000)], ["b", blackPng(8000, 2008)]);
  assertProblem(await post("png", two), 422, /32000000/);
});

test("a form of 1,000 parts", async () => {
  const extras = (count) => Array.from({ length: count - 1 }, (_, name) => [`${name}`, "x"]);
  const asking = async (count) => post("png", await form(["spec", wave()], ...extras(count)));
  await assertEdge(asking, 1000, 422, /1000 parts/);
});

test("an answer's size, for every kind of encoder", async (t) => {
  const body = wave();
  for (const suffix of ["gif", "apng", "frames.zip", "hscroll.bin", "c", "gen"]) {
    const { length } = await fetchBytes(daemon, `/v1/render.${suffix}`, { body });
    const [roomy, tight] = await Promise.all(
      [length, length - 1].map((size) => daemonFor(t, [`--max-answer=${size}`])),
    );
    await fetchBytes(roomy, `/v1/render.${suffix}`, { body });
    assertProblem(await ask(tight, `/v1/render.${suffix}`, { body }), 422, /limit|at most/);
  }
});

test("a job's time", async (t) => {
  const hasty = await daemonFor(t, ["--job-seconds=0.05"]);
  assertProblem(await ask(hasty, "/v1/render.gif", { body: slowSpec() }), 422, /0.05 seconds/);
});

test("inflating stops with the job", async (t) => {
  const hasty = await daemonFor(t, ["--job-seconds=0.05"]);
  // Empty blocks, each with Huffman codes of its own.
  const blocks = Buffer.alloc(23 * 700_000, "04c0810800000000207feb43001c880000000000f2b73e", "hex");
  const body = Buffer.concat([gzipSync("").subarray(0, 10), blocks]);
  const reply = await ask(hasty, "/v1/render.gif", { body, headers: { "Content-Encoding": "gzip" } });
  assertProblem(reply, 422, /0.05 seconds/);
});

test("3,600 frames are not held in memory", { skip: SANITIZED }, async (t) => {
  const fresh = await daemonFor(t, FLAGS);
  // Few lines move, so the answer is small; the frames themselves are 246 MiB.
  const effects = [{ type: "scroll", lines: [0, 1], speed: 1 }];
  const body = JSON.stringify({ frames: 3600, planes: { a: { effects } } });
  for (const suffix of ["gif", "apng", "crc"]) await fetchBytes(fresh, `/v1/render.${suffix}`, { body });
  assert.ok(peakBytes(fresh) < 48 * MIB, `${peakBytes(fresh)} bytes`);
});
