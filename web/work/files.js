// The user's own files: what kind each is, and which of them a name in a spec means.

/** A `binary` is a scroll table, or a ROM with no header. */
/** @typedef {"image" | "map" | "tileset" | "chart" | "aseprite" | "spec" | "rom" | "binary" | "symbols" | "zip" | "photo" | "json" | "other"} Kind */
/**
 * @typedef {object} OwnFile
 * @property {string} name which may have folders
 * @property {Blob} blob
 * @property {Kind} kind
 * @property {string} key stands for these bytes: a local key, or the id under which a daemon stores them
 */

const LOCAL = "local-";
const ROM_HEADER = 0x100;
/** JPEG, GIF, WebP, Photoshop, TIFF, AVIF and HEIC, BMP, and Aseprite. */
const OTHER_PICTURE =
  /^(\xff\xd8\xff|GIF8|RIFF.{4}WEBP|8BPS|II\*|MM.\*|.{4}ftyp(avif|hei|mif)|BM.{4}\0{4}|.{4}\xe0\xa5)/s;

const LINKED_ELF = 2;
const NM_LINES = /^([\da-f ]{6,16} [a-z] \S.*\n){2}/i;

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export const newKey = () => LOCAL + randomId();

/** @param {string} key */
export const isLocalKey = (key) => key.startsWith(LOCAL);

/** Windows PowerShell saves text as UTF-16. @param {Blob} blob */
export async function textOf(blob) {
  const bytes = await blob.arrayBuffer();
  const [first, second] = new Uint8Array(bytes);
  const encoding = first === 0xff && second === 0xfe ? "utf-16le" : "utf-8";
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

/** It goes by keys rather than by parsing, so that a spec with a slip in it can be opened and mended. @param {string} text @returns {Kind} */
function kindOfText(text) {
  if (/"meta"\s*:/.test(text) && /"sourceSize"/.test(text)) return "aseprite";
  if (/"planes"\s*:\s*\{/.test(text)) return "spec";
  if (/"tilewidth"|tilewidth=/.test(text)) return /"layers"|<map\b/.test(text) ? "map" : "tileset";
  if (/"sheet"\s*:\s*"|"frames"\s*:\s*(\d|"loop")|"backdrop"\s*:/.test(text)) return "spec";
  return /^\s*[{[]/.test(text) ? "json" : "other";
}

/** @param {string} name @param {Blob} blob @returns {Promise<Kind>} */
export async function kindOf(name, blob) {
  const head = String.fromCharCode(...new Uint8Array(await blob.slice(0, 2 * ROM_HEADER).arrayBuffer()));
  if (head.startsWith("PNG", 1)) return "image";
  if (head.startsWith("PK\x03\x04")) return "zip";
  if (OTHER_PICTURE.test(head)) return "photo";
  if (/\.(bms|bme|bml|pms)$/i.test(name)) return "chart";
  if (/\.(tsx|tsj)$/i.test(name)) return "tileset";
  if (/\.(tmx|tmj)$/i.test(name)) return "map";
  if (/\.(tiled-\w+|world)$/i.test(name)) return "other";
  if (head.startsWith("\x7fELF")) return head.charCodeAt(17) === LINKED_ELF ? "symbols" : "other";
  if (NM_LINES.test(await textOf(blob.slice(0, 2 * ROM_HEADER)))) return "symbols";
  if (head.includes("\0") && /^ ?SEGA/.test(head.slice(ROM_HEADER))) return "rom";
  if (/\.(bin|dat|raw|tbl|gen|smd|rom|68k|7z)$/i.test(name)) return "binary";
  if (/\.md$/i.test(name) && head.includes("\0")) return "binary";
  return /\.(json|xml)$/i.test(name) || /^\s*\{/.test(head) ? kindOfText(await textOf(blob)) : "other";
}

/** A form cannot carry quotes or line ends in a file's name. @param {string} path */
export const plainName = (path) => path.replaceAll("\\", "/").replace(/["\r\n]/g, "_");

/** @param {string} path */
function piecesOf(path) {
  /** @type {string[]} */
  const pieces = [];
  for (const piece of plainName(path).normalize().split("/"))
    if (piece === "..") pieces.pop();
    else if (piece !== ".") pieces.push(piece);
  return pieces.reverse();
}

/**
 * The file whose name ends in the most pieces of the path; of equals, the last.
 * @template {{name: string}} Named @param {Named[]} files @param {string} path
 */
export function fileNamed(files, path) {
  const wanted = piecesOf(path);
  let best;
  let most = 1;
  for (const file of files) {
    const pieces = piecesOf(file.name);
    const differing = pieces.findIndex((piece, k) => piece !== wanted[k]);
    const likeness = differing < 0 ? pieces.length + 0.5 : differing;
    if (likeness >= most) [best, most] = [file, likeness];
  }
  return best;
}

/** A later file takes the place of one of its name. @param {OwnFile[]} files */
export const latestOfEachName = (files) => [...new Map(files.map((file) => [file.name, file])).values()];

/** The file as `layer-2.png` or the like, where its name is taken. @param {OwnFile} file @param {OwnFile[]} others */
export function withFreeName(file, others) {
  let { name } = file;
  for (let copy = 2; others.some((other) => other.name === name); copy++)
    name = file.name.replace(/(\.\w+)?$/, `-${copy}$1`);
  return { ...file, name };
}

/** @param {OwnFile} one @param {OwnFile} other */
export async function haveSameBytes(one, other) {
  if (one.blob.size !== other.blob.size) return false;
  const [a, b] = await Promise.all([one, other].map(async ({ blob }) => new Uint8Array(await blob.arrayBuffer())));
  return a.every((byte, k) => byte === b[k]);
}
