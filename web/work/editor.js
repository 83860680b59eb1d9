// Holds the work, its history and the selected effect, and tells of each change.
import { format, formatFlat, isObject, listAt, parseObject, pathAfter, pointerOf, valueAt, withValue } from "./json.js";
import { placeOfPointer } from "./places.js";
import { isSameWork } from "./work.js";

/** @import { Json, Path } from "./json.js" */
/** @import { History, Work } from "./work.js" */
/**
 * `tweak` comes from a control that already shows the new value, `drag` from the plot, `art` from whatever
 * changes which files show, and `edit` from any other control.
 * @typedef {"open" | "typing" | "tweak" | "drag" | "edit" | "art" | "history"} Cause
 */
/** @typedef {{plane: string, index: number}} Selection */

export const SCROLL_PLANES = ["a", "b"];

/** Typing in the JSON has no other end than a pause of this length. */
const TYPING_PAUSE_MS = 1000;
const MOST_STEPS = 300;
/** In characters. The history is saved with every change. */
const MOST_HISTORY = 2e6;

/** The latest steps that fit, and always the last. @param {Work[]} steps */
function bounded(steps) {
  let size = 0;
  const tooOld = steps.findLastIndex(({ text }) => (size += text.length) > MOST_HISTORY);
  return steps.slice(Math.min(tooOld + 1, steps.length - 1)).slice(-MOST_STEPS);
}

/** @param {Selection} selection @returns {Path} */
export const effectPath = ({ plane, index }) => ["planes", plane, "effects", index];

/** Sends `change`, with a `cause`, and `select`. */
export class Editor extends EventTarget {
  /** @type {Work} */
  work = { text: "", files: [] };
  /** Undefined for a ROM, and while the text is no JSON object. @type {Json} */
  spec;
  /** @type {Cause} */
  cause = "open";
  /** @type {Selection | undefined} */
  selection;
  /** @type {Work[]} */
  past = [];
  /** @type {Work[]} */
  future = [];
  /**
   * Changes that are undone together. A menu's gesture has the `choice` that it began at.
   * @type {{name: string, before: History, time: number, choice?: string} | undefined}
   */
  #gesture;

  /** @returns {History} */
  get history() {
    return { work: this.work, past: this.past, future: this.future };
  }

  /** @param {History} history of another project */
  open(history) {
    this.#gesture = undefined;
    this.#adopt(history, "open");
  }

  /** @param {Work} work @param {Cause} cause @param {string} [gesture] changes of one name are one step, until it ends */
  change(work, cause, gesture = "") {
    const time = performance.now();
    const last = this.#gesture;
    const goesOn = last?.name === gesture && (cause !== "typing" || time - last.time < TYPING_PAUSE_MS);
    const before = goesOn ? last.before : this.history;
    this.#gesture = gesture ? { name: gesture, before, time } : undefined;
    const step = { work, past: bounded([...before.past, before.work]), future: [] };
    this.#adopt(isSameWork(work, before.work) ? before : step, cause);
  }

  /** The user has let go of a control. A menu's gesture lasts until something else is changed. */
  endGesture() {
    if (this.#gesture?.choice === undefined) this.#gesture = undefined;
  }

  /** Takes back what the gesture has changed so far. Its control shows the old value by itself. */
  revertGesture() {
    if (this.#gesture) this.#adopt(this.#gesture.before, "tweak");
  }

  /**
   * A pick in a menu whose choices replace settings. Picks in a row are one step, and each starts from the work as it
   * was before the first, so passing through a choice costs nothing.
   * @param {string} name of the menu @param {string} from @param {string} to @param {() => void} apply makes the change
   */
  choose(name, from, to, apply) {
    const { before = this.history, choice = from } = this.#gesture?.name === name ? this.#gesture : {};
    this.#gesture = undefined;
    if (before.work !== this.work) this.#adopt(before, "history");
    if (to !== choice) apply();
    this.#gesture = { name, before, choice, time: 0 };
  }

  /** @param {Json} spec @param {Cause} [cause] */
  setSpec(spec, cause = "edit") {
    this.change({ ...this.work, text: format(spec) }, cause);
  }

  /** Sets one value; a tweak or a drag, as part of a gesture. @param {Path} path @param {Json} value @param {Cause} [cause] */
  set(path, value, cause = "edit") {
    this.change(this.workWith(path, value), cause, cause === "tweak" || cause === "drag" ? pointerOf(path) : "");
  }

  /** Sets one value as part of the last change, with no step of its own to undo. @param {Path} path @param {Json} value */
  repair(path, value) {
    this.#adopt({ ...this.history, work: this.workWith(path, value) }, this.cause === "art" ? "art" : "edit");
  }

  /** @param {Path} path @returns {Json} */
  get(path) {
    return valueAt(this.spec, path);
  }

  undo() {
    const work = this.past.at(-1);
    if (work) this.#travel({ work, past: this.past.slice(0, -1), future: [...this.future, this.work] });
  }

  redo() {
    const work = this.future.at(-1);
    if (work) this.#travel({ work, past: [...this.past, this.work], future: this.future.slice(0, -1) });
  }

  /** @param {Selection} selection */
  select(selection) {
    this.selection = selection;
    this.dispatchEvent(new Event("select"));
  }

  /** @returns {(Selection & {effect: Json})[]} */
  effects() {
    return SCROLL_PLANES.flatMap((plane) =>
      listAt(this.spec, ["planes", plane, "effects"]).map((effect, index) => ({ plane, index, effect })),
    ).filter(({ effect }) => isObject(effect));
  }

  /** A value that is there already is replaced where it stands, which keeps the author's layout. @param {Path} path @param {Json} value */
  workWith(path, value) {
    const old = this.work.text;
    const place = value === undefined ? undefined : placeOfPointer(old, pointerOf(path));
    const text = place
      ? old.slice(0, place.start) + formatFlat(value) + old.slice(place.end)
      : format(withValue(this.spec, path, value));
    return { ...this.work, text };
  }

  /** @param {History} history */
  #travel(history) {
    this.#gesture = undefined;
    this.#adopt(history, "history");
  }

  /** @param {History} history @param {Cause} cause */
  #adopt({ work, past, future }, cause) {
    const { spec: before, selection } = this;
    Object.assign(this, { work, past, future, cause, spec: work.rom ? undefined : parseObject(work.text) });
    const path = selection && cause !== "open" && pathAfter(before, this.spec, effectPath(selection));
    this.selection =
      path && isObject(this.get(path)) ? { ...selection, index: Number(path.at(-1)) } : this.effects()[0];
    this.dispatchEvent(new Event("change"));
  }
}
