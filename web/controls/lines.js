// The `lines` of an effect: two numbers, or two values that move.
import { button, element } from "../dom.js";
import { pointerOf } from "../work/json.js";
import { pairInputs } from "./inputs.js";
import { branchOf, isValue } from "./schema.js";
import { lastLine, swayOf } from "./starts.js";
import { valueInputs } from "./value.js";

/** @import { Json } from "../work/json.js" */
/** @import { Field } from "./fields.js" */

/** An end at the screen's edge stays there, so a band slides and a surface rises. @param {Field} field @param {number[]} lines */
function swaying(field, [first, last]) {
  const isWhole = first === 0 && last >= lastLine(field);
  return [isWhole ? 112 : first, last].map((end) => (end > 0 && end < lastLine(field) ? swayOf(field, end, 24) : end));
}

/** @param {Field} field */
export function linesInputs(field) {
  const { editor, path, schema, label, value, write } = field;
  const line = { type: "integer", minimum: 0, maximum: lastLine(field) };
  const now = () => editor.get(path) ?? value;
  if (value.every(Number.isFinite)) {
    const move = button("motion", () => editor.set(path, swaying(field, now())), {
      class: "chip",
      title: "Lets the first and last line move, by a formula, keyframes or an input.",
      "aria-label": "Make the lines move",
    });
    return [...pairInputs(label, line, now, write), move];
  }
  const ends = ["first", "last"].map((part, k) =>
    element(
      "div",
      { class: "inputs", "data-pointer": pointerOf([...path, k]) },
      element("span", { class: "between" }, k ? "to" : "from"),
      ...valueInputs({
        ...field,
        schema: { ...branchOf(schema.items, isValue), ...line },
        path: [...path, k],
        label: `${label}, ${part}`,
        value: value[k],
        write: (/** @type {Json} */ end) => editor.set([...path, k], end, "tweak"),
      }),
    ),
  );
  return [element("div", { class: "ends wide" }, ...ends)];
}
