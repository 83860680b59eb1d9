// The projects that this browser keeps, the latest first, and New.
import { button, byId, element, fill, iconButton } from "../dom.js";
import { BLANK_SPEC } from "../intake/starters.js";
import { deleteProject } from "../work/database.js";
import { newProject } from "../work/projects.js";
import { titleOf } from "../work/work.js";
import { notify } from "./notice.js";

/** @import { Summary } from "../work/database.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { Projects } from "../work/projects.js" */

/** @param {Editor} editor @param {Projects} projects */
export function setUpProjectList(editor, projects) {
  const panel = byId("projects", HTMLElement);
  const list = byId("project-list", HTMLElement);

  /** @param {Summary} summary */
  function row({ id, work, changed }) {
    const title = titleOf(work);
    const isOpen = id === projects.current.id;
    const open = async () => {
      const project = await projects.load(id);
      if (project) projects.open(project);
      else show();
    };
    const remove = async () => {
      if (!confirm(`Delete “${title}” from this browser, with its files and history?`)) return;
      await deleteProject(id);
      await show();
    };
    const when = new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return element(
      "li",
      { class: "line", "aria-current": String(isOpen) },
      button(title, open, { disabled: isOpen }),
      element("span", { class: "quiet" }, [when, ...work.files.slice(0, 3).map(({ name }) => name)].join(" · ")),
      !isOpen && iconButton("remove", `Delete ${title}`, remove),
    );
  }

  async function show() {
    if (!panel.hidden) fill(list, ...(await projects.list()).map(row));
  }

  panel.addEventListener("show", show);
  projects.addEventListener("saved", show);
  editor.addEventListener("change", () => editor.cause === "open" && show());
  for (const id of ["new", "new-project"])
    byId(id, HTMLButtonElement).addEventListener("click", () =>
      projects.open(newProject({ text: BLANK_SPEC, files: [] })),
    );
  projects.addEventListener("forked", () =>
    notify("Another tab has changed this project, so this tab now has a copy of its own."),
  );
  projects.addEventListener("error", () =>
    notify(
      "This browser has no room to keep the project, or does not allow it. Download it under Export.",
      { OK() {} },
      { stays: true },
    ),
  );
}
