// The daemon's outputs and their options, as its OpenAPI document lists them, and a button to download each.
import { Problem, render } from "../api.js";
import { byId, element, fill, select, titled } from "../dom.js";
import { VIEWS } from "../preview/preview.js";
import { parseObject } from "../work/json.js";
import { bodyOf, explain, usedFiles } from "../work/uploads.js";
import { ROM_OPTIONS } from "../work/work.js";
import { zipOf } from "../zip.js";
import { notify } from "./notice.js";
import { fileNameOf } from "./snippets.js";

/** @import { Options } from "../api.js" */
/** @import { Schema } from "../controls/schema.js" */
/** @import { Player } from "../preview/player.js" */
/** @import { Preview } from "../preview/preview.js" */
/** @import { Work } from "../work/work.js" */
/** @import { Editor } from "../work/editor.js" */
/** @typedef {{suffix: string, summary: string, options: string[], needs_spec: boolean, needs_rom: boolean}} Output */
/** @typedef {{name: string, in: string, description: string, schema: Schema, "x-outputs": Output[]}} Parameter */

/** Those that make a figure, with what an empty box means. @type {Record<string, string>} */
const FIGURE_OPTIONS = { plot: "", planes: "", slow: "", bands: "none; auto; 0-63:Sky", crop: "left,top,width,height" };
const SLOWNESSES = ["1", "2", "4", "8", "30"];
/** They are parts of an embed, and of no use as files. */
const NOT_DOWNLOADS = ["embed", "play"];

/** @param {Blob} blob @param {string} name */
function save(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** The spec and the files that it uses; all of them where a fault hides which. @param {Work} work */
async function archiveOf(work) {
  const files = parseObject(work.text) ? await usedFiles(work).catch(() => work.files) : work.files;
  return zipOf([{ name: "spec.json", blob: new Blob([work.text]) }, ...files]);
}

/** Sends `change` when an option has. */
export class Outputs extends EventTarget {
  /** @type {Record<string, string>} */
  #chosen = {};
  #editor;
  #player;
  #preview;
  #all;
  #options;

  /** @param {{editor: Editor, player: Player, preview: Preview}} parts @param {Schema} openapi */
  constructor({ editor, player, preview }, openapi) {
    super();
    this.#editor = editor;
    this.#player = player;
    this.#preview = preview;
    preview.addEventListener("view", () => {
      this.#chosen.view = preview.view === "screen" ? "" : preview.view;
      const menu = document.querySelector("#options [name=view]");
      if (menu instanceof HTMLSelectElement) menu.value = this.#chosen.view;
      this.dispatchEvent(new Event("change"));
    });
    /** @type {Parameter[]} */
    const parameters = openapi.paths["/v1/render.{suffix}"].post.parameters;
    this.#all = parameters.flatMap((parameter) => parameter["x-outputs"] ?? []);
    this.#options = parameters.filter((parameter) => parameter.in === "query");
    editor.addEventListener("change", () => {
      if (editor.cause === "open")
        this.#chosen = { ...this.#chosen, start: "", frames: "", name: "", bands: "", crop: "" };
      if (editor.cause === "open" || editor.cause === "history") this.#show();
    });
  }

  /** Those that the work has. */
  get offered() {
    return this.#all.filter(
      (output) =>
        !NOT_DOWNLOADS.includes(output.suffix) && !(this.#editor.work.rom ? output.needs_spec : output.needs_rom),
    );
  }

  /** The chosen options that this output heeds. @param {string} suffix @returns {Options} */
  optionsFor(suffix) {
    const given = { ...this.#chosen, ...this.#editor.work.rom?.options };
    if (suffix === "png") given.start = this.#chosen.start || String(this.#player.frame);
    const heeded = this.#all.find((output) => output.suffix === suffix)?.options ?? [];
    return Object.fromEntries(Object.entries(given).filter(([name]) => heeded.includes(name)));
  }

  /** @param {string} option @param {string} value */
  choose(option, value) {
    this.#chosen[option] = value;
    if (option === "view" && VIEWS.includes(value || "screen")) this.#preview.setView(value || "screen");
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} suffix @param {string} [name] of the file, and of the code in it */
  async download(suffix, name) {
    const { work } = this.#editor;
    try {
      const answer = await render(await bodyOf(work), suffix, { ...this.optionsFor(suffix), ...(name && { name }) });
      save(await answer.blob(), name ? `${name}.${suffix}` : fileNameOf(work, suffix));
    } catch (error) {
      notify(explain(Problem.from(error), await usedFiles(work).catch(() => [])));
    }
  }

  #show() {
    const editor = this.#editor;
    /** @param {string} suffix @param {string} summary @param {() => unknown} act */
    const tile = (suffix, summary, act) => {
      const click = async () => {
        if (made.ariaBusy === "true") return;
        made.ariaBusy = "true";
        await act();
        made.ariaBusy = "false";
      };
      const made = element(
        "button",
        { type: "button", class: "output", click },
        element("code", {}, `.${suffix}`),
        ` ${summary}`,
      );
      return made;
    };
    const saveSpec = () => save(new Blob([editor.work.text]), fileNameOf(editor.work, "json"));
    const saveWork = async () => save(await archiveOf(editor.work), fileNameOf(editor.work, "spec.zip"));
    fill(
      byId("downloads", HTMLElement),
      !editor.work.rom && tile("spec.zip", "The whole work: the spec with its files", saveWork),
      ...this.offered.map(({ suffix, summary }) => tile(suffix, summary, () => this.download(suffix))),
      !editor.work.rom && tile("json", "The spec itself", saveSpec),
    );
    // A ROM's run is set among its controls, and a spec's name with its live code.
    const hidden = /** @type {readonly string[]} */ (
      editor.work.rom ? ROM_OPTIONS : ["press", "region", "table", "name"]
    );
    const shown = this.#options.filter(({ name }) => !hidden.includes(name) && !(name in FIGURE_OPTIONS));
    const figure = Object.keys(FIGURE_OPTIONS).flatMap((wanted) => this.#options.filter(({ name }) => name === wanted));
    fill(byId("options", HTMLElement), ...shown.map((option) => this.#input(option)));
    fill(byId("figure-options", HTMLElement), ...figure.map((option) => this.#input(option)));
  }

  /** @param {Parameter} option */
  #input({ name, description, schema }) {
    /** @param {string} value */
    const write = (value) => this.choose(name, value);
    const value = this.#chosen[name] ?? "";
    /** @type {string[] | undefined} */
    const choices =
      (name === "slow" ? SLOWNESSES : schema.enum) ??
      (schema.maximum <= 8 ? Array.from({ length: schema.maximum }, (_, k) => String(k + 1)) : undefined);
    const input = choices
      ? select(
          choices.map((choice, k) => [k ? choice : "", choice]),
          value,
          write,
          { name },
        )
      : element("input", {
          type: schema.type === "integer" ? "number" : "text",
          min: schema.minimum,
          placeholder: FIGURE_OPTIONS[name] ?? "auto",
          list: name === "bands" && "band-choices",
          value,
          input: (event) => write(event.target.value),
        });
    return element("label", { title: description }, titled(name), input);
  }
}
