// The work as the fragment of a link, which a browser sends to no server:
// preset=NAME, spec=ENCODED or json=TEXT; file=KEY/NAME for each file; rom=NAME and its options; view; frame.
import { ROOT, apiUrl, getJson, request } from "../api.js";
import { decodeSpec, encodeSpec } from "../inline-spec.js";
import { findFile } from "./database.js";
import { fileNamed, isLocalKey, kindOf } from "./files.js";
import { format } from "./json.js";
import { needsOf } from "./uploads.js";
import { ROM_OPTIONS } from "./work.js";

/** @import { OwnFile } from "./files.js" */
/** @import { Work } from "./work.js" */
/** `frame` is given where the preview is paused. @typedef {{view?: string, frame?: number}} Viewpoint */
/** A file that the work uses, and its id where the daemon stores it. @typedef {{file: OwnFile, id?: string}} LinkedFile */

/** @param {string} name */
export const presetText = async (name) => format(await getJson(`presets/${encodeURIComponent(name)}`));

/** @param {Pick<Work, "text" | "rom">} work @param {LinkedFile[]} [files] @param {Viewpoint} [viewpoint] */
export async function linkTo({ text, rom }, files = [], { view, frame } = {}) {
  const fragment = new URLSearchParams(rom && { rom: rom.name });
  for (const name of ROM_OPTIONS) if (rom?.options[name]) fragment.set(name, rom.options[name]);
  for (const { file, id } of files) fragment.append("file", `${id ?? file.key}/${file.name}`);
  if (view && view !== "screen") fragment.set("view", view);
  if (frame !== undefined) fragment.set("frame", String(frame));
  if (!rom) fragment.set("spec", await encodeSpec(text));
  return `${ROOT}#${fragment}`;
}

/** @param {URLSearchParams} fragment @returns {Viewpoint} */
export function viewpointOf(fragment) {
  const frame = fragment.get("frame") ?? "";
  return { view: fragment.get("view") ?? undefined, frame: /^\d+$/.test(frame) ? +frame : undefined };
}

/** From this browser, or else from the daemon's store. @param {string} name @param {string} key @returns {Promise<OwnFile | undefined>} */
async function recallFile(name, key) {
  const download = async () => ({
    key,
    blob: await (await request(apiUrl(`stored/${encodeURIComponent(key)}`))).blob(),
  });
  const kept = await findFile(key).catch(() => undefined);
  const found = kept ?? (isLocalKey(key) ? undefined : await download().catch(() => undefined));
  return found && { ...found, name, kind: await kindOf(name, found.blob) };
}

/**
 * Throws where the link cannot be read. `lost` names the files that the work needs and that are not to be had.
 * @param {URLSearchParams} fragment @param {string} usualPreset @returns {Promise<{work: Work, lost: string[]}>}
 */
export async function readLink(fragment, usualPreset) {
  const listed = fragment.getAll("file").map((entry) => {
    const [key, ...path] = entry.split("/");
    return { key, name: path.join("/") };
  });
  const recalled = await Promise.all(listed.map(({ name, key }) => recallFile(name, key)));
  const files = recalled.filter((file) => file !== undefined);
  const absent = listed.filter((_, k) => !recalled[k]);

  const name = fragment.get("rom");
  if (name && files.some((file) => file.name === name)) {
    const options = Object.fromEntries(ROM_OPTIONS.flatMap((key) => fragment.getAll(key).map((value) => [key, value])));
    return { work: { text: "", files, rom: { name, options } }, lost: [] };
  }
  const encoded = fragment.get("spec");
  const text = encoded
    ? await decodeSpec(encoded)
    : (fragment.get("json") ?? (await presetText(fragment.get("preset") ?? usualPreset)));
  const work = { text, files };
  const missing = absent.length ? (await needsOf(work)).missing : [];
  return { work, lost: name ? [name] : missing.flatMap((path) => fileNamed(absent, path)?.name ?? []) };
}
