// What a request carries. Every file that leaves the browser is chosen here, by what the daemon says a spec uses.
import { TOO_LARGE, render } from "../api.js";
import { sizeText } from "../dom.js";
import { fileNamed } from "./files.js";
import { parseObject } from "./json.js";

/** @import { Problem } from "../api.js" */
/** @import { OwnFile } from "./files.js" */
/** @import { Json } from "./json.js" */
/** @import { Work } from "./work.js" */
/** `missing` are the names that none of the work's files answers to. @typedef {{used: OwnFile[], missing: string[]}} Needs */

/** The last answer for each list of files. @type {WeakMap<OwnFile[], {outline: string, needs: Needs}>} */
const answers = new WeakMap();

/** @param {string | Blob} text @param {OwnFile[]} files @returns {BodyInit} */
function formOf(text, files) {
  if (!files.length) return text;
  const form = new FormData();
  form.append("spec", new Blob([text]));
  for (const file of files) form.append("file", file.blob, file.name);
  return form;
}

/** Sends the spec, then the maps and tilesets that the answer names, until it names no more. @param {Work} work @returns {Promise<Needs>} */
async function askForNeeds({ text, files }) {
  /** @type {OwnFile[]} */
  const sent = [];
  for (;;) {
    /** @type {{files: {name: string, found: boolean}[]}} */
    const answer = await (await render(formOf(text, sent), "files.json", {})).json();
    const names = answer.files.map(({ name }) => name).filter((name) => !name.startsWith("stored:"));
    const used = [...new Set(names.flatMap((name) => fileNamed(files, name) ?? []))];
    const unsent = used.filter((file) => ["map", "tileset"].includes(file.kind) && !sent.includes(file));
    if (!unsent.length) return { used, missing: names.filter((name) => !fileNamed(files, name)) };
    sent.push(...unsent);
  }
}

/** @param {Work} work @returns {Promise<Needs>} */
export async function needsOf(work) {
  const { text, files, rom } = work;
  const spec = parseObject(text);
  if (!spec) return { used: files.filter((file) => file.name === rom?.name), missing: [] };
  // Numbers name no files, so a slider asks nothing.
  const outline = JSON.stringify(spec, (_, value) => (typeof value === "number" ? 0 : value));
  const known = answers.get(files);
  if (known?.outline === outline) return known.needs;
  const needs = await askForNeeds(work);
  answers.set(files, { outline, needs });
  return needs;
}

/** @param {Work} work */
export const usedFiles = async (work) => (work.files.length ? (await needsOf(work)).used : []);

/** The body of a request that renders or stores it. @param {Work} work */
export async function bodyOf(work) {
  const files = await usedFiles(work);
  if (!work.rom) return formOf(work.text, files);
  // Symbols are no part of what is stored or shared.
  const symbols = work.files.find(({ kind }) => kind === "symbols");
  if (!symbols) return files[0].blob;
  const form = new FormData();
  form.append("spec", files[0].blob);
  form.append("symbols", symbols.blob);
  return form;
}

/** The spec that the daemon makes for a map. @param {OwnFile} map @param {OwnFile[]} files that it uses @returns {Promise<Json>} */
export async function proposalFor(map, files) {
  const others = files.filter((file) => file !== map);
  return (await render(formOf(map.blob, others), "spec.json", {})).json();
}

/** A refusal in the page's terms, where the daemon's are those of its API. @param {Problem} problem @param {OwnFile[]} files that were sent */
export function explain({ status, message }, files) {
  const [largest] = files.toSorted((a, b) => b.blob.size - a.blob.size);
  if (status !== TOO_LARGE || !largest)
    return message.replace(/No file ("[^]*?") came with the spec[^]*/, "Drop the file $1 on this page.");
  const remedy = "Make it smaller, or start the daemon with a higher --max-body.";
  return `${message} The largest file is ${largest.name}, at ${sizeText(largest.blob.size)}. ${remedy}`;
}
