// The presets, as pictures that move under the pointer.
import { apiUrl, getJson } from "../api.js";
import { byId, element, fill, prefersReducedMotion } from "../dom.js";
import { presetText } from "../work/link.js";
import { titleOf } from "../work/work.js";

/** @import { Editor } from "../work/editor.js" */

/** Late enough for most effects to be under way. */
const POSTER_FRAME = 50;

/** @param {Editor} editor @param {(text: string) => void} open */
export async function setUpGallery(editor, open) {
  /** @type {{name: string, title: string, description: string}[]} */
  const presets = await getJson("presets");
  let latest = "";
  const tiles = presets.map(({ name, title, description }) => {
    const poster = apiUrl(`presets/${name}.png`, { start: POSTER_FRAME });
    const moving = apiUrl(`presets/${name}.gif`, { start: POSTER_FRAME, frames: 120 });
    const picture = element("img", { src: poster, alt: "", loading: "lazy", width: 320, height: 224 });
    const click = async () => {
      latest = name;
      const text = await presetText(name);
      if (latest === name) open(text);
    };
    const pointerenter = (/** @type {PointerEvent} */ event) =>
      event.pointerType === "mouse" && !prefersReducedMotion() && (picture.src = moving);
    const pointerleave = () => (picture.src = poster);
    return element(
      "button",
      { type: "button", class: "tile", title: description, click, pointerenter, pointerleave },
      picture,
      title,
    );
  });
  fill(byId("presets", HTMLElement), ...tiles);

  const mark = () => {
    const current = titleOf(editor.work);
    tiles.forEach((tile, k) => (tile.ariaCurrent = String(presets[k].title === current)));
  };
  editor.addEventListener("change", mark);
  mark();
}
