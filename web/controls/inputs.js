// Plain inputs. Each shows a value, and hands a new one to `write`.
import { element } from "../dom.js";
import { format } from "../work/json.js";
import { sliderRange } from "./schema.js";

/** @import { Json } from "../work/json.js" */
/** @import { Schema } from "./schema.js" */
/** @typedef {(value: Json) => void} Write */

/** A comma may be the decimal point, unless it could as well part thousands. @param {string} text */
function parseNumber(text) {
  const plain = text.trim().replace("−", "-");
  const isNumber = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(plain) && !/^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain);
  return isNumber ? Number(plain.replace(",", ".")) : NaN;
}

/**
 * It is a text box, since a browser's number box drops the keys that it does not like, and "-1,5" becomes -15.
 * While it holds no number, what was typed on the way there is taken back, with a `revert` event.
 * @param {string} label @param {Schema} schema @param {number} value @param {Write} write
 */
export function numberBox(label, schema, value, write) {
  const { minimum = -Infinity, maximum = Infinity, multipleOf = 1 } = schema;
  const box = element("input", {
    type: "text",
    class: "number",
    role: "spinbutton",
    // A phone's keypad for numbers may have no minus.
    inputmode: minimum >= 0 && "decimal",
    autocomplete: "off",
    "aria-label": label,
    "aria-valuemin": schema.minimum,
    "aria-valuemax": schema.maximum,
    value,
  });
  let before = value;
  box.addEventListener("focus", () => (before = parseNumber(box.value)));
  box.addEventListener("input", () => {
    const number = parseNumber(box.value);
    box.ariaInvalid = String(!Number.isFinite(number));
    write(Number.isFinite(number) ? number : before);
    if (!Number.isFinite(number)) box.dispatchEvent(new Event("revert", { bubbles: true }));
  });
  box.addEventListener("blur", () => {
    const number = parseNumber(box.value);
    box.value = String(Number.isFinite(number) ? number : before);
    box.ariaInvalid = "false";
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const next = (parseNumber(box.value) || 0) + (event.key === "ArrowUp" ? multipleOf : -multipleOf);
    box.value = String(Math.max(minimum, Math.min(maximum, Number(next.toPrecision(12)))));
    box.dispatchEvent(new Event("input"));
  });
  return box;
}

/** Round steps, which give short loops more often than fine ones do. @param {Schema} schema @param {number} span */
export function sliderStep(schema, span) {
  if (schema.type === "integer" || span >= 64) return schema.multipleOf ?? 1;
  return span >= 8 && schema.minimum === undefined ? 0.25 : 10 ** Math.floor(Math.log10(span / 100));
}

/** A box, and a slider where one suits. @param {string} label @param {Schema} schema @param {number} value @param {Write} write */
export function numberInputs(label, schema, value, write) {
  const range = sliderRange(schema);
  if (!range) return [numberBox(label, schema, value, write)];
  const step = sliderStep(schema, range[1] - range[0]);
  const slider = element("input", { type: "range", "aria-label": label, step: step.toPrecision(6) });
  /** The range is only a hint, and grows to hold a typed number. @param {number} number */
  const slideTo = (number) => {
    const reach = Math.ceil(Math.abs(number) * 1.5);
    slider.min = String(schema.minimum ?? (number < range[0] ? Math.min(-reach, Math.floor(number)) : range[0]));
    slider.max = String(schema.maximum ?? (number > range[1] ? reach : range[1]));
    slider.valueAsNumber = number;
  };
  const box = numberBox(label, schema, value, (number) => {
    slideTo(number);
    write(number);
  });
  slider.addEventListener("input", () => {
    box.value = slider.value;
    write(slider.valueAsNumber);
  });
  slideTo(value);
  return [slider, box];
}

/** @param {string} label @param {string} value @param {Write} write @param {string} [className] */
export function textBox(label, value, write, className) {
  const box = element("input", {
    type: "text",
    class: className,
    "aria-label": label,
    value,
    spellcheck: "false",
    autocapitalize: "off",
  });
  box.addEventListener("input", () => write(box.value));
  return box;
}

/** A size, or the ends of a span. @param {string} label @param {Schema} schema of each @param {() => number[]} read @param {Write} write */
export function pairInputs(label, schema, read, write) {
  const isSize = schema.minimum > 0;
  const [first, second] = (isSize ? ["width", "height"] : ["first", "last"]).map((part, k) =>
    numberBox(`${label}, ${part}`, schema, read()[k], (number) => write(read().with(k, number))),
  );
  return [first, element("span", { class: "between" }, isSize ? "×" : "to"), second];
}

/** For text of several lines. @param {string} label @param {string} value @param {Write} write */
export function linesBox(label, value, write) {
  const box = element("textarea", { "aria-label": label, spellcheck: "false", rows: 2 }, value);
  box.addEventListener("input", () => write(box.value));
  return box;
}

/** For tables of numbers, and whatever has no better control. @param {string} label @param {Json} value @param {Write} write */
export function jsonBox(label, value, write) {
  const text = format(value);
  const box = element("textarea", { "aria-label": label, spellcheck: "false", rows: 1 }, text);
  box.addEventListener("input", () => {
    let typed;
    try {
      typed = JSON.parse(box.value);
    } catch {
      return box.setCustomValidity("This is not JSON yet.");
    }
    box.setCustomValidity("");
    write(typed);
  });
  return box;
}

/** @param {string} label @param {boolean} value @param {Write} write */
export function checkBox(label, value, write) {
  const box = element("input", { type: "checkbox", "aria-label": label, checked: value });
  box.addEventListener("change", () => write(box.checked));
  return box;
}

/** @param {string} label @param {string} value @param {Write} write */
export function colorBox(label, value, write) {
  const box = element("input", { type: "color", "aria-label": label, value });
  box.addEventListener("input", () => write(box.value));
  return box;
}
