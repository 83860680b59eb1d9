// The sections of controls. Each is built anew when its part of the spec changes other than through it.
import { byId, element, fill, iconButton, sizeText } from "../dom.js";
import { effectPath } from "../work/editor.js";
import { pathAfter, pathOf, pointerOf } from "../work/json.js";
import { ancestry } from "../work/places.js";
import { cardList, gistOf, objectRows, planeRows } from "./forms.js";
import { namesUsedIn } from "./naming.js";
import { hasUse } from "./rules.js";
import { variableCards } from "./variables.js";

/** @import { Json, Path } from "../work/json.js" */
/** @import { Form } from "./fields.js" */
/** @import { Schema } from "./schema.js" */
/**
 * @typedef {object} Section
 * @property {string} title
 * @property {string} note
 * @property {string} name
 * @property {Path} [takes] where a picture that is dropped on it goes
 * @property {() => Json} part what its own controls change
 * @property {() => Json} [context] all else that `rows` depends on
 * @property {() => HTMLElement[]} rows
 */

const FOCUSABLE = "button, input, select, summary, textarea";
const UNSHOWN_KEYS = ["$schema", "version", "planes", "camera", "vars", "sprites", "palette", "screen"];

/** @param {Form} form @param {Schema} schema @returns {Section[]} */
function sectionsOf(form, { properties, ...schema }) {
  const { editor } = form;
  /** @param {string} name @param {string} title @returns {Section} */
  const plane = (name, title) => ({
    title,
    name: `plane-${name}`,
    note: properties.planes.properties[name].description,
    takes: ["planes", name, "image"],
    part: () => editor.get(["planes", name]),
    context: () => editor.get(["screen", "height"]),
    rows: () => planeRows(form, properties.planes.properties[name], name),
  });
  /** @param {string} name @param {string} title @param {(form: Form, schema: Schema, path: string[]) => HTMLElement[]} rows @returns {Section} */
  const member = (name, title, rows) => ({
    title,
    name,
    note: properties[name].description,
    part: () => editor.get([name]),
    rows: () => rows(form, properties[name], [name]),
  });
  const keys = Object.keys(properties).filter((key) => !UNSHOWN_KEYS.includes(key));
  return [
    plane("a", "Plane A"),
    plane("b", "Plane B"),
    member("camera", "Camera", objectRows),
    {
      ...member("vars", "Variables", variableCards),
      note: "Named values for any formula.",
      context: () => {
        const used = namesUsedIn({ ...editor.spec, vars: undefined });
        return Object.keys(editor.get(["vars"]) ?? {}).filter((name) => used.has(name));
      },
    },
    {
      ...member("sprites", "Sprites", cardList),
      takes: ["sprites"],
      context: () =>
        [["ride"], ["road"], ["road", "plane"]].map((keys) => hasUse(editor.spec, ["sprites", 0, ...keys])),
    },
    member("palette", "Palette", cardList),
    plane("window", "Window"),
    member("screen", "Screen", objectRows),
    {
      title: "Animation",
      name: "animation",
      note: "Its length, name and scroll modes.",
      part: () => keys.map((key) => editor.get([key])),
      rows: () => objectRows(form, { ...schema, properties }, [], { keys, always: ["title", "frames"] }),
    },
    {
      title: "Your files",
      name: "files",
      note: "Drop a PNG, a Tiled map, a BMS chart or a ROM anywhere.",
      part: () => editor.work.files.map((file) => file.key),
      rows: () =>
        editor.work.files.map((file) => {
          const remove = () =>
            editor.change({ ...editor.work, files: editor.work.files.filter((other) => other !== file) }, "edit");
          return element(
            "div",
            { class: "line own-file" },
            element("span", {}, file.name),
            element("span", { class: "quiet" }, sizeText(file.blob.size)),
            iconButton("remove", `Remove ${file.name}`, remove),
          );
        }),
    },
  ];
}

/** @param {ParentNode} root @param {string} pointer @param {string} [attribute] */
const at = (root, pointer, attribute = "data-pointer") => root.querySelector(`[${attribute}="${CSS.escape(pointer)}"]`);

/** @param {Element} control */
function unfold(control) {
  for (let fold = control.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true;
  control.querySelector("details")?.setAttribute("open", "");
}

/** @param {Element} control */
const pointerTo = (control) => control.closest("[data-pointer]")?.getAttribute("data-pointer") ?? "";

/**
 * Fills `body` anew. Folds and the focus stay with their cards, wherever those have moved.
 * @param {HTMLElement} body @param {HTMLElement[]} rows @param {(pointer: string) => string | undefined} moved
 */
function rebuild(body, rows, moved) {
  const focused = body.contains(document.activeElement) ? document.activeElement : null;
  const added = focused?.getAttribute("data-adds");
  const owner = focused?.closest("[data-pointer]") ?? body;
  const pointer = added ?? moved(pointerTo(owner)) ?? pointerTo(owner);
  const siblings = [...owner.querySelectorAll(FOCUSABLE)];
  const place = added ? 0 : siblings.findIndex((control) => control === focused);
  const name = added ? null : focused?.getAttribute("aria-label");
  const folds = new Map([...body.querySelectorAll("details")].map((fold) => [moved(pointerTo(fold)), fold.open]));

  fill(body, ...rows);
  for (const fold of body.querySelectorAll("details")) fold.open = folds.get(pointerTo(fold)) ?? true;
  if (!focused) return;
  const heir =
    at(body, pointer) ??
    at(body, pointer, "data-adds") ??
    [...ancestry(pointer)].map((above) => at(body, above)).find(Boolean) ??
    body;
  const controls = heir.matches(FOCUSABLE) ? [heir] : [...heir.querySelectorAll(FOCUSABLE)];
  const same =
    controls[place]?.ariaLabel === name
      ? controls[place]
      : controls.find((control) => name && control.ariaLabel === name);
  // A card that has reached the top has Remove where Move up was.
  const next = controls[place]?.matches(".remove") ? undefined : controls[place];
  /** @type {HTMLElement | undefined} */ (same ?? next ?? controls[0])?.focus({ preventScroll: !added });
}

export class Controls {
  #root = byId("sections", HTMLElement);
  #editor;
  #sections;
  /** What the controls show. @type {Json} */
  #spec;

  /** @param {Form} form @param {Schema} schema */
  constructor(form, schema) {
    const editor = (this.#editor = form.editor);
    this.#sections = sectionsOf(form, schema).map((section) => ({ ...section, body: element("div"), shown: ["", ""] }));
    for (const { title, note, name, takes, body } of this.#sections) {
      const head = element("h2", { id: `${name}-title` }, title);
      const attributes = {
        class: name,
        "aria-labelledby": head.id,
        "data-takes": takes && JSON.stringify(takes),
      };
      this.#root.append(
        element("section", attributes, element("header", {}, head, element("span", { class: "quiet" }, note)), body),
      );
    }
    editor.addEventListener("change", () => this.#follow());
    editor.addEventListener("select", () => this.#markSelection());

    const help = byId("help", HTMLElement);
    for (const type of ["pointerover", "focusin"])
      this.#root.addEventListener(type, ({ target }) => {
        if (!(target instanceof Element)) return;
        const told = target.closest("[title], [data-help]");
        help.textContent = told?.getAttribute("title") ?? told?.getAttribute("data-help") ?? "";
      });
  }

  /** Marks the control nearest to a fault. @param {string} [pointer] */
  markFault(pointer = "") {
    for (const old of this.#root.querySelectorAll(".faulty")) old.classList.remove("faulty");
    this.#nearest(pointer)?.classList.add("faulty");
  }

  /** Gives a way to show the control nearest to a key, if there is one. @param {string} [pointer] */
  wayTo(pointer = "") {
    const control = this.#nearest(pointer);
    if (!control) return undefined;
    return () => {
      unfold(control);
      control.scrollIntoView({ block: "center" });
      /** @type {HTMLElement | null} */ (control.querySelector(FOCUSABLE))?.focus();
    };
  }

  /** @param {string} pointer */
  #nearest(pointer) {
    return [...ancestry(pointer)].map((above) => at(this.#root, above)).find(Boolean);
  }

  #follow() {
    const editor = this.#editor;
    this.#root.inert = !editor.spec;
    const isNew = editor.cause === "open";
    if (!editor.spec && !isNew) return;
    /** @param {string} pointer */
    const moved = (pointer) => {
      const path = pathAfter(this.#spec, editor.spec, pathOf(pointer));
      return path && pointerOf(path);
    };
    for (const section of this.#sections) {
      const [part, context] = [section.part(), section.context?.()].map((value) => JSON.stringify([value]));
      const isStale = context !== section.shown[1] || (part !== section.shown[0] && editor.cause !== "tweak");
      if (isNew) fill(section.body, ...section.rows());
      else if (isStale) rebuild(section.body, section.rows(), moved);
      section.shown = [part, context];
    }
    this.#spec = editor.spec;
    for (const gist of this.#root.querySelectorAll("[data-gist]"))
      gist.textContent = gistOf(editor.get(JSON.parse(gist.getAttribute("data-gist") ?? "")));
    if (isNew) this.#root.parentElement?.scrollTo(0, 0);
    this.#markSelection();
  }

  #markSelection() {
    const { selection } = this.#editor;
    const card = selection && at(this.#root, pointerOf(effectPath(selection)));
    for (const other of this.#root.querySelectorAll(".card")) other.classList.toggle("selected", other === card);
  }

  showSelection() {
    const card = this.#root.querySelector(".card.selected");
    if (card) unfold(card);
    if (matchMedia("(width >= 60rem)").matches) card?.scrollIntoView({ block: "nearest" });
  }
}
