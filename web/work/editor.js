// Holds the work, its history and the selected effect, and tells of each change.
import { format, formatFlat, isObject, listAt, parseObject, pointerOf, valueAt, withValue } from "./json.js";
import { placeOfPointer } from "./places.js";

/** @import { Json, Path } from "./json.js" */
/** @import { Work } from "./work.js" */
/**
 * `tweak` comes from a control that already shows the new value, `art` from one that changes which
 * files show, and `edit` from any other.
 * @typedef {"open" | "typing" | "tweak" | "edit" | "art" | "history"} Cause
 */
/** @typedef {{plane: string, index: number}} Selection */

export const SCROLL_PLANES = ["a", "b"];

/** Changes of one gesture that are no further apart than this are undone together. */
const GESTURE_MS = 1000;
const MOST_STEPS = 300;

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
  #gesture = { name: "", time: 0 };

  /** @param {Work} work @param {Cause} cause @param {string} [gesture] */
  change(work, cause, gesture = "") {
    const time = performance.now();
    const goesOn = gesture && gesture === this.#gesture.name && time - this.#gesture.time < GESTURE_MS;
    const isBlank = !this.work.text && !this.work.rom && cause === "open";
    if (!goesOn && !isBlank) this.past = [...this.past.slice(-MOST_STEPS), this.work];
    this.future = [];
    this.#gesture = { name: gesture, time };
    this.#adopt(work, cause);
  }

  /** @param {Json} spec @param {Cause} [cause] */
  setSpec(spec, cause = "edit") {
    this.change({ ...this.work, text: format(spec) }, cause);
  }

  /** Sets one value, as part of a gesture. @param {Path} path @param {Json} value @param {Cause} [cause] */
  set(path, value, cause = "edit") {
    const isGesture = cause === "tweak" || path.at(-1) === "lines";
    this.change(this.#with(path, value), cause, isGesture ? pointerOf(path) : "");
  }

  /** Sets one value as part of the last change, with no step of its own to undo. @param {Path} path @param {Json} value */
  repair(path, value) {
    this.#adopt(this.#with(path, value), this.cause === "art" ? "art" : "edit");
  }

  /** @param {Path} path @returns {Json} */
  get(path) {
    return valueAt(this.spec, path);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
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
  #with(path, value) {
    const old = this.work.text;
    const place = value === undefined ? undefined : placeOfPointer(old, pointerOf(path));
    const text = place
      ? old.slice(0, place.start) + formatFlat(value) + old.slice(place.end)
      : format(withValue(this.spec, path, value));
    return { ...this.work, text };
  }

  /** @param {Work[]} from @param {Work[]} to */
  #travel(from, to) {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.#gesture.name = "";
    this.#adopt(work, "history");
  }

  /** @param {Work} work @param {Cause} cause */
  #adopt(work, cause) {
    this.work = work;
    this.spec = work.rom ? undefined : parseObject(work.text);
    this.cause = cause;
    if (cause === "open" || !this.selection || !isObject(this.get(effectPath(this.selection))))
      this.selection = this.effects()[0];
    this.dispatchEvent(new Event("change"));
  }
}
