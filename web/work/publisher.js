// Gives the work an address that anyone can render, storing it where a URL cannot hold it.
// What was stored is only remembered as a lead: it counts as stored once the daemon says that it still has it.
import { Problem, apiUrl, request, store } from "../api.js";
import { encodeSpec } from "../inline-spec.js";
import { crc32 } from "../zip.js";
import { loadStoredId, saveStoredId } from "./database.js";
import { isLocalKey } from "./files.js";
import { formatFlat, parseObject } from "./json.js";
import { bodyOf, usedFiles } from "./uploads.js";

/** @import { LinkedFile } from "./link.js" */
/** @import { Work } from "./work.js" */
/** `path`, under `/v1/`, is completed by a suffix, and is undefined until the work is stored. */
/** @typedef {{path?: string, files: LinkedFile[]}} Publication */

/** Common proxies refuse a request line of over 8 KiB. */
const MOST_ENCODED = 7000;
const NOT_FOUND = 404;

/** A daemon on the user's own machine stores whatever the Export tab shows; any other only on request. */
export const DAEMON_IS_LOCAL = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

/** Undefined where the store has no such item. @param {string | undefined} id @param {"GET" | "HEAD"} method */
async function askStore(id, method) {
  try {
    // The browser's cache would vouch for an item for a year.
    return id ? await request(apiUrl(`stored/${encodeURIComponent(id)}`), { method, cache: "no-store" }) : undefined;
  } catch (error) {
    if (Problem.from(error).status === NOT_FOUND) return undefined;
    throw error;
  }
}

/** @param {Work} work @param {LinkedFile[]} files */
const keyOfWork = ({ text }, files) =>
  JSON.stringify([crc32(new TextEncoder().encode(text)), ...files.map(({ file }) => [file.name, file.key])]);

/** Sends `stored`. */
export class Publisher extends EventTarget {
  token = "";
  /** These serve where the browser can keep nothing. @type {Map<string, string>} */
  #ids = new Map();

  /** The files that the work uses, with the ids that they were last stored under. @param {Work} work @returns {Promise<LinkedFile[]>} */
  async linkedFiles(work) {
    const files = await usedFiles(work);
    return Promise.all(
      files.map(async (file) => ({ file, id: isLocalKey(file.key) ? await this.#idOf(file.key) : file.key })),
    );
  }

  /** How far the work is published. It stores nothing. @param {Work} work @returns {Promise<Publication>} */
  async find(work) {
    const linked = await this.linkedFiles(work);
    const files = await Promise.all(
      linked.map(async ({ file, id }) => ({ file, id: (await askStore(id, "HEAD")) && id })),
    );
    if (!files.length) {
      const spec = parseObject(work.text);
      const encoded = await encodeSpec(spec ? formatFlat(spec) : work.text);
      if (encoded.length <= MOST_ENCODED) return { path: `inline/${encoded}`, files };
    }
    if (!files.every(({ id }) => id)) return { files };
    const id = work.rom ? files[0].id : await this.#idOf(keyOfWork(work, files));
    const isStored = work.rom || (await (await askStore(id, "GET"))?.text()) === work.text;
    return { path: isStored ? `stored/${id}` : undefined, files };
  }

  /** Stores this version: each file for the link, and all of it together for the embeds. @param {Work} work */
  async publish(work) {
    const { path, files } = await this.find(work);
    if (path) return;
    for (const { file, id } of files) if (!id) await this.#store(file.key, file.blob);
    if (!work.rom) await this.#store(keyOfWork(work, files), await bodyOf(work));
    this.dispatchEvent(new Event("stored"));
  }

  /** @param {string} key */
  async #idOf(key) {
    return this.#ids.get(key) ?? loadStoredId(key).catch(() => undefined);
  }

  /** @param {string} key @param {BodyInit} body */
  async #store(key, body) {
    const id = await store(body, this.token);
    this.#ids.set(key, id);
    await saveStoredId(key, id).catch(() => {});
  }
}
