// Gets the .play file for an element's src, and for each setting of its sliders.
import { fromBase64, readPlayFile } from "./play-file.js";

/** @import { Input } from "./play-file.js" */

const BUSY = 503;
const TRIES = 4;

/** @param {URL} url */
async function download(url) {
  for (let tries = 1; ; tries++) {
    const answer = await fetch(url).catch(() => {
      throw new Error(
        url.protocol === "file:"
          ? "A page that is opened from disk may not read the files beside it. Serve the folder, or use the .html output."
          : `Cannot reach ${url.origin}. Is it running, and does this page's content security policy have it in connect-src?`,
      );
    });
    if (answer.ok) return answer.arrayBuffer();
    if (answer.status === BUSY && tries < TRIES) {
      await new Promise((wake) => setTimeout(wake, 1000 * tries));
      continue;
    }
    const { pointer, detail } = await answer.json().catch(() => ({}));
    throw new Error(detail ? `${pointer ? `${pointer}: ` : ""}${detail}` : `${url} answers ${answer.status}.`);
  }
}

export class Source {
  #url;
  #host;
  /** Whether it is a file, which no daemon can make again. */
  #isFixed;
  /** Those that can have a slider. @type {Input[]} */
  inputs = [];

  /** @param {string} src @param {Element} host which may hold the files itself */
  constructor(src, host) {
    const url = new URL(src.trim(), host.baseURI);
    const isLink = /\/v1\/(presets|inline|stored)\/[^/]+$/.test(url.pathname);
    // A link is often pasted with the suffix of its picture.
    if (isLink) url.pathname = url.pathname.replace(/\.[^/]*$/, "");
    this.#isFixed = url.pathname.endsWith(".play");
    if (!this.#isFixed) url.pathname += ".play";
    this.#url = url;
    this.#host = host;
  }

  /** @param {URL} url */
  async #read(url) {
    const name = url.pathname.split("/").pop();
    const held = [...this.#host.querySelectorAll("script")].find(({ dataset }) => dataset.file === name);
    return readPlayFile(held ? fromBase64(held.text) : await download(url));
  }

  async open() {
    const file = await this.#read(this.#url);
    /** @type {string[]} */
    const named = this.#url.searchParams.get("set")?.match(/[a-z]\w*(?= *[:=])/gi) ?? [];
    this.inputs = (file.inputs ?? []).filter(({ name, min, max, stops }) =>
      this.#isFixed ? stops : min < max && !named.includes(name),
    );
    return file;
  }

  /** @param {Map<Input, number>} settings */
  vary(settings) {
    const url = new URL(this.#url);
    if (this.#isFixed) {
      const number = this.inputs.reduce((sum, input) => {
        const { stops = [] } = input;
        return sum * (stops.length + 1) + stops.indexOf(settings.get(input) ?? NaN) + 1;
      }, 0);
      if (number) url.pathname = url.pathname.replace(/play$/, `${number}.play`);
    } else if (settings.size) {
      const own = this.inputs.filter((input) => settings.has(input));
      const all = [url.searchParams.get("set"), ...own.map((input) => `${input.name}:${settings.get(input)}`)];
      url.searchParams.set("set", all.filter(Boolean).join(","));
    }
    return this.#read(url);
  }
}
