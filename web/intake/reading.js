// Reads a whole drop, archives included, into files of known kinds, and says why any other is left out.
import { sizeText } from "../dom.js";
import { kindOf, newKey, plainName } from "../work/files.js";
import { extract, zipEntries } from "../zip.js";

/** @import { Kind, OwnFile } from "../work/files.js" */
/** `name` has the folders inside the drop. @typedef {{name: string, blob: Blob}} Dropped */
/** @typedef {{name: string, reason: string}} LeftOut */

export const MOST_FILES = 2000;
/** Over any daemon's limit that is worth trying, and little enough to copy. */
const MOST_BYTES = 64 << 20;

/** @type {Partial<Record<Kind, string>>} */
const REASONS = {
  photo: "Pictures must be PNGs, so save it as a PNG.",
  json: "It is JSON, but not a spec or a Tiled map.",
  zip: "It is an archive inside an archive. Unpack it first.",
  other: "It is not a PNG, a Tiled map, a BMS chart, a spec or a ROM.",
};

/** Folders, a README, and what macOS, Git and the like keep beside a person's files. @param {string} path */
const isClutter = (path) => /(^|\/)(\.|__MACOSX\/|(README\.txt)?$)/.test(path);

/** @param {Blob} archive @returns {Promise<Dropped[]>} */
async function unzip(archive) {
  const entries = zipEntries(await archive.arrayBuffer())
    .map((entry) => ({ ...entry, name: plainName(entry.name).replace(/^\.\//, "") }))
    .filter(({ name }) => !isClutter(name));
  const size = entries.reduce((sum, entry) => sum + Math.max(entry.size, entry.bytes.length), 0);
  if (size > MOST_BYTES || entries.length > MOST_FILES) throw new RangeError("It is too large.");
  return Promise.all(entries.map(async (entry) => ({ name: entry.name, blob: new Blob([await extract(entry)]) })));
}

/** @param {Dropped} dropped @param {boolean} isInArchive @returns {Promise<(OwnFile | LeftOut)[]>} */
async function read({ name, blob }, isInArchive) {
  if (!blob.size) return [{ name, reason: "It is empty." }];
  if (blob.size > MOST_BYTES)
    return [{ name, reason: `At ${sizeText(blob.size)} it is over ${MOST_BYTES >> 20} MiB. Make it smaller.` }];
  const kind = await kindOf(name, blob);
  if (kind === "zip" && !isInArchive) {
    const inner = await unzip(blob).catch(() => undefined);
    const reason = "This archive is damaged, locked, empty or too large. Unpack it, and drop what is needed.";
    return inner?.length ? (await Promise.all(inner.map((file) => read(file, true)))).flat() : [{ name, reason }];
  }
  const reason = REASONS[kind];
  // The bytes are copied, since a File cannot be read once it has changed on disk.
  return [reason ? { name, reason } : { name, kind, key: newKey(), blob: new Blob([await blob.arrayBuffer()]) }];
}

/** @param {{name: string}} file */
const depthOf = ({ name }) => name.split("/").length;

/** Names start at the folder of the spec or map, as its own paths do. The outermost files come first. @param {OwnFile[]} files */
function fromLeadFolder(files) {
  const sorted = files.toSorted((a, b) => depthOf(a) - depthOf(b));
  const lead = sorted.find(({ kind }) => kind === "spec") ?? sorted.find(({ kind }) => kind === "map") ?? sorted[0];
  const folder = lead?.name.replace(/[^/]*$/, "");
  const inside = sorted.filter(({ name }) => name.startsWith(folder));
  const renamed = inside.map((file) => ({ ...file, name: file.name.slice(folder.length) }));
  return [...renamed, ...sorted.filter((file) => !inside.includes(file))];
}

/** @param {Dropped[]} drop @returns {Promise<{files: OwnFile[], leftOut: LeftOut[]}>} */
export async function readDrop(drop) {
  const all = [];
  for (const { name, blob } of drop) {
    const unreadable = () => [{ name, reason: "The browser could not read it." }];
    all.push(...(await read({ name: plainName(name), blob }, false).catch(unreadable)));
  }
  return {
    files: fromLeadFolder(all.filter((file) => "kind" in file)),
    leftOut: all.filter((file) => "reason" in file),
  };
}
