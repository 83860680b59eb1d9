// An object of the spec as rows of controls, with a chip for each further key that it could have.
import { button, element, iconButton, select, titled } from "../dom.js";
import { notify } from "../panels/notice.js";
import { SCROLL_PLANES } from "../work/editor.js";
import { isObject, listAt, pointerOf } from "../work/json.js";
import { inputsFor } from "./fields.js";
import { firstChoice, partsFor } from "./file-parts.js";
import { fileLabel } from "./pickers.js";
import { SOURCES, hasUse, isKept, needOf, rivalsOf, withKey } from "./rules.js";
import { variantOf } from "./schema.js";
import { startOf, withWaterLine } from "./starts.js";

/** @import { Json, Path } from "../work/json.js" */
/** @import { Form } from "./fields.js" */
/** @import { Schema } from "./schema.js" */

/** A longer list starts folded. */
export const MOST_UNFOLDED = 4;

/** @param {Form} form @param {Path} path @param {Json} value */
export function put({ editor }, path, value) {
  const changesArt = (path[0] === "planes" || path[0] === "sprites") && !path.includes("effects");
  editor.setSpec(withKey(editor.spec, path, value), changesArt ? "art" : "edit");
}

/** @param {Form} form @param {Schema} schema @param {Path} path */
const start = (form, schema, path) => put(form, path, startOf(form, schema, path));

/** What is nothing without a file, where none is built in, asks for one. @param {Form} form @param {Schema} schema @param {Path} path */
async function add(form, schema, path) {
  if (schema.title === "table") return form.browse([...path, "file"]);
  if (schema.ref === "file" && !startOf(form, schema, path)) return form.browse(path);
  const reading = partsFor(form.editor, path);
  if (!reading) return start(form, schema, path);
  const choice = firstChoice(path, await reading);
  if (choice) put(form, path, choice);
  else notify(`That file has no ${itemName(path)}s to choose from.`);
}

/** @param {Form} form @param {Schema} schema @param {Path} path @param {string} label */
export const chip = (form, schema, path, label) =>
  button(label, () => add(form, schema, path), {
    class: "chip",
    title: schema.description,
    "aria-label": `Add ${label}`,
    "data-adds": pointerOf(path),
  });

/** @param {Form} form @param {Schema} schema @param {Path} path @param {boolean} isOptional @param {string} [label] */
export function row(form, schema, path, isOptional, label = titled(String(path.at(-1)))) {
  const { editor } = form;
  const reset = isOptional && iconButton("remove", `Reset ${label.toLowerCase()}`, () => put(form, path, undefined));
  const given = editor.get(path);
  const isCards = schema.items?.properties && Array.isArray(given);
  if (isCards || (schema.properties && isObject(given))) {
    const head = element("div", { class: "group-head" }, element("span", {}, label), reset);
    return element(
      "div",
      { class: "group", role: "group", "aria-label": label, "data-pointer": pointerOf(path) },
      isOptional && head,
      ...(isCards ? cardList : objectRows)(form, schema, path),
    );
  }
  const value = given !== undefined ? given : (schema.default ?? startOf(form, schema, path));
  /** @param {Json} next */
  const write = (next) => {
    made.classList.remove("unset");
    editor.set(path, next, "tweak");
  };
  const made = element(
    "div",
    { class: given === undefined ? "row unset" : "row", "data-pointer": pointerOf(path) },
    element("span", { class: "label", title: schema.description }, label),
    element("div", { class: "inputs" }, ...inputsFor({ ...form, schema, path, label, value, write })),
    reset,
  );
  made.dataset.help = schema.description;
  return made;
}

/**
 * Sliders and `always` show even where the spec leaves them at their default.
 * @param {Form} form @param {Schema} schema @param {Path} path
 * @param {{keys?: string[], always?: string[], fixed?: string[]}} [choice] `fixed` keys have no reset
 * @returns {HTMLElement[]}
 */
export function objectRows(
  form,
  schema,
  path,
  { keys = Object.keys(schema.properties), always = ["lines"], fixed = [] } = {},
) {
  const object = form.editor.get(path);
  /** @param {string} key */
  const has = (key) => isObject(object) && key in object;
  const rows = [];
  const chips = [];
  for (const key of keys) {
    const property = schema.properties[key];
    const need = needOf(schema, key);
    const isPointless = (need && !has(need)) || !hasUse(form.editor.spec, [...path, key]);
    if ("const" in property || (!has(key) && isPointless)) continue;
    const isRequired = schema.required.includes(key);
    const isUsual = always.includes(key) || (property.$defs?.slider && "default" in property);
    if (has(key) || isRequired || (isUsual && !rivalsOf(schema, key).some(has)))
      rows.push(row(form, property, [...path, key], !isRequired && !fixed.includes(key) && !isKept(schema, key)));
    else chips.push(chip(form, property, [...path, key], key.replaceAll("_", " ")));
  }
  return chips.length ? [...rows, element("div", { class: "chips" }, ...chips)] : rows;
}

/** @param {Path} path of a list */
const itemName = (path) => String(path.at(-1)).replace(/s$/, "");

/** What tells a card from its neighbours. @param {Json} item */
export function gistOf(item) {
  const span = ["columns", "rows", "lines"].find((key) => Array.isArray(item?.[key]));
  const name = typeof item?.name === "string" && item.name;
  const file = item?.sheet ?? item?.image;
  if (typeof file === "string") return name || fileLabel(file);
  if (typeof item?.text === "string") return name || item.text;
  const ends = span && item[span].map((/** @type {Json} */ end) => (/^\w+$/.test(end) ? end : "…"));
  return [name, span && `${span} ${ends.join("–")}`, item?.axis === "y" && "vertical"].filter(Boolean).join(", ");
}

/** @param {Form} form @param {Schema} itemSchema @param {Path} path @param {boolean} open */
function card(form, itemSchema, path, open) {
  const { editor } = form;
  const item = editor.get(path);
  const schema = isObject(item) && (itemSchema.oneOf ? variantOf(itemSchema, item.type) : itemSchema);
  const title = schema ? titled(schema.title ?? itemName(path.slice(0, -1))) : "Unknown";
  const [list, index] = [path.slice(0, -1), Number(path.at(-1))];
  const raise = () =>
    editor.set(
      list,
      listAt(editor.spec, list).toSpliced(index - 1, 2, editor.get(path), editor.get([...list, index - 1])),
    );
  const head = element(
    "summary",
    { title: typeof item?.comment === "string" ? item.comment : schema && schema.description },
    element("b", {}, title),
    element("span", { class: "gist", "data-gist": JSON.stringify(path) }),
  );
  const tools = element(
    "div",
    { class: "tools" },
    index > 0 && iconButton("raise", `Move this ${title.toLowerCase()} up`, raise),
    iconButton("remove", `Remove this ${title.toLowerCase()}`, () => put(form, path, undefined)),
  );
  const body = schema ? objectRows(form, schema, path) : [element("p", { class: "quiet" }, "Mend this in the JSON.")];
  const made = element(
    "div",
    { class: "card", role: "group", "aria-label": `${title} ${index + 1}`, "data-pointer": pointerOf(path) },
    element("details", { open }, head, ...body),
    tools,
  );
  if (path[0] === "sprites") made.dataset.takes = JSON.stringify([...path, "sheet"]);
  if (list.at(-1) === "effects")
    for (const type of ["pointerdown", "focusin"])
      made.addEventListener(type, () => editor.select({ plane: String(path[1]), index }));
  return made;
}

/** A list of objects, and a chip for each kind that it can take. @param {Form} form @param {Schema} schema @param {Path} path */
export function cardList(form, schema, path) {
  const { length } = listAt(form.editor.spec, path);
  const open = length <= MOST_UNFOLDED && path[0] !== "sprites";
  const cards = Array.from({ length }, (_, index) => card(form, schema.items, [...path, index], open));
  const chips = (schema.items.oneOf ?? [schema.items]).map((/** @type {Schema} */ kind) =>
    chip(form, kind, [...path, length], kind.title ?? itemName(path)),
  );
  const water =
    path[0] === "palette" &&
    button("water line", () => form.editor.setSpec(withWaterLine(form)), {
      class: "chip",
      title: "A tint and a ripple below one line, which is an input.",
      "aria-label": "Add water line",
      "data-adds": pointerOf([...path, length]),
    });
  return [...cards, element("div", { class: "chips adders" }, ...chips, water)];
}

/** @param {Form} form @param {Schema} schema @param {string} plane */
export function planeRows(form, schema, plane) {
  const path = ["planes", plane];
  const { editor } = form;
  const object = editor.get(path);
  const sources = SOURCES.filter((key) => key in schema.properties);
  const sourcesNow = () => sources.filter((key) => editor.get([...path, key]) !== undefined);
  const given = sourcesNow();
  /** @param {string} key */
  const apply = (key) => {
    if (key === "nothing") put(form, path, undefined);
    else if (key === "ruler") put(form, [...path, sourcesNow()[0] ?? "image"], undefined);
    else start(form, schema.properties[key], [...path, key]);
  };
  const source = isObject(object) ? (given[0] ?? "ruler") : "nothing";
  const pick = (/** @type {string} */ key) => editor.choose(`source of ${plane}`, source, key, () => apply(key));
  const menu = element(
    "div",
    { class: "row", "data-help": "What the plane shows." },
    element("span", { class: "label" }, "Source"),
    element(
      "div",
      { class: "inputs" },
      select(
        [...sources, ["ruler", object?.texts || object?.animations ? "blank" : "ruler"], "nothing"],
        source,
        pick,
        { "aria-label": "Source" },
      ),
    ),
  );
  if (!isObject(object)) {
    const label = plane === "window" ? "window" : `plane ${plane.toUpperCase()}`;
    const text = chip(form, schema.properties.texts, [...path, "texts"], "text");
    return [menu, element("div", { class: "chips" }, chip(form, schema, path, label), text)];
  }
  const others = Object.keys(schema.properties).filter((key) => key !== "effects" && !sources.includes(key));
  return [
    menu,
    ...objectRows(form, schema, path, { keys: [...given, ...others], fixed: given }),
    ...(SCROLL_PLANES.includes(plane) ? cardList(form, schema.properties.effects, [...path, "effects"]) : []),
  ];
}
