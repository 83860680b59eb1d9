// The report's hardware budget as meters, and its warnings.
import { byId, element, fill } from "../dom.js";

/** @import { Peak, Report } from "../api.js" */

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

/** @param {Report} report */
export function showBudget({ budget, warnings, modes, region, frames, length = frames }) {
  const facts = [
    `${region.toUpperCase()}, horizontal scroll by ${modes.hscroll}, vertical by ${modes.vscroll}.`,
    frames < length && `Measured over the first ${frames} of ${length} frames.`,
    !warnings.length && "No warnings.",
  ];
  fill(
    byId("budget", HTMLElement),
    ...warnings.map(({ code, detail }) => element("p", { class: "warning" }, element("code", {}, code), ` ${detail}`)),
    element("div", { class: "gauges" }, ...Object.values(budget).map(meter)),
    element("p", { class: "quiet" }, facts.filter(Boolean).join(" ")),
  );
  const badge = byId("warning-count", HTMLElement);
  badge.hidden = !warnings.length;
  badge.textContent = `${warnings.length} warning${warnings.length === 1 ? "" : "s"}`;
}
