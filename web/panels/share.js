// A link, embeds and a curl line for the work, or the way to get them where its files are not stored.
import { Problem, apiUrl, request } from "../api.js";
import { button, byId, element, fill, select, sizeText } from "../dom.js";
import { linkTo } from "../work/link.js";
import { titleOf, usedFiles } from "../work/work.js";
import { curlLine, fileNameOf, htmlEmbed, markdownEmbed } from "./snippets.js";

/** @import { Editor } from "../work/editor.js" */
/** @import { Publisher } from "../work/publisher.js" */
/** @import { Work } from "../work/work.js" */
/** @import { Outputs } from "./outputs.js" */

const NEEDS_TOKEN = 401;
const REST_MS = 200;

/** @param {string} name @param {HTMLElement} [menu] */
function snippet(name, menu) {
  const box = element("input", { type: "text", class: "code", readonly: true, "aria-label": name });
  box.addEventListener("focus", () => box.select());
  const copy = button(
    "Copy",
    async () => {
      box.select();
      // The clipboard API is missing on a plain http: page that is not on localhost.
      if (isSecureContext) await navigator.clipboard.writeText(box.value);
      else document.execCommand("copy");
      copy.focus();
      copy.textContent = "Copied";
      setTimeout(() => (copy.textContent = "Copy"), 1500);
    },
    { class: "copy", "aria-label": `Copy ${name}` },
  );
  return {
    row: element("div", { class: "snippet" }, element("span", { class: "label" }, name), box, menu, copy),
    /** @param {string} text */
    set(text) {
      box.value = text;
      copy.disabled = !text;
    },
  };
}

export class Share {
  #panel = byId("export", HTMLElement);
  #note = byId("share-note", HTMLElement);
  #embedMenu = select(
    ["gif", "apng", "png"].map((suffix) => [suffix, `.${suffix}`]),
    "gif",
    () => this.#update(),
    { "aria-label": "Embed format" },
  );
  #curlMenu = select([], "", () => this.#update(), { "aria-label": "Output for curl" });
  #snippets = {
    link: snippet("Link"),
    html: snippet("HTML", this.#embedMenu),
    markdown: snippet("Markdown"),
    curl: snippet("curl", this.#curlMenu),
  };
  #stop = new AbortController();
  #timer = 0;
  /** What the user has said may be stored. @type {Work | undefined} */
  #allowed;
  #parts;

  /** @param {{editor: Editor, outputs: Outputs, publisher: Publisher}} parts */
  constructor(parts) {
    this.#parts = parts;
    fill(byId("snippets", HTMLElement), ...Object.values(this.#snippets).map(({ row }) => row));
    this.#panel.addEventListener("show", () => this.#update());
    for (const source of [parts.editor, parts.outputs]) source.addEventListener("change", () => this.#update(REST_MS));
  }

  #update(delay = 0) {
    this.#stop.abort();
    clearTimeout(this.#timer);
    if (this.#panel.hidden) return;
    for (const stale of Object.values(this.#snippets)) stale.set("");
    const { signal } = (this.#stop = new AbortController());
    this.#timer = setTimeout(() => this.#show(signal), delay);
  }

  /** @param {AbortSignal} signal */
  async #show(signal) {
    const { editor, outputs, publisher } = this.#parts;
    const { work } = editor;
    const published = await publisher.publish(work, work === this.#allowed).catch(Problem.from);
    const link = await linkTo(work);
    if (signal.aborted) return;

    const suffixes = outputs.offered.map(({ suffix }) => suffix);
    const curlSuffix = suffixes.includes(this.#curlMenu.value) ? this.#curlMenu.value : "hscroll.bin";
    fill(this.#curlMenu, ...suffixes.map((suffix) => new Option(`.${suffix}`, suffix, false, suffix === curlSuffix)));
    const path = published instanceof Problem ? undefined : published;
    const suffix = this.#embedMenu.value;
    const url = path
      ? apiUrl(`${path}.${suffix}`, outputs.optionsFor(suffix))
      : encodeURIComponent(fileNameOf(work, suffix));
    this.#snippets.link.set(link);
    this.#snippets.html.set(published ? htmlEmbed(url, titleOf(work)) : "");
    this.#snippets.markdown.set(published ? markdownEmbed(url, titleOf(work)) : "");
    this.#snippets.curl.set(curlLine(work, path, curlSuffix, outputs.optionsFor(curlSuffix)));

    if (path) await this.#check(url, path, signal);
    else this.#explainStoring(work, published instanceof Problem ? published : undefined);
  }

  /** An embed is only worth copying if it renders. @param {string} url @param {string} path @param {AbortSignal} signal */
  async #check(url, path, signal) {
    const where = path.startsWith("inline/")
      ? "The spec is in the address, and nothing is stored."
      : `It is stored on ${location.host}.`;
    fill(this.#note, element("p", { class: "quiet" }, where));
    try {
      const { size } = await (await request(url, { signal })).blob();
      fill(this.#note, element("p", { class: "quiet" }, `The embed is ${sizeText(size)}. ${where}`));
    } catch (error) {
      if (!signal.aborted)
        fill(
          this.#note,
          element("p", { class: "warning" }, `The embed would show an error. ${Problem.from(error).message}`),
        );
    }
  }

  /** @param {Work} work @param {Problem} [refusal] */
  #explainStoring(work, refusal) {
    const { outputs, publisher } = this.#parts;
    const names = usedFiles(work)
      .filter((file) => !file.id)
      .map((file) => file.name)
      .join(", ");
    const token = element("input", {
      type: "password",
      "aria-label": "Token",
      placeholder: "Token",
      autocomplete: "off",
    });
    /** @param {Event} event */
    const submit = (event) => {
      event.preventDefault();
      publisher.token = token.value.trim() || publisher.token;
      this.#allowed = work;
      this.#update();
    };
    const needsToken = refusal?.status === NEEDS_TOKEN;
    const texts = [
      names
        ? `Only this browser has ${names}, so the link works only here, and curl must run in the folder with the files.`
        : !refusal && "This spec is too long for an address.",
      !refusal && `To share it, store it on ${location.host}, where anyone with the link can read it.`,
      needsToken
        ? publisher.token
          ? "That token was refused."
          : "Storing here needs the operator’s token."
        : refusal?.message,
      refusal && "Or download the picture and put it beside your page: the embeds below name that file.",
    ];
    fill(
      this.#note,
      element(
        "form",
        { class: "storing", submit },
        ...texts.map((text) => (text ? element("p", {}, text) : undefined)),
        element(
          "div",
          { class: "line" },
          needsToken && token,
          (!refusal || needsToken || refusal.mayPass) && element("button", { class: "primary" }, "Store on the server"),
          refusal && button(`Download the .${this.#embedMenu.value}`, () => outputs.download(this.#embedMenu.value)),
        ),
      ),
    );
  }
}
