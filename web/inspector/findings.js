// What the report says of the whole run: its findings, each with a way to its place, and a ROM's profile.
import { button, element, fill } from "../dom.js";
import { counted, quiet, row, section, table } from "./section.js";

/** @import { Report } from "../api.js" */
/** @import { Preview } from "../preview/preview.js" */
/** @import { Inspector } from "./inspector.js" */

const MOST_PROFILED = 30;

/** Where a warning is. The others name their place, if they have one, only in words. @param {Report} report @param {Report["warnings"][number]} warning */
function placeOf({ findings = [], fault }, { code, detail }) {
  const known = [...findings, fault].find((finding) => finding?.code === code);
  const [frame, line] = [/\bframe (\d+)/i, /\bline (\d+)/i].map((pattern) => pattern.exec(detail)?.[1]);
  return known ?? (frame ? { frame: Number(frame), line: line ? Number(line) : undefined } : undefined);
}

/** @param {Inspector} inspector @param {{frame: number, line?: number}} place */
function jump(inspector, { frame, line }) {
  const { player } = inspector;
  const go = () => {
    player.pause(frame);
    inspector.choose(line ?? inspector.line);
  };
  const where = line === undefined ? "" : line < 0 ? ", in its vertical blank" : `, line ${line}`;
  return player.animation?.wrap(frame) === frame && button(`Go to frame ${frame}${where}`, go);
}

/** @param {Inspector} inspector @param {Preview} preview */
export function setUpFindings(inspector, preview) {
  const { note, body } = section("Findings", true);
  preview.addEventListener("report", () => {
    const { report } = preview;
    if (!report) return;
    const cards = report.warnings.map((warning) => {
      const place = placeOf(report, warning);
      const text = element("p", {}, element("code", {}, warning.code), ` ${warning.detail}`);
      return element("div", { class: "warning" }, text, place && jump(inspector, place));
    });
    note.textContent = `${cards.length || "none"} in ${counted(report.frames, "frame")}`;
    fill(body, ...cards);
  });
}

/** @param {Preview} preview */
export function setUpProfile(preview) {
  const { details, note, body } = section("Profile", false);
  preview.addEventListener("report", () => {
    const { source, profile } = preview.report ?? {};
    details.hidden = source !== "rom";
    note.textContent = profile ? "share of the 68000’s time" : "needs symbols";
    if (!profile)
      return fill(
        body,
        quiet("Drop the build’s out/symbol.txt or out/rom.out on the page, to see which functions take the time."),
      );
    const rows = profile.slice(0, MOST_PROFILED).map(({ name, percent }) => {
      const bar = element("meter", { value: percent, max: profile[0].percent, "aria-label": name });
      return row([element("code", { class: "function", title: name }, name), `${percent.toFixed(1)}%`, bar]);
    });
    fill(body, table(["Function", "Time", ""], rows));
  });
}
