// A value that may change: a number, an expression, keyframes, a number for each line, or on and off.
import { button, element, iconButton, select } from "../dom.js";
import { isObject, listAt, pointerOf } from "../work/json.js";
import { firstValueOf, formulaInputs } from "./formula.js";
import { checkBox, jsonBox, numberBox, numberInputs, sliderStep } from "./inputs.js";
import { withInputAt } from "./naming.js";
import { branchOf, sliderRange } from "./schema.js";
import { lastLine } from "./starts.js";

/** @import { Json } from "../work/json.js" */
/** @import { Field } from "./fields.js" */
/** @import { Schema } from "./schema.js" */

/** @type {Record<string, string>} */
const FORMS = { switch: "on/off", number: "number", expression: "formula", keys: "keys", list: "list", input: "input" };

const BY_HELP = "A formula that takes the frame’s place in the keys, such as cam_x or y.";

/** @param {Json} value */
function formOf(value) {
  if (typeof value === "boolean") return "switch";
  if (typeof value === "number") return "number";
  if (typeof value === "string") return "expression";
  return isObject(value) && Array.isArray(value.keys) && value.keys.every(Array.isArray) ? "keys" : "list";
}

/** An input with the slider's range, whose steps meet the number. @param {Schema} schema @param {number} value */
function inputAround(schema, value) {
  const [least, most] = sliderRange(schema) ?? [0, 1];
  const usual = sliderStep(schema, most - least);
  const steps = [usual, 0.1, 0.125, 0.01, 0.001].filter((step) => step <= usual);
  const step = steps.find((step) => Number.isInteger(Number((value / step).toPrecision(12)))) ?? usual;
  return { min: Math.min(least, value), max: Math.max(most, value), step: Number(step.toPrecision(6)), value };
}

/** The value in another form, as near as may be to what it was. @param {Field} field @param {string} form @returns {Promise<Json>} */
async function converted(field, form) {
  const { editor, path, schema } = field;
  const value = editor.get(path);
  const { lines, rows, columns } = editor.get(path.slice(0, -1)) ?? {};
  const span = columns ?? rows ?? lines;
  const [first, last] = Array.isArray(span) && span.every(Number.isFinite) ? span : [0, lastLine(field)];
  const start = typeof value === "string" ? await firstValueOf(editor.spec, value, first, last - first + 1) : value;
  const usual = Number(schema.default ?? schema.examples?.[0] ?? 0);
  const number =
    [start, value === true && 1, value?.keys?.[0]?.[1], Array.isArray(value) && value[0]].find(Number.isFinite) ??
    usual;
  const [least, most] = sliderRange(schema) ?? [0, 1];
  const swing = Number(((most - least) / 4).toPrecision(2));
  const forms = {
    switch: Boolean(number),
    number: schema.type === "integer" ? Math.max(least, Math.min(most, Math.floor(number))) : number,
    expression: String(number),
    keys: {
      keys: [
        [0, number],
        [60, Number((number + swing).toPrecision(6)), "in-out"],
        [120, number, "in-out"],
      ],
    },
    list: Array.from({ length: Math.min(last - first + 1, 240) }, () => number),
    input: inputAround(schema, number),
  };
  return forms[/** @type {keyof forms} */ (form)];
}

/** @param {Field} field */
function keyframeInputs({ editor, schema, label, value, path: owner }) {
  const path = [...owner, "keys"];
  const by = [...owner, "by"];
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
      typeof value.by === "string"
        ? element(
            "div",
            { class: "inputs", title: BY_HELP },
            element("span", { class: "between" }, "by"),
            ...formulaInputs(`${label}, by`, value.by, (formula) => editor.set(by, formula, "tweak")),
            iconButton("remove", `Key ${label} by the frame`, () => editor.set(by, undefined)),
          )
        : button("by", () => editor.set(by, "t"), {
            class: "chip",
            title: BY_HELP,
            "aria-label": `Key ${label} by a formula`,
          }),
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
  /** @type {Record<string, boolean>} */
  const offers = {
    switch: schema.ref === "switch",
    list: schema.ref === "spanValue",
    // A game gives the camera anyway.
    input: form === "number" && path[0] !== "vars" && path[0] !== "camera",
  };
  const choices = Object.entries(FORMS).filter(([name]) => name === form || (offers[name] ?? true));
  /** @param {string} name */
  const pick = async (name) => {
    const next = await converted(field, name);
    const apply = () =>
      name === "input" ? editor.setSpec(withInputAt(editor.spec, path, next)) : editor.set(path, next);
    if (menu.isConnected && menu.value === name) editor.choose(`form of ${pointerOf(path)}`, form, name, apply);
  };
  const menu = select(choices, form, pick, {
    class: "form",
    "aria-label": `${label} as`,
  });
  return [...inputs[form](), menu];
}
