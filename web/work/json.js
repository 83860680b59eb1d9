// Reads, changes and prints a spec as JSON, whatever shape its author has left it in.

/** @typedef {any} Json */
/** @typedef {(string | number)[]} Path */

/** About what the JSON tab shows. */
const LINE_WIDTH = 52;

/** @param {Json} value */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {string} text @returns {Json} an object, or undefined where the text is none */
export function parseObject(text) {
  try {
    const value = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Path} path */
export const pointerOf = (path) =>
  path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** The reverse, for the keys that a spec has. @param {string} pointer @returns {Path} */
export const pathOf = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => (/^\d+$/.test(step) ? +step : step));

/** @param {Json} root @param {Path} path @returns {Json} */
export const valueAt = (root, path) => path.reduce((value, step) => value?.[step], root);

/** @param {Json} root @param {Path} path @returns {Json[]} */
export function listAt(root, path) {
  const list = valueAt(root, path);
  return Array.isArray(list) ? list : [];
}

/**
 * A copy with one value set or, where that is undefined, removed.
 * @param {Json} root @param {Path} path @param {Json} value @returns {Json}
 */
export function withValue(root, path, value) {
  if (!path.length) return value;
  const [step, ...rest] = path;
  const inner = withValue(root?.[step], rest, value);
  if (typeof step === "number") return listAt(root, []).toSpliced(step, 1, ...(inner === undefined ? [] : [inner]));
  const copy = { ...(isObject(root) && root), [step]: inner };
  if (inner === undefined) delete copy[step];
  return copy;
}

/**
 * Where a path leads once the items of a list on its way have been moved, added or removed.
 * @param {Json} before @param {Json} after @param {Path} path @returns {Path | undefined} undefined where its item is gone
 */
export function pathAfter(before, after, path) {
  const depth = path.findIndex((step) => typeof step === "number");
  if (depth < 0) return path;
  const index = Number(path[depth]);
  const [old, now] = [before, after].map((root) => listAt(root, path.slice(0, depth)).map(formatFlat));
  const othersStand = old.length === now.length && old.every((item, k) => k === index || item === now[k]);
  if (othersStand || old[index] === now[index]) return path;
  const moved = now.indexOf(old[index]);
  return moved >= 0 ? path.with(depth, moved) : now.length < old.length ? undefined : path;
}

/** @param {Json} value @returns {string[]} */
export function stringsIn(value) {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : [];
}

/** @param {Json} value @returns {string} */
export function formatFlat(value) {
  if (Array.isArray(value)) return `[${value.map(formatFlat).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.keys(value).map((key) => `${formatFlat(key)}: ${formatFlat(value[key])}`);
  return `{${members.join(", ")}}`;
}

/** What fits on a line, after its key, stays on one, and so does a row of numbers. @param {Json} value @returns {string} */
export function format(value, indent = "", key = "") {
  const flat = formatFlat(value);
  if (!flat.includes('"') && !flat.startsWith("[[")) return flat;
  if (typeof value !== "object" || (indent && (indent + key + flat).length <= LINE_WIDTH)) return flat;
  const deeper = `${indent}  `;
  const lines = Object.entries(value).map(([name, member]) => {
    const label = isObject(value) ? `${formatFlat(name)}: ` : "";
    return deeper + label + format(member, deeper, label);
  });
  return `${flat[0]}\n${lines.join(",\n")}\n${indent}${flat.at(-1)}`;
}
