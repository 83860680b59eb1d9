// A slider for each of a spec's inputs. One follows the spec's own value until it is moved.
import { button, element } from "./dom.js";

/** @import { Input, PlayFile } from "./play-file.js" */

/** Without the dust that multiples of a step gather. @param {number} value */
const tidy = (value) => Number(value.toPrecision(12));

class Slider {
  /** @param {Input} input @param {Map<Input, number>} settings @param {() => void} onChange */
  constructor(input, settings, onChange) {
    const { name, description, step, stops } = input;
    const [min, max] = [input.min, input.max].map((end) => tidy(Math.floor(end / step + 0.5) * step));
    const bounds = stops ? { min: 0, max: stops.length - 1, step: 1 } : { min, max, step };
    this.input = input;
    this.range = element("input", { type: "range", "aria-label": name, title: description ?? "", ...bounds });
    this.number = element("span", { class: "number", "aria-hidden": "true" });
    const reset = button("reset", `Let the spec set ${name}`, () => set(undefined), "↺");
    reset.disabled = true;
    /** @param {number | undefined} value */
    const set = (value) => {
      reset.disabled = value === undefined;
      if (value === undefined) this.range.focus();
      if (value === undefined) settings.delete(input);
      else settings.set(input, this.write(value));
      onChange();
    };
    this.range.addEventListener("input", () => set(stops?.[this.range.valueAsNumber] ?? this.range.valueAsNumber));
    this.cells = [element("span", { title: description ?? "" }, name), this.range, this.number, reset];
  }

  /** @param {number} value */
  write(value) {
    this.range.ariaValueText = this.number.textContent = String(tidy(value));
    return value;
  }

  /** @param {number} value */
  follow(value) {
    if (this.number.textContent === String(tidy(value))) return;
    const distances = this.input.stops?.map((stop) => Math.abs(stop - value));
    this.range.valueAsNumber = distances ? distances.indexOf(Math.min(...distances)) : value;
    this.write(value);
  }
}

export class Sliders {
  panel = element("div", { class: "sliders" });
  /** Of those that were moved. @type {Map<Input, number>} */
  settings = new Map();
  /** @type {Slider[]} */
  #sliders = [];

  /** @param {Input[]} inputs @param {() => void} onChange */
  offer(inputs, onChange) {
    this.settings.clear();
    this.#sliders = inputs.map((input) => new Slider(input, this.settings, onChange));
    this.panel.replaceChildren(...this.#sliders.flatMap(({ cells }) => cells));
  }

  /** One that has the focus holds still, or a screen reader would never fall silent. @param {PlayFile} file @param {number} frame */
  show(file, frame) {
    for (const slider of this.#sliders) {
      if (this.panel.hidden || this.settings.has(slider.input) || slider.range.matches(":focus:hover,:focus-visible"))
        continue;
      const { values } = file.inputs?.find(({ name }) => name === slider.input.name) ?? slider.input;
      slider.follow(values[Math.min(frame - file.first, values.length - 1)]);
    }
  }
}
