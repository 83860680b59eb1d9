// What a key or a list's item is when a chip adds it: something that the daemon takes, and that shows.
import { SCROLL_PLANES } from "../work/editor.js";
import { isObject, listAt, withValue } from "../work/json.js";
import { freeName } from "./naming.js";
import { planeToRide } from "./rules.js";

/** @import { Json, Path } from "../work/json.js" */
/** @import { Form } from "./fields.js" */
/** @import { Schema } from "./schema.js" */
/** A function gives a start that depends on the work. @typedef {Json | ((form: Form, path: Path) => Json)} Start */

const WATER = "#60a0ff";
const MOST_SWAPPED = 8;
const PRINTABLE_ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, k) => 32 + k));

/** @param {Form} form */
export const lastLine = ({ editor }) => (editor.get(["screen", "height"]) ?? 224) - 1;

/** A period that divides the animation's length keeps its loop. @param {Form} form @param {number} wanted */
function periodNear(form, wanted) {
  const periods = Array.from({ length: 2 * wanted }, (_, k) => wanted / 2 + k);
  const fitting = periods.filter((period) => form.length() % period === 0);
  return fitting.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0] ?? wanted;
}

/** A formula that swings to and fro. @param {Form} form @param {number} middle @param {number} reach */
export const swayOf = (form, middle, reach) =>
  `${middle ? `${middle} + ` : ""}${reach} * sin(2 * pi * t / ${periodNear(form, 200)})`;

/** @param {Form} form */
const colorsOf = (form) => [...new Set(form.palette().flat())].filter((color) => color !== null);

/** The row of a plane's art that shows on this line now. @param {Form} form @param {Path} path in that plane @param {number} line */
function rowAt(form, [, plane], line) {
  const { rows, top } = form.art(String(plane));
  return (((top + line) % rows) + rows) % rows;
}

/** A cell's edge in sight, and lower for each further item. @param {Form} form @param {Path} path of an item or its list @param {number} line */
function placeFor(form, path, line) {
  const lower = 24 * Number(path[3] ?? 0);
  if (path[1] === "window") return lower / 3;
  return Math.max(0, Math.min(rowAt(form, path, line + lower), form.art(String(path[1])).rows - 16)) & ~7;
}

/** The rows that the effect's lines show now. @param {Form} form @param {Path} path */
function rowsFor(form, path) {
  const lines = form.editor.get([...path.slice(0, -1), "lines"]);
  const [first, last] = Array.isArray(lines) && lines.every(Number.isInteger) ? lines : [0, 63];
  const top = rowAt(form, path, first);
  return [top, Math.min(top + last - first, form.art(String(path[1])).rows - 1)];
}

/** @param {Form} form @param {Path} path */
const animation = (form, path) => ({
  image: "builtin:coin",
  size: [16, 16],
  hold: 8,
  x: 16,
  y: placeFor(form, path, 64),
  fill: [128, 16],
});

/** @param {Form} form @param {Path} path */
const text = (form, path) => ({
  text: "HELLO",
  x: 16,
  y: placeFor(form, path, 32),
  ...(path[1] !== "window" && { scale: 2, shadow: "#000000" }),
});

/** Some of the art's colours, with their channels turned round. @param {Form} form */
function swap(form) {
  const all = colorsOf(form);
  const colors = all.filter((_, k) => k % Math.ceil(all.length / MOST_SWAPPED) === 0);
  const to = colors.map((color) => `#${color.slice(3)}${color.slice(1, 3)}`);
  return colors.length ? { colors, to } : { colors: ["backdrop"], to: ["#204080"] };
}

/** By the key that holds the object. @type {Record<string, Record<string, Start>>} */
const STARTS = {
  plane: {
    image: "builtin:coast",
    screens: ["builtin:trail-1", "builtin:trail-2", "builtin:trail-3"],
    tilemap: { tiled: "builtin:island.tmj" },
    road: { curve: 60 },
    lanes: { chart: "builtin:demo.bms" },
    tints: ["#ffffff", "#ff9090"],
    animations: (/** @type {Form} */ form, /** @type {Path} */ path) => [animation(form, path)],
    texts: (/** @type {Form} */ form, /** @type {Path} */ path) => [text(form, path)],
    size: 32,
    x: 16,
    y: 16,
  },
  planes: {
    a: { image: "builtin:palms" },
    b: { image: "builtin:coast" },
    window: { image: "builtin:hud", priority: true },
  },
  tilemap: { tileset: "builtin:dungeon", tiled: "builtin:island.tmj", layers: ["ground"], size: [512, 256] },
  animations: { size: [16, 16], fill: [128, 16], frames: [0, 1], shift: "t", frame: "t / 8" },
  texts: { color: "#ffe000", shadow: "#000000", size: [8, 8], scale: 2, characters: PRINTABLE_ASCII },
  road: { image: "builtin:desert-road", dark_image: "builtin:desert-road-dark", every: 8000 },
  effects: { columns: [0, 9], rows: rowsFor, lines: (/** @type {Form} */ form) => [0, lastLine(form)] },
  camera: { follow: { x: "160 + t * 2", y: 112 }, world: [1024, 224] },
  sprites: {
    sheet: "builtin:balloon",
    size: [16, 16],
    frames: [0],
    road: { distance: 4000, every: 8000, side: -1600 },
    ride: (/** @type {Form} */ { editor }) => planeToRide(editor.spec),
  },
  palette: {
    stops: ["#200060", "#e04060", "#ffe080"],
    by: WATER,
    lines: (/** @type {Form} */ form) => [0, lastLine(form)],
  },
};

/** What a new list item has beyond its required keys, by its `type` or else its list. @type {Record<string, Start>} */
const ITEM_STARTS = {
  scroll: { speed: -1 },
  skew: { pivot: 112 },
  tint: { lines: [144, 223] },
  swap,
  parallax: { factor: 0.5 },
  floor: { lines: [160, 223] },
  roll: { lines: [48, 223] },
  perspective: { lines: [48, 223] },
  sprites: { x: 144, y: 64 },
  animations: animation,
  texts: text,
};

/** @param {Path} path of an object */
const startsOf = (path) =>
  STARTS[
    path.length === 2 && path[0] === "planes" ? "plane" : (path.findLast((step) => typeof step === "string") ?? "")
  ] ?? {};

/** Other than the default, where a click can only mean that. @param {Form} form @param {Schema} schema @param {Path} path @returns {Json} */
export function startOf(form, schema, path) {
  /** @param {Start} start */
  const given = (start) => (typeof start === "function" ? start(form, path) : start);
  const start = given(startsOf(path.slice(0, -1))[path.at(-1) ?? ""]);
  if (start !== undefined) return start;
  if (typeof schema.default === "boolean") return !schema.default;
  if (schema.enum) return schema.enum.find((/** @type {Json} */ choice) => choice !== schema.default);
  if (schema.items?.ref === "paletteEntry") {
    const colors = colorsOf(form);
    return [...colors, 1, 2].slice(0, Math.max(2, Math.min(3, colors.length)));
  }
  if (schema.type === "array") return [];
  if (schema.type !== "object") return schema.const ?? schema.default ?? schema.examples?.[0] ?? "";
  const required = (schema.required ?? []).map((/** @type {string} */ key) => [
    key,
    startOf(form, schema.properties[key], [...path, key]),
  ]);
  return { ...Object.fromEntries(required), ...given(ITEM_STARTS[schema.title ?? path.at(-2)]) };
}

/** The spec with an input for the surface, a tint below it, and a ripple on each plane from the same line. @param {Form} form */
export function withWaterLine(form) {
  let { spec } = form.editor;
  const name = freeName(spec, "tide");
  const lines = [name, lastLine(form)];
  /** @param {Path} list @param {Json} item */
  const append = (list, item) => (spec = withValue(spec, [...list, listAt(spec, list).length], item));
  const input = { min: 0, max: lastLine(form), value: swayOf(form, 140, 24), description: "The surface's line." };
  spec = withValue(spec, ["vars", name], input);
  append(["palette"], { type: "tint", name: "Water", lines, by: WATER });
  const ripple = { type: "wave", name: "Ripple", lines, amplitude: 2, wavelength: 32, period: periodNear(form, 60) };
  for (const plane of SCROLL_PLANES) if (isObject(spec.planes?.[plane])) append(["planes", plane, "effects"], ripple);
  return spec;
}
