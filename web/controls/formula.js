// A formula's box, with a handle to drag for each of its numbers; and the number that a formula starts at.
import { render } from "../api.js";
import { element, fill } from "../dom.js";
import { numbersIn, stepped, withNumber } from "../work/numbers.js";
import { textBox } from "./inputs.js";
import { withNames } from "./naming.js";

/** @import { Json } from "../work/json.js" */
/** @import { Write } from "./inputs.js" */

const HELP =
  "t is the frame, y the screen line, and i the place among the effect’s n lines. Also your variables, cam_x, cam_y, " +
  "pi, sin, cos, abs, floor, round, sqrt, exp, min, max, clamp, lerp, random, noise and more. ↑ and ↓ change the number at the caret.";
/** In CSS pixels, for each step of a number's last digit. */
const DRAG_STEP = 4;

/** @param {HTMLInputElement} box @param {number} direction */
function stepAtCaret(box, direction) {
  const numbers = numbersIn(box.value);
  const found = numbers.find(({ end }) => (box.selectionStart ?? 0) <= end) ?? numbers.at(-1);
  if (!found) return;
  box.setRangeText(stepped(found.text, direction), found.start, found.end, "select");
  box.dispatchEvent(new Event("input"));
}

/** @param {HTMLInputElement} box @param {number} index among its numbers @param {Write} write @param {() => void} done */
function handle(box, index, write, done) {
  const formula = box.value;
  const literal = numbersIn(formula)[index];
  const title = `Drag sideways to change ${withNumber(formula, literal, `[${literal.text}]`)}`;
  const made = element("span", { class: "handle", title }, literal.text);
  let from = 0;
  made.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    from = event.clientX;
    made.setPointerCapture(event.pointerId);
  });
  made.addEventListener("pointermove", ({ clientX, pointerId }) => {
    if (!made.hasPointerCapture(pointerId)) return;
    const steps = Math.trunc((clientX - from) / DRAG_STEP);
    const number = steps ? stepped(literal.text, steps) : literal.text;
    if (number === made.textContent) return;
    made.textContent = number;
    write((box.value = withNumber(formula, literal, number)));
  });
  // The finger was scrolling the page after all.
  made.addEventListener("pointercancel", () => write((box.value = formula)));
  made.addEventListener("lostpointercapture", done);
  return made;
}

/** @param {string} label @param {string} value @param {Write} write */
export function formulaInputs(label, value, write) {
  const box = textBox(label, value, write, "code");
  box.title = HELP;
  box.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    stepAtCaret(box, event.key === "ArrowUp" ? 1 : -1);
  });
  // The arrow keys do the same for whoever has no pointer.
  const handles = element("div", { class: "handles", "aria-hidden": "true" });
  /** @type {() => void} */
  const showHandles = () => fill(handles, ...numbersIn(box.value).map((_, k) => handle(box, k, write, showHandles)));
  box.addEventListener("input", showHandles);
  showHandles();
  return [element("div", { class: "formula" }, box, handles)];
}

/**
 * What a formula gives in frame 0, at the start of its span, with the camera at 0; undefined where it is refused.
 * Only the daemon reads formulas, so it is asked for a table whose first four lines are that number's bytes.
 * @param {Json} spec whose variables it may name @param {string} formula @param {number} [first] line or column @param {number} [count] of them
 */
export async function firstValueOf({ vars }, formula, first = 0, count = 1) {
  const [SCALE, BIAS] = [1e4, 2 ** 31];
  /** @type {Record<string, number>} */
  const variables = { t: 0, i: 0, cam_x: 0, cam_y: 0, n: count, y: first, x: first * 16 };
  const constants = withNames({ vars: { ...vars, formula_to_work_out: formula } }, (name) =>
    Object.hasOwn(variables, name) ? `(${variables[name]})` : name,
  );
  const offset = `floor((round(formula_to_work_out * ${SCALE}) + ${BIAS}) / 256 ^ i) % 256`;
  const spec = { ...constants, frames: 1, planes: { a: { effects: [{ type: "scroll", lines: [0, 3], offset }] } } };
  const answer = await render(JSON.stringify(spec), "hscroll.bin", { layout: "lines" }).catch(() => undefined);
  if (!answer) return undefined;
  const table = new DataView(await answer.arrayBuffer());
  return ([3, 2, 1, 0].reduce((sum, line) => sum * 256 + (table.getUint16(4 * line) & 0xff), 0) - BIAS) / SCALE;
}
