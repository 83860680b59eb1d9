// A card for each variable and input, where it is named, edited and removed.
import { Problem, report } from "../api.js";
import { button, element, iconButton } from "../dom.js";
import { inputsIn } from "../preview/takeover.js";
import { pointerOf } from "../work/json.js";
import { firstValueOf } from "./formula.js";
import { MOST_UNFOLDED, objectRows, row } from "./forms.js";
import { freeName, namesUsedIn, variablesIn, withRenamed, withoutVariable } from "./naming.js";
import { branchOf, isValue } from "./schema.js";
import { swayOf } from "./starts.js";

/** @import { Json } from "../work/json.js" */
/** @import { Form } from "./fields.js" */
/** @import { Schema } from "./schema.js" */

/** The daemon knows which names its formulas allow. @param {Json} spec @param {string} name */
async function objectionTo(spec, name) {
  if (Object.hasOwn(variablesIn(spec), name)) return `There is a variable “${name}” already.`;
  const trial = JSON.stringify({ frames: 1, vars: { [name]: 0 } });
  return report(trial, {}).then(
    () => "",
    (error) => Problem.from(error).message,
  );
}

/** The new name goes into every formula, once it is typed in full. @param {Form} form @param {string} name */
function nameRow({ editor }, name) {
  const box = element("input", {
    type: "text",
    class: "code",
    "aria-label": "Name",
    value: name,
    spellcheck: "false",
    autocapitalize: "off",
  });
  const fault = element("p", { class: "objection", "aria-live": "polite" });
  box.addEventListener("change", async () => {
    const typed = box.value.trim();
    const objection = typed && typed !== name && (await objectionTo(editor.spec, typed));
    if (!box.isConnected || box.value.trim() !== typed) return;
    fault.textContent = objection || "";
    box.ariaInvalid = String(Boolean(objection));
    if (!typed) box.value = name;
    else if (!objection && typed !== name) editor.setSpec(withRenamed(editor.spec, name, typed));
  });
  return element(
    "div",
    { class: "row", "data-help": "What formulas call it. They follow when it is renamed." },
    element("span", { class: "label" }, "Name"),
    element("div", { class: "inputs" }, box),
    fault,
  );
}

/** @param {Form} form @param {Schema} schema of a variable @param {string} name */
function plainRows(form, schema, name) {
  const { editor } = form;
  const path = ["vars", name];
  const makeInput = async () => {
    const value = editor.get(path);
    const first = typeof value === "string" ? await firstValueOf(editor.spec, value) : value;
    const numbers = (value?.keys?.map((/** @type {Json} */ key) => key[1]) ?? [first]).filter(Number.isFinite);
    const reach = Math.ceil(2 * Math.max(0, ...numbers.map(Math.abs))) || 10;
    const min = numbers.every((/** @type {number} */ number) => number >= 0) && first ? 0 : -reach;
    editor.set(path, { min, max: reach, ...(reach <= 16 && { step: 0.125 }), value });
  };
  const title = "Makes it an input: something that a game decides, with a slider here.";
  return [
    row(form, { ...branchOf(schema, isValue), description: "A number, a formula or keyframes." }, path, false, "Value"),
    element("div", { class: "chips" }, button("range", makeInput, { class: "chip", title, "aria-label": "Add range" })),
  ];
}

/** @param {Form} form @param {Schema} schema of a variable @param {string} name @param {Json} input */
function inputRows(form, schema, name, { min, max }) {
  const { properties, ...rest } = branchOf(schema, ({ ref }) => ref === "input") ?? {};
  const value = { ...properties.value, default: min, $defs: { slider: { minimum: min, maximum: max } } };
  return objectRows(form, { ...rest, properties: { ...properties, value } }, ["vars", name], { always: ["step"] });
}

/** @param {Form} form @param {Schema} schema of `vars` */
export function variableCards(form, schema) {
  const { editor } = form;
  const names = Object.keys(variablesIn(editor.spec));
  const inputs = new Map(inputsIn(editor.spec));
  const used = namesUsedIn(editor.spec);
  const cards = names.map((name) => {
    const input = inputs.get(name);
    const gist = [input ? "input" : "variable", !used.has(name) && "name it in a formula to use it"];
    const head = element(
      "summary",
      {},
      element("b", {}, name),
      element("span", { class: "gist" }, gist.filter(Boolean).join("; ")),
    );
    const rows = (input ? inputRows : plainRows)(form, schema.additionalProperties, name, input);
    const remove = iconButton("remove", `Remove ${name}`, () => editor.setSpec(withoutVariable(editor.spec, name)));
    return element(
      "div",
      { class: "card", role: "group", "aria-label": `Variable ${name}`, "data-pointer": pointerOf(["vars", name]) },
      element("details", { open: names.length <= MOST_UNFOLDED }, head, nameRow(form, name), ...rows),
      element("div", { class: "tools" }, remove),
    );
  });
  /** @param {string} label @param {string} title @param {string} wanted @param {() => Json} start */
  const chip = (label, title, wanted, start) => {
    const path = ["vars", freeName(editor.spec, wanted)];
    const attributes = { class: "chip", title, "aria-label": `Add ${label}`, "data-adds": pointerOf(path) };
    return button(label, () => editor.set(path, start()), attributes);
  };
  return [
    ...cards,
    element(
      "div",
      { class: "chips adders" },
      chip("input", "Something that a game decides. It gets a slider.", "amount", () => ({
        min: 0,
        max: 16,
        value: 8,
      })),
      chip("variable", "A name for a value that several formulas share.", "sway", () => swayOf(form, 0, 8)),
    ),
  ];
}
