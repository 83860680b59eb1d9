// A slider for each of the spec's inputs. It follows its stand-in until it is moved, and then holds the preview.
import { button, byId, element, fill, iconButton } from "../dom.js";
import { inputsIn } from "../preview/takeover.js";

/** @import { Player } from "../preview/player.js" */
/** @import { Takeover } from "../preview/takeover.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { Json } from "../work/json.js" */
/** @typedef {{editor: Editor, takeover: Takeover, player: Player, showKey: (pointer: string) => void}} Parts */

/** @param {Parts} parts @param {string} name @param {Json} input */
function sliderRow({ editor, takeover, player, showKey }, name, { min, max, step = 1, description }) {
  // An input's values are multiples of its step, wherever its range begins.
  const [least, most] = [min, max].map((end) => Number((Math.round(end / step) * step).toPrecision(12)));
  const slider = element("input", { type: "range", "aria-label": `Input ${name}`, min: least, max: most, step });
  const figure = element("span", { class: "figures" });
  const keep = () => {
    editor.set(["vars", name, "value"], takeover.inputs.get(name));
    letGo();
  };
  const letGo = () => {
    slider.focus();
    takeover.holdInput(name, undefined);
  };
  const row = element(
    "div",
    { class: "input-row", title: typeof description === "string" && description },
    button(name, () => showKey(`/vars/${name}`), { class: "name", "aria-label": `Edit ${name}` }),
    slider,
    figure,
    button("Keep", keep, { class: "when-held", "aria-label": `Keep ${name}`, title: "Write this value into the spec" }),
    iconButton("undo when-held", `Let go of ${name}`, letGo),
  );
  slider.addEventListener("input", () => takeover.holdInput(name, slider.valueAsNumber));
  function show() {
    const held = takeover.inputs.get(name);
    const value = held ?? player.shown?.inputs?.[name];
    row.classList.toggle("held", held !== undefined);
    // A thumb that is being grabbed stays under the pointer.
    if (value === undefined || (held === undefined && slider.matches(":active"))) return;
    slider.valueAsNumber = value;
    figure.textContent = String(value);
  }
  return { row, show };
}

/** @param {Parts} parts */
export function setUpInputSliders(parts) {
  const { editor, takeover, player } = parts;
  const section = byId("inputs", HTMLElement);
  /** @type {ReturnType<typeof sliderRow>[]} */
  let sliders = [];
  let shown = "";
  const show = () => sliders.forEach((slider) => slider.show());
  editor.addEventListener("change", () => {
    section.inert = !editor.spec;
    if (!editor.spec && editor.cause !== "open") return;
    const inputs = inputsIn(editor.spec);
    const outline = JSON.stringify(inputs.map(([name, input]) => [name, { ...input, value: undefined }]));
    if (outline === shown) return;
    shown = outline;
    sliders = inputs.map(([name, input]) => sliderRow(parts, name, input));
    fill(byId("input-rows", HTMLElement), ...sliders.map(({ row }) => row));
    section.hidden = !sliders.length;
    show();
  });
  player.addEventListener("frame", show);
  takeover.addEventListener("change", () => {
    show();
    const held = [...takeover.inputs.keys(), ...(takeover.camera ? ["the camera"] : [])];
    const note = byId("held-note", HTMLElement);
    note.hidden = !held.length;
    note.textContent = `You are holding ${new Intl.ListFormat("en-GB").format(held)} in the preview. Only what you keep is exported.`;
  });
}
