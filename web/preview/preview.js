// Turns each change of the work into an animation for the player. A refused change leaves the last good one playing.
import { Problem, report } from "../api.js";
import { repair } from "../work/repairs.js";
import { bodyOf } from "../work/uploads.js";
import { Animation } from "./animation.js";
import { Takeover, inputsIn } from "./takeover.js";

/** @import { Report } from "../api.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { Viewpoint } from "../work/link.js" */
/** @import { Work } from "../work/work.js" */
/** @import { Player } from "./player.js" */

/** Under a moving slider every request is stale, so one may run for this long before it is cancelled. */
const PATIENCE_MS = 300;
/** How long changes must rest before the rest of the animation and the full report are fetched. */
const REST_MS = 100;
/** Those that have a switch above the picture. */
export const VIEWS = ["screen", "a", "b", "sprites", "plane-a", "plane-b"];
const FRAMES_IN_A_PART_REPORT = 600;
/** Enough to play on until the answer to the hand's next move has come. */
const FRAMES_UNDER_A_HAND = 10;

/** The report on every frame, or the fault of the spec that one of them has. @param {Animation} animation @param {BodyInit} body @param {AbortSignal} signal */
async function wholeReport({ facts, count }, body, signal) {
  if (facts.source === "rom") return facts;
  // A long animation is over the limit of one answer. Faults past the part that is tried show as their frames load.
  for (const options of [{}, { frames: Math.min(count, FRAMES_IN_A_PART_REPORT) }]) {
    const answer = await report(body, options, signal).catch(Problem.from);
    if (!(answer instanceof Problem) || (answer.pointer && answer.pointer !== "/frames")) return answer;
  }
  return facts;
}

/** Sends `status` when `problem` or `isBusy` changes, `view` and `report`. */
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
  /** @type {Viewpoint} */
  #nextViewpoint = {};
  /** This project's last animation that had no fault in any frame. @type {Animation | undefined} */
  #lastGood;
  /** The work as it is written, whatever is held by hand. @type {{work: Work, body: BodyInit, facts?: Report} | undefined} */
  #written;

  /** @param {Editor} editor @param {Player} player */
  constructor(editor, player) {
    super();
    this.#editor = editor;
    this.#player = player;
    this.takeover = new Takeover(editor);
    this.takeover.addEventListener("change", () => (this.isBusy ? this.#refreshSoon() : this.refresh()));
    editor.addEventListener("change", () => {
      if (editor.cause === "open") this.#beginProject();
      if (this.isBusy && ["tweak", "drag", "edit", "typing"].includes(editor.cause)) this.#refreshSoon();
      else this.refresh();
    });
  }

  /** Until then the player still holds the project before. */
  get hasShownProject() {
    return this.#openingFrame === undefined;
  }

  /** @returns {Viewpoint} */
  get viewpoint() {
    return { view: this.view, frame: this.#player.isPlaying ? undefined : (this.#openingFrame ?? this.#player.frame) };
  }

  /** Says where the project that is opened next begins. @param {Viewpoint} viewpoint */
  openAt(viewpoint) {
    this.#nextViewpoint = viewpoint;
  }

  /** @param {string} view */
  setView(view) {
    if (view === this.view) return;
    this.view = view;
    this.dispatchEvent(new Event("view"));
    this.refresh();
  }

  #beginProject() {
    const { view = "", frame = 0 } = this.#nextViewpoint;
    this.#nextViewpoint = {};
    this.#openingFrame = frame;
    this.#lastGood = undefined;
    this.view = VIEWS.includes(view) ? view : "screen";
    this.dispatchEvent(new Event("view"));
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
    if (problem && this.#repair(problem)) return;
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
    const { animation, run } = await this.#load(signal);
    signal.throwIfAborted();
    animation.addEventListener("error", () => this.#failLate(animation.problem, signal));
    if (this.#openingFrame !== undefined) player.frame = run.first;
    await player.show(animation, run, signal);
    if (!signal.aborted) this.#openingFrame = undefined;
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    const { takeover, view } = this;
    const player = this.#player;
    const { work, spec } = this.#editor;
    const written = this.#written?.work === work ? this.#written : { work, body: await bodyOf(work) };
    signal.throwIfAborted();
    this.#written = written;
    const source = { body: written.body, options: work.rom?.options ?? {}, view, hasInputs: inputsIn(spec).length > 0 };
    const frame = () => this.#openingFrame ?? player.nextStart;
    if (takeover.isOn) written.facts ??= await report(written.body, { frames: 1 }, signal);
    if (!takeover.isOn || !written.facts) return Animation.open(source, Boolean(work.rom), frame(), signal);
    const options = { set: takeover.setting };
    const body = await bodyOf(takeover.work(written.facts.length ?? 1));
    const count = player.isPlaying ? FRAMES_UNDER_A_HAND : 1;
    return Animation.openKnown({ ...source, body, options }, written.facts, frame(), count, signal);
  }

  /** A fault that only a later frame shows. @param {Problem | undefined} problem @param {AbortSignal} signal */
  async #failLate(problem, signal) {
    const player = this.#player;
    const good = this.#lastGood;
    if (signal.aborted) return;
    if (good && good !== player.animation && !problem?.mayPass) {
      player.animation?.hold(true);
      await player.show(good, good.runWith(player.frame) ?? good.anyRun, signal);
      if (signal.aborted) return;
      good.hold(false);
    } else player.pause();
    this.#setStatus(false, problem);
  }

  /** @param {Problem} problem */
  #repair(problem) {
    // A refusal says nothing of a change that came after it.
    if (this.#isStale) return false;
    const isRepaired = repair(this.#editor, { problem, lastLength: this.#player.animation?.count });
    if (isRepaired && this.#isStale) this.refresh();
    return isRepaired;
  }

  /** @param {AbortSignal} signal */
  async #complete(signal) {
    const { animation } = this.#player;
    animation?.hold(false);
    if (!animation || !this.#written || this.problem) return;
    const whole = await wholeReport(animation, this.#written.body, signal);
    if (signal.aborted) return;
    if (whole instanceof Problem) return this.#failLate(whole, signal);
    if (!animation.problem) this.#lastGood = animation;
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
