// Finds a place in the open spec for a file that it does not name yet.
import { withKey } from "../controls/rules.js";
import { SCROLL_PLANES } from "../work/editor.js";
import { fileNamed, haveSameBytes, textOf, withFreeName } from "../work/files.js";
import { format, isObject, listAt, parseObject, stringsIn, valueAt } from "../work/json.js";
import { USUAL_LENGTH } from "../work/repairs.js";
import { baseName } from "../work/work.js";
import { about, refusalOf } from "./decision.js";
import { specFor } from "./starters.js";

/** @import { OwnFile } from "../work/files.js" */
/** @import { Json, Path } from "../work/json.js" */
/** @import { Work } from "../work/work.js" */
/** @import { Decision, Situation } from "./decision.js" */

/** What a picture would displace, from the least to the most. An empty plane may be hidden behind a sample. */
const [SAMPLE_IMAGE, NOTHING, SAMPLE_SOURCE, OWN_IMAGE, OWN_SOURCE] = [0, 1, 2, 3, 4];

/** @param {Json} plane */
function worthOf(plane) {
  if (!isObject(plane)) return NOTHING;
  const { image, screens, tilemap, road, lanes } = plane;
  const names = stringsIn([image, screens, tilemap?.tiled, tilemap?.tileset, road?.image, lanes?.chart]);
  const isOwn = names.some((name) => !name.startsWith("builtin:"));
  if (screens || tilemap || road || lanes) return isOwn ? OWN_SOURCE : SAMPLE_SOURCE;
  return isOwn ? OWN_IMAGE : SAMPLE_IMAGE;
}

/** The plane where a picture costs least; of equals, the selected one. @param {Work} work @param {string} [selected] */
export function freestPlane(work, selected) {
  const [{ plane, worth }] = SCROLL_PLANES.map((plane) => ({
    plane,
    worth: worthOf(parseObject(work.text).planes?.[plane]),
  })).sort((a, b) => a.worth - b.worth || Number(b.plane === selected) - Number(a.plane === selected));
  return { plane, isFree: worth < OWN_IMAGE };
}

/** @param {Path} path */
function placeName([group, member]) {
  if (group !== "planes" && group !== "sprites") return `the ${group}`;
  if (group === "sprites") return typeof member === "number" ? `sprite ${member + 1}` : "a new sprite";
  return member === "window" ? "the window" : `plane ${String(member).toUpperCase()}`;
}

/** The work with the file at this key; at `["sprites"]`, as a new sprite. @param {Work} work @param {string} name @param {Path} path */
export function withFileAt(work, name, path) {
  const spec = parseObject(work.text);
  /** @param {Path} key @param {Json} value */
  const having = (key, value) => ({ ...work, text: format(withKey(spec, key, value)) });
  if (path.length === 1) return having([...path, listAt(spec, path).length], { sheet: name, x: 144, y: 64 });
  return having(path, name);
}

/** It overwrites no file: where its name is taken by other bytes, it gets another. @param {Work} work @param {OwnFile} file */
async function withFile(work, file) {
  const namesake = fileNamed(work.files, file.name);
  if (namesake && (await haveSameBytes(namesake, file))) return { work, added: namesake };
  const added = withFreeName(file, work.files);
  return { work: { ...work, files: [...work.files, added] }, added };
}

/** @param {Work} before @param {OwnFile} file @param {Path} path @returns {Promise<Decision>} */
export async function placeAt(before, file, path) {
  if (path.at(-1) === "file" && !valueAt(parseObject(before.text), path.slice(0, -1)))
    return placeTable(before, file, path);
  const { work: having, added } = await withFile(before, file);
  const work = withFileAt(having, added.name, path);
  const refusal = await refusalOf(work, [file], before);
  if (refusal) return { said: [refusal] };
  const alias = added.name === file.name ? "" : `, as ${added.name}`;
  return { work, said: [`${file.name} is now on ${placeName(path)}${alias}.`] };
}

/** The name of the picture that Aseprite's JSON describes. @param {OwnFile} json */
export const sheetNameOf = async (json) =>
  baseName(String(parseObject(await textOf(json.blob))?.meta?.image ?? json.name.replace(/\.\w+$/, ".png")));

/** The sprite at `target`, or else a new one; in a new project where no spec is open. @param {Work} open @param {OwnFile} json @param {OwnFile} sheet @param {Path} [target] @returns {Promise<Decision>} */
export async function placeAseprite(open, json, sheet, target) {
  const isNew = !parseObject(open.text);
  const before = isNew ? { text: "{}", files: [] } : open;
  const withSheet = await withFile(before, sheet);
  const { work: having, added } = await withFile(withSheet.work, json);
  const spec = parseObject(before.text);
  const index = target?.[0] === "sprites" && target.length > 1 ? Number(target[1]) : listAt(spec, ["sprites"]).length;
  const old = valueAt(spec, ["sprites", index]) ?? { x: 144, y: 96 };
  // These were of the old sheet.
  const kept = Object.entries(old).filter(([key]) => !["sheet", "aseprite", "size", "frames", "tag"].includes(key));
  const sprite = { sheet: withSheet.added.name, aseprite: added.name, ...Object.fromEntries(kept) };
  const work = { ...having, text: format(withKey(spec, ["sprites", index], sprite)) };
  const refusal = await refusalOf(work, [json, sheet], before);
  return refusal ? { said: [refusal] } : { work, isNew, said: [`${json.name} and ${sheet.name} are now a sprite.`] };
}

/** `.hscroll.bin` or `.vscroll.bin`, also as a browser numbers a second download. @param {OwnFile} file */
export const isTable = ({ name, kind }) => kind === "binary" && /[hv]scroll[^/]*$/i.test(name);

/** A vscroll table does not say its mode, so that is the finest that its size allows. @param {OwnFile} file @param {Json} spec */
function tableEffect({ name, blob }, { screen }) {
  const effect = { type: "table", file: name };
  if (!/vscroll[^/]*$/i.test(name)) return effect;
  const [lines, columns] = [screen?.height ?? 224, (screen?.width ?? 320) / 16];
  if (blob.size % (4 * lines) === 0) return { ...effect, axis: "y" };
  return blob.size % (4 * columns) ? { ...effect, axis: "y", mode: "plane" } : { ...effect, columns: [0, columns - 1] };
}

/** Each plane plays its own half of a scroll table; where no spec is open, two rulers do. @param {Work} open @param {OwnFile} file @param {Path} [target] @returns {Promise<Decision>} */
export async function placeTable(open, file, target) {
  const isNew = !parseObject(open.text);
  const before = isNew ? { text: format({ title: baseName(file.name), frames: USUAL_LENGTH }), files: [] } : open;
  const { work: having, added } = await withFile(before, file);
  let spec = parseObject(before.text);
  const present = SCROLL_PLANES.filter((plane) =>
    target?.[0] === "planes" ? target[1] === plane : spec.planes?.[plane],
  );
  const planes = present.length ? present : SCROLL_PLANES;
  for (const list of planes.map((plane) => ["planes", plane, "effects"]))
    spec = withKey(spec, [...list, listAt(spec, list).length], tableEffect(added, spec));
  const work = { ...having, text: format(spec) };
  const refusal = await refusalOf(work, [file], before);
  if (refusal) return { said: [refusal] };
  const said = [`${file.name} now plays on ${planes.length > 1 ? "both planes" : placeName(["planes", planes[0]])}.`];
  return {
    work,
    isNew,
    said,
    offers: isNew ? {} : { "Show it alone": () => placeTable({ text: "", files: [] }, file) },
  };
}

/** A new project that shows one picture or chart. @param {OwnFile} file @returns {Promise<Decision>} */
export async function showAlone(file) {
  const work = { text: specFor(file), files: [file] };
  const refusal = await refusalOf(work, [file]);
  return refusal ? { said: [refusal] } : { work, isNew: true, said: [`Opened ${file.name} as a new project.`] };
}

/** The first picture gets a plane, and a second one too if that is free. @param {Situation} situation @param {OwnFile[]} images @returns {Promise<Decision>} */
export async function placeImages({ work: before, selection }, images) {
  /** @type {Decision} */
  const decision = { said: [] };
  const spare = [];
  for (const image of images) {
    const work = decision.work ?? before;
    const { plane, isFree } = parseObject(work.text) ? freestPlane(work, selection?.plane) : {};
    if (decision.work && !isFree) {
      const kept = await withFile(work, image);
      decision.work = kept.work;
      spare.push(kept.added);
      continue;
    }
    const { said, ...placed } = await (plane ? placeAt(work, image, ["planes", plane, "image"]) : showAlone(image));
    Object.assign(decision, placed).said.push(...said);
    if (!plane || images.length > 1) continue;
    const other = plane === "a" ? "b" : "a";
    decision.offers = placed.work && {
      [`Put it on ${other.toUpperCase()} instead`]: () => placeAt(before, image, ["planes", other, "image"]),
      "Show it alone": () => showAlone(image),
    };
  }
  decision.said.push(...about(spare, (names) => `No plane is free for ${names}, now under Your files.`));
  return decision;
}
