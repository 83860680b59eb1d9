// Turns a display's refreshes, at whatever rate, into a console's frames.

/** A longer wait was a hidden tab or a stall, and is not made up for. */
const LONGEST_MS = 100;

export class Clock {
  #then = NaN;
  #owed = 0;

  rest() {
    this.#then = NaN;
  }

  /** How many frames to go on by. @param {number} now in milliseconds @param {number} rate frames a second */
  framesDue(now, rate) {
    const share = (Math.min(now - this.#then, LONGEST_MS) * rate) / 1000 || 0;
    this.#then = now;
    this.#owed += share;
    // Keeping to the usual count while that is near enough stops jitter from dropping and doubling frames by turns.
    const usual = Math.round(share);
    const due = Math.abs(this.#owed - usual) < 0.75 ? usual : Math.max(0, Math.round(this.#owed));
    this.#owed -= due;
    return due;
  }
}
