// The spec's variables by name: which formulas use one, and a spec in which one is added, renamed or removed.
import { isObject, valueAt, withValue } from "../work/json.js";
import { specSchema } from "./rules.js";
import { branchOf, isValue, variantOf } from "./schema.js";

/** @import { Json, Path } from "../work/json.js" */
/** @import { Schema } from "./schema.js" */

/** A name that is no function's, and no part of a number such as 1e5. */
const NAME = /(?<![\w.])[A-Za-z]\w*\b(?!\s*\()/g;

/**
 * A copy in which each name in each formula is replaced. Titles, texts and file names are no formulas.
 * @param {Json} value @param {(name: string, formula: string) => string} replace @param {Schema} [schema] @returns {Json}
 */
export function withNames(value, replace, schema = specSchema) {
  const isFormula = branchOf(schema, isValue);
  if (typeof value === "string") return isFormula ? value.replace(NAME, (name) => replace(name, value)) : value;
  if (Array.isArray(value)) return schema.items ? value.map((item) => withNames(item, replace, schema.items)) : value;
  if (!isObject(value)) return value;
  if (isFormula && "keys" in value) return withValue(value, ["by"], withNames(value.by, replace, isFormula));
  const own = schema.oneOf ? variantOf(schema, value.type) : (branchOf(schema, ({ ref }) => ref === "input") ?? schema);
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [
      key,
      withNames(member, replace, own?.properties?.[key] ?? (own?.additionalProperties || {})),
    ]),
  );
}

/** @param {Json} spec */
export function namesUsedIn(spec) {
  /** @type {Set<string>} */
  const names = new Set();
  withNames(spec, (name) => (names.add(name), name));
  return names;
}

/** @param {Json} spec @returns {Record<string, Json>} */
export const variablesIn = (spec) => (isObject(spec?.vars) ? spec.vars : {});

/** `wanted`, or where that is taken `wanted2` or the like. @param {Json} spec @param {string} wanted */
export function freeName(spec, wanted) {
  let name = wanted;
  for (let copy = 2; Object.hasOwn(variablesIn(spec), name); copy++) name = wanted + copy;
  return name;
}

/** @param {Json} spec @param {string} from @param {string} to */
export function withRenamed(spec, from, to) {
  /** @param {string} name */
  const renamed = (name) => (name === from ? to : name);
  const next = withNames(spec, renamed);
  return {
    ...next,
    vars: Object.fromEntries(Object.entries(next.vars).map(([name, value]) => [renamed(name), value])),
  };
}

/** The formulas that used it get its own number or formula instead, where it has one. @param {Json} spec @param {string} gone */
export function withoutVariable(spec, gone) {
  const variable = spec.vars[gone];
  const value = variable?.value ?? variable?.min ?? variable;
  const rest = withValue(spec, Object.keys(spec.vars).length > 1 ? ["vars", gone] : ["vars"], undefined);
  if (typeof value === "object") return rest;
  return withNames(rest, (name, formula) =>
    name !== gone ? name : formula === gone || value >= 0 ? String(value) : `(${value})`,
  );
}

/** The number at `path` becomes an input that is named after its key. @param {Json} spec @param {Path} path @param {{min: number, max: number, step: number, value: number}} input */
export function withInputAt(spec, path, input) {
  const key = path.findLast((step) => typeof step === "string") ?? "";
  // x and y are the language's own.
  const owner = valueAt(spec, path.slice(0, -1))?.type ?? (path[0] === "sprites" ? "sprite" : path.at(-2));
  const name = freeName(spec, key === "lines" ? "line" : key.length > 1 ? key : `${owner}_${key}`);
  return withValue(withValue(spec, ["vars", name], input), path, name);
}
