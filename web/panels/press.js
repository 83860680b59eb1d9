// A ROM's `press` script, as rows of frames and buttons and as text, each following the other.
import { numberBox, textBox } from "../controls/inputs.js";
import { button, element, fill, iconButton } from "../dom.js";

/** @typedef {{first: number, last: number, buttons: string[]}} Press */

/** @type {Record<string, string>} */
const BUTTONS = {
  left: "←",
  up: "↑",
  down: "↓",
  right: "→",
  start: "Start",
  mode: "Mode",
  a: "A",
  b: "B",
  c: "C",
  x: "X",
  y: "Y",
  z: "Z",
};
const USUAL_FRAMES = 60;

/** Undefined where a part cannot be shown as a row; the daemon says what is wrong with it. @param {string} script @returns {Press[] | undefined} */
function parse(script) {
  const parts = script.split(",").filter((part) => part.trim());
  const matches = parts.map((part) => /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?:([a-z+\s]*)$/.exec(part.toLowerCase()));
  if (!matches.every((match) => match !== null)) return undefined;
  return matches.map(([, first, last = first, buttons]) => ({
    first: +first,
    last: +last,
    buttons: buttons.match(/[a-z]+/g) ?? [],
  }));
}

/** A row with no button is left out. @param {Press[]} presses */
const print = (presses) =>
  presses
    .filter(({ buttons }) => buttons.length)
    .map(({ first, last, buttons }) => `${first}${last === first ? "" : `-${last}`}:${buttons.join("+")}`)
    .join(",");

/** @param {string} script @param {(script: string) => void} write @param {() => number} currentFrame */
export function pressEditor(script, write, currentFrame) {
  let presses = parse(script);
  const rows = element("div");
  const text = textBox(
    "Press script",
    script,
    (typed) => {
      presses = parse(typed);
      showRows();
      write(typed);
    },
    "code",
  );
  text.placeholder = "120-300:right+a,310:start";
  const commit = () => write((text.value = print(presses ?? [])));

  /** @param {Press} press @param {number} index */
  function row(press, index) {
    const name = `Press ${index + 1}`;
    const [first, last] = /** @type {const} */ (["first", "last"]).map((end) =>
      numberBox(`${end} frame`, { type: "integer", minimum: 0 }, press[end], (frame) => {
        press[end] = frame;
        commit();
      }),
    );
    const keys = Object.entries(BUTTONS).map(([key, face]) => {
      const toggle = button(
        face,
        () => {
          const isHeld = !press.buttons.includes(key);
          press.buttons = isHeld ? [...press.buttons, key] : press.buttons.filter((other) => other !== key);
          toggle.ariaPressed = String(isHeld);
          commit();
        },
        { "aria-label": key, "aria-pressed": String(press.buttons.includes(key)) },
      );
      return toggle;
    });
    const remove = iconButton("remove", `Remove ${name.toLowerCase()}`, () => replace(presses?.toSpliced(index, 1)));
    return element(
      "div",
      { class: "card press", role: "group", "aria-label": name },
      element("div", { class: "line" }, "Frames", first, "to", last, remove),
      element("div", { class: "pad" }, ...keys),
    );
  }

  function showRows() {
    fill(rows, ...(presses ?? []).map(row));
    add.disabled = !presses;
  }

  /** @param {Press[] | undefined} next */
  function replace(next) {
    presses = next;
    showRows();
    commit();
    add.focus();
  }

  const add = button(
    "press from this frame",
    () => {
      const first = currentFrame();
      replace([...(presses ?? []), { first, last: first + USUAL_FRAMES - 1, buttons: ["right"] }]);
    },
    { class: "chip", "aria-label": "Add a press from this frame" },
  );
  showRows();
  return [
    rows,
    element("div", { class: "chips adders" }, add),
    element(
      "div",
      { class: "row" },
      element("span", { class: "label" }, "Script"),
      element("div", { class: "inputs" }, text),
    ),
  ];
}
