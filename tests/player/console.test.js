// The console as WebAssembly shows what the native one does. HOMEBREW names a folder of further ROMs.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { Clock } from "../../player/clock.js";
import { ask, fetchBytes } from "../http/client.js";
import { startDaemon } from "../http/daemon.js";
import { demoRom, hashesIn, testRom } from "../http/samples.js";
import { hashAt, playbackOf } from "./playing.js";

/** Every frame is played, and one in this many is compared. */
const STRIDE = Number(process.env.STRIDE ?? 13);

const daemon = await startDaemon(["--job-seconds", "300"]);
after(() => daemon.stop());
const render = (body, output) => fetchBytes(daemon, `/v1/render.${output}`, { body });

async function assertSame(name, body, query = "", stride = STRIDE) {
  const native = hashesIn(await render(body, `crc?${query}`));
  const playback = await playbackOf(await render(body, `play?${query}`));
  const { first } = playback.file;
  for (let k = (native.length - 1) % stride; k < native.length; k += stride)
    assert.equal(hashAt(playback, first + k), native[k], `${name}, frame ${first + k}`);
  return { playback, native };
}

test("every preset, as its writes and as a cartridge", async () => {
  for (const { name } of JSON.parse(await fetchBytes(daemon, "/v1/presets"))) {
    const spec = await fetchBytes(daemon, `/v1/presets/${name}`);
    const { playback, native } = await assertSame(name, spec);
    assert.equal(hashAt(playback, native.length), native[0], `${name} as it loops`);
    await assertSame(`${name}.gen`, await render(spec, "gen"), "frames=60");
  }
});

test("a part of a spec, and one that no cartridge can play", async () => {
  await assertSame("a part", await fetchBytes(daemon, "/v1/presets/overworld"), "start=77&frames=50");
  const random = { type: "scroll", offset: "sin(y * t * 12.9898 + y) * 500" };
  const plane = { image: "builtin:coast", effects: [random, { ...random, axis: "y" }] };
  const heavy = { frames: 3600, planes: { a: plane, b: plane } };
  assert.equal((await ask(daemon, "/v1/render.gen", { body: JSON.stringify(heavy) })).status, 422);
  await assertSame("too much", JSON.stringify(heavy), "frames=20", 1);
});

test("every test ROM, in both regions", async () => {
  const sources = readdirSync(new URL("../roms", import.meta.url)).filter((name) => name.endsWith(".s"));
  for (const name of sources.map((source) => source.slice(0, -2)))
    for (const region of ["ntsc", "pal"])
      await assertSame(name, testRom(name), `start=0&frames=24&region=${region}`, Math.min(STRIDE, 3));
});

test("address errors, by the ten thousand, and each other fault", async () => {
  const { native } = await assertSame("address errors", testRom("address_errors"), "start=0&frames=90");
  assert.ok(new Set(native).size > 80);
  for (const button of ["up", "down", "left", "right", "b", "c"])
    await assertSame(button, testRom("faults"), `start=0&frames=16&press=8:${button}`, 5);
});

test("frames that count from a line of the log", async () => {
  const start = encodeURIComponent("log:3 buttons");
  const { playback } = await assertSame("pad", testRom("pad"), `start=${start}&frames=4&press=2:a`, 1);
  assert.deepEqual([playback.file.origin > 0, String(playback.padLog)], [true, "2:a"]);
});

test("other people's ROMs", { skip: !process.env.HOMEBREW && "needs HOMEBREW" }, async () => {
  for (const name of readdirSync(process.env.HOMEBREW))
    await assertSame(name, readFileSync(`${process.env.HOMEBREW}/${name}`), "frames=400&press=200:start,230-330:right");
});

test("what is pressed plays again as a script, and any frame can be gone back to", async () => {
  const playback = await playbackOf(await render(demoRom(), "play?start=10&press=15-900:left"));
  const [UP, RIGHT] = [1, 8];
  const seen = new Map();
  for (let frame = 11; frame < 3400; frame++) {
    playback.step((frame >= 20 && frame < 150 ? RIGHT : 0) | (frame === 140 ? UP : 0));
    if (frame % 100 === 50) seen.set(frame, hashAt(playback, frame));
  }
  assert.equal(String(playback.padLog), "15-19:left,20-149:right,140:up");
  const press = encodeURIComponent(playback.padLog);
  const native = hashesIn(await render(demoRom(), `crc?start=0&frames=3400&press=${press}`));
  assert.notEqual(native[150], hashesIn(await render(demoRom(), "crc?start=150&frames=1"))[0]);
  for (const [frame, hash] of [...seen].reverse())
    assert.deepEqual([hash, hashAt(playback, frame)], [native[frame], native[frame]]);
});

test("a layer alone is the view of it", async () => {
  const spec = await fetchBytes(daemon, "/v1/presets/coast");
  const playback = await playbackOf(await render(spec, "play"));
  for (const [view, hidden] of Object.entries({ a: 6, b: 5, sprites: 3 })) {
    playback.hidden = hidden;
    assert.equal(hashAt(playback, 9), hashesIn(await render(spec, `crc?start=9&frames=1&view=${view}`))[0]);
  }
});

test("the clock keeps the console's rate on any display, and is steady where the two nearly agree", () => {
  for (const display of [30, 50, 59.94, 60, 75, 120, 144, 240]) {
    const clock = new Clock();
    const jitter = (k) => 2 * Math.sin(k * k);
    const counts = Array.from({ length: 1 + Math.round(60 * display) }, (_, k) =>
      clock.framesDue((1000 * k) / display + (display < 100 ? jitter(k) : 0), 59.92),
    );
    const sum = counts.reduce((a, b) => a + b);
    assert.ok(Math.abs(sum - 60 * 59.92) < 2, `${sum} frames at ${display} Hz`);
    if (display === 60) assert.ok(counts.filter((count) => count !== 1).length <= 6);
  }
});
