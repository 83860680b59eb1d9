// A ROM's pad: the keyboard and gamepads while the player has the focus, and buttons on the screen.
import { element } from "./dom.js";
import { BUTTONS } from "./pad-log.js";

/** In the order of BUTTONS. Letters go by their place on the keyboard. */
const KEYS = "ArrowUp ArrowDown ArrowLeft ArrowRight KeyX KeyC KeyZ Enter KeyD KeyS KeyA KeyQ".split(" ");
/** Likewise, in the standard layout of the Gamepad API. */
const GAMEPAD_BUTTONS = [12, 13, 14, 15, 0, 1, 2, 9, 5, 3, 4, 8];
const [UP, DOWN, LEFT, RIGHT] = [1, 2, 4, 8];
const ARROWS = { [LEFT]: "←", [UP]: "↑", [DOWN]: "↓", [RIGHT]: "→" };

export const PAD_HELP = "Pad: the arrow keys; Z, X and C for A, B and C; Enter for Start. Space pauses.";

/** @param {number} bits @param {string} kind @param {(Node | string)[]} face */
const key = (bits, kind, ...face) => element("span", { class: `key ${kind}`, "data-bits": bits }, ...face);

/** @param {string} name */
function namedKey(name) {
  const bit = BUTTONS.indexOf(name);
  return key(1 << bit, `${name} ${bit > 7 ? "extra" : ""}`, name, element("kbd", {}, KEYS[bit].replace("Key", "")));
}

function gamepadButtons() {
  let held = 0;
  try {
    for (const gamepad of navigator.getGamepads()) {
      const [x = 0, y = 0] = gamepad?.axes ?? [];
      held |= (x < -0.5 ? LEFT : x > 0.5 ? RIGHT : 0) | (y < -0.5 ? UP : y > 0.5 ? DOWN : 0);
      GAMEPAD_BUTTONS.forEach((number, bit) => (held |= Number(gamepad?.buttons[number]?.pressed) << bit));
    }
  } catch {
    // A frame's permissions may forbid gamepads, and a page over plain HTTP may have none.
  }
  return held;
}

export class Pad {
  #keys = [
    ...[LEFT, UP, DOWN, RIGHT].map((bits) => key(bits, `d${bits}`, ARROWS[bits])),
    ...[UP | LEFT, UP | RIGHT, DOWN | LEFT, DOWN | RIGHT].map((bits) => key(bits, `d${bits} corner`)),
    ...["a", "b", "c", "x", "y", "z", "mode", "start"].map(namedKey),
  ];
  panel = element("div", { class: "pad", "aria-hidden": "true" }, ...this.#keys);
  /** The buttons that each key and each finger holds. @type {Map<string | number, number>} */
  #holders = new Map();
  /** Those pressed since the last frame, so that the quickest tap counts. */
  #tapped = 0;
  #lit = 0;
  #stage;
  #onPress;

  /** @param {HTMLElement} stage @param {() => void} onPress */
  constructor(stage, onPress) {
    this.#stage = stage;
    this.#onPress = onPress;
    stage.addEventListener("keydown", (event) => {
      const bit = KEYS.indexOf(event.code);
      if (this.panel.hidden || bit < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) this.#hold(event.code, 1 << bit);
    });
    stage.addEventListener("keyup", ({ code }) => this.#holders.delete(code));
    stage.addEventListener("blur", () => this.#holders.clear());
    this.panel.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      stage.focus({ preventScroll: true });
      this.panel.setPointerCapture(event.pointerId);
      this.#touch(event);
    });
    this.panel.addEventListener("pointermove", (event) => this.#holders.has(event.pointerId) && this.#touch(event));
    this.panel.addEventListener("lostpointercapture", ({ pointerId }) => this.#holders.delete(pointerId));
    this.panel.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {string | number} holder @param {number} buttons */
  #hold(holder, buttons) {
    this.#holders.set(holder, buttons);
    this.#tapped |= buttons;
    if (buttons) this.#onPress();
  }

  /** A thumb slides from one button to the next. @param {PointerEvent} event */
  #touch({ pointerId, clientX, clientY }) {
    const under = /** @type {ShadowRoot} */ (this.panel.getRootNode()).elementFromPoint(clientX, clientY);
    this.#hold(pointerId, Number(under?.closest(".key")?.getAttribute("data-bits") ?? 0));
  }

  /** The buttons for the next frame. */
  read() {
    if (this.panel.hidden) return 0;
    let held = this.#tapped | (this.#stage.matches(":focus") ? gamepadButtons() : 0);
    for (const buttons of this.#holders.values()) held |= buttons;
    this.#tapped = 0;
    if (held !== this.#lit)
      for (const { classList, dataset } of this.#keys) classList.toggle("held", !(Number(dataset.bits) & ~held));
    return (this.#lit = held);
  }
}
