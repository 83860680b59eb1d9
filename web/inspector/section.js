// A part of the inspector that folds away, and asks the daemon only while it is open.
import { Problem } from "../api.js";
import { byId, element, fill } from "../dom.js";
import { latestOnly } from "./inspector.js";

/** @import { Child } from "../dom.js" */
/** @import { Inspector } from "./inspector.js" */

/** @param {string} title @param {boolean} open */
export function section(title, open) {
  const note = element("span", { class: "quiet" });
  const body = element("div");
  const summary = element("summary", {}, element("h2", {}, title), note);
  const details = element("details", { open, "aria-label": title }, summary, body);
  byId("viewers", HTMLElement).append(details);
  return { details, note, body };
}

/**
 * A section that follows the chosen line. What it shows is dimmed until it is of that line.
 * @param {Inspector} inspector @param {string} title @param {boolean} open
 * @param {() => Promise<{note?: string, content: Child[]}>} make
 * @returns {() => void} makes it again
 */
export function viewer(inspector, title, open, make) {
  const { details, note, body } = section(title, open);
  const load = latestOnly(async (isStale) => {
    if (!inspector.subject || !details.open) return;
    const { subject } = inspector;
    const made = await make().catch((error) => ({ note: "", content: [quiet(Problem.from(error).message)] }));
    if (subject !== inspector.subject) return;
    note.textContent = made.note ?? "";
    // Filling it again with the same elements would take away their focus.
    if (made.content.length !== body.childNodes.length || made.content.some((child, k) => child !== body.childNodes[k]))
      fill(body, ...made.content);
    details.ariaBusy = String(isStale());
  });
  const refresh = () => {
    details.ariaBusy = String(details.open);
    if (!details.open) note.textContent = "";
    load();
  };
  inspector.addEventListener("change", refresh);
  details.addEventListener("toggle", refresh);
  return refresh;
}

/** @param {Child[]} children */
export const quiet = (...children) => element("p", { class: "quiet" }, ...children);

/** @param {Child[]} cells @param {Parameters<typeof element>[1]} [attributes] */
export const row = (cells, attributes) => element("tr", attributes, ...cells.map((cell) => element("td", {}, cell)));

/** @param {string[]} headings @param {HTMLElement[]} rows */
export const table = (headings, rows) =>
  element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...headings.map((heading) => element("th", {}, heading)))),
    element("tbody", {}, ...rows),
  );

/** As 68000 programmers write it. @param {number | string} value @param {number} digits */
export const hex = (value, digits) => `$${Number(value).toString(16).toUpperCase().padStart(digits, "0")}`;

/** @param {string} color */
export function chip(color) {
  const made = element("i", { class: "chip" });
  made.style.background = color;
  return made;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
