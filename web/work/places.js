// Finds places in a spec's text.
import { pointerOf } from "./json.js";

/** @typedef {{start: number, end: number}} Place */

/** Strings, even unfinished ones; punctuation; and the words and numbers between. */
export const TOKENS = /"(?:[^"\\\n]+|\\.)*"?|[{}[\]:,]|[^\s{}[\]:,"]+/g;

/**
 * Where the value at a JSON Pointer stands, and with `keyStart` where its key does.
 * @param {string} text valid JSON
 * @param {string} pointer
 * @returns {Place & {keyStart: number} | undefined}
 */
export function placeOfPointer(text, pointer) {
  /** @type {import("./json.js").Path} */
  const path = [];
  let keyStart = 0;
  let awaitsKey = false;
  /** @type {{start: number, keyStart: number, depth: number} | undefined} */
  let found;
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    const last = path.length - 1;
    const step = path[last];
    if (token === ":") continue;
    if (token === ",") {
      if (typeof step === "number") path[last] = step + 1;
      else awaitsKey = true;
      continue;
    }
    if (token === "}" || token === "]") {
      path.pop();
      awaitsKey = false;
    } else if (awaitsKey) {
      path[last] = JSON.parse(token);
      keyStart = index;
      awaitsKey = false;
      continue;
    } else {
      if (!found && pointerOf(path) === pointer) {
        const inObject = typeof step === "string";
        found = { start: index, keyStart: inObject ? keyStart : index, depth: path.length };
      }
      if (token === "{" || token === "[") path.push(token === "[" ? 0 : "");
      awaitsKey = token === "{";
    }
    if (found?.depth === path.length) return { ...found, end: index + token.length };
  }
  return undefined;
}

/**
 * The token at a line and a column of characters, both counted from 1, or else the one before.
 * @param {string} text @param {number} line @param {number} column @returns {Place}
 */
export function placeOfPosition(text, line, column) {
  const lines = text.split("\n", line);
  const head = [...(lines.pop() ?? "")].slice(0, column).join("");
  const offset = [...lines, head].join("\n").length;
  let place = { start: 0, end: 0 };
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    if (index >= offset) break;
    place = { start: index, end: index + token.length };
  }
  return place;
}

/** A pointer, then each of its ancestors but the root. @param {string} pointer */
export function* ancestry(pointer) {
  for (; pointer; pointer = pointer.slice(0, pointer.lastIndexOf("/"))) yield pointer;
}
