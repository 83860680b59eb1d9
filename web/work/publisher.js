// Gives the work an address that anyone can render, storing it where a URL cannot hold it.
import { store } from "../api.js";
import { encodeSpec } from "../inline-spec.js";
import { formatFlat, parseObject } from "./json.js";
import { bodyOf, usedFiles } from "./work.js";

/** @import { OwnFile } from "./files.js" */
/** @import { Work } from "./work.js" */

/** Common proxies refuse a request line of over 8 KiB. */
const MOST_ENCODED = 7000;

/** A daemon on the user's own machine is stored to unasked; any other only on request. */
export const DAEMON_IS_LOCAL = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

/** Sends `stored` when a file has got its id. */
export class Publisher extends EventTarget {
  token = "";

  /** @param {OwnFile[]} files */
  async storeFiles(files) {
    for (const file of files) {
      if (file.id) continue;
      file.id = await store(file.blob, this.token);
      this.dispatchEvent(new Event("stored"));
    }
  }

  /**
   * The path under `/v1/` that a suffix completes, or undefined where that needs the user's leave to store.
   * @param {Work} work
   * @param {boolean} hasLeave
   */
  async publish(work, hasLeave) {
    const files = usedFiles(work);
    if (!files.length) {
      const spec = parseObject(work.text);
      const encoded = await encodeSpec(spec ? formatFlat(spec) : work.text);
      if (encoded.length <= MOST_ENCODED) return `inline/${encoded}`;
    }
    const isThereAlready = files.length && files.every((file) => file.id);
    if (!hasLeave && !DAEMON_IS_LOCAL && !isThereAlready) return undefined;
    await this.storeFiles(files);
    return `stored/${work.rom ? files[0].id : await store(bodyOf(work), this.token)}`;
  }
}
