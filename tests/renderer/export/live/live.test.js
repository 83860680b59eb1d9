import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem, fetchBytes } from "../../../http/client.js";
import { SANITIZED } from "../../../http/daemon.js";
import { hashesIn } from "../../../http/samples.js";
import { attempt, daemon, render, report } from "../renders.js";
import { playing } from "./game.js";
import { randomLiveSpec } from "./random_live_spec.js";
import { assertScrollFollows, hashColumns, randomInputs, Trial } from "./trial.js";

const SEEDS = Number(process.env.LIVE_SEEDS ?? 40);
const IN_PAIRS = { concurrency: 2 };

const presets = [];
for (const { name } of JSON.parse(await fetchBytes(daemon, "/v1/presets"))) {
  const spec = JSON.parse(await fetchBytes(daemon, `/v1/presets/${name}`));
  // A loop's length goes by the camera, which is the game's here.
  if (name !== "lanes") presets.push([name, { ...spec, frames: 240, camera: undefined }]);
}

const onPlaneA = (effects, rest = {}) => ({ planes: { a: { effects } }, ...rest });
const still = (frames) => ({ cam_x: Array(frames).fill(0), cam_y: Array(frames).fill(0) });

async function assertEqualHashes(outputs, name) {
  const [ours, theirs] = await hashColumns(outputs, name);
  assert.deepEqual(ours, theirs, name);
}

describe("a preset's live code follows a player as its preview does", IN_PAIRS, () => {
  for (const [name, spec] of presets)
    test(name, async () => {
      const trial = new Trial(daemon, spec);
      const outputs = await trial.play({ art: true });
      await assertScrollFollows(trial, outputs);
      // The preview orders a water line's colours by what each line shows, which a game cannot know.
      const hasWaterLine = spec.palette?.some(({ type, lines }) => lines && type !== "gradient");
      if (!hasWaterLine) return assertEqualHashes(outputs, "colors");
      for (const frame of [0, 40, 80])
        for (const line of [trial.paths.tide[frame] - 1, trial.paths.tide[frame] + 12]) {
          const [ours, theirs] = (await outputs("state.json", `line=${line}`, frame)).map((state) => JSON.parse(state));
          assert.deepEqual(ours.palettes, theirs.palettes);
        }
    });
});

describe("a random spec's live code follows a player, unless it is too slow", IN_PAIRS, () => {
  for (let seed = 1; seed <= SEEDS; seed++)
    test(`seed ${seed}`, async () => {
      const spec = randomLiveSpec(seed);
      const answer = await attempt("live.h", spec);
      if (answer.status !== 200) return assertProblem(answer, 422, /cycles a frame/);
      const trial = new Trial(daemon, spec, randomInputs(spec, { seed }));
      const outputs = await trial.play({ art: true });
      await assertScrollFollows(trial, outputs);
      await assertEqualHashes(outputs, "colors");
    });
});

test("most random specs are quick enough", async () => {
  let refused = 0;
  for (let seed = 1; seed <= 40; seed++) refused += (await attempt("live.h", randomLiveSpec(seed))).status !== 200;
  assert.ok(refused <= 3, `${refused} were refused`);
});

describe("the report's costs are within 15% of a built ROM's", IN_PAIRS, () => {
  for (const [name, spec] of SANITIZED ? [...presets].slice(0, 4) : presets)
    test(name, async () => {
      const [{ live }, measured] = [await report(spec), await new Trial(daemon, spec).measure()];
      for (const cost of [live, measured]) cost.cycles = cost.step_cycles + cost.send_cycles + cost.interrupt_cycles;
      // A few instructions are over 15% of the smallest.
      for (const [key, slack] of Object.entries({ cycles: 0, send_cycles: 20, rom_bytes: 16, ram_bytes: 0 }))
        assert.ok(
          Math.abs(live[key] - measured[key]) <= 0.15 * measured[key] + slack,
          `${key}: ${live[key]} for ${measured[key]}`,
        );
    });
});

test("it builds without a warning and plays alike at any optimisation", async () => {
  const road = { curve: "wind * 9", hill: "wind * 2 + noise(t / 30, 1) * 2", horizon: 180 };
  const b = { effects: [{ type: "wave", lines: ["tide", 223], amplitude: "wind", wavelength: 16 }] };
  const spec = {
    ...randomLiveSpec(1),
    screen: {},
    planes: { a: { road }, b },
    palette: [{ type: "gradient", color: 0, stops: ["#000000", "#ffffff"], lines: [0, 60] }],
  };
  for (const optimization of ["-O0", "-Os", "-O2 -flto"])
    await new Trial(daemon, spec).build(playing(), undefined, optimization);
  const trial = new Trial(daemon, { ...spec, planes: { b } });
  for (const optimization of ["-O1", "-Os"]) await assertScrollFollows(trial, await trial.play({ optimization }));
});

test("clocks do not drift in a quarter of an hour", async () => {
  const wave = { type: "wave", lines: [0, 3], amplitude: 9, wavelength: 7.3, period: 61.7 };
  const trial = new Trial(daemon, onPlaneA([wave, { type: "scroll", lines: [8, 223], speed: "0.37 + i / 333" }]));
  const { rom } = await trial.build(playing({ warmUp: 54000 }));
  const [{ frame }] = await trial.log(rom, 3600);
  const table = await render(`hscroll.bin?start=${frame}&frames=1&layout=a`, rom);
  const off = (line, wanted) =>
    Math.abs(((table.readInt16BE(2 * line) + trial.paths.cam_x[0] - Math.floor(wanted) + 512) & 1023) - 512);
  for (let line = 0; line < 4; line++)
    assert.ok(off(line, 9 * Math.sin(2 * Math.PI * (line / 7.3 + 54000 / 61.7))) <= 1);
  for (let i = 0; i < 216; i++) assert.ok(off(8 + i, (0.37 + i / 333) * 54000) <= 1);
});

test("bands of columns and animated tiles show as in the preview", async () => {
  const columns = (lines, slope) => ({ type: "skew", columns: [0, 19], lines, slope });
  const animations = [{ image: "builtin:fish", size: [16, 16], hold: 3, fill: [64, 32] }];
  const a = { image: "builtin:alps", animations, effects: [columns([0, 99], "t % 8 / 8"), columns([100, 180], -0.25)] };
  const spec = {
    planes: { a },
    palette: [{ type: "gradient", color: 0, stops: ["#000000", "#ffffff"], lines: [96, 110] }],
  };
  await assertEqualHashes(await new Trial(daemon, spec, still(30)).play({ art: true }), "picture");
});

test("a game that misses a vertical blank shows the last frame again, raster effects and all", async () => {
  const effects = [{ type: "skew", axis: "y", lines: [40, 140], slope: "t % 4" }];
  const spec = {
    planes: { a: { effects } },
    palette: [{ type: "gradient", color: 0, stops: ["#0000ff", "#ff0000"] }],
  };
  const trial = new Trial(daemon, spec, still(8));
  const { rom } = await trial.build(playing({ late: true }), await render("gen?frames=1", spec));
  const [{ frame }] = await trial.log(rom, 20);
  const preview = hashesIn(await render("crc?frames=8", spec));
  assert.deepEqual(
    hashesIn(await render(`crc?start=${frame}&frames=16`, rom)),
    preview.flatMap((hash) => [hash, hash]),
  );
});

test("keyframes start again with a loop", async () => {
  const offset = { keys: [[0, 0], [10, 40], [20, 0]] }; // prettier-ignore
  const spec = onPlaneA([{ type: "scroll", offset }], { frames: "loop" });
  const trial = new Trial(daemon, spec, still(70));
  const { rom } = await trial.build(playing());
  const [{ frame }] = await trial.log(rom, 20);
  assert.deepEqual(
    await render(`hscroll.bin?start=${frame}&frames=70`, rom),
    await render("hscroll.bin?frames=70", spec),
  );
});

test("it leaves alone a plane that the spec does not have", async () => {
  const header = String(await render("live.h", { planes: { b: { effects: [{ type: "wave", amplitude: 3 }] } } }));
  assert.match(header, /Plane B across/);
  assert.doesNotMatch(header, /Plane A|VSRAM\(0\)/);
});

test("the user's words stay comments, and any name of an input will do", async () => {
  const words = "*/ $x ${step} \\\n#error no ??/";
  const vars = { int: { min: 0, max: 3, description: words }, out: { min: 0, max: 3 } };
  const spec = onPlaneA([{ type: "skew", name: words, slope: "int + out" }], { title: words, vars });
  assert.match(String(await render("live.h", spec)), /long int_; .* \$x \$\{step\}/);
  await new Trial(daemon, spec, still(2)).build(playing());
});

test("what a 68000 cannot follow is refused with its place, its cost and a way out", async () => {
  const slow = { type: "scroll", offset: "sin(cam_x * y / 999) * cos(cam_y * i / 77) * sin(y + cam_x / 9) * 90" };
  const answer = await attempt("live.h", onPlaneA([{ type: "scroll", speed: 1 }, slow]));
  assertProblem(answer, 422, /about \d+ cycles a frame.* of the 128005 .*Cover fewer lines/);
  assert.match(answer.json().pointer, /^\/planes\/a\/effects\/1/);
  const growing = onPlaneA([{ type: "scroll", offset: "sqrt(t)" }]);
  assertProblem(await attempt("live.h", growing), 422, /grows with t for ever.*min\(t, 600\)/);
  assert.equal((await report(growing)).live.pointer, "/planes/a/effects/0/offset");
});

test("powers of powers are refused before they fill memory", async () => {
  const offset = `${"(".repeat(25)}i / 300 + cam_x / 99999${") ^ 3".repeat(25)}`;
  assertProblem(await attempt("live.h", onPlaneA([{ type: "scroll", offset }])), 422, /nested too deeply/);
});
