// "Put it in my game": the live code under a name, the lines that call it, and a project to start from.
import { Problem, render } from "../api.js";
import { button, byId, copyButton, element, fill } from "../dom.js";
import { bodyOf } from "../work/uploads.js";
import { titleOf } from "../work/work.js";
import { liveRefusal } from "./budget.js";

/** @import { Preview } from "../preview/preview.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { Outputs } from "./outputs.js" */

const REST_MS = 200;
const LONGEST_NAME = 24;

/** "Sky ruins" gives sky_ruins. @param {string} title */
function identifierFor(title) {
  const words =
    title
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const name = words.join("_").slice(0, LONGEST_NAME);
  // One word alone may be C's, as "long" is.
  return /^[a-z].*_./.test(name) ? name : `effect_${name}`.replace(/_$/, "");
}

/** The header's first comment has the lines to paste, indented, and before them what it costs. @param {string} header @param {string} file */
function instructionsIn(header, file) {
  const comment = header.slice(0, header.indexOf("*/"));
  const code = comment.match(/^ \*( {5}.*)?$/gm)?.map((line) => line.slice(" *     ".length)) ?? [];
  const lines = code
    .join("\n")
    .trim()
    .replace(/\n{3,}/g, "\n\n");
  return {
    lines: lines.includes("#include") ? lines : `#include "${file}"\n${lines}`,
    cost: /^ \* (It takes .*)$/m.exec(comment)?.[1] ?? "",
  };
}

/** @param {{editor: Editor, outputs: Outputs, preview: Preview, showKey: (pointer: string) => void}} parts */
export function setUpGame({ editor, outputs, preview, showKey }) {
  const panel = byId("export", HTMLElement);
  const section = byId("game", HTMLElement);
  const nameBox = byId("game-name", HTMLInputElement);
  const steps = byId("game-steps", HTMLElement);
  const name = () => nameBox.value.trim() || nameBox.placeholder;
  let stop = new AbortController();

  /** @param {string} suffix @param {string} label @param {string} [className] */
  const download = (suffix, label, className) =>
    button(label, () => outputs.download(suffix, name()), { class: className });

  /** @param {string} header */
  function showSteps(header) {
    const file = `${name()}.live.h`;
    const { lines, cost } = instructionsIn(header, file);
    const code = element("textarea", { readonly: true, "aria-label": "Lines to paste" }, lines);
    code.rows = lines.split("\n").length;
    fill(
      steps,
      download("live.h", `Download ${file}`, "primary"),
      element("p", { class: "quiet" }, cost),
      element("p", { class: "line" }, "Put it beside your main.c, and paste:", copyButton(code, "the lines to paste")),
      code,
    );
  }

  /** @param {AbortSignal} signal */
  async function load(signal) {
    try {
      const header = await (await render(await bodyOf(editor.work), "live.h", { name: name() }, signal)).text();
      if (!signal.aborted) showSteps(header);
    } catch (error) {
      const { message, pointer } = Problem.from(error);
      if (!signal.aborted) fill(steps, liveRefusal(message, pointer, showKey));
    }
    if (!signal.aborted) steps.ariaBusy = "false";
  }

  /** @param {number} delay */
  function update(delay) {
    stop.abort();
    const own = editor.spec?.name;
    nameBox.placeholder = typeof own === "string" && own ? own : identifierFor(titleOf(editor.work));
    section.hidden = Boolean(editor.work.rom);
    if (panel.hidden || section.hidden) return;
    steps.ariaBusy = "true";
    const { signal } = (stop = new AbortController());
    setTimeout(() => signal.aborted || load(signal), delay);
  }

  byId("game-project", HTMLElement).append(download("sgdk.zip", "Download an SGDK project"));
  nameBox.addEventListener("input", () => {
    outputs.choose("name", nameBox.value.trim());
    update(REST_MS);
  });
  preview.addEventListener("report", () => {
    const recorded = preview.report?.project?.recorded ?? [];
    /** @param {{pointer: string, reason: string}} part */
    const note = ({ pointer, reason }) =>
      element(
        "p",
        { class: "quiet" },
        "It plays ",
        pointer ? element("code", {}, pointer) : "the effect",
        ` from a recording. ${reason}`,
      );
    fill(byId("game-recorded", HTMLElement), ...recorded.map(note));
  });
  panel.addEventListener("show", () => update(0));
  editor.addEventListener("change", () => {
    if (editor.cause === "open") {
      nameBox.value = "";
      fill(steps);
      fill(byId("game-recorded", HTMLElement));
    }
    update(REST_MS);
  });
}
