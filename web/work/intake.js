// Decides what dropped files are for, and makes the work that shows them.
import { Problem, report } from "../api.js";
import { kindAt } from "../controls/fields.js";
import { withKey } from "../controls/rules.js";
import { notify } from "../panels/notice.js";
import { adoptFile, keepInBrowser, latestOfEachName } from "./files.js";
import { format, isObject, parseObject, stringsIn } from "./json.js";
import { baseName } from "./work.js";

/** @import { Editor } from "./editor.js" */
/** @import { Kind, OwnFile } from "./files.js" */
/** @import { Json, Path } from "./json.js" */

/** Over any daemon's limit that is worth trying, and little enough to copy. */
const MOST_BYTES = 64 << 20;
const ROM_NAME = /\.(bin|gen|md|smd|zip|7z)$/i;
const SOUND_OR_VIDEO = /\.(wav|ogg|mp3|flac|mpe?g|mp4|avi|wmv)$/i;

/** A spec that shows one file well. @type {Partial<Record<Kind, (name: string) => Json>>} */
const SPECS = {
  image: (image) => ({
    frames: 240,
    planes: {
      b: {
        image,
        effects: [
          { type: "wave", amplitude: 6 },
          { type: "scroll", speed: 0 },
        ],
      },
    },
  }),
  map: (tiled) => ({
    frames: 480,
    camera: { x: "160 - 160 * cos(2 * pi * t / 480)", y: "64 - 64 * cos(2 * pi * t / 240)" },
    planes: { b: { tilemap: { tiled } } },
  }),
  chart: (chart) => ({ frames: "loop", planes: { a: { lanes: { chart } }, b: { image: "builtin:orbit" } } }),
};

/** @param {OwnFile} file */
const specFor = ({ name, kind }) => format({ title: name.replace(/\.\w+$/, ""), ...SPECS[kind]?.(name) });

/** Windows PowerShell saves text as UTF-16. @param {OwnFile} file */
async function textOf({ blob }) {
  const bytes = await blob.arrayBuffer();
  const [first, second] = new Uint8Array(bytes);
  return new TextDecoder(first === 0xff && second === 0xfe ? "utf-16le" : "utf-8")
    .decode(bytes)
    .replace(/\r\n?/g, "\n");
}

/** Whether the spec, or a map that it uses, is waiting for this file. @param {Editor} editor @param {OwnFile} file */
async function isNamed({ spec, work }, { name }) {
  const names = stringsIn(spec).map(baseName);
  if (names.includes(name)) return true;
  if (!work.files.some((file) => file.kind === "map" && names.includes(file.name))) return false;
  const referrers = work.files.filter(({ kind }) => kind === "map" || kind === "tileset");
  return (await Promise.all(referrers.map(({ blob }) => blob.text()))).some((text) => text.includes(name));
}

/** @param {Editor} editor @param {OwnFile} image @param {OwnFile[]} files */
function placeImage(editor, image, files) {
  const before = editor.spec;
  /** @param {string} plane */
  const putOn = (plane) =>
    editor.change({ text: format(withKey(before, ["planes", plane, "image"], image.name)), files }, "art");
  const plane = editor.selection?.plane ?? (isObject(before.planes?.a) ? "a" : "b");
  const other = plane === "a" ? "b" : "a";
  putOn(plane);
  const notice = notify(`${image.name} is now on plane ${plane.toUpperCase()}.`, {
    [`Put it on ${other.toUpperCase()} instead`]: () => putOn(other),
    "Show it alone": () => editor.change({ text: specFor(image), files }, "open"),
  });
  // Its offers start from the spec as it was, and would undo any later change.
  const { length } = editor.past;
  editor.addEventListener("change", function withdraw() {
    if (editor.past.length === length && editor.cause === "art") return;
    notice.remove();
    editor.removeEventListener("change", withdraw);
  });
}

/** Adds a sprite, to a new spec if none is open. @param {Editor} editor @param {OwnFile} json @param {OwnFile[]} files */
async function placeAseprite(editor, json, files) {
  const image = baseName(String(parseObject(await textOf(json))?.meta?.image ?? json.name.replace(/\.\w+$/, ".png")));
  const spec = editor.spec ?? {};
  const sprites = Array.isArray(spec.sprites) ? spec.sprites : [];
  const sprite = { sheet: image, aseprite: json.name, x: 144, y: 96 };
  editor.change({ text: format({ ...spec, sprites: [sprite, ...sprites] }), files }, "art");
}

/** @param {Editor} editor @param {OwnFile} rom */
async function openRom(editor, rom) {
  const { work } = editor;
  // A new build of the same ROM keeps its script.
  const options = work.rom?.name === rom.name ? work.rom.options : {};
  try {
    await report(rom.blob, { frames: 1, start: 0 });
  } catch (error) {
    if (Problem.from(error).mayPass || ROM_NAME.test(rom.name)) throw error;
    // The daemon knows only specs and ROMs here, and the page takes more.
    return notify(`${rom.name} is not a PNG, a Tiled map, a BMS chart, a spec or a ROM.`);
  }
  await keep([rom]);
  editor.change({ text: "", files: [rom], rom: { name: rom.name, options } }, "open");
}

/** @param {OwnFile[]} files */
const keep = (files) =>
  Promise.all(files.map(keepInBrowser)).catch(() =>
    notify("This browser has no room to keep the files, so a reload may lose them."),
  );

/** @param {Editor} editor @param {File[]} dropped @param {Path} [target] the key that they were dropped on */
async function take(editor, dropped, target) {
  const large = dropped.find(({ size }) => size > MOST_BYTES);
  if (large) return notify(`${large.name} is over ${MOST_BYTES >> 20} MiB, which is too large.`);
  const adopted = await Promise.all(dropped.map(adoptFile));
  /** @param {Kind} kind */
  const first = (kind) => adopted.find((file) => file.kind === kind);
  const assets = adopted.filter(({ kind }) => kind !== "spec" && kind !== "other");
  const spec = first("spec");
  if (!assets.length && !spec) return openRom(editor, adopted.find(({ name }) => ROM_NAME.test(name)) ?? adopted[0]);

  await keep(assets);
  const files = latestOfEachName([...(editor.work.rom ? [] : editor.work.files), ...assets]);
  const aimed = target && adopted.length === 1 && first(kindAt(target));
  const lead = first("map") ?? first("chart") ?? first("aseprite") ?? first("image");
  const isAwaited = editor.spec && (!lead || (await isNamed(editor, lead)));
  if (spec) editor.change({ text: await textOf(spec), files }, "open");
  else if (aimed && editor.spec)
    editor.change({ text: format(withKey(editor.spec, target, aimed.name)), files }, "art");
  else if (isAwaited) editor.change({ ...editor.work, files }, "art");
  else if (lead?.kind === "aseprite") await placeAseprite(editor, lead, files);
  else if (lead?.kind === "image" && editor.spec) placeImage(editor, lead, files);
  else if (lead) editor.change({ text: specFor(lead), files }, "open");
  if (!lead && !spec) notify("That is a tileset. It shows once its map and pictures are here too.");
}

/** @param {Editor} editor @param {File[]} dropped @param {Path} [target] */
export async function takeFiles(editor, dropped, target) {
  // A chart's folder is mostly sounds.
  const files = dropped.length > 1 ? dropped.filter(({ name }) => !SOUND_OR_VIDEO.test(name)) : dropped;
  try {
    if (files.length) await take(editor, files, target);
  } catch (error) {
    const cause = error instanceof DOMException ? error : Problem.from(error);
    notify(`${files[0].name} could not be opened. ${cause.message}`);
  }
}
