// A run of frames from the daemon: each one's PNG, not yet decoded, and its scroll values.
import { render } from "../api.js";
import { zipEntries } from "../zip.js";

/** @import { Options } from "../api.js" */
/** @typedef {{body: BodyInit, options: Options, view: string}} Source */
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

export class Run {
  #pictures;
  #hscroll;
  #vscroll;
  #byColumn;

  /** @param {Source} source @param {number} first @param {number} count @param {AbortSignal} signal */
  static async load({ body, options, view }, first, count, signal) {
    const range = { ...options, start: first, frames: count };
    const answers = await Promise.all([
      render(body, "frames.zip", { ...range, view }, signal),
      render(body, "hscroll.bin", range, signal),
      render(body, "vscroll.bin", range, signal),
    ]);
    const bodies = await Promise.all(answers.map((answer) => answer.arrayBuffer()));
    return new Run(first, bodies, answers[2].headers.get("X-Vscroll-Mode") === "column");
  }

  /** @param {number} first @param {ArrayBuffer[]} bodies @param {boolean} byColumn */
  constructor(first, [archive, hscroll, vscroll], byColumn) {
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
