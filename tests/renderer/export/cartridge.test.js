import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, fetchBytes } from "../../http/client.js";
import { demoRom, hashesIn } from "../../http/samples.js";
import { noise, randomSpec } from "./random_spec.js";
import { attempt, daemon, render, report, warning } from "./renders.js";

const BOOT_FRAMES = 5;
const DARK_FRAMES = 2;
const SECOND_LAP_FRAMES = 30;
const SEEDS = Number(process.env.EXPORT_SEEDS ?? 60);

const hashes = async (input, query) => hashesIn(await render(`crc?${query}`, input));

/** The ROM shows the preview's frames and starts on them again, at once unless it warns. */
async function assertPlays(spec, query = "") {
  const dark = (await report(spec, query)).warnings.some(({ code }) => code === "dark-restart");
  const lap = await hashes(spec, query);
  const again = lap.slice(0, SECOND_LAP_FRAMES);
  const count = BOOT_FRAMES + lap.length + DARK_FRAMES + again.length;
  const shown = await hashes(await render(`gen?${query}`, spec), `start=0&frames=${count}`);
  shown.splice(0, shown.slice(0, BOOT_FRAMES + 1).indexOf(lap[0]));
  assert.deepEqual(shown.splice(0, lap.length), lap);
  if (dark) shown.splice(0, shown.slice(0, DARK_FRAMES + 1).indexOf(lap[0]));
  assert.deepEqual(shown.slice(0, again.length), again);
}

for (const { name } of JSON.parse(await fetchBytes(daemon, "/v1/presets")))
  test(`the ROM of the preset ${name} plays its preview`, async () => {
    await assertPlays(JSON.parse(await fetchBytes(daemon, `/v1/presets/${name}`)));
  });

test("a random spec's ROM plays its preview, unless the budget refuses it", async (t) => {
  let refused = 0;
  for (let seed = 1; seed <= SEEDS; seed++)
    await t.test(`seed ${seed}`, async () => {
      const spec = randomSpec(seed);
      const query = seed % 4 ? "" : `start=${seed % 7}&frames=${1 + (seed % 9)}`;
      const { budget } = await report(spec, query);
      if (budget.dma_bytes.used <= budget.dma_bytes.limit) return assertPlays(spec, query);
      assertProblem(await attempt(`gen?${query}`, spec), 422, /falls behind/);
      refused++;
    });
  assert.ok(refused < SEEDS / 10);
});

const WIDE_WORLD = { a: { image: noise(1280, 224) } };

test("a world that ends far from its start restarts in the dark", async () => {
  const spec = { frames: 90, camera: { x: "t * 7" }, planes: WIDE_WORLD };
  assert.match(await warning(spec, "dark-restart"), /from frame 89 back to frame 0/);
  await assertPlays(spec);
});

test("the fastest scroll that the budget allows still plays", async () => {
  const at = (speed) => ({ frames: 12, camera: { x: `t * ${speed}` }, planes: WIDE_WORLD });
  let speed = 32;
  while ((await attempt("gen", at(speed + 4))).status === 200) speed += 4;
  const { used, limit } = (await report(at(speed))).budget.dma_bytes;
  assert.ok(used > 0.8 * limit);
  await assertPlays(at(speed));
});

test("the header is valid, and a title stays in its field", async () => {
  const title = `Señor\n${"x".repeat(200)}`;
  for (const [region, letters] of Object.entries({ ntsc: "JU", pal: "E" })) {
    const rom = await render("gen", { title, screen: { region }, planes: { a: {} } });
    const text = (at, length) => rom.toString("latin1", at, at + length).trimEnd();
    assert.equal(text(0x100, 16), "SEGA MEGA DRIVE");
    assert.equal(text(0x150, 48), "SCROLLD SE?OR ".padEnd(48, "X"));
    assert.equal(text(0x180, 14), "GM SCROLLD -00");
    assert.equal(text(0x1f0, 16), letters);
    assert.equal(rom.readUInt32BE(0x1a4), rom.length - 1);
    let sum = 0;
    for (let at = 0x200; at < rom.length; at += 2) sum += rom.readUInt16BE(at);
    assert.equal(rom.readUInt16BE(0x18e), sum % 0x10000);
  }
});

const waving = (frames, amplitude) => ({
  frames,
  planes: { a: { effects: [{ type: "wave", amplitude }] } },
});

test("motion that repeats is stored once", async () => {
  const [short, long] = await Promise.all([120, 1200].map((n) => render("gen", waving(n, 40))));
  assert.ok(long.length - short.length <= 16 << 10);
});

test("more colours than a line has room for are spread over lines, and play", async () => {
  const red = (color) => ({ type: "gradient", color, lines: [120, 223], stops: ["#ff0000"] });
  const spec = { frames: 2, planes: { b: { image: "builtin:coast" } }, palette: [1, 2, 3, 4, 5, 6, 7].map(red) };
  const { budget, warnings } = await report(spec);
  assert.deepEqual([budget.colors_per_interrupt.used, budget.interrupts_per_frame.used, warnings], [3, 3, []]);
  await assertPlays(spec);
});

for (const width of [256, 320])
  test(`bands of lines with columns of their own play at width ${width}`, async () => {
    const tilt = (angle, lines) => ({ type: "tilt", angle, lines });
    const effects = [tilt("8 - t", [0, 103]), tilt("t - 9", [104, 105]), tilt(-7, [106, 223])];
    const palette = [
      { type: "gradient", color: 1, stops: Array.from({ length: 40 }, (_, k) => (k % 2 ? "#ffffff" : "#000000")) },
    ];
    await assertPlays({
      frames: 12,
      screen: { width },
      planes: { a: { effects }, b: { image: "builtin:lake", effects } },
      palette,
    });
  });

const restless = (scale) => ({
  effects: ["x", "y"].map((axis) => ({
    type: "scroll",
    axis,
    offset: `90 * sin(t * y * ${scale} + ${axis.charCodeAt(0)})`,
  })),
});

const REFUSED = {
  "dma-overrun": [
    { frames: 20, camera: { x: "t < 7 ? 0 : 640" }, planes: WIDE_WORLD },
    /falls behind on frame 7: it needs \d+ bytes/,
  ],
  "rom-too-large": [
    { frames: 2600, planes: { a: restless(1), b: restless(2) } },
    /holds 4 MiB .* full at frame 2\d\d\d\./,
  ],
};

for (const [code, [spec, detail]] of Object.entries(REFUSED))
  test(`${code} refuses a ROM and a project, and is a warning in the report`, async () => {
    assertProblem(await attempt("gen", spec), 422, detail);
    assertProblem(await attempt("sgdk.zip", spec), 422, detail);
    assert.match(await warning(spec, code), detail);
  });

const PICTURES = ["gif", "gif?plot=x", "gif?planes=apart", "apng", "png", "frames.zip", "crc"];
const TABLES = ["hscroll.bin", "vscroll.bin", "c", "s"];

async function warningCodes(output, spec) {
  const { status, headers } = await attempt(output, spec);
  assert.equal(status, 200, output);
  return headers["x-warnings"] ?? "";
}

test("every other output warns of too much DMA, and only then", async () => {
  const [jumping] = REFUSED["dma-overrun"];
  for (const output of [...PICTURES, ...TABLES]) {
    assert.equal(await warningCodes(output, jumping), "dma-overrun", output);
    assert.equal(await warningCodes(output, { ...jumping, camera: { x: "2 * t" } }), "", output);
  }
  assert.equal(await warningCodes("gif?frames=7", jumping), "");
  assert.equal(await warningCodes("gif?frames=8", jumping), "dma-overrun");
  assert.equal(await warningCodes("crc?start=8", jumping), "");
  assert.equal(await warningCodes("png?start=7", { ...jumping, frames: 3 }), "dma-overrun");
  const late = { ...jumping, frames: 4000, camera: { x: "t < 3700 ? 0 : 640" } };
  assert.equal(await warningCodes("png?start=3700", late), "dma-overrun");
});

test("a table warns where its picture is refused", async () => {
  const spec = { frames: 2, planes: { window: { image: "builtin:lake", edge: "left", size: 8 } } };
  assertProblem(await attempt("png", spec), 422, /multiple of 16/);
  for (const output of TABLES) assert.equal(await warningCodes(output, spec), "unplayable", output);
});

test("a ROM cannot become a ROM or a project", async () => {
  for (const suffix of ["gen", "sgdk.zip"]) assertProblem(await attempt(suffix, demoRom()), 422, /spec/);
});
