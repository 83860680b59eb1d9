// Says why the work was refused, and leads to the place.
import { TOO_LARGE } from "../api.js";
import { button, byId, element, fill } from "../dom.js";
import { explain, usedFiles } from "../work/uploads.js";
import { showTab } from "./tabs.js";

/** @import { Controls } from "../controls/controls.js" */
/** @import { Preview } from "../preview/preview.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { JsonEditor } from "./json-editor.js" */

/** @param {{editor: Editor, preview: Preview, controls: Controls, jsonEditor: JsonEditor}} parts */
export function setUpProblem({ editor, preview, controls, jsonEditor }) {
  const bar = byId("problem", HTMLElement);
  const stage = byId("stage", HTMLElement);
  preview.addEventListener("status", async () => {
    const { problem, isBusy } = preview;
    if (isBusy) return void (stage.ariaBusy = "true");
    const files = problem?.status === TOO_LARGE ? await usedFiles(editor.work).catch(() => []) : [];
    if (preview.isBusy || preview.problem !== problem) return;
    stage.ariaBusy = "false";
    stage.classList.toggle("outdated", Boolean(problem) && preview.hasShownProject);
    stage.classList.toggle("blank", !preview.hasShownProject);
    controls.markFault(problem?.pointer);
    const showControl = controls.wayTo(problem?.pointer);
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
      element("p", {}, place && element("code", {}, place), explain(problem, files)),
      inText && button("Show", show),
      problem.mayPass
        ? button("Try again", () => preview.refresh())
        : editor.past.length > 0 && button("Undo", () => editor.undo()),
    );
  });
}
