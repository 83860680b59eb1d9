// The controls under the picture. Each only sets a property or an attribute of the player.
import { button, element } from "./dom.js";

/** @import { PlayerElement } from "./element.js" */
/** @import { Playback } from "./playback.js" */

/** In the order of Playback's `hidden`. */
export const LAYERS = ["a", "b", "sprites"];
const LAYER_NAMES = ["Plane A", "Plane B", "Sprites"];
const SLOWNESSES = [1, 2, 4, 8, 30];
/** While it plays, the scrubber moves only this often, since each move lays the page out. */
const UPDATE_MS = 100;

export class Bar {
  #scrubber = element("input", { type: "range", "aria-label": "Frame", value: 0 });
  #number = element("span", { class: "number", "aria-hidden": "true" });
  #slow = element("select", { "aria-label": "Speed", title: "Speed" });
  #updated = 0;
  #player;
  #switches;
  #parts;

  /** @param {PlayerElement} player */
  constructor(player) {
    this.#player = player;
    this.toggle = button("toggle", "Play", () => (player.paused = !player.paused));
    this.#switches = LAYERS.map((layer, k) => {
      const flip = () =>
        (player.layers = LAYERS.filter((other) => player.layers.includes(other) !== (other === layer)));
      return button(`layer ${layer}`, LAYER_NAMES[k], flip, LAYER_NAMES[k].replace("Plane ", ""));
    });
    this.#scrubber.addEventListener("input", () => {
      const frame = this.#scrubber.valueAsNumber;
      player.paused = true;
      player.frame = frame;
    });
    this.#slow.addEventListener("change", () => player.setAttribute("slow", this.#slow.value));
    const steps = [
      button("back", "Previous frame", () => player.step(-1)),
      button("forth", "Next frame", () => player.step(1)),
    ];
    this.#parts = {
      scrub: element("span", { class: "scrub" }, ...steps, this.#scrubber, this.#number),
      slow: this.#slow,
      layers: element("span", { role: "group", "aria-label": "Layers" }, ...this.#switches),
    };
    this.panel = element("div", { class: "bar" }, this.toggle, ...Object.values(this.#parts));
  }

  showSettings() {
    const player = this.#player;
    const { paused, slow, layers } = player;
    for (const [name, part] of Object.entries(this.#parts)) part.hidden = !player.offers(name);
    this.panel.classList.toggle(
      "bare",
      Object.values(this.#parts).every(({ hidden }) => hidden),
    );
    this.panel.classList.toggle("paused", paused);
    this.toggle.title = this.toggle.ariaLabel = paused ? "Play" : "Pause";
    this.#switches.forEach((made, k) => (made.ariaPressed = String(layers.includes(LAYERS[k]))));
    const choices = [...new Set([...SLOWNESSES, slow])].sort((a, b) => a - b);
    if (choices.length !== this.#slow.length || !SLOWNESSES.includes(slow))
      this.#slow.replaceChildren(...choices.map((n) => new Option(n > 1 ? `1/${n}` : "1×", String(n))));
    this.#slow.value = String(slow);
  }

  /** @param {Playback} playback */
  showFrame({ file, frame, last }) {
    const isPlaying = !this.#player.paused;
    if (this.#parts.scrub.hidden || (isPlaying && performance.now() < this.#updated + UPDATE_MS)) return;
    this.#updated = performance.now();
    this.#number.textContent = String(frame);
    // A screen reader would read out every move.
    if (isPlaying && this.#scrubber.matches(":focus-visible")) return;
    Object.assign(this.#scrubber, { min: file.first, max: last, value: frame });
  }
}
