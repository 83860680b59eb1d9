// What is being worked on: a spec's text and the user's files, or a ROM among them. Never changed in place.
import { parseObject } from "./json.js";

/** @import { OwnFile } from "./files.js" */
/** @typedef {{start?: string, frames?: string, region?: string, press?: string}} RomOptions */
/** @typedef {{text: string, files: OwnFile[], rom?: {name: string, options: RomOptions}}} Work */
/** A work with the steps that can be undone and redone. @typedef {{work: Work, past: Work[], future: Work[]}} History */

export const ROM_OPTIONS = /** @type {const} */ (["start", "frames", "region", "press"]);

/** @param {string} path */
export const baseName = (path) => path.split(/[/\\]/).at(-1) ?? "";

/** @param {{text: string, files: {name: string, key: string}[], rom?: Work["rom"]}[]} works */
export function isSameWork(...works) {
  const [one, other] = works.map(({ files, rom }) => JSON.stringify([files.map(({ name, key }) => [name, key]), rom]));
  return works[0].text === works[1].text && one === other;
}

/** A spec with a syntax error keeps its title. @param {Pick<Work, "text" | "rom">} work */
export function titleOf({ text, rom }) {
  const title =
    rom?.name ?? (parseObject(text) ?? parseObject(`{${/"title"\s*:\s*"(\\.|[^"\\])*"/.exec(text)?.[0]}}`))?.title;
  return typeof title === "string" && title ? title : "Untitled effect";
}
