// The inputs and the camera that the user holds by hand. They change the preview, and the spec only when kept.
import { SCROLL_PLANES } from "../work/editor.js";
import { formatFlat, isObject, listAt, withValue } from "../work/json.js";

/** @import { Editor } from "../work/editor.js" */
/** @import { Json } from "../work/json.js" */
/** @import { Work } from "../work/work.js" */
/** `anchor` is the spec's own `cam_x` in frame 0. @typedef {{x: number, y: number, anchor: number}} HeldCamera */

/** A floor's anchor defaults to where the camera starts, so it is written out before that changes. @param {Json} spec @param {number} anchor */
export function withFloorsAnchored(spec, anchor) {
  for (const plane of SCROLL_PLANES)
    for (const [index, effect] of listAt(spec, ["planes", plane, "effects"]).entries())
      if (effect?.type === "floor" && effect.anchor === undefined)
        spec = withValue(spec, ["planes", plane, "effects", index, "anchor"], anchor);
  return spec;
}

/** @param {Json} spec @returns {[name: string, input: Json][]} */
export const inputsIn = (spec) =>
  Object.entries(isObject(spec?.vars) ? spec.vars : {}).filter(([, input]) =>
    [input?.min, input?.max].every(Number.isFinite),
  );

/** Sends `change`. What the spec says anew of an input or the camera ends the hold on it. */
export class Takeover extends EventTarget {
  /** @type {Map<string, number>} */
  inputs = new Map();
  /** @type {HeldCamera | undefined} */
  camera;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    super();
    this.#editor = editor;
    /** @type {Json} */
    let before;
    editor.addEventListener("change", () => {
      const { spec, cause } = editor;
      if (!spec && cause !== "open") return;
      /** @param {(spec: Json) => Json} partOf */
      const isNew = (partOf) => cause === "open" || formatFlat([partOf(before)]) !== formatFlat([partOf(spec)]);
      for (const name of this.inputs.keys()) if (isNew((spec) => spec.vars?.[name])) this.holdInput(name, undefined);
      if (this.camera && isNew((spec) => spec.camera)) this.holdCamera(undefined);
      before = spec;
    });
  }

  get isOn() {
    return Boolean(this.#editor.spec && (this.camera || this.inputs.size));
  }

  /** The option `set`. */
  get setting() {
    return [...this.inputs].map(([name, value]) => `${name}:${value}`).join();
  }

  /** @param {string} name @param {number | undefined} value undefined lets go */
  holdInput(name, value) {
    if (value === undefined) this.inputs.delete(name);
    else this.inputs.set(name, value);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {HeldCamera | undefined} camera undefined lets go */
  holdCamera(camera) {
    this.camera = camera;
    this.dispatchEvent(new Event("change"));
  }

  /** What the preview renders. Its length is fixed, since held values would loop at another. @param {number} frames @returns {Work} */
  work(frames) {
    const { work, spec } = this.#editor;
    const { camera } = this;
    const held = camera ? { ...withFloorsAnchored(spec, camera.anchor), camera: { x: camera.x, y: camera.y } } : spec;
    return { ...work, text: JSON.stringify({ ...held, frames }) };
  }
}
