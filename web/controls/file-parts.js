// The keys that name parts of a file: a Tiled map's layers, and Aseprite's tags. Their choices are read from it.
import { element, fill, select } from "../dom.js";
import { fileNamed, textOf } from "../work/files.js";
import { listAt, parseObject } from "../work/json.js";
import { checkBox } from "./inputs.js";

/** @import { Editor } from "../work/editor.js" */
/** @import { Json, Path } from "../work/json.js" */
/** @import { Field } from "./fields.js" */
/** @typedef {{name: string, depth: number, isVisible: boolean}} Part */

/** @param {Json} group @param {number} depth @returns {Part[]} */
const layersInJson = (group, depth) =>
  listAt(group, ["layers"]).flatMap((layer) => [
    { name: String(layer?.name ?? ""), depth, isVisible: layer?.visible !== false },
    ...layersInJson(layer, depth + 1),
  ]);

/** @param {Element} group @param {number} depth @returns {Part[]} */
const layersInXml = (group, depth) =>
  [...group.querySelectorAll(":scope > :is(layer, imagelayer, objectgroup, group)")].flatMap((layer) => [
    { name: layer.getAttribute("name") ?? "", depth, isVisible: layer.getAttribute("visible") !== "0" },
    ...layersInXml(layer, depth + 1),
  ]);

/** @param {string} text */
function layersIn(text) {
  const json = parseObject(text);
  const layers = json
    ? layersInJson(json, 0)
    : layersInXml(new DOMParser().parseFromString(text, "text/xml").documentElement, 0);
  // A priority mask goes with its layer by itself.
  return layers.filter(({ name }) => name && !/ prio(rity)?$/i.test(name));
}

/** @param {string} text @returns {Part[]} */
const tagsIn = (text) =>
  listAt(parseObject(text), ["meta", "frameTags"]).map((tag) => ({
    name: String(tag?.name),
    depth: 0,
    isVisible: true,
  }));

/** By the key that takes parts: the key beside it that names the file, and how that is read. */
const READERS = new Map([
  ["layers", { fileKey: "tiled", read: layersIn }],
  ["tag", { fileKey: "aseprite", read: tagsIn }],
]);

/** Undefined for any other key, and where the file is not one of the user's own. @param {Editor} editor @param {Path} path */
export function partsFor(editor, path) {
  const reader = path[0] === "vars" ? undefined : READERS.get(String(path.at(-1)));
  const file = reader && fileNamed(editor.work.files, String(editor.get(path.with(-1, reader.fileKey))));
  return file && textOf(file.blob).then(reader.read);
}

/** What shows the same as no `layers`; or the first tag. @param {Path} path @param {Part[]} parts */
export function firstChoice(path, parts) {
  const names = parts.filter(({ depth, isVisible }) => !depth && isVisible).map(({ name }) => name);
  return path.at(-1) === "tag" ? names[0] : names.length ? [...new Set(names)] : undefined;
}

/** @param {Field} field @param {Part[]} parts */
function layerBoxes({ value, write }, parts) {
  /** @type {string[]} */
  let chosen = value;
  /** @param {string} one @param {string} other */
  const isSame = (one, other) => one.toLowerCase() === other.toLowerCase();
  const unlisted = chosen.filter((name) => !parts.some((part) => isSame(part.name, name)));
  const distinct = parts.filter((part, k) => parts.findIndex(({ name }) => isSame(name, part.name)) === k);
  return [...unlisted.map((name) => ({ name, depth: 0 })), ...distinct].map(({ name, depth }) => {
    const box = checkBox(
      `Layer ${name}`,
      chosen.some((other) => isSame(other, name)),
      (isShown) => {
        const rest = chosen.filter((other) => !isSame(other, name));
        // A plane shows at least one.
        if (!isShown && !rest.length) box.checked = true;
        else write((chosen = isShown ? [...rest, name] : rest));
      },
    );
    const label = element("label", { class: "line" }, box, name);
    label.style.marginLeft = `${depth}rem`;
    return label;
  });
}

/** @param {Field} field @param {Promise<Part[]>} reading */
export function partInputs(field, reading) {
  const { label, value, write } = field;
  const holder = element("div", { class: "parts" });
  reading.then((parts) => {
    if (Array.isArray(value)) return fill(holder, ...layerBoxes(field, parts));
    fill(
      holder,
      select([...new Set([...parts.map(({ name }) => name), value])], value, write, { "aria-label": label }),
    );
  });
  return [holder];
}
