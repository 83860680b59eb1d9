// A run of frames from the daemon: each one's PNG, not yet decoded, and its scroll values.
import { render } from "../api.js";
import { zipEntries } from "../zip.js";

/** @import { Options } from "../api.js" */
/** @typedef {{body: BodyInit, options: Options, view: string, hasInputs?: boolean}} Source */
/** One frame's `cam_x`, `cam_y` and inputs, by name. @typedef {Record<string, number>} Inputs */
/**
 * Plane 0 is A and 1 is B. `y` takes a column where `columns` is not 0, and otherwise a line.
 * @typedef {object} Scroll
 * @property {number} lines
 * @property {number} columns
 * @property {(plane: number, line: number) => number} x
 * @property {(plane: number, place: number) => number} y
 */

const PAIR_BYTES = 4;

/** Only a word's low ten bits count: -512 to 511. @param {number} value */
export const wrapped = (value) => (value << 22) >> 22;

/** @param {Source} source of a spec @param {number} start @param {number} frames @param {AbortSignal} [signal] @returns {Promise<Inputs[]>} */
export async function loadInputs({ body, options }, start, frames, signal) {
  const csv = await (await render(body, "inputs.csv", { ...options, start, frames }, signal)).text();
  const [names, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, k) => [name, Number(row[k])])));
}

export class Run {
  #inputs;
  #pictures;
  #hscroll;
  #vscroll;
  #byColumn;

  /** @param {Source} source @param {number} first @param {number} count @param {AbortSignal} signal */
  static async load(source, first, count, signal) {
    const { body, options, view, hasInputs } = source;
    const range = { ...options, start: first, frames: count };
    const [inputs, ...answers] = await Promise.all([
      hasInputs ? loadInputs(source, first, count, signal) : [],
      render(body, "frames.zip", { ...range, view }, signal),
      render(body, "hscroll.bin", range, signal),
      render(body, "vscroll.bin", range, signal),
    ]);
    const bodies = await Promise.all(answers.map((answer) => answer.arrayBuffer()));
    return new Run(first, bodies, answers[2].headers.get("X-Vscroll-Mode") === "column", inputs);
  }

  /** @param {number} first @param {ArrayBuffer[]} bodies @param {boolean} byColumn @param {Inputs[]} inputs */
  constructor(first, [archive, hscroll, vscroll], byColumn, inputs) {
    this.#inputs = inputs;
    // The daemon does not deflate PNGs again.
    this.#pictures = zipEntries(archive).map(({ bytes }) => bytes);
    this.#hscroll = new DataView(hscroll);
    this.#vscroll = new DataView(vscroll);
    this.#byColumn = byColumn;
    this.first = first;
    this.count = this.#pictures.length;
  }

  /** @param {number} frame */
  has(frame) {
    return frame >= this.first && frame < this.first + this.count;
  }

  /** @param {number} frame */
  decode(frame) {
    const png = new Blob([this.#pictures[frame - this.first]], { type: "image/png" });
    return createImageBitmap(png, { colorSpaceConversion: "none" });
  }

  /** @param {number} frame @returns {Inputs | undefined} */
  inputs(frame) {
    return this.#inputs[frame - this.first];
  }

  /** @param {number} frame @returns {Scroll} */
  scroll(frame) {
    /** @param {DataView} table */
    const pairsIn = (table) => table.byteLength / PAIR_BYTES / this.count;
    /** @param {DataView} table @returns {(plane: number, place: number) => number} */
    const reader = (table) => (plane, place) => {
      const pair = (frame - this.first) * pairsIn(table) + Math.min(place, pairsIn(table) - 1);
      return wrapped(table.getInt16(pair * PAIR_BYTES + 2 * plane));
    };
    return {
      lines: pairsIn(this.#hscroll),
      columns: this.#byColumn ? pairsIn(this.#vscroll) : 0,
      x: reader(this.#hscroll),
      y: reader(this.#vscroll),
    };
  }
}
