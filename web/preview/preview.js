// Turns each change of the work into an animation for the player. A refused change leaves the last good one playing.
import { Problem, report } from "../api.js";
import { repair } from "../work/repairs.js";
import { bodyOf } from "../work/work.js";
import { Animation } from "./animation.js";

/** @import { Report } from "../api.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { Player } from "./player.js" */

/** Under a moving slider every request is stale, so one may run for this long before it is cancelled. */
const PATIENCE_MS = 300;
/** How long changes must rest before the rest of the animation and the full report are fetched. */
const REST_MS = 100;
const FRAMES_IN_A_PART_REPORT = 600;

/** Sends `status` when `problem` or `isBusy` changes, and `report`. */
export class Preview extends EventTarget {
  view = "screen";
  isBusy = false;
  /** @type {Problem | undefined} */
  problem;
  /** @type {Report | undefined} */
  report;
  #editor;
  #player;
  #stop = new AbortController();
  #isStale = false;
  #begun = 0;
  #timer = 0;
  /** Where another work begins. @type {number | undefined} */
  #openingFrame;

  /** @param {Editor} editor @param {Player} player */
  constructor(editor, player) {
    super();
    this.#editor = editor;
    this.#player = player;
    editor.addEventListener("change", () => {
      if (editor.cause === "open") this.#openingFrame ??= 0;
      if (this.isBusy && ["tweak", "edit", "typing"].includes(editor.cause)) this.#refreshSoon();
      else this.refresh();
    });
  }

  /** Says where the work that is opened next begins. @param {number} frame */
  openAt(frame) {
    this.#openingFrame = frame;
  }

  async refresh() {
    clearTimeout(this.#timer);
    this.#stop.abort();
    this.#stop = new AbortController();
    this.#isStale = false;
    this.#begun = performance.now();
    this.#player.animation?.hold(true);
    this.#setStatus(true, this.problem);

    const { signal } = this.#stop;
    const problem = await this.#open(signal).catch(Problem.from);
    if (signal.aborted) return;
    if (problem && this.#repair({ problem })) return;
    if (this.#isStale) return void this.refresh();
    this.#setStatus(false, problem);
    this.#timer = setTimeout(() => this.#complete(signal), REST_MS);
  }

  #refreshSoon() {
    this.#isStale = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), this.#begun + PATIENCE_MS - performance.now());
  }

  /** @param {AbortSignal} signal @returns {Promise<undefined>} */
  async #open(signal) {
    const player = this.#player;
    const { work } = this.#editor;
    const source = { body: bodyOf(work), options: work.rom?.options ?? {}, view: this.view };
    const { animation, run } = await Animation.open(
      source,
      Boolean(work.rom),
      this.#openingFrame ?? player.nextStart,
      signal,
    );
    signal.throwIfAborted();
    if (this.#repair({ length: animation.count })) return;
    animation.addEventListener("error", () => this.#setStatus(this.isBusy, animation.problem));
    if (this.#openingFrame !== undefined) player.frame = run.first;
    await player.show(animation, run, signal);
    if (!signal.aborted) this.#openingFrame = undefined;
  }

  /** @param {{problem?: Problem, length?: number}} outcome */
  #repair(outcome) {
    const isRepaired = repair(this.#editor, { ...outcome, lastLength: this.#player.animation?.count });
    if (isRepaired && this.#isStale) this.refresh();
    return isRepaired;
  }

  /** @param {AbortSignal} signal */
  async #complete(signal) {
    const { animation } = this.#player;
    animation?.hold(false);
    if (!animation || this.problem) return;
    const { body } = animation.source;
    // A long animation is over the limit of one answer. Any other fault shows as its frames load.
    const whole =
      animation.facts.source === "rom"
        ? animation.facts
        : await report(body, {}, signal)
            .catch(() => report(body, { frames: Math.min(animation.count, FRAMES_IN_A_PART_REPORT) }, signal))
            .catch(() => animation.facts);
    if (signal.aborted) return;
    this.report = whole;
    this.dispatchEvent(new Event("report"));
  }

  /** @param {boolean} isBusy @param {Problem | undefined} problem */
  #setStatus(isBusy, problem) {
    this.isBusy = isBusy;
    this.problem = problem;
    this.dispatchEvent(new Event("status"));
  }
}
