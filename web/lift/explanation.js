// What a ROM's motion is made of: sentences beside the picture, and labels on the plot.
import { Problem, report } from "../api.js";
import { byId, element, fill } from "../dom.js";

/** @import { LiftedBand, Options } from "../api.js" */
/** @import { Player } from "../preview/player.js" */
/** @import { Plot } from "../preview/plot.js" */
/** @import { Preview } from "../preview/preview.js" */
/** @import { Editor } from "../work/editor.js" */

/** Fewer lines than this leave no room for a word. */
const LABELLED_LINES = 7;

/** The options that pick what is lifted. @param {Player} player @returns {Options} */
export const liftOptions = (player) => ({
  ...player.animation?.source.options,
  table: byId("as-written", HTMLInputElement).checked ? "written" : undefined,
});

/** @param {{editor: Editor, preview: Preview, player: Player, plot: Plot}} parts */
export function setUpExplanation({ editor, preview, player, plot }) {
  const panel = byId("lift", HTMLElement);
  const list = byId("explained", HTMLElement);
  const labels = byId("labels", HTMLElement);
  /** @type {LiftedBand[]} */
  let bands = [];
  /** Those that have a label now. @type {LiftedBand[]} */
  let labelled = [];
  let stop = new AbortController();

  /** @param {LiftedBand} band */
  function label({ plane, lines = [0, 0], label, text }) {
    const [first, end] = [Math.max(lines[0], 0), Math.min(lines[1] + 1, plot.lines)];
    const mark = element("i", { class: `band plane-${plane}`, title: text }, end - first >= LABELLED_LINES && label);
    mark.style.setProperty("--first", String(first / plot.lines));
    mark.style.setProperty("--end", String(end / plot.lines));
    return mark;
  }

  function showLabels() {
    const frame = player.frame - (player.animation?.first ?? 0);
    const now = bands.filter(
      ({ axis, frames, columns }) =>
        axis === plot.axis && frames && frames[0] <= frame && frame <= frames[1] && !columns?.[0],
    );
    if (now.length === labelled.length && now.every((band, k) => band === labelled[k])) return;
    labelled = now;
    fill(labels, ...now.map(label));
  }

  /** @param {LiftedBand[]} found @param {string} [note] */
  function show(found, note) {
    bands = found;
    const items = found.map(({ plane, text }) => element("li", { class: plane && `plane-${plane}` }, text));
    fill(list, ...items, note && element("li", { class: "quiet" }, note));
    showLabels();
  }

  async function explain() {
    stop.abort();
    const { signal } = (stop = new AbortController());
    const { animation } = player;
    if (animation?.facts.source !== "rom") return;
    list.ariaBusy = "true";
    const options = { ...liftOptions(player), lift: "motion" };
    const answer = await report(animation.source.body, options, signal).catch(Problem.from);
    if (signal.aborted) return;
    list.ariaBusy = "false";
    if (answer instanceof Problem) return show([], answer.message);
    const found = [...(answer.lift?.explained ?? []), ...(answer.lift?.recorded ?? [])];
    show(
      found,
      found.length ? undefined : "Neither plane scrolls in these frames. Try a later start, or press something.",
    );
  }

  editor.addEventListener("change", () => {
    stop.abort();
    panel.hidden = !editor.work.rom;
    list.ariaBusy = "true";
    show([]);
  });
  preview.addEventListener("report", explain);
  byId("as-written", HTMLInputElement).addEventListener("change", explain);
  player.addEventListener("frame", showLabels);
  byId("views", HTMLFormElement).addEventListener("change", showLabels);
}
