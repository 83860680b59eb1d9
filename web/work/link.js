// The work as the fragment of a link, which a browser sends to no server:
// preset=NAME, spec=ENCODED or json=TEXT; file=KEY/NAME for each file; rom=NAME and its options; view; frame.
import { ROOT, getJson } from "../api.js";
import { encodeSpec, decodeSpec } from "../inline-spec.js";
import { recallFile } from "./files.js";
import { format } from "./json.js";
import { ROM_OPTIONS } from "./work.js";

/** @import { Work } from "./work.js" */
/** `frame` is given where the preview is paused. @typedef {{view?: string, frame?: number}} Viewpoint */

/** Chromium and Safari stop heeding a page that changes its address much more often. */
const ADDRESS_EVERY_MS = 350;
const UNWRITTEN = "scrolld-unwritten";

/** @param {string} name */
export const presetText = async (name) => format(await getJson(`presets/${encodeURIComponent(name)}`));

/** @param {Work} work @param {Viewpoint} viewpoint */
function plainFragment({ text, files, rom }, { view, frame }) {
  const fragment = new URLSearchParams(rom ? { rom: rom.name } : { json: text });
  for (const name of ROM_OPTIONS) if (rom?.options[name]) fragment.set(name, rom.options[name]);
  for (const file of files) fragment.append("file", `${file.id ?? file.key}/${file.name}`);
  if (view && view !== "screen") fragment.set("view", view);
  if (frame !== undefined) fragment.set("frame", String(frame));
  return fragment;
}

/** @param {Work} work @param {Viewpoint} [viewpoint] */
export async function linkTo(work, viewpoint = {}) {
  const fragment = plainFragment(work, viewpoint);
  fragment.delete("json");
  if (!work.rom) fragment.set("spec", await encodeSpec(work.text));
  return `${ROOT}#${fragment}`;
}

/**
 * What the address holds, or what was on its way there when the page was reloaded.
 * @param {string} usualPreset
 * @returns {Promise<{work: Work, viewpoint: Viewpoint, missing: string[]}>}
 */
export async function readAddress(usualPreset) {
  const unwritten = new URLSearchParams(sessionStorage.getItem(UNWRITTEN) ?? "");
  sessionStorage.removeItem(UNWRITTEN);
  const fragment = unwritten.get("at") === location.href ? unwritten : new URLSearchParams(location.hash.slice(1));

  /** @type {string[]} */
  const missing = [];
  const recalled = fragment.getAll("file").map((entry) => {
    const [key, name = ""] = entry.split("/");
    return recallFile(name, key).catch(() => void missing.push(name));
  });
  const files = (await Promise.all(recalled)).filter((file) => file !== undefined);
  const frame = fragment.get("frame") ?? "";
  const viewpoint = { view: fragment.get("view") ?? "screen", frame: /^\d+$/.test(frame) ? +frame : undefined };

  const name = fragment.get("rom");
  if (name && files.some((file) => file.name === name)) {
    const options = Object.fromEntries(ROM_OPTIONS.map((key) => [key, fragment.get(key) ?? ""]));
    return { work: { text: "", files, rom: { name, options } }, viewpoint, missing };
  }
  const encoded = fragment.get("spec");
  const text = encoded
    ? await decodeSpec(encoded)
    : (fragment.get("json") ?? (await presetText(fragment.get("preset") ?? usualPreset)));
  return { work: { text, files }, viewpoint, missing };
}

/** Gives a function to call whenever the address is out of date. @param {() => [Work, Viewpoint]} current */
export function addressKeeper(current) {
  let isBehind = false;
  let isWriting = false;
  addEventListener("pagehide", () => {
    if (!isWriting) return;
    const fragment = plainFragment(...current());
    fragment.set("at", location.href);
    sessionStorage.setItem(UNWRITTEN, String(fragment));
  });
  return async () => {
    isBehind = true;
    if (isWriting) return;
    isWriting = true;
    while (isBehind) {
      isBehind = false;
      const before = location.href;
      const link = await linkTo(...current());
      // A link that was pasted in meanwhile is about to be opened.
      if (location.href === before) history.replaceState(null, "", new URL(link).hash);
      await new Promise((wake) => setTimeout(wake, ADDRESS_EVERY_MS));
    }
    isWriting = false;
  };
}
