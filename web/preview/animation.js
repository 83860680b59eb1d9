// One version of the work as an animation. It holds only the frames around the one that is wanted.
import { Problem, report } from "../api.js";
import { Run } from "./run.js";

/** @import { Report } from "../api.js" */
/** @import { Source } from "./run.js" */

/** A short run arrives quickly, and plays for long enough to fetch a longer one. */
const SHORT_RUN = 20;
const LONG_RUN = 120;
const FRAMES_AHEAD = 720;
const FRAMES_BEHIND = 120;

/** Sends `load` after each run, and `error` with a `problem`. */
export class Animation extends EventTarget {
  /** @type {Problem | undefined} */
  problem;
  /** @type {Run[]} */
  #runs = [];
  /** @type {{first: number, count: number, stop: AbortController} | undefined} */
  #loading;
  #isHeld = true;
  #wanted = 0;

  /**
   * Finds out what there is to play, and loads a run from this frame, or where there is no such frame from the first.
   * @param {Source} source @param {boolean} isRom @param {number} frame @param {AbortSignal} signal
   */
  static async open(source, isRom, frame, signal) {
    // A change seldom takes the frame away, so asking for it at once saves a round trip.
    const early = Run.load(source, frame, SHORT_RUN, signal).catch(() => undefined);
    const animation = new Animation(source, await report(source.body, isRom ? source.options : { frames: 1 }, signal));
    const first = (animation.#wanted = animation.wrap(frame) === frame ? frame : animation.first);
    const run =
      (first === frame && (await early)) || (await Run.load(source, first, animation.#gapAt(first, SHORT_RUN), signal));
    animation.#runs = [run];
    return { animation, run };
  }

  /**
   * The same where the facts are known and speed is all: it loads only as many frames as are asked for.
   * @param {Source} source @param {Report} facts @param {number} frame @param {number} count @param {AbortSignal} signal
   */
  static async openKnown(source, facts, frame, count, signal) {
    const animation = new Animation(source, facts);
    const first = (animation.#wanted = animation.wrap(frame));
    const run = await Run.load(source, first, animation.#gapAt(first, count), signal);
    animation.#runs = [run];
    return { animation, run };
  }

  /** @param {Source} source @param {Report} facts */
  constructor(source, facts) {
    super();
    this.source = source;
    this.facts = facts;
    this.first = facts.start;
    this.count = facts.length ?? facts.frames;
    this.rate = facts.region === "pal" ? 50 : 60;
  }

  /** The frame's place in the loop. @param {number} frame */
  wrap(frame) {
    return this.first + this.#distance(this.first, frame);
  }

  /** @param {number} frame */
  runWith(frame) {
    return this.#runs.find((run) => run.has(frame));
  }

  get anyRun() {
    return this.#runs[0];
  }

  /** A held animation cancels its request and makes no other. @param {boolean} isHeld */
  hold(isHeld) {
    this.#isHeld = isHeld;
    if (isHeld) this.#cancel();
    else this.want(this.#wanted);
  }

  /** Loads this frame and those after it. @param {number} frame */
  want(frame) {
    this.#wanted = frame;
    if (this.#isHeld || this.problem) return;
    const loading = this.#loading;
    const isOutrun =
      loading &&
      loading.count > SHORT_RUN &&
      !this.runWith(frame) &&
      this.#distance(loading.first, frame) >= loading.count;
    if (isOutrun) this.#cancel();
    if (this.#loading) return;

    let ready = 0;
    for (let run; ready < this.count && (run = this.runWith(this.wrap(frame + ready)));)
      ready += Math.min(run.first + run.count, this.first + this.count) - this.wrap(frame + ready);
    if (ready >= Math.min(this.count, FRAMES_AHEAD)) return;
    const first = this.wrap(frame + ready);
    this.#load(first, this.#gapAt(first, Math.min(LONG_RUN, SHORT_RUN + 2 * ready)));
  }

  /** @param {number} first @param {number} count */
  async #load(first, count) {
    const stop = new AbortController();
    this.#loading = { first, count, stop };
    try {
      const run = await Run.load(this.source, first, count, stop.signal);
      if (stop.signal.aborted) return;
      this.#runs = [...this.#runs.filter((kept) => this.#isNear(kept)), run];
    } catch (error) {
      if (stop.signal.aborted) return;
      this.problem = Problem.from(error);
    }
    this.#loading = undefined;
    this.dispatchEvent(new Event(this.problem ? "error" : "load"));
    this.want(this.#wanted);
  }

  #cancel() {
    this.#loading?.stop.abort();
    this.#loading = undefined;
  }

  /** How many frames are missing from `first` on, up to `most`. @param {number} first @param {number} most */
  #gapAt(first, most) {
    const later = this.#runs.map((run) => run.first).filter((start) => start > first);
    return Math.min(first + most, this.first + this.count, ...later) - first;
  }

  /** @param {Run} run */
  #isNear(run) {
    return (
      this.#distance(this.#wanted, run.first) < FRAMES_AHEAD ||
      this.#distance(run.first, this.#wanted) < run.count + FRAMES_BEHIND
    );
  }

  /** Forwards, round the loop. @param {number} from @param {number} to */
  #distance(from, to) {
    return (((to - from) % this.count) + this.count) % this.count;
  }
}
