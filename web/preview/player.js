// Plays a film at its true rate, decoding just ahead of the frame that shows.

/** @import { Film } from "./film.js" */
/** @import { Run, Scroll } from "./run.js" */
/** @typedef {{frame: number, picture: ImageBitmap, scroll: Scroll}} Shot */

const DECODED_AHEAD = 8;
const MOST_SKIPPED = 4;
/** A refresh this close to a whole number of frames counts as that, so timer noise drops none. */
const SLACK = 0.1;

/** @param {Run} run @param {number} frame @returns {Promise<Shot>} */
const shoot = async (run, frame) => ({ frame, picture: await run.decode(frame), scroll: run.scroll(frame) });

/** Sends `film`, `shot`, and `transport` when the user has paused, played or moved. */
export class Player extends EventTarget {
  /** @type {Film | undefined} */
  film;
  /** What shows. @type {Shot | undefined} */
  shot;
  /** What should show. */
  frame = 0;
  isPlaying = false;
  /** Undefined while it is being decoded. @type {Map<number, Shot | undefined>} */
  #shots = new Map();
  #animation = 0;

  /** Where the next film should begin. The last frames of a loop will have played before it arrives. */
  get nextStart() {
    const { film, frame } = this;
    return this.isPlaying && film && film.wrap(frame + DECODED_AHEAD) < frame ? film.first : frame;
  }

  /** Changes to a film, staying at the frame where its first run has that. @param {Film} film @param {Run} run @param {AbortSignal} signal */
  async show(film, run, signal) {
    const shot = await shoot(run, run.has(this.frame) && film.wrap(this.frame) === this.frame ? this.frame : run.first);
    if (signal.aborted) return shot.picture.close();
    for (const old of this.#shots.values()) old?.picture.close();
    this.#shots = new Map([[shot.frame, shot]]);
    this.film = film;
    film.addEventListener("load", () => this.#goTo(this.frame));
    this.dispatchEvent(new Event("film"));
    this.#goTo(shot.frame);
  }

  play() {
    cancelAnimationFrame(this.#animation);
    let owed = 0;
    /** @type {number | undefined} */
    let before;
    /** @param {number} now */
    const tick = (now) => {
      this.#animation = requestAnimationFrame(tick);
      const due = ((now - (before ?? now)) / 1000) * (this.film?.rate ?? 0);
      before = now;
      if (this.shot?.frame !== this.frame) return;
      owed += Math.abs(due - Math.round(due)) < SLACK && due > 0.5 ? Math.round(due) : due;
      const steps = Math.floor(owed + SLACK);
      owed -= steps;
      if (steps) this.#goTo(this.frame + Math.min(steps, MOST_SKIPPED));
    };
    this.#animation = requestAnimationFrame(tick);
    this.isPlaying = true;
    this.dispatchEvent(new Event("transport"));
  }

  /** @param {number} [frame] */
  pause(frame = this.shot?.frame ?? this.frame) {
    cancelAnimationFrame(this.#animation);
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
    const { film } = this;
    this.frame = film?.wrap(frame) ?? frame;
    if (!film) return;
    film.want(this.frame);
    const coming = Array.from({ length: DECODED_AHEAD }, (_, k) => film.wrap(frame + k));
    for (const number of coming) this.#decode(film, number);
    this.#present();
    for (const [number, shot] of this.#shots) {
      if (coming.includes(number) || (shot && shot === this.shot)) continue;
      shot?.picture.close();
      this.#shots.delete(number);
    }
  }

  /** @param {Film} film @param {number} frame */
  async #decode(film, frame) {
    const shots = this.#shots;
    const run = shots.has(frame) ? undefined : film.runWith(frame);
    if (!run) return;
    shots.set(frame, undefined);
    const shot = await shoot(run, frame);
    if (shots !== this.#shots || !shots.has(frame) || shots.get(frame)) return shot.picture.close();
    shots.set(frame, shot);
    this.#present();
  }

  #present() {
    const shot = this.#shots.get(this.frame);
    if (!shot || shot === this.shot) return;
    this.shot = shot;
    this.dispatchEvent(new Event("shot"));
  }
}
