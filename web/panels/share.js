// A link, embeds and a curl line for the work, or the way to get them where its files are not stored.
import { Problem, apiUrl, request } from "../api.js";
import { button, byId, copyButton, element, fill, select, sizeText } from "../dom.js";
import { linkTo } from "../work/link.js";
import { DAEMON_IS_LOCAL } from "../work/publisher.js";
import { titleOf } from "../work/work.js";
import { curlLine, fileNameOf, htmlEmbed, iframeEmbed, markdownEmbed, playerEmbed } from "./snippets.js";
import { storeForm } from "./store-form.js";

/** @import { Player } from "../preview/player.js" */
/** @import { Preview } from "../preview/preview.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { Publication, Publisher } from "../work/publisher.js" */
/** @import { Work } from "../work/work.js" */
/** @import { Outputs } from "./outputs.js" */

const REST_MS = 200;

/** @param {string} name @param {HTMLElement} [menu] */
function snippet(name, menu) {
  const box = element("input", { type: "text", class: "code", readonly: true, "aria-label": name });
  box.addEventListener("focus", () => box.select());
  const copy = copyButton(box, name);
  return {
    row: element("div", { class: "snippet" }, element("span", { class: "label" }, name), box, menu, copy),
    /** @param {string} text */
    set(text) {
      if (box.value !== text) box.value = text;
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
  #playerMenu = select(["script", "iframe"], "script", () => this.#showEmbeds(), {
    "aria-label": "Form of the player",
  });
  #curlMenu = select([], "", () => this.#update(), { "aria-label": "Output for curl" });
  #snippets = {
    link: snippet("Link"),
    player: snippet("Player", this.#playerMenu),
    html: snippet("Image", this.#embedMenu),
    markdown: snippet("Markdown"),
    curl: snippet("curl", this.#curlMenu),
  };
  #stop = new AbortController();
  #timer = 0;
  /** What the snippets are of, once that is known. @type {{work: Work, publication: Publication, hasEmbeds: boolean} | undefined} */
  #shown;
  /** The last try at storing. Leave to store holds for that try alone. @type {{work: Work, outcome: Promise<Problem | void>} | undefined} */
  #attempt;
  #parts;

  /** @param {{editor: Editor, outputs: Outputs, publisher: Publisher, preview: Preview, player: Player}} parts */
  constructor(parts) {
    const { editor, outputs, publisher, player } = (this.#parts = parts);
    fill(byId("snippets", HTMLElement), ...Object.values(this.#snippets).map(({ row }) => row));
    this.#panel.addEventListener("show", () => {
      this.#attempt = undefined;
      this.#update();
    });
    for (const source of [editor, outputs]) source.addEventListener("change", () => this.#update(REST_MS));
    player.addEventListener("transport", () => this.#update(REST_MS));
    publisher.addEventListener("stored", () => this.#attempt || this.#update());
    // A .png is of the frame that shows.
    player.addEventListener(
      "frame",
      () => [this.#embedMenu.value, this.#curlMenu.value].includes("png") && this.#showEmbeds(),
    );
  }

  #update(delay = 0) {
    this.#stop.abort();
    this.#shown = undefined;
    clearTimeout(this.#timer);
    if (this.#panel.hidden) return;
    for (const stale of Object.values(this.#snippets)) stale.set("");
    fill(this.#note);
    const { signal } = (this.#stop = new AbortController());
    const fail = (/** @type {unknown} */ error) => signal.aborted || this.#warn(Problem.from(error).message);
    this.#timer = setTimeout(() => this.#show(signal).catch(fail), delay);
  }

  /** @param {Work} work */
  #store(work) {
    this.#attempt = { work, outcome: this.#parts.publisher.publish(work).catch(Problem.from) };
    this.#update();
  }

  /** @param {AbortSignal} signal */
  async #show(signal) {
    const { editor, outputs, publisher, preview } = this.#parts;
    const { work } = editor;
    const attempt = this.#attempt?.work === work ? this.#attempt : undefined;
    if (attempt) this.#say(`Storing on ${location.host}…`);
    const refusal = (await attempt?.outcome) ?? undefined;
    const publication = await publisher.find(work);
    const link = await linkTo(work, publication.files, preview.viewpoint);
    if (signal.aborted) return;
    const { path, files } = publication;
    if (!path && !attempt && DAEMON_IS_LOCAL) return this.#store(work);
    if (!refusal) this.#attempt = undefined;

    const suffixes = outputs.offered.map(({ suffix }) => suffix);
    const curlSuffix = suffixes.includes(this.#curlMenu.value) ? this.#curlMenu.value : "hscroll.bin";
    fill(this.#curlMenu, ...suffixes.map((suffix) => new Option(`.${suffix}`, suffix, false, suffix === curlSuffix)));
    this.#shown = { work, publication, hasEmbeds: Boolean(path || refusal) };
    this.#snippets.link.set(link);
    this.#showEmbeds();
    if (path) return this.#check(path, signal);

    const suffix = this.#embedMenu.value;
    /** @param {string} token */
    const store = (token) => {
      publisher.token = token;
      this.#store(work);
    };
    const download = () => outputs.download(suffix);
    fill(this.#note, storeForm({ files, refusal, token: publisher.token, suffix }, { store, download }));
  }

  /** @param {string} path */
  #embedUrl(path) {
    const suffix = this.#embedMenu.value;
    return apiUrl(`${path}.${suffix}`, this.#parts.outputs.optionsFor(suffix));
  }

  /** Without a link it frames the downloaded page. @param {Work} work @param {string | undefined} path */
  #playerEmbed(work, path) {
    const options = this.#parts.outputs.optionsFor("embed");
    if (path && this.#playerMenu.value === "script") return playerEmbed(path, options, titleOf(work));
    const url = path ? apiUrl(`${path}.embed`, options) : encodeURIComponent(fileNameOf(work, "html"));
    return iframeEmbed(url, options, work);
  }

  #showEmbeds() {
    if (!this.#shown) return;
    const { work, publication, hasEmbeds } = this.#shown;
    const { path } = publication;
    const url = path ? this.#embedUrl(path) : encodeURIComponent(fileNameOf(work, this.#embedMenu.value));
    const suffix = this.#curlMenu.value;
    this.#snippets.player.set(hasEmbeds ? this.#playerEmbed(work, path) : "");
    this.#snippets.html.set(hasEmbeds ? htmlEmbed(url, titleOf(work)) : "");
    this.#snippets.markdown.set(hasEmbeds ? markdownEmbed(url, titleOf(work)) : "");
    this.#snippets.curl.set(curlLine(work, publication, suffix, this.#parts.outputs.optionsFor(suffix)));
  }

  /** An embed is only worth copying if it renders. @param {string} path @param {AbortSignal} signal */
  async #check(path, signal) {
    const where = path.startsWith("inline/")
      ? "The spec is in the address, and nothing is stored."
      : `It is stored on ${location.host}.`;
    this.#say(where);
    try {
      const { size } = await (await request(this.#embedUrl(path), { signal, cache: "no-cache" })).blob();
      const playUrl = apiUrl(`${path}.play`, this.#parts.outputs.optionsFor("play"));
      const played = await (await request(playUrl, { signal, cache: "no-cache" })).blob();
      if (!signal.aborted)
        this.#say(`The image is ${sizeText(size)}, and the player’s data ${sizeText(played.size)}. ${where}`);
    } catch (error) {
      if (!signal.aborted) this.#warn(`The embed would show an error. ${Problem.from(error).message}`);
    }
  }

  /** @param {string} text */
  #say(text) {
    fill(this.#note, element("p", { class: "quiet" }, text));
  }

  /** @param {string} text */
  #warn(text) {
    fill(
      this.#note,
      element("p", { class: "warning" }, text),
      button("Try again", () => this.#update()),
    );
  }
}
