// What takes the place of the spec's controls for a ROM: which frames, the pad, and the log.
import { button, byId, element, fill, select } from "../dom.js";
import { pressEditor } from "./press.js";
import { playAndRecord } from "./recorder.js";
import { offerTab } from "./tabs.js";

/** @import { Report } from "../api.js" */
/** @import { Player } from "../preview/player.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { RomOptions } from "../work/work.js" */

/** @param {string} title @param {string} note @param {HTMLElement[]} rows */
const section = (title, note, ...rows) =>
  element(
    "section",
    { "aria-label": title },
    element("header", {}, element("h2", {}, title), element("span", { class: "quiet" }, note)),
    ...rows,
  );

/** @param {string} label @param {HTMLElement} input */
const row = (label, input) =>
  element(
    "label",
    { class: "row" },
    element("span", { class: "label" }, label),
    element("span", { class: "inputs" }, input),
  );

/** @param {Editor} editor @param {Player} player */
export function setUpRomControls(editor, player) {
  const panel = byId("rom", HTMLElement);

  /** @param {keyof RomOptions} name @returns {(value: string) => void} */
  const writer = (name) => (value) => {
    const { work } = editor;
    if (work.rom)
      editor.change({ ...work, rom: { ...work.rom, options: { ...work.rom.options, [name]: value } } }, "tweak", name);
  };

  editor.addEventListener("change", () => {
    const { rom } = editor.work;
    panel.hidden = !rom;
    byId("sections", HTMLElement).hidden = byId("help", HTMLElement).hidden = Boolean(rom);
    offerTab("json", !rom);
    offerTab("log", Boolean(rom));
    if (!rom || editor.cause === "tweak") return;

    /** @param {"start" | "frames"} name @param {number} min @param {string} placeholder */
    const count = (name, min, placeholder) => {
      const box = element("input", { type: "number", class: "wide", min, placeholder, value: rom.options[name] });
      box.addEventListener("input", () => writer(name)(box.value));
      return box;
    };
    const regions = select(
      [
        ["", "by its header"],
        ["ntsc", "NTSC"],
        ["pal", "PAL"],
      ],
      rom.options.region ?? "",
      writer("region"),
    );
    fill(
      panel,
      section(
        "Console",
        "Frames count from power-on.",
        row("Start", count("start", 0, "first picture")),
        row("Frames", count("frames", 1, "240")),
        row("Region", regions),
      ),
      section(
        "Pad 1",
        "What is held down, and when.",
        button("Play and record", () => playAndRecord(editor, player), { class: "primary record" }),
        ...pressEditor(rom.options.press ?? "", writer("press"), () => player.frame),
      ),
    );
  });
}

/** @param {Report} report @param {Player} player */
export function showLog({ log = [], log_lines_dropped: dropped, fault, start }, player) {
  const lines = log.map(({ frame, text }) =>
    element(
      "li",
      {},
      button(String(frame), () => player.pause(frame), {
        disabled: frame < start,
        "aria-label": `Go to frame ${frame}`,
      }),
      element("span", {}, text),
    ),
  );
  fill(
    byId("log", HTMLElement),
    fault
      ? element("p", { class: "warning" }, element("code", {}, fault.code), ` in frame ${fault.frame}, at ${fault.pc}.`)
      : undefined,
    dropped ? element("p", { class: "quiet" }, `${dropped} more lines are left out.`) : undefined,
    log.length
      ? element("ol", {}, ...lines)
      : element(
          "p",
          { class: "quiet" },
          "Nothing is logged in these frames. What a ROM prints with SGDK’s KLog or kprintf shows here.",
        ),
  );
}
