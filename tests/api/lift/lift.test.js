// Lifts ROMs that scrolld made itself, so that the right answer is known.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ask, assertProblem, fetchBytes } from "../../http/client.js";
import { SANITIZED, startDaemon } from "../../http/daemon.js";
import { demoRom, filesInZip, hashesIn, readPng, testRom, wave } from "../../http/samples.js";

const daemon = await startDaemon(["--job-seconds=300"]);
after(() => daemon.stop());

const render = (tail, body) =>
  fetchBytes(daemon, `/v1/render.${tail}`, { body: Buffer.isBuffer(body) ? body : JSON.stringify(body) });
const json = async (tail, body) => JSON.parse(await render(tail, body));
const romOf = (spec) => render("gen", { frames: 400, ...spec });
const onA = (...effects) => ({ planes: { a: { effects } } });

/** Each frame's words, of the hscroll table and then of the vscroll table. */
async function tables(body, start, frames) {
  const both = await Promise.all(
    ["h", "v"].map((axis) => render(`${axis}scroll.bin?start=${start}&frames=${frames}`, body)),
  );
  return both.map((bytes) => {
    const size = bytes.length / frames / 4;
    return { size, at: (t, item, plane) => bytes.readUInt16BE(4 * (t * size + Math.min(item, size - 1)) + 2 * plane) };
  });
}

const gap = (a, b) => Math.abs(((a - b + 512) & 1023) - 512);

async function worstGap(spec, rom, start, { from = 0, frames = 120 } = {}) {
  const [ours, theirs] = await Promise.all([tables(spec, from, frames), tables(rom, start + from, frames)]);
  let worst = 0;
  for (const [axis, table] of theirs.entries())
    for (let t = 0; t < frames; t++)
      for (let k = 0; k < 2 * Math.max(table.size, ours[axis].size); k++)
        worst = Math.max(worst, gap(table.at(t, k >> 1, k & 1), ours[axis].at(t, k >> 1, k & 1)));
  return worst;
}

/** The frame in which an exported ROM shows its spec's frame 0. */
const START = (await json("report.json?frames=1&lift=none", await romOf(onA()))).start;

/** Lifts 120 frames from the spec's first, and checks them. */
async function lifted(spec) {
  const rom = await romOf(spec);
  const { start } = await json("report.json?frames=1&lift=none", rom);
  const result = await json("spec.json?frames=120", rom);
  assert.ok((await worstGap(result, rom, start)) <= 1);
  return { rom, start, result, effects: result.planes.a.effects };
}

const KEYS = {
  keys: [
    [10, 0],
    [50, 80],
    [70, 80],
    [110, -40],
  ],
};

for (const [name, ...effects] of [
  [
    "bands of speeds",
    { type: "scroll", lines: [0, 49], speed: -2 },
    { type: "scroll", lines: [144, 223], speed: "-0.6 - i / 64" },
  ],
  ["a wave", { type: "wave", lines: [100, 223], amplitude: 9, wavelength: 48, period: -50 }],
  ["a wave of columns", { type: "wave", columns: [0, 19], amplitude: 12, wavelength: 160, period: 40 }],
  ["a wave along y", { type: "wave", axis: "y", amplitude: 6, wavelength: 90, period: 45 }],
  ["a split", { type: "split", distance: KEYS, thickness: 2 }],
  [
    "a skew",
    {
      type: "skew",
      slope: {
        keys: [
          [10, 0],
          [74, 1],
        ],
      },
      pivot: 134,
    },
  ],
  ["a tilt", { type: "tilt", angle: "8 * sin(2 * pi * (t / 50))" }],
  ["a counter that wraps", { type: "scroll", speed: "3 + i / 64", modulo: 256 }],
])
  test(`${name} comes out as it was written, and goes on being right`, async () => {
    const { rom, start, result, effects: found } = await lifted(onA(...effects));
    assert.deepEqual(found, effects);
    assert.equal(await worstGap(result, rom, start, { from: 200 }), 0);
  });

test("bands that keep step follow one camera, on a floor too", async () => {
  const floor = { type: "floor", lines: [160, 223], far: 1, near: 2, anchor: 0 };
  const planes = { a: { effects: [floor] }, b: { effects: [{ type: "parallax", factor: 0.25 }] } };
  assert.deepEqual((await lifted({ camera: { x: KEYS }, planes })).result, {
    frames: 120,
    camera: { x: KEYS },
    planes,
  });
});

test("bands of the art are found under a camera that climbs", async () => {
  const bands = [
    { type: "scroll", rows: [0, 99], speed: -1 },
    { type: "wave", rows: [100, 179], amplitude: 7, wavelength: 32, period: 30 },
  ];
  const { effects } = await lifted({
    camera: {
      y: {
        keys: [
          [20, 0],
          [80, 30],
        ],
      },
    },
    ...onA(...bands),
  });
  assert.deepEqual(effects.slice(0, 2), [
    { type: "scroll", lines: ["0 - rise", "99 - rise"], speed: -1 },
    { type: "wave", lines: ["100 - rise", "179 - rise"], amplitude: 7, wavelength: 32, period: 30, phase: "rise / 32" },
  ]);
});

test("a ripple below a moving water line stays one wave", async () => {
  const ripple = { type: "wave", lines: ["tide", 223], amplitude: 5, wavelength: 24, period: 30 };
  const { effects } = await lifted({
    vars: {
      tide: {
        keys: [
          [20, 200],
          [80, 110],
        ],
      },
    },
    ...onA(ripple),
  });
  assert.deepEqual(effects, [ripple]);
});

test("lines with speeds of their own get a list", async () => {
  const speed = Array.from({ length: 224 }, (_, line) => ((line * line * 7) % 23) / 8);
  assert.deepEqual((await lifted(onA({ type: "scroll", speed }))).effects.at(-1).speed.slice(-200), speed.slice(-200));
});

const RIPPLE = { type: "wave", amplitude: 60, wavelength: 70, period: 40 };

for (const [name, clock] of [
  ["lag frames", "t - (t >= 31) - (t >= 77)"],
  ["half rate", "floor(t / 2)"],
])
  test(`a wave with ${name} stays one wave, which goes on being right`, async () => {
    const { rom, start, result, effects } = await lifted(onA({ ...RIPPLE, phase: `(${clock} - t) / 40` }));
    assert.deepEqual(effects, [{ ...RIPPLE, phase: "(clock - t) / 40" }]);
    assert.equal(await worstGap(result, rom, start, { from: 200 }), 0);
  });

test("each scene gets its own effects, and the last goes on", async () => {
  const { rom, start, result, effects } = await lifted(
    onA(
      { ...RIPPLE, lines: [0, "t < 70 ? 223 : -1"] },
      { type: "scroll", lines: [90, "t >= 70 ? 223 : -1"], speed: "1 + i / 32" },
    ),
  );
  assert.deepEqual(
    effects.map(({ type, lines }) => [type, ...lines]),
    [
      ["wave", 0, "t < 70 ? 223 : -1"],
      ["scroll", 90, "t >= 70 ? 223 : -1"],
    ],
  );
  assert.equal(await worstGap(result, rom, start, { from: 200 }), 0);
});

test("bands that wait before they start are speeds, not a camera that stops", async () => {
  const speed = (pixels) => ({
    keys: [
      [0, 0],
      [15, pixels, "step"],
    ],
  });
  const { rom, start, result } = await lifted(
    onA({ type: "scroll", lines: [0, 99], speed: speed(-2) }, { type: "scroll", lines: [100, 223], speed: speed(-1) }),
  );
  assert.equal(await worstGap(result, rom, start, { from: 200 }), 0);
});

test("only what no formula gives is recorded, and the report says which lines", async () => {
  const noise = { type: "scroll", lines: [100, 139], offset: "40 * random(i, t)" };
  const steady = { type: "scroll", lines: [0, 99], speed: -2 };
  const { rom, effects } = await lifted(onA(steady, noise));
  assert.deepEqual(effects[0], steady);
  assert.deepEqual(
    effects.slice(1).map(({ type, lines }) => [type, lines]),
    [["table", noise.lines]],
  );
  const { lift } = await json("report.json?frames=120&lift=motion", rom);
  assert.deepEqual(
    lift.recorded.map(({ lines, frames }) => [lines, frames]),
    [[noise.lines, [0, 119]]],
  );
  assert.deepEqual([lift.exact_percent, lift.recorded_percent], [100, 4.4]);
});

test("the report explains a band in words", async () => {
  const rom = await romOf({
    planes: { b: { effects: [{ type: "scroll", lines: [144, 223], speed: "-0.6 - i / 64" }] } },
  });
  assert.deepEqual((await json("report.json?lift=motion", rom)).lift.explained.at(-1), {
    plane: "b",
    axis: "x",
    lines: [144, 223],
    frames: [0, 239],
    label: "graded speed",
    text: "Plane B, lines 144 to 223: moves left 0.6 pixels a frame at the top, and 1/64 more on each line.",
  });
  assert.equal((await json("report.json", rom)).lift, undefined);
});

test("a streamed level, the window, colours and animated tiles come along, picture for picture", async () => {
  const rom = await romOf({
    vars: {
      tide: {
        keys: [
          [0, 200],
          [120, 140],
        ],
      },
    },
    camera: { x: "6 * t" },
    planes: {
      a: { screens: [1, 2, 3].map((k) => `builtin:trail-${k}`) },
      b: {
        image: "builtin:lake",
        effects: [{ type: "parallax", factor: 0 }],
        animations: [{ image: "builtin:fish", size: [16, 16], hold: 5, x: 32, y: 48, fill: [64, 16] }],
      },
      window: { image: "builtin:hud", edge: "bottom", priority: true },
    },
    palette: [{ type: "gradient", stops: ["#200060", "#ffe080"] }],
  });
  const run = `start=${START + 13}&frames=100`;
  const zip = await render(`spec.zip?${run}`, rom);
  assert.deepEqual(hashesIn(await render("crc", zip)), hashesIn(await render(`crc?${run}`, rom)));
  const files = filesInZip(zip);
  assert.ok(readPng(files["plane-a.png"]).width > 900);
  assert.match(String(files["README.txt"]), /still belongs to its owner.*Plane A is streamed/s);
  const { lift } = await json(`report.json?${run}&lift=art`, rom);
  for (const label of ["stitched", "animation", "gradient"])
    assert.ok(
      lift.explained.some((entry) => entry.label === label),
      label,
    );
});

for (const effect of [
  { type: "cycle", colors: ["#5790ff", "#74acff", "#90ceff", "#ffffff"], hold: 5 },
  {
    type: "fade",
    amount: {
      keys: [
        [50, 0],
        [90, 1],
      ],
    },
  },
  {
    type: "swap",
    colors: ["#5790ff", "#74acff"],
    to: ["#ff0000", "#00ff00"],
    lines: [
      {
        keys: [
          [0, 200],
          [120, 140],
        ],
      },
      223,
    ],
  },
])
  test(`a ${effect.type} of colours is lifted as one`, async () => {
    const rom = await romOf({ planes: { b: { image: "builtin:lake" } }, palette: [effect] });
    const run = `start=${START + 13}&frames=100`;
    const zip = await render(`spec.zip?${run}`, rom);
    assert.equal(JSON.parse(filesInZip(zip)["spec.json"]).palette[0].type, effect.type);
    assert.deepEqual(hashesIn(await render("crc", zip)), hashesIn(await render(`crc?${run}`, rom)));
  });

test("odd ROMs and short runs give a spec that plays, and a spec has no art to lift", async () => {
  for (const rom of [demoRom(), ...["blank", "interlace", "width", "faults"].map(testRom)])
    for (const frames of [1, 2, 9])
      for (const suffix of ["spec.json", "spec.zip"])
        assert.equal(
          hashesIn(await render("crc", await render(`${suffix}?start=3&frames=${frames}`, rom))).length,
          frames,
        );
  assertProblem(await ask(daemon, "/v1/render.spec.zip", { body: wave() }), 422, /this is a spec already/);
});

/** How many pixels of a plane differ, on the lines that are scrolled alike. */
function differingPixels(pictures, scrolls, t, plane) {
  const alike = (axis, item) => gap(...scrolls.map((both) => both[axis].at(t, item, plane))) === 0;
  const columns = scrolls[1][1].size <= 20;
  let count = 0;
  for (let y = 0; y < pictures[0].height; y++)
    // By columns, the partial one at the left shows with a value of its own.
    for (let x = columns ? 16 : 0; x < pictures[0].width && alike(0, y); x++) {
      const column = (x - (scrolls[0][0].at(t, y, plane) & 15)) >> 4;
      count += alike(1, columns ? column : y) && pictures[0].at(x, y) !== pictures[1].at(x, y);
    }
  return count;
}

const ALLOWED = {
  "lanes a": 160 * 32, // the keys below the judge line, which are cells rewritten on every frame
  "flood b": 64, // which colours turn first at the water line
};

// These two would take half of this file's time under a sanitizer, which still sees "road".
const skipped = SANITIZED ? ["hills", "rally"] : [];

for (const { name } of JSON.parse(await fetchBytes(daemon, "/v1/presets")))
  test(`the ROM of ${name} lifts to a spec with the same planes`, { skip: skipped.includes(name) }, async () => {
    const rom = await fetchBytes(daemon, `/v1/presets/${name}.gen`);
    const [start, frames] = [START + 20, 60];
    const [motion, zip] = await Promise.all(
      ["json", "zip"].map((kind) => render(`spec.${kind}?start=${start}&frames=${frames}`, rom)),
    );
    assert.ok((await worstGap(motion, rom, start, { frames })) <= 1);
    const scrolls = await Promise.all([tables(motion, 0, frames), tables(rom, start, frames)]);
    const t = frames / 2;
    for (const [plane, view] of ["a", "b"].entries()) {
      const pictures = await Promise.all([
        render(`png?view=${view}&start=${t}`, zip),
        render(`png?view=${view}&start=${start + t}`, rom),
      ]);
      const differing = differingPixels(pictures.map(readPng), scrolls, t, plane);
      assert.ok(differing <= (ALLOWED[`${name} ${view}`] ?? 0), `${differing} pixels of plane ${view}`);
    }
  });
