// Plays an animation at its true rate, decoding just ahead of the frame that shows.

/** @import { Animation } from "./animation.js" */
/** @import { Inputs, Run, Scroll } from "./run.js" */
/** @typedef {{frame: number, picture: ImageBitmap, scroll: Scroll, inputs?: Inputs}} DecodedFrame */

const DECODED_AHEAD = 8;
const MOST_SKIPPED = 4;
/** A refresh this close to a whole number of frames counts as that, so timer noise drops none. */
const SLACK = 0.1;

/** @param {Run} run @param {number} frame @returns {Promise<DecodedFrame>} */
const decodeFrame = async (run, frame) => ({
  frame,
  picture: await run.decode(frame),
  scroll: run.scroll(frame),
  inputs: run.inputs(frame),
});

/** Sends `animation`, `frame`, and `transport` when the user has paused, played or moved. */
export class Player extends EventTarget {
  /** @type {Animation | undefined} */
  animation;
  /** What shows. @type {DecodedFrame | undefined} */
  shown;
  /** What should show. */
  frame = 0;
  isPlaying = false;
  /** Undefined while it is being decoded. @type {Map<number, DecodedFrame | undefined>} */
  #cache = new Map();
  #refreshRequest = 0;
  #resume = () => this.#goTo(this.frame);

  /** Where the next animation should begin. The last frames of a loop will have played before it arrives. */
  get nextStart() {
    const { animation, frame } = this;
    return this.isPlaying && animation && animation.wrap(frame + DECODED_AHEAD) < frame ? animation.first : frame;
  }

  /** Changes to an animation, staying at the frame where its first run has that. @param {Animation} animation @param {Run} run @param {AbortSignal} signal */
  async show(animation, run, signal) {
    const decoded = await decodeFrame(
      run,
      run.has(this.frame) && animation.wrap(this.frame) === this.frame ? this.frame : run.first,
    );
    if (signal.aborted) return decoded.picture.close();
    for (const old of this.#cache.values()) old?.picture.close();
    this.#cache = new Map([[decoded.frame, decoded]]);
    this.animation = animation;
    animation.addEventListener("load", this.#resume);
    this.dispatchEvent(new Event("animation"));
    this.#goTo(decoded.frame);
  }

  play() {
    cancelAnimationFrame(this.#refreshRequest);
    let owed = 0;
    /** @type {number | undefined} */
    let before;
    /** @param {number} now */
    const tick = (now) => {
      this.#refreshRequest = requestAnimationFrame(tick);
      const due = ((now - (before ?? now)) / 1000) * (this.animation?.rate ?? 0);
      before = now;
      if (this.shown?.frame !== this.frame) return;
      owed += Math.abs(due - Math.round(due)) < SLACK && due > 0.5 ? Math.round(due) : due;
      const steps = Math.floor(owed + SLACK);
      owed -= steps;
      if (steps) this.#goTo(this.frame + Math.min(steps, MOST_SKIPPED));
    };
    this.#refreshRequest = requestAnimationFrame(tick);
    this.isPlaying = true;
    this.dispatchEvent(new Event("transport"));
  }

  /** @param {number} [frame] */
  pause(frame = this.shown?.frame ?? this.frame) {
    cancelAnimationFrame(this.#refreshRequest);
    this.isPlaying = false;
    this.#goTo(frame);
    this.dispatchEvent(new Event("transport"));
  }

  toggle() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  /** @param {number} frame */
  #goTo(frame) {
    const { animation } = this;
    this.frame = animation?.wrap(frame) ?? frame;
    if (!animation) return;
    animation.want(this.frame);
    const coming = Array.from({ length: DECODED_AHEAD }, (_, k) => animation.wrap(frame + k));
    for (const number of coming) this.#decode(animation, number);
    this.#present();
    for (const [number, decoded] of this.#cache) {
      if (coming.includes(number) || (decoded && decoded === this.shown)) continue;
      decoded?.picture.close();
      this.#cache.delete(number);
    }
  }

  /** @param {Animation} animation @param {number} frame */
  async #decode(animation, frame) {
    const cache = this.#cache;
    const run = cache.has(frame) ? undefined : animation.runWith(frame);
    if (!run) return;
    cache.set(frame, undefined);
    const decoded = await decodeFrame(run, frame);
    if (cache !== this.#cache || !cache.has(frame) || cache.get(frame)) return decoded.picture.close();
    cache.set(frame, decoded);
    this.#present();
  }

  #present() {
    const decoded = this.#cache.get(this.frame);
    if (!decoded || decoded === this.shown) return;
    this.shown = decoded;
    this.dispatchEvent(new Event("frame"));
  }
}
