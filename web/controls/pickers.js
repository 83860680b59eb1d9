// The dialog in which a file or a palette entry is picked by eye.
import { apiUrl, getJson } from "../api.js";
import { button, byId, element, fill, select } from "../dom.js";
import { encodeSpec } from "../inline-spec.js";

/** @import { Kind, OwnFile } from "../work/files.js" */

const BUILTIN = "builtin:";

/** @param {string} title @param {HTMLElement[]} content */
function showPicker(title, ...content) {
  byId("picker-title", HTMLElement).textContent = title;
  fill(byId("picker-content", HTMLElement), ...content);
  const dialog = byId("picker", HTMLDialogElement);
  dialog.showModal();
  return dialog;
}

/** @template Value @param {(value: Value) => unknown} pick @returns {(value: Value) => unknown} */
const closing = (pick) => (value) => {
  byId("picker", HTMLDialogElement).close();
  return pick(value);
};

/** @param {string} name @returns {Kind} */
const builtinKind = (name) => (name.endsWith(".bms") ? "chart" : name.includes(".") ? "map" : "image");

/** @param {string} image */
async function builtinThumbnail(image) {
  const spec = { frames: 1, screen: { backdrop: "#202040" }, planes: { a: { image, wrap: "none" } } };
  return apiUrl(`inline/${await encodeSpec(JSON.stringify(spec))}.png`);
}

/** @param {string} name */
export const fileLabel = (name) => (name.startsWith("data:") ? "data: URI" : name.replace(BUILTIN, ""));

/**
 * @param {{label: string, kind: Kind, files: OwnFile[]}} wanted
 * @param {(name: string) => unknown} pick
 * @param {() => unknown} browse
 */
export async function pickFile({ label, kind, files }, pick, browse) {
  /** @param {string} name @param {string | undefined} src */
  const choice = (name, src) =>
    element(
      "button",
      { type: "button", class: "tile", click: () => closing(pick)(name) },
      src && element("img", { src, alt: "", loading: "lazy" }),
      fileLabel(name),
    );
  const own = files.filter((file) => file.kind === kind);
  const urls = own.map((file) => (kind === "image" ? URL.createObjectURL(file.blob) : undefined));
  const upload = button("A file of your own…", () => closing(browse)(undefined), { class: "tile upload" });
  const tiles = element("div", { class: "tiles" }, upload, ...own.map((file, k) => choice(file.name, urls[k])));
  showPicker(label, tiles).addEventListener("close", () => urls.forEach((url) => url && URL.revokeObjectURL(url)), {
    once: true,
  });
  for (const { name } of await getJson("builtins"))
    if (builtinKind(name) === kind)
      tiles.append(choice(name, kind === "image" ? await builtinThumbnail(name) : undefined));
}

/** @param {string} label @param {string} color @param {() => unknown} click */
export function swatch(label, color, click) {
  const made = button("", click, { class: "swatch", "aria-label": label, title: label });
  made.style.backgroundColor = color;
  return made;
}

/** @param {string} label @param {(string | null)[][]} palette @param {(entry: string | number) => unknown} pick */
export function pickEntry(label, palette, pick) {
  const choose = closing(pick);
  const swatches = palette.flat().map((color) => (color ? swatch(color, color, () => choose(color)) : element("span")));
  const indexes = ["", ...Array.from({ length: 64 }, (_, index) => String(index))];
  showPicker(
    label,
    element("div", { class: "swatches" }, ...swatches),
    element(
      "p",
      { class: "line" },
      button("The backdrop", () => choose("backdrop")),
      element(
        "label",
        {},
        "or by index ",
        select(indexes, "", (index) => choose(Number(index))),
      ),
    ),
  );
}
