// Plain inputs. Each shows a value, and hands a new one to `write`.
import { element } from "../dom.js";
import { format } from "../work/json.js";
import { sliderRange } from "./schema.js";

/** @import { Json } from "../work/json.js" */
/** @import { Schema } from "./schema.js" */
/** @typedef {(value: Json) => void} Write */

/** @param {string} label @param {Schema} schema @param {number} value @param {Write} write */
export function numberBox(label, schema, value, write) {
  const step = schema.multipleOf ?? (schema.type === "integer" ? 1 : "any");
  const box = element("input", {
    type: "number",
    "aria-label": label,
    min: schema.minimum,
    max: schema.maximum,
    step,
    value,
  });
  box.addEventListener("input", () => Number.isFinite(box.valueAsNumber) && write(box.valueAsNumber));
  return box;
}

/** Round steps, which give short loops more often than fine ones do. @param {Schema} schema @param {number} span */
function sliderStep(schema, span) {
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
  slider.addEventListener("input", () => write((box.valueAsNumber = slider.valueAsNumber)));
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
