// Says why the work was refused, and leads to the place.
import { button, byId, element, fill } from "../dom.js";
import { showTab } from "./tabs.js";

/** @import { Controls } from "../controls/controls.js" */
/** @import { Preview } from "../preview/preview.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { JsonEditor } from "./json-editor.js" */

/** The daemon's advice on a missing file is for its API. @param {string} detail */
const forThePage = (detail) =>
  detail.replace(/No file ("[^]*?") came with the spec[^]*/, "Drop the file $1 on this page.");

/** @param {{editor: Editor, preview: Preview, controls: Controls, jsonEditor: JsonEditor}} parts */
export function setUpProblem({ editor, preview, controls, jsonEditor }) {
  const bar = byId("problem", HTMLElement);
  const stage = byId("stage", HTMLElement);
  preview.addEventListener("status", () => {
    const { problem, isBusy } = preview;
    stage.ariaBusy = String(isBusy);
    if (isBusy) return;
    stage.classList.toggle("outdated", Boolean(problem));
    const showControl = controls.markFault(problem?.pointer);
    const inText = jsonEditor.markFault(problem);
    if (!problem) return fill(bar);

    const show = () => {
      if (showControl && !byId("controls", HTMLElement).hidden) return showControl();
      showTab("json");
      inText?.show();
    };
    const place = [inText && `Line ${inText.line}`, problem.pointer].filter(Boolean).join(" · ");
    fill(
      bar,
      element("p", {}, place && element("code", {}, place), forThePage(problem.message)),
      inText && button("Show", show),
      problem.mayPass
        ? button("Try again", () => preview.refresh())
        : editor.past.length > 0 && button("Undo", () => editor.undo()),
    );
  });
}
