// The user's own files. Each is kept in the browser under a key, and in the daemon's store once it has an id.
import { apiUrl, request } from "../api.js";

/** @typedef {"image" | "map" | "tileset" | "chart" | "aseprite" | "spec" | "other"} Kind */
/** @typedef {{name: string, blob: Blob, kind: Kind, key: string, id?: string}} OwnFile */

const LOCAL = "local-";
const STORE = "files";

/** @param {string} name @param {Blob} blob @returns {Promise<Kind>} */
async function kindOf(name, blob) {
  const head = (await blob.slice(0, 256).text()).trimStart();
  if (head.startsWith("PNG", 1)) return "image";
  if (/\.(bms|bme|bml|pms)$/i.test(name)) return "chart";
  if (/\.(tsx|tsj)$/i.test(name)) return "tileset";
  if (/\.(tmx|tmj)$/i.test(name)) return "map";
  if (/\.(tiled-\w+|world)$/i.test(name)) return "other";
  if (!/\.(json|xml)$/i.test(name) && !head.startsWith("{")) return "other";
  const text = await blob.text();
  if (/"meta"\s*:/.test(text) && /"sourceSize"/.test(text)) return "aseprite";
  if (!/"tilewidth"|tilewidth=/.test(text)) return "spec";
  return /"layers"|<map\b/.test(text) ? "map" : "tileset";
}

/**
 * @template Result
 * @param {IDBRequest<Result>} asked
 * @returns {Promise<Result>}
 */
const outcome = (asked) =>
  new Promise((resolve, reject) => {
    asked.onsuccess = () => resolve(asked.result);
    asked.onerror = () => reject(asked.error);
  });

/** @param {IDBTransactionMode} mode */
async function fileStore(mode) {
  const opening = indexedDB.open("scrolld");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  return (await outcome(opening)).transaction(STORE, mode).objectStore(STORE);
}

/** Copies the bytes, since a File cannot be read once it has changed on disk. @param {File} file @returns {Promise<OwnFile>} */
export async function adoptFile(file) {
  // A form cannot carry these characters in a file's name.
  const name = file.name.replace(/["\\\r\n]/g, "_");
  const blob = new Blob([await file.arrayBuffer()]);
  const key = LOCAL + crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  return { name, blob, key, kind: await kindOf(name, blob) };
}

/** @param {OwnFile} file */
export async function keepInBrowser({ blob, key }) {
  const bytes = await blob.arrayBuffer();
  const { transaction } = (await fileStore("readwrite")).put(bytes, key);
  await new Promise((resolve, reject) => {
    transaction?.addEventListener("complete", resolve);
    transaction?.addEventListener("abort", () => reject(transaction.error));
  });
}

/** Throws where it is not to be had. @param {string} name @param {string} key a key or an id @returns {Promise<OwnFile>} */
export async function recallFile(name, key) {
  const id = key.startsWith(LOCAL) ? undefined : key;
  const bytes = id
    ? await (await request(apiUrl(`stored/${encodeURIComponent(id)}`))).arrayBuffer()
    : await outcome((await fileStore("readonly")).get(key));
  if (!bytes) throw new RangeError(`This browser does not have ${name}.`);
  const blob = new Blob([bytes]);
  return { name, blob, key, id, kind: await kindOf(name, blob) };
}

/** A later file takes the place of one of its name. @param {OwnFile[]} files */
export const latestOfEachName = (files) => [...new Map(files.map((file) => [file.name, file])).values()];
