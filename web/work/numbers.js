// The numbers inside a formula, and the one number by which two specs differ.

/** @import { Json, Path } from "./json.js" */
/** @typedef {{text: string, start: number, end: number}} Literal */

/** A minus is the number's own where no operand comes before it. */
const NUMBER = /(?:(?<=(?:^|[-+*/%^(,?:<>=&|])\s*)-)?(?<![\w.])(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi;

/** @param {string} formula @returns {Literal[]} */
export const numbersIn = (formula) =>
  [...formula.matchAll(NUMBER)].map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }));

/** @param {string} formula @param {Literal} literal @param {string | number} number */
export const withNumber = (formula, { start, end }, number) => formula.slice(0, start) + number + formula.slice(end);

/** Counts in the number's last digit. @param {string} text @param {number} steps */
export function stepped(text, steps) {
  const [, fraction = "", exponent = "0"] = /(?:\.(\d*))?(?:e(.*))?$/i.exec(text) ?? [];
  const decimals = Math.max(0, Math.min(fraction.length - Number(exponent), 12));
  return (Number(text) + steps / 10 ** decimals).toFixed(decimals);
}

/**
 * The first number that is new in `after`, alone or inside a formula. `valueWith` gives its key's value with another.
 * @param {Json} before @param {Json} after @param {Path} [path]
 * @returns {{path: Path, number: number, valueWith: (number: number) => Json} | undefined}
 */
export function changedNumber(before, after, path = []) {
  if (before === after) return undefined;
  if (typeof after === "number") return { path, number: after, valueWith: (number) => number };
  if (typeof after === "string" && typeof before === "string") {
    const isFormula = !/^(image|sheet|chart|tiled|tileset|title|name|comment)$/.test(String(path.at(-1)));
    const old = numbersIn(before);
    const literal = isFormula ? numbersIn(after).find(({ text }, k) => text !== old[k]?.text) : undefined;
    return literal && { path, number: Number(literal.text), valueWith: (number) => withNumber(after, literal, number) };
  }
  if (!before || !after || typeof after !== "object" || before.length !== after.length) return undefined;
  for (const [key, value] of Array.isArray(after) ? after.entries() : Object.entries(after)) {
    const found = changedNumber(before[key], value, [...path, key]);
    if (found) return found;
  }
  return undefined;
}
