// The work's title, undo and redo, and where one step of undo ends.
import { byId, isInDialog } from "../dom.js";
import { titleOf } from "../work/work.js";

/** @import { Editor } from "../work/editor.js" */

/** @param {Editor} editor */
export function setUpMasthead(editor) {
  const undo = byId("undo", HTMLButtonElement);
  const redo = byId("redo", HTMLButtonElement);
  undo.addEventListener("click", () => editor.undo());
  redo.addEventListener("click", () => editor.redo());
  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    // What is typed there is no part of the work.
    const hasOwnUndo = event.target instanceof Element && event.target.matches("#export input");
    if (!(event.ctrlKey || event.metaKey) || event.altKey || hasOwnUndo || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    if (isInDialog()) return;
    if (key === "y" || event.shiftKey) editor.redo();
    else editor.undo();
  });

  for (const type of ["pointerdown", "focusout"]) addEventListener(type, () => editor.endGesture(), true);
  addEventListener(
    "change",
    ({ target }) => target instanceof Element && target.matches("[type=checkbox]") && editor.endGesture(),
  );
  addEventListener("revert", () => editor.revertGesture());

  editor.addEventListener("change", () => {
    const { work, spec, past, future } = editor;
    undo.disabled = !past.length;
    redo.disabled = !future.length;
    if (!spec && editor.cause === "typing") return;
    const description = work.rom
      ? "A ROM, run from power-on. The plot shows the scroll values that each line used; Inspect shows the rest."
      : spec?.description;
    document.title = `${titleOf(work)} · scrolld`;
    byId("title", HTMLElement).textContent = titleOf(work);
    byId("description", HTMLElement).textContent = typeof description === "string" ? description : "";
  });
}
