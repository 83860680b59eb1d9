// A still of what the figure's options give, at the frame that shows.
import { Problem, render } from "../api.js";
import { byId, element, fill } from "../dom.js";
import { bodyOf } from "../work/uploads.js";

/** @import { Player } from "../preview/player.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { Outputs } from "./outputs.js" */

const REST_MS = 150;

/** @param {{editor: Editor, outputs: Outputs, player: Player}} parts */
export function setUpFigure({ editor, outputs, player }) {
  const panel = byId("export", HTMLElement);
  const place = byId("figure", HTMLElement);
  let stop = new AbortController();
  let timer = 0;

  /** @param {AbortSignal} signal */
  async function draw(signal) {
    const { plot, planes, bands, crop, ...rest } = outputs.optionsFor("png");
    if (!plot && !planes && !bands && !crop) return undefined;
    const options = { ...rest, plot, planes, bands, crop, scale: undefined };
    const answer = await render(await bodyOf(editor.work), "png", options, signal);
    const src = URL.createObjectURL(await answer.blob());
    const picture = element("img", { src, alt: "A still of the figure" });
    await picture.decode().finally(() => URL.revokeObjectURL(src));
    return picture;
  }

  function update() {
    stop.abort();
    clearTimeout(timer);
    if (panel.hidden) return;
    const { signal } = (stop = new AbortController());
    timer = setTimeout(async () => {
      const shown = await draw(signal).catch((error) =>
        element("p", { class: "warning" }, Problem.from(error).message),
      );
      if (!signal.aborted) fill(place, shown);
    }, REST_MS);
  }

  panel.addEventListener("show", update);
  player.addEventListener("transport", update);
  for (const source of [editor, outputs]) source.addEventListener("change", update);
}
