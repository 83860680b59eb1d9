// What is being worked on: a spec's text and the user's files, or a ROM among them. Never changed in place.
import { parseObject, stringsIn } from "./json.js";

/** @import { OwnFile } from "./files.js" */
/** @typedef {{start?: string, frames?: string, region?: string, press?: string}} RomOptions */
/** @typedef {{text: string, files: OwnFile[], rom?: {name: string, options: RomOptions}}} Work */

export const ROM_OPTIONS = /** @type {const} */ (["start", "frames", "region", "press"]);

/** @param {string} path */
export const baseName = (path) => path.split(/[/\\]/).at(-1) ?? "";

/** The files that a render needs. A map names further files, so with one all of them count. @param {Work} work */
export function usedFiles({ text, files, rom }) {
  if (rom) return files.filter((file) => file.name === rom.name);
  const names = new Set(stringsIn(parseObject(text)).map(baseName));
  const named = files.filter((file) => names.has(file.name));
  if (!named.some((file) => file.kind === "map")) return named;
  return files.filter((file) => named.includes(file) || ["image", "tileset"].includes(file.kind));
}

/** The body of a request that renders or stores it. @param {Work} work @returns {BodyInit} */
export function bodyOf(work) {
  const files = usedFiles(work);
  if (!files.length) return work.text;
  if (work.rom) return files[0].blob;
  const form = new FormData();
  form.append("spec", new Blob([work.text]));
  for (const file of files) form.append("file", file.blob, file.name);
  return form;
}

/** @param {Work} work */
export function titleOf({ text, rom }) {
  const title = rom?.name ?? parseObject(text)?.title;
  return typeof title === "string" && title ? title : "Untitled effect";
}
