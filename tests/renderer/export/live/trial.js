// Plays a spec's live code on the console, and holds it against the preview of the same inputs.
import assert from "node:assert/strict";
import { fetchBytes } from "../../../http/client.js";
import { Dice } from "../random_spec.js";
import { buildGame, playing, TIMING } from "./game.js";

/** As a player moves: runs, turns, rests, and now and then a jump. */
function walk(dice, low, high, frames) {
  let at = low + dice.below(high - low + 1);
  let speed = 0;
  return dice.list(frames, () => {
    if (dice.oneIn(8)) speed = dice.pick([0, dice.below(7) - 3, dice.below(33) - 16]);
    at = dice.oneIn(40) ? low + dice.below(high - low + 1) : Math.max(low, Math.min(high, at + speed));
    return at;
  });
}

const inputsOf = (spec) => Object.entries(spec.vars ?? {}).filter(([, input]) => input?.min !== undefined);

/** Each input's steps, frame by frame. */
export function randomInputs(spec, { seed = 1, frames = 120, reach = [32000, 2000] } = {}) {
  const dice = new Dice(seed);
  const paths = { cam_x: walk(dice, -reach[0], reach[0], frames), cam_y: walk(dice, -reach[1], reach[1], frames) };
  for (const [name, { min, max, step = 1 }] of inputsOf(spec))
    paths[name] = walk(dice, Math.round(min / step), Math.round(max / step), frames);
  return paths;
}

/** The spec with those inputs as its stand-ins. */
function driven(spec, paths, warmUp) {
  const keys = (name, step = 1) => ({ keys: paths[name].map((value, t) => [warmUp + t, value * step]) });
  const inputs = inputsOf(spec).map(([name, input]) => [name, { ...input, value: keys(name, input.step) }]);
  return {
    ...spec,
    camera: { x: keys("cam_x"), y: keys("cam_y") },
    vars: { ...spec.vars, ...Object.fromEntries(inputs) },
  };
}

const rows = (paths) =>
  paths.cam_x.map((_, t) => Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, path[t]])));

export class Trial {
  constructor(daemon, spec, paths = randomInputs(spec)) {
    Object.assign(this, { daemon, spec, paths, frames: paths.cam_x.length });
  }

  render(output, input) {
    return fetchBytes(this.daemon, `/v1/render.${output}`, {
      body: Buffer.isBuffer(input) ? input : JSON.stringify(input),
    });
  }

  async json(output, input) {
    return JSON.parse(await this.render(output, input));
  }

  async build(main, art, optimization) {
    const header = String(await this.render("live.h?name=fx", this.spec));
    const { registers } = await this.json("state.json", this.spec);
    const game = { header, path: rows(this.paths), registers: registers.map(({ value }) => value), art, main };
    return buildGame({ ...game, pal: this.spec.screen?.region === "pal" }, optimization);
  }

  async log(rom, frames) {
    const { fault, log } = await this.json(`report.json?start=0&frames=${frames}`, rom);
    assert.equal(fault, null);
    return log;
  }

  /** Resolves to a function that gives an output of both the console and the preview. */
  async play({ warmUp = 0, art = false, optimization } = {}) {
    const preview = driven(this.spec, this.paths, warmUp);
    const opening = art ? await this.render("gen?frames=1", this.spec) : undefined;
    const { rom } = await this.build(playing({ warmUp }), opening, optimization);
    const [{ frame: go }] = await this.log(rom, Math.min(20 + warmUp, 3600));
    return (output, query = `frames=${this.frames}`, from = 0) =>
      Promise.all([
        this.render(`${output}?start=${go + from}&${query}`, rom),
        this.render(`${output}?start=${warmUp + from}&${query}`, preview),
      ]);
  }

  /** The worst frame's cycles, and bytes. */
  async measure() {
    const { rom, sizes } = await this.build(TIMING);
    const [step, send, lost, all] = (await this.log(rom, 8 * this.frames)).map(({ text }) => parseInt(text, 16));
    const lineCycles = 3420 / 7;
    return {
      step_cycles: Math.round((step * lineCycles) / 211),
      send_cycles: Math.round((send * lineCycles) / 211),
      interrupt_cycles: lost > 2 ? Math.round((lost / all) * 225 * lineCycles) : 0,
      rom_bytes: sizes.rom,
      ram_bytes: sizes.ram,
    };
  }
}

/** How the console's table differs from the preview's, on the planes that the spec lists. */
export function differences(spec, [ours, theirs], frames) {
  const counts = ours.length / 4 / frames,
    theirCounts = theirs.length / 4 / frames;
  const entries = Math.max(counts, theirCounts);
  const result = { words: 0, unequal: 0, far: [] };
  for (const [plane, name] of ["a", "b"].entries())
    for (let frame = 0; spec.planes[name] && frame < frames; frame++)
      for (let entry = 0; entry < entries; entry++, result.words++) {
        const word = (table, count) => table.readInt16BE(4 * (frame * count + (entry % count)) + 2 * plane);
        const off = Math.abs(((word(ours, counts) - word(theirs, theirCounts) + 512) & 1023) - 512);
        if (off) result.unequal++;
        if (off > 1)
          result.far.push(
            `plane ${name}, frame ${frame}, entry ${entry}: ${word(ours, counts)} for ${word(theirs, theirCounts)}`,
          );
      }
  return result;
}

export async function assertScrollFollows(trial, outputs) {
  for (const table of ["hscroll.bin", "vscroll.bin"]) {
    const { words, unequal, far } = differences(trial.spec, await outputs(table), trial.frames);
    assert.deepEqual(far.slice(0, 3), [], `${table} has ${far.length} words that are over a pixel off`);
    assert.ok(unequal <= 0.03 * words, `${table} differs in ${unequal} of ${words} words`);
  }
}

/** One column of .hashes.csv, of the console and of the preview. */
export async function hashColumns(outputs, name) {
  return (await outputs("hashes.csv")).map((table) => {
    const [head, ...lines] = String(table)
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(","));
    return lines.map((line) => line[head.indexOf(name)]);
  });
}
