// A value that may change: a number, an expression, keyframes, a number for each line, or on and off.
import { button, element, iconButton, select } from "../dom.js";
import { isObject, listAt, pointerOf } from "../work/json.js";
import { firstValueOf, formulaInputs } from "./formula.js";
import { checkBox, jsonBox, numberBox, numberInputs } from "./inputs.js";
import { branchOf, sliderRange } from "./schema.js";

/** @import { Json } from "../work/json.js" */
/** @import { Field } from "./fields.js" */

/** @type {Record<string, string>} */
const FORMS = { switch: "on/off", number: "number", expression: "formula", keys: "keys", list: "list" };

/** @param {Json} value */
function formOf(value) {
  if (typeof value === "boolean") return "switch";
  if (typeof value === "number") return "number";
  if (typeof value === "string") return "expression";
  return isObject(value) && Array.isArray(value.keys) && value.keys.every(Array.isArray) ? "keys" : "list";
}

/** The value in another form, as near as may be to what it was. @param {Field} field @param {string} form @returns {Promise<Json>} */
async function converted({ editor, path, schema }, form) {
  const value = editor.get(path);
  const { lines, columns } = editor.get(path.slice(0, -1)) ?? {};
  const [first, last] = Array.isArray(columns ?? lines)
    ? (columns ?? lines)
    : [0, (editor.get(["screen", "height"]) ?? 224) - 1];
  const start = typeof value === "string" ? await firstValueOf(value, first, last - first + 1) : value;
  const usual = Number(schema.default ?? schema.examples?.[0] ?? 0);
  const number =
    [start, value === true && 1, value?.keys?.[0]?.[1], Array.isArray(value) && value[0]].find(Number.isFinite) ??
    usual;
  const [least, most] = sliderRange(schema) ?? [0, 1];
  const swing = Number(((most - least) / 4).toPrecision(2));
  const forms = {
    switch: Boolean(number),
    number,
    expression: String(number),
    keys: {
      keys: [
        [0, number],
        [60, Number((number + swing).toPrecision(6)), "in-out"],
        [120, number, "in-out"],
      ],
    },
    list: Array.from({ length: Math.min(last - first + 1, 240) }, () => number),
  };
  return forms[/** @type {keyof forms} */ (form)];
}

/** @param {Field} field */
function keyframeInputs({ editor, schema, label, value, path: owner }) {
  const path = [...owner, "keys"];
  const eases = branchOf(schema, (branch) => branch.properties?.keys)?.properties.keys.items.anyOf[1].prefixItems[2]
    .enum;
  const rows = value.keys.map((/** @type {Json[]} */ [frame, number, ease = eases[0]], /** @type {number} */ index) => {
    const name = `${label}, key ${index + 1}`;
    /** @param {number} place */
    const writer = (place) => (/** @type {Json} */ part) =>
      editor.set([...path, index], editor.get([...path, index]).toSpliced(place, 1, part), "tweak");
    return element(
      "div",
      { class: "keyframe", "data-pointer": pointerOf([...path, index]) },
      numberBox(`${name}, frame`, { minimum: 0 }, frame, writer(0)),
      numberBox(`${name}, value`, {}, number, writer(1)),
      select(eases, ease, writer(2), { "aria-label": `${name}, ease` }),
      value.keys.length > 1 && iconButton("remove", `Remove ${name}`, () => editor.set([...path, index], undefined)),
    );
  });
  const add = () => {
    const keys = listAt(editor.spec, path);
    editor.set(path, [...keys, [(keys.at(-1)?.[0] ?? -30) + 30, keys[0]?.[1] ?? 0]]);
  };
  const heads = ["frame", "value", "ease"].map((head) => element("span", {}, head));
  const head = element("div", { class: "keyframe heads", "aria-hidden": "true" }, ...heads);
  return [
    element(
      "div",
      { class: "keyframes" },
      head,
      ...rows,
      button("key", add, { class: "chip", "aria-label": `Add a key to ${label}` }),
    ),
  ];
}

/** @param {Field} field */
export function valueInputs(field) {
  const { editor, path, schema, label, value, write } = field;
  const form = formOf(value);
  /** @type {Record<string, () => HTMLElement[]>} */
  const inputs = {
    switch: () => [checkBox(label, value, write)],
    number: () => numberInputs(label, schema, value, write),
    expression: () => formulaInputs(label, value, write),
    keys: () => keyframeInputs(field),
    list: () => [jsonBox(label, value, write)],
  };
  const isOffered = (/** @type {string} */ name) =>
    name === form || (name === "switch" ? schema.ref === "switch" : name !== "list" || schema.ref === "spanValue");
  const choices = Object.entries(FORMS).filter(([name]) => isOffered(name));
  /** @param {string} name */
  const pick = async (name) => {
    const next = await converted(field, name);
    if (menu.isConnected && menu.value === name)
      editor.choose(`form of ${pointerOf(path)}`, form, name, () => editor.set(path, next));
  };
  const menu = select(choices, form, pick, {
    class: "form",
    "aria-label": `${label} as`,
  });
  return [...inputs[form](), menu];
}
