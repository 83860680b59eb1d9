// The switches above the picture: which layer it shows, and which axis the plot does.
import { byId } from "../dom.js";
import { SCROLL_PLANES } from "../work/editor.js";

/** @import { Editor } from "../work/editor.js" */
/** @import { Player } from "./player.js" */
/** @import { Plot } from "./plot.js" */
/** @import { Preview } from "./preview.js" */

/** @param {string} name */
const radios = (name) => /** @type {RadioNodeList} */ (byId("views", HTMLFormElement).elements.namedItem(name));

/** @param {{editor: Editor, preview: Preview, player: Player, plot: Plot}} parts */
export function setUpViews({ editor, preview, player, plot }) {
  byId("views", HTMLFormElement).addEventListener("change", () => {
    plot.setAxis(radios("axis").value === "y" ? "y" : "x");
    preview.setView(radios("view").value);
  });
  preview.addEventListener("view", () => (radios("view").value = preview.view));

  // Another work opens on the axis that has more to show.
  let isNew = true;
  editor.addEventListener("change", () => (isNew ||= editor.cause === "open"));
  player.addEventListener("animation", () => {
    if (!isNew || !player.animation) return;
    isNew = false;
    const { hscroll, vscroll } = player.animation.facts.modes;
    const isLanes = SCROLL_PLANES.some((plane) => editor.get(["planes", plane, "lanes"]));
    const axis = hscroll === "plane" && (vscroll !== "plane" || isLanes) ? "y" : "x";
    radios("axis").value = axis;
    plot.setAxis(axis);
  });
}
