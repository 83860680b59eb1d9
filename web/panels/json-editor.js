// The spec as text: a textarea with clear letters over a coloured copy, which also marks a fault.
import { byId, element, fill } from "../dom.js";
import { TOKENS, ancestry, placeOfPointer, placeOfPosition } from "../work/places.js";

/** @import { Problem } from "../api.js" */
/** @import { Editor } from "../work/editor.js" */
/** @import { Place } from "../work/places.js" */

/** In characters. Colouring more would slow typing. */
const MOST_COLOURED = 30000;

/** @param {string} text @param {Place | undefined} fault */
function painted(text, fault) {
  /** @type {(Node | string)[]} */
  const pieces = [];
  let done = 0;
  for (const { 0: token, index } of text.length > MOST_COLOURED && !fault ? [] : text.matchAll(TOKENS)) {
    const end = index + token.length;
    const isFaulty = fault && index >= fault.start && end <= fault.end;
    const kind = token[0] === '"' ? (text[end] === ":" ? "key" : "string") : /\w/.test(token) && "literal";
    if (!isFaulty && (!kind || text.length > MOST_COLOURED)) continue;
    const gap = text.slice(done, index);
    pieces.push(
      isFaulty && index > fault.start ? element("mark", {}, gap) : gap,
      element(isFaulty ? "mark" : "span", { class: kind }, token),
    );
    done = end;
  }
  return [...pieces, `${text.slice(done)}\n`];
}

/** @param {HTMLTextAreaElement} box */
function indentNewLine(box) {
  const above = box.value.slice(0, box.selectionStart).split("\n").at(-2) ?? "";
  const indent = above.slice(0, above.length - above.trimStart().length) + (/[[{]$/.test(above) ? "  " : "");
  box.setRangeText(indent, box.selectionStart, box.selectionEnd, "end");
}

export class JsonEditor {
  #panel = byId("json", HTMLElement);
  #box = byId("json-text", HTMLTextAreaElement);
  #editor;
  /** @type {Place | undefined} */
  #fault;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    const box = this.#box;
    box.addEventListener("input", (event) => {
      if (event instanceof InputEvent && event.inputType === "insertLineBreak") indentNewLine(box);
      editor.change({ ...editor.work, text: box.value }, "typing", "typing");
    });
    this.#panel.addEventListener("show", () => this.#paint());
    editor.addEventListener("change", () => {
      this.#fault = undefined;
      this.#paint();
    });
  }

  /** Marks a fault, and gives its line and a way to show it. @param {Problem} [problem] */
  markFault(problem) {
    const fault = (this.#fault = problem && this.#placeOf(problem));
    this.#box.ariaInvalid = String(Boolean(fault));
    this.#paint();
    if (!fault) return undefined;
    const show = () => {
      this.#box.focus({ preventScroll: true });
      this.#box.setSelectionRange(fault.end, fault.end);
      this.#panel.querySelector("mark")?.scrollIntoView({ block: "center", inline: "center" });
    };
    return { line: this.#editor.work.text.slice(0, fault.start).split("\n").length, show };
  }

  /** @param {Problem} problem @returns {Place | undefined} */
  #placeOf({ pointer, message }) {
    const { work, spec } = this.#editor;
    if (pointer && spec) {
      const place = [...ancestry(pointer)].map((above) => placeOfPointer(work.text, above)).find(Boolean);
      return place && { start: place.keyStart, end: place.end };
    }
    const position = /line (\d+), column (\d+)/.exec(message);
    return position && !pointer ? placeOfPosition(work.text, Number(position[1]), Number(position[2])) : undefined;
  }

  #paint() {
    if (this.#panel.hidden) return;
    const { text } = this.#editor.work;
    const box = this.#box;
    if (box.value !== text) {
      const caret = box.selectionStart;
      box.value = text;
      box.setSelectionRange(caret, caret);
    }
    byId("json-lines", HTMLElement).textContent = text
      .split("\n")
      .map((_, k) => k + 1)
      .join("\n");
    const copy = byId("json-copy", HTMLElement);
    fill(copy);
    for (const piece of painted(text, this.#fault)) copy.append(piece);
  }
}
