// Which line and pixel of the frame that shows are being looked at, and the daemon's answers about them.
import { Problem, render } from "../api.js";

/** @import { Options } from "../api.js" */
/** @import { Animation } from "../preview/animation.js" */
/** @import { Player } from "../preview/player.js" */
/** @import { Pixel, State, Trace } from "./answers.js" */

const MOST_KEPT = 64;

/** Sends `change` when what is looked at has changed, and `outline` when `outline` has. */
export class Inspector extends EventTarget {
  isOpen = false;
  line = 112;
  x = 128;
  /** A part of the screen to point out. @type {{x: number, y: number, width: number, height: number} | undefined} */
  outline;
  /** The frame that holds still to be looked into. @type {{animation: Animation, frame: number} | undefined} */
  subject;
  /** @type {Map<string, Promise<any>>} */
  #answers = new Map();

  /** @param {Player} player */
  constructor(player) {
    super();
    this.player = player;
    for (const name of ["frame", "transport"]) player.addEventListener(name, () => this.#follow());
  }

  /** Of the screen, whatever the view. */
  get height() {
    return this.player.shown?.scroll.lines ?? 224;
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    if (isOpen) this.player.pause();
    this.#follow();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} line @param {number} [x] */
  choose(line, x = this.x) {
    this.line = Math.max(0, Math.min(line, this.height - 1));
    this.x = x;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Inspector["outline"]} outline */
  pointOut(outline) {
    this.outline = outline;
    this.dispatchEvent(new Event("outline"));
  }

  /** @returns {Promise<State>} */
  state = () => this.#ask("state.json", { line: this.line }, (answer) => answer.json());

  /** @param {number} line @returns {Promise<Pixel[]>} */
  pixels = (line) => this.#ask("pixels.json", { line }, async (answer) => (await answer.json()).pixels);

  /** @returns {Promise<Trace>} */
  trace = () => this.#ask("trace.json", { frames: 1 }, (answer) => answer.json());

  /** @param {string | number} palette @returns {Promise<ImageBitmap>} */
  tiles = (palette) =>
    this.#ask("png", { view: "tiles", background: "transparent", line: this.line, palette }, async (answer) =>
      createImageBitmap(await answer.blob(), { colorSpaceConversion: "none" }),
    );

  /** @param {string} suffix @param {Options} options @param {(answer: Response) => Promise<unknown>} read */
  #ask(suffix, options, read) {
    if (!this.subject) return Promise.reject(new Problem(0, "No frame holds still."));
    const { animation, frame } = this.subject;
    const { source } = animation;
    const answers = this.#answers;
    const key = JSON.stringify([suffix, options]);
    const answer =
      answers.get(key) ??
      render(source.body, suffix, { ...source.options, frames: undefined, start: frame, ...options }).then(read);
    answers.delete(key);
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    if (answers.size > MOST_KEPT) answers.delete(answers.keys().next().value ?? "");
    return answer;
  }

  #follow() {
    const { animation, shown, isPlaying } = this.player;
    const subject = this.isOpen && !isPlaying && animation && shown ? { animation, frame: shown.frame } : undefined;
    if (subject?.animation === this.subject?.animation && subject?.frame === this.subject?.frame) return;
    this.subject = subject;
    this.#answers = new Map();
    this.outline = undefined;
    this.choose(this.line);
  }
}

/**
 * Runs one task at a time. Calls that come meanwhile become one more run, and make the running one stale.
 * @param {(isStale: () => boolean) => Promise<unknown>} task
 */
export function latestOnly(task) {
  let isRunning = false;
  let isStale = false;
  return async () => {
    isStale = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isStale) {
        isStale = false;
        await task(() => isStale);
      }
    } finally {
      isRunning = false;
    }
  };
}
