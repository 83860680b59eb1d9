// What must hold of any spec, tried on seeded ones. SEEDS=n tries more of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hashesIn } from "../http/samples.js";
import { Dice, randomSpec } from "./export/random_spec.js";
import { attempt, render } from "./export/renders.js";

const COLUMNS_BESIDE_A_WINDOW = 1139;
const FRESH = Array.from({ length: Number(process.env.SEEDS ?? 30) }, (_, k) => 1000 + k);
const SEEDS = [COLUMNS_BESIDE_A_WINDOW, ...FRESH];

/** Null where the spec asks more than a console can show. */
async function hashes(spec, query = "") {
  const reply = await attempt(`crc?${query}`, spec);
  if (reply.status === 422) return null;
  assert.equal(reply.status, 200);
  return hashesIn(reply.bytes);
}

/** `check` tells whether it could try the seed, and most must be tried. */
async function forSeeds(check) {
  let tried = 0;
  for (const seed of SEEDS) tried += await check(seed);
  assert.ok(tried > SEEDS.length / 2, `only ${tried} seeds could be tried`);
}

test("a table holds the same values whatever the art", () =>
  forSeeds(async (seed) => {
    const spec = randomSpec(seed);
    const sprites = spec.sprites.filter(({ ride, road }) => (ride ?? road?.plane) !== "b");
    // Where rows show depends on the height of the art.
    const effects = spec.planes.a.effects?.filter(({ rows }) => !rows);
    const moved = { ...spec, frames: 600, planes: { a: { ...spec.planes.a, effects } }, sprites };
    const { road, lanes, x, y } = spec.planes.a;
    const bare = { ...moved, planes: { a: { effects, road, lanes, x, y } }, sprites: [], palette: [] };
    for (const table of ["hscroll.bin", "vscroll.bin"])
      assert.deepEqual(await render(table, moved), await render(table, bare), `seed ${seed}`);
    return true;
  }));

test("a frame is the same alone as in a run", () =>
  forSeeds(async (seed) => {
    const spec = randomSpec(seed);
    const run = await hashes(spec);
    for (const start of run ? [seed % run.length, run.length - 1] : [])
      assert.deepEqual(await hashes(spec, `start=${start}&frames=1`), [run[start]], `seed ${seed}`);
    return run !== null;
  }));

/** Every part of it repeats within 192 frames. */
function periodicSpec(seed) {
  const dice = new Dice(seed);
  const pick = (...items) => dice.pick(items);
  const period = () => pick(2, 3, 8, 12, 24, 48);
  const plane = (image) => ({
    ...image,
    effects: [
      { type: "scroll", lines: [pick(0, 40, 101), 223], speed: pick(0, 8, -16, 32, 512 / 48) },
      { type: "wave", amplitude: pick(0, 3, 20), period: period() },
    ],
  });
  return {
    frames: "loop",
    camera: { y: pick(0, "t * 16", `9 * sin(2 * pi * t / ${period()})`) },
    planes: {
      a: plane(pick({}, { image: "builtin:palms" })),
      b: plane(pick({}, { animations: [{ image: "builtin:ember", shift: "t", fill: [512, 16] }] })),
    },
    sprites: [{ sheet: "builtin:fish", size: [16, 16], frames: [0, 1], hold: pick(1, 3, 6) }],
    palette: [{ type: "cycle", colors: [1, 2, 3], hold: pick(1, 2, 4) }],
  };
}

test('a "loop" joins up: playing on past its end shows the same frames again', () =>
  forSeeds(async (seed) => {
    const spec = periodicSpec(seed);
    const lap = await hashes(spec);
    if (!lap) return false;
    const onward = await hashes({ ...spec, frames: 2 * lap.length }, `start=${lap.length}`);
    assert.deepEqual(onward, lap, `seed ${seed}`);
    return true;
  }));
