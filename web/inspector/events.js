// A frame's events: as marks for the raster, in words, and as a list around the chosen line.
import { element } from "../dom.js";
import { chip, counted, hex, quiet, row, table, viewer } from "./section.js";

/** @import { TraceEvent } from "./answers.js" */
/** @import { Inspector } from "./inspector.js" */
/** Times are in ticks from the start of line 0. @typedef {TraceEvent & {start: number, end: number}} Mark */

export const LINE_TICKS = 3420;
/** @type {Record<string, {label: string, color: string}>} */
export const KINDS = {
  register: { label: "Register", color: "#ffe14d" },
  vram: { label: "VRAM", color: "#53d0ff" },
  cram: { label: "CRAM", color: "#ff6bd6" },
  vsram: { label: "VSRAM", color: "#6bf08b" },
  dma: { label: "DMA", color: "#ff9440" },
  hint: { label: "H-int", color: "#b79bff" },
  vint: { label: "V-int", color: "#ff5c5c" },
};
const MOST_LISTED = 60;

/** @param {TraceEvent} event @returns {Mark} */
export function markOf(event) {
  const { line, tick, end_line = line, end_tick = tick } = event;
  return { ...event, start: line * LINE_TICKS + tick, end: end_line * LINE_TICKS + end_tick };
}

/** @param {TraceEvent} event */
function transferText({ mode, memory = "", address = 0, bytes = 0, value = 0, from = 0, source, source_name }) {
  const target = `${counted(bytes, "byte")} to ${memory.toUpperCase()} ${hex(address, 4)}`;
  if (mode === "fill") return `Fill of ${target}, with ${hex(value, 4)}`;
  if (mode === "copy") return `Copy of ${target}, from ${hex(from, 4)}`;
  return `${target}${source ? `, from ${source_name ?? hex(source, 6)}` : ""}`;
}

/** @param {TraceEvent} event */
function whatOf(event) {
  const { kind, register, address = 0, value = 0 } = event;
  if (kind === "dma") return transferText(event);
  if (kind === "register") return `Register ${register} = ${hex(value, 2)}`;
  if (kind === "hint" || kind === "vint") return `${kind === "hint" ? "Horizontal" : "Vertical"} interrupt`;
  const entry = address >> 1;
  if (kind === "cram") return `Palette ${(entry >> 4) & 3}, colour ${entry & 15} = ${hex(value, 4)}`;
  if (kind === "vsram") return `VSRAM ${entry}, plane ${"AB"[entry & 1]} = ${value}`;
  return `VRAM ${hex(address, 4)} = ${hex(value, 4)}`;
}

/** Empty for a spec, which has no code. @param {TraceEvent} event */
const codeOf = ({ pc, function: name }) => (!pc ? "" : name ? `${name}, at ${hex(pc, 6)}` : hex(pc, 6));

/** @param {TraceEvent} event */
const whenOf = ({ line, tick, end_line = line }) =>
  end_line > line ? `Lines ${line} to ${end_line}` : `Line ${line}, tick ${tick}`;

/** Lines of text, the first as a heading. @param {TraceEvent} event */
export function describeEvent(event) {
  const { kind, pc } = event;
  const doing = `The 68000 ${kind === "work" ? "works" : "waits"}`;
  const heading = kind in KINDS ? [chip(KINDS[kind].color), kind === "dma" && "DMA: ", whatOf(event)] : [doing];
  return [
    element("b", {}, ...heading),
    pc
      ? element(
          "span",
          {},
          `${kind.endsWith("int") ? "It interrupted" : event.function ? "In" : "At"} ${codeOf(event)}`,
        )
      : undefined,
    element("span", { class: "quiet" }, whenOf(event)),
  ];
}

/** @param {Inspector} inspector */
export function setUpEventList(inspector) {
  viewer(inspector, "Events", false, async () => {
    const { line } = inspector;
    const { events } = await inspector.trace();
    // Line 0 stands for the blank above it too.
    const next = line ? events.findIndex((event) => event.line >= line) : 0;
    const first = Math.max(0, (next < 0 ? events.length : next) - 5);
    const rows = events.slice(first, first + MOST_LISTED).map((event) => {
      const what = element("span", {}, chip(KINDS[event.kind].color), whatOf(event));
      const code = element("span", { class: "code", title: codeOf(event) }, event.function ?? codeOf(event));
      return row([String(event.line), element("span", { class: "event" }, what, code)], {
        "aria-current": event.line === line && "true",
      });
    });
    const rest = events.length - rows.length;
    return {
      note: `${events.length.toLocaleString("en")} in this frame`,
      content: [
        table(["Line", "Event"], rows),
        rest > 0 && quiet(`${counted(rest, "other")} come before or after these.`),
      ],
    };
  });
}
