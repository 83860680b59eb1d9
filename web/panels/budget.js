// The report's hardware budget and the cost of live code as meters, and its warnings.
import { button, byId, element, fill } from "../dom.js";

/** @import { LiveCost, Peak, Report } from "../api.js" */

const CARTRIDGE_BYTES = 4 << 20;
const RAM_BYTES = 64 << 10;

/** @param {Peak} peak */
function meter({ used, limit, label, unit, frame }) {
  const bar = element("meter", { value: used, max: limit, "aria-label": label });
  const figures = `${used.toLocaleString("en")} / ${limit.toLocaleString("en")}`;
  const title = `${figures} ${unit}${frame === undefined ? "" : `, in frame ${frame}`}`;
  return element(
    "div",
    { class: used > limit ? "gauge over" : "gauge", title },
    element("span", {}, label),
    element("span", { class: "figures" }, figures),
    bar,
  );
}

/** @param {string} reason @param {string | undefined} pointer @param {(pointer: string) => void} showKey */
export const liveRefusal = (reason, pointer, showKey) =>
  element(
    "p",
    { class: "warning" },
    `This cannot be live code yet. ${reason} `,
    Boolean(pointer) && button("Show the key", () => showKey(pointer ?? ""), { title: pointer }),
  );

/** @param {LiveCost} cost */
const liveMeters = ({ cpu_percent, blank_lines, blank_lines_limit, rom_bytes, ram_bytes }) =>
  element(
    "div",
    { class: "gauges" },
    meter({ used: cpu_percent, limit: 100, label: "Share of a frame, in %", unit: "percent of the 68000" }),
    meter({ used: blank_lines, limit: blank_lines_limit, label: "Lines of the vertical blank", unit: "lines" }),
    meter({ used: rom_bytes, limit: CARTRIDGE_BYTES, label: "Bytes of ROM", unit: "bytes" }),
    meter({ used: ram_bytes, limit: RAM_BYTES, label: "Bytes of RAM", unit: "bytes" }),
  );

/** @param {Report} report @param {(pointer: string) => void} showKey */
export function showBudget({ budget, live, warnings, modes, region, frames, length = frames }, showKey) {
  const facts = [
    `${region.toUpperCase()}, horizontal scroll by ${modes.hscroll}, vertical by ${modes.vscroll}.`,
    frames < length && `Measured over the first ${frames} of ${length} frames.`,
    !warnings.length && "No warnings.",
  ];
  fill(
    byId("budget", HTMLElement),
    ...warnings.map(({ code, detail }) => element("p", { class: "warning" }, element("code", {}, code), ` ${detail}`)),
    live &&
      element(
        "section",
        { "aria-label": "Live code" },
        element("h2", {}, "As live code in your game"),
        "refused" in live ? liveRefusal(live.refused, live.pointer, showKey) : liveMeters(live),
      ),
    live && element("h2", {}, "On the console"),
    element("div", { class: "gauges" }, ...Object.values(budget).map(meter)),
    element("p", { class: "quiet" }, facts.filter(Boolean).join(" ")),
  );
  const badge = byId("warning-count", HTMLElement);
  badge.hidden = !warnings.length;
  badge.textContent = `${warnings.length} warning${warnings.length === 1 ? "" : "s"}`;
}
