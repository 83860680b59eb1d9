// One run of the camera by hand: where it is being led, and where it was on each frame.

/** @typedef {[x: number, y: number]} Point */

/** In pixels a frame: what a console can stream. */
const TOP_SPEED = 16;
/** The part of its way to the pointer that the camera goes each frame, which irons out a hand's jitter. */
const EAGERNESS = 0.35;
/** A longer pause is cut to this many frames. */
const LONGEST_REST = 45;
/** What one answer of the daemon holds by default, less a rest. */
const MOST_FRAMES = 3600 - LONGEST_REST;

/** @param {(axis: number) => number} of @returns {Point} */
const point = (of) => [of(0), of(1)];

export class CameraRun {
  /** In whole pixels. Of a longer run, only the end is kept. @type {Point[]} */
  path;
  #at;
  #aim;
  #bounds;
  #rested = 0;

  /** @param {Point} start @param {Point} [furthest] where the world has ends */
  constructor(start, furthest) {
    this.path = [start];
    this.#at = this.#aim = start;
    this.#bounds = furthest;
  }

  get position() {
    return point((axis) => Math.round(this.#at[axis]));
  }

  get isMoving() {
    return String(this.#at) !== String(this.#aim);
  }

  /** How long an animation of it is: it ends with a rest. */
  get length() {
    return this.path.length - this.#rested + LONGEST_REST;
  }

  /** Moves the place that the camera makes for. @param {Point} by */
  lead(by) {
    this.#aim = this.#moved(this.#aim, by);
  }

  /** One frame passes. @param {Point} push moves the camera at once */
  step(push) {
    const before = this.position;
    this.lead(push);
    const pushed = this.#moved(this.#at, push);
    this.#at = point((axis) => {
      const way = this.#aim[axis] - pushed[axis];
      return Math.abs(way) < 1
        ? this.#aim[axis]
        : pushed[axis] + Math.max(-TOP_SPEED, Math.min(TOP_SPEED, way * EAGERNESS));
    });
    const isResting = String(this.position) === String(before);
    if (isResting && (this.#rested === LONGEST_REST || this.path.length === 1)) return;
    this.#rested = isResting ? this.#rested + 1 : 0;
    if (this.path.push(this.position) > MOST_FRAMES) this.path.shift();
  }

  /** @param {Point} from @param {Point} by */
  #moved(from, by) {
    const bounds = this.#bounds;
    return point((axis) =>
      bounds ? Math.max(0, Math.min(bounds[axis], from[axis] + by[axis])) : from[axis] + by[axis],
    );
  }
}
