// The inputs for one key of the spec, chosen by its schema.
import { button, element, iconButton, select } from "../dom.js";
import { listAt, pointerOf, withValue } from "../work/json.js";
import { partInputs, partsFor } from "./file-parts.js";
import { checkBox, colorBox, jsonBox, linesBox, numberBox, numberInputs, pairInputs, textBox } from "./inputs.js";
import { linesInputs } from "./lines.js";
import { fileLabel, pickEntry, pickFile, swatch } from "./pickers.js";
import { rowsInputs } from "./rows.js";
import { branchOf, isValue } from "./schema.js";
import { valueInputs } from "./value.js";

/** @import { Editor } from "../work/editor.js" */
/** @import { Kind } from "../work/files.js" */
/** @import { Json, Path } from "../work/json.js" */
/** @import { Schema } from "./schema.js" */
/**
 * @typedef {object} Form what all controls share
 * @property {Editor} editor
 * @property {() => (string | null)[][]} palette the art's four lines of colours
 * @property {() => number} length of the animation
 * @property {(plane: string) => {rows: number, top: number}} art a plane's height, and the row at the screen's top
 * @property {(target: Path) => void} browse asks for a file for this key
 */
/** @typedef {Form & {schema: Schema, path: Path, label: string, value: Json, write: (value: Json) => void}} Field */

const COLOR = /^#[\da-f]{6}$/i;

/** @type {Record<string, Kind>} */
const FILE_KINDS = { chart: "chart", tiled: "map", aseprite: "aseprite", file: "binary" };

/** @param {Path} path of a key that names a file @returns {Kind} */
export const kindAt = (path) => FILE_KINDS[path.at(-1) ?? ""] ?? "image";

/** @param {Field} field */
function fileInputs({ editor, browse, path, label, value }) {
  const open = () =>
    pickFile(
      { label, kind: kindAt(path), files: editor.work.files },
      (name) => editor.set(path, name, "art"),
      () => browse(path),
    );
  return [
    button(fileLabel(value), open, {
      class: "file",
      "data-takes": JSON.stringify(path),
      "aria-label": `${label}: ${fileLabel(value)}`,
      "aria-haspopup": "dialog",
    }),
  ];
}

/** @param {Field} field */
function entryInputs({ editor, palette, path, label, value }) {
  const open = () => pickEntry(label, palette(), (entry) => editor.set(path, entry));
  const name = `${label}: ${value}`;
  return [COLOR.test(value) ? swatch(name, value, open) : button(String(value), open, { "aria-label": name })];
}

/** @param {Field} field */
function lengthInputs({ editor, length, path, schema, label, value, write }) {
  const loop = checkBox("Shortest loop", value === "loop", (isLoop) => editor.set(path, isLoop ? "loop" : length()));
  return [
    ...(value === "loop" ? [] : [numberBox(label, schema.anyOf[0], value, write)]),
    element("label", { class: "line" }, loop, "Shortest loop"),
  ];
}

/** A list of colours or files. @param {Field} field */
function listInputs(field) {
  const { editor, path, schema, label, value } = field;
  const owner = path.slice(0, -1);
  // A swap has one new colour for each old one.
  const lists = (editor.get(owner)?.type === "swap" ? ["colors", "to"] : path.slice(-1)).map((key) => [...owner, key]);
  /** @param {(list: Json[]) => Json[]} changed */
  const change = (changed) =>
    editor.setSpec(lists.reduce((spec, list) => withValue(spec, list, changed(listAt(spec, list))), editor.spec));
  const items = value.map((/** @type {Json} */ item, /** @type {number} */ index) => {
    const at = [...path, index];
    const name = `${label} ${index + 1}`;
    return element(
      "span",
      { class: "item", "data-pointer": pointerOf(at) },
      ...inputsFor({
        ...field,
        schema: schema.items,
        path: at,
        label: name,
        value: item,
        write: (next) => editor.set(at, next, "tweak"),
      }),
      value.length > schema.minItems &&
        iconButton("remove", `Remove ${name}`, () => change((list) => list.toSpliced(index, 1))),
    );
  });
  const add = () => change((list) => [...list, list.at(-1) ?? schema.items.default ?? "#ffffff"]);
  return [
    element(
      "div",
      { class: "items" },
      ...items,
      value.length < schema.maxItems && iconButton("add", `Add to ${label}`, add),
    ),
  ];
}

/** A value of the wrong type for its control is shown as JSON. @param {Field} field @returns {HTMLElement[]} */
export function inputsFor(field) {
  const { editor, path, schema, label, value, write } = field;
  const key = path.at(-1);
  const type = Array.isArray(value) ? "array" : typeof value;
  if (isValue(schema)) return valueInputs(field);
  if (schema.ref === "file" && type === "string") return fileInputs(field);
  if (schema.ref === "color" && type === "string" && COLOR.test(value)) return [colorBox(label, value, write)];
  if (schema.ref === "paletteEntry" && type !== "object" && type !== "array") return entryInputs(field);
  if (branchOf(schema, (branch) => branch.const === "loop") && (type === "number" || value === "loop"))
    return lengthInputs(field);
  if (schema.enum?.includes(value)) {
    const pick = (/** @type {string} */ choice) => write(type === "number" ? Number(choice) : choice);
    return [select(schema.enum.map(String), String(value), pick, { "aria-label": label })];
  }
  // A place in the art may be anywhere, but is mostly within a screen.
  if (type === "number" && (key === "x" || key === "y") && schema.minimum < 0) {
    const maximum = key === "x" ? 320 : 224;
    const slider = { minimum: path.length === 3 ? -maximum : 0, maximum };
    return numberInputs(label, { type: "integer", $defs: { slider } }, value, write);
  }
  if (type === "number" && ["integer", "number"].includes(schema.type))
    return numberInputs(label, schema, value, write);
  if (type === schema.type) {
    if (type === "boolean") return [checkBox(label, value, write)];
    const parts = [value].flat().every((name) => typeof name === "string") && partsFor(editor, path);
    if (parts) return partInputs(field, parts);
    if (type === "string") return [(key === "text" ? linesBox : textBox)(label, value, write)];
    if (key === "lines" && value.length === 2) return linesInputs(field);
    if (type === "array" && schema.items.ref) return listInputs(field);
    if (type === "array" && schema.maxItems === 2 && value.length === 2 && value.every(Number.isFinite))
      return key === "rows"
        ? rowsInputs(field)
        : pairInputs(label, schema.items, () => editor.get(path) ?? value, write);
  }
  return [jsonBox(label, value, write)];
}
