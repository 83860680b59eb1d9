// The range of values that one plane's plot shows. It zooms to how far the lines lie apart, and
// follows them as the plane scrolls, so that a wave of three pixels shows on a plane that travels.
import { wrapped } from "./run.js";

const NARROWEST = 16;
const WHOLE = 1024;
/** It zooms back in only after this many frames that did not need the room, so that it does not pump. */
const CALM_FRAMES = 240;

export class Scale {
  span = NARROWEST;
  centre = 0;
  #calm = 0;

  /** @param {number[]} values @param {boolean} isFresh whether the frames before were of another animation */
  fit(values, isFresh) {
    const offsets = values.map((value) => wrapped(value - values[0]));
    const least = Math.min(...offsets);
    const most = Math.max(...offsets);
    const needed = Math.min(WHOLE, 2 ** Math.ceil(Math.log2(Math.max(NARROWEST, (most - least) * 1.25))));
    this.#calm = needed < this.span ? this.#calm + 1 : 0;
    if (needed > this.span || (isFresh && needed * 4 < this.span)) this.span = needed;
    else if (this.#calm > CALM_FRAMES) [this.span, this.#calm] = [this.span / 2, 0];

    const middle = values[0] + (least + most) / 2;
    const leeway = Math.max(0, this.span * 0.4 - (most - least) / 2);
    const drift = wrapped(Math.round(middle - this.centre));
    const isLost = Math.abs(drift) > this.span / 2 || (isFresh && Math.abs(drift) > leeway);
    const pull = isLost ? drift : drift - Math.max(-leeway, Math.min(leeway, drift));
    this.centre = this.span === WHOLE ? 0 : wrapped(Math.round(this.centre + pull));
  }

  /** From 0 to 1 across the range. @param {number} value */
  place(value) {
    return 0.5 + wrapped(value - this.centre) / this.span;
  }

  /** Round values within the range. @param {number} count a power of two */
  ticks(count) {
    const step = this.span / count;
    const first = Math.ceil((this.centre - this.span / 2) / step) * step;
    return Array.from({ length: count }, (_, k) => wrapped(first + k * step));
  }
}
