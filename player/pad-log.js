// The buttons that are held on each frame of a ROM's run.

/** In the order of their bits. */
export const BUTTONS = ["up", "down", "left", "right", "b", "c", "a", "start", "z", "y", "x", "mode"];

export class PadLog {
  #changes;

  /** @param {[frame: number, buttons: number][]} changes in order; the last lets go of all */
  constructor(changes) {
    this.#changes = [...changes];
  }

  /** How many changes come before a frame. @param {number} frame */
  #countBefore(frame) {
    let [past, limit] = [0, this.#changes.length];
    while (past < limit) {
      const middle = (past + limit) >> 1;
      if (this.#changes[middle][0] < frame) past = middle + 1;
      else limit = middle;
    }
    return past;
  }

  /** @param {number} frame */
  at(frame) {
    return this.#changes[this.#countBefore(frame + 1) - 1]?.[1] ?? 0;
  }

  /** Replaces all from that frame on. @param {number} frame @param {number} buttons */
  record(frame, buttons) {
    this.#changes.length = this.#countBefore(frame);
    if (this.at(frame) !== buttons) this.#changes.push([frame, buttons]);
    this.#changes.push([frame + 1, 0]);
  }

  /** As the option `press` takes it. */
  toString() {
    /** @type {{first: number, last: number, name: string}[]} */
    const presses = [];
    BUTTONS.forEach((name, bit) => {
      let first = -1;
      for (const [frame, buttons] of this.#changes) {
        const isDown = (buttons >> bit) & 1;
        if (isDown && first < 0) first = frame;
        if (isDown || first < 0) continue;
        presses.push({ first, last: frame - 1, name });
        first = -1;
      }
    });
    /** @type {Map<string, string[]>} */
    const spans = new Map();
    for (const { first, last, name } of presses.sort((a, b) => a.first - b.first)) {
      const span = first === last ? `${first}` : `${first}-${last}`;
      spans.set(span, [...(spans.get(span) ?? []), name]);
    }
    return [...spans].map(([span, names]) => `${span}:${names.join("+")}`).join(",");
  }
}
