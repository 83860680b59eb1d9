// Which keys go together, as the schema has it, and what is worth starting with.
import { isObject, valueAt, withValue } from "../work/json.js";
import { variantOf } from "./schema.js";

/** @import { Json, Path } from "../work/json.js" */
/** @import { Schema } from "./schema.js" */

export const SOURCES = ["image", "screens", "tilemap", "road", "lanes"];

const ANIMATION = { image: "builtin:girders", fill: [64, 16], shift: "t / 2" };
const TEXT = { text: "HELLO", x: 8, y: 8 };

/** @type {Record<string, Record<string, Json>>} */
const STARTS = {
  plane: {
    image: "builtin:coast",
    screens: ["builtin:trail-1", "builtin:trail-2", "builtin:trail-3"],
    tilemap: { tiled: "builtin:island.tmj" },
    road: { curve: 60 },
    lanes: { chart: "builtin:demo.bms" },
    tints: ["#ffffff", "#ff9090"],
    animations: [ANIMATION],
    texts: [TEXT],
    size: 32,
  },
  planes: {
    a: { image: "builtin:palms" },
    b: { image: "builtin:coast" },
    window: { image: "builtin:hud", priority: true },
  },
  tilemap: { tileset: "builtin:dungeon", tiled: "builtin:island.tmj", layers: ["ground"], size: [512, 256] },
  animations: { size: [16, 16], fill: [64, 16], frames: [0, 1], shift: "t / 2" },
  texts: { color: "#ffe000", shadow: "#000000", size: [8, 8] },
  road: { image: "builtin:desert-road", dark_image: "builtin:desert-road-dark" },
  effects: { columns: [0, 9], rows: [0, 63] },
  camera: { follow: { x: "160 + t * 2", y: 112 }, world: [1024, 224] },
  sprites: { sheet: "builtin:balloon", size: [16, 16], frames: [0], road: { distance: 4000, every: 8000 } },
  palette: { stops: ["#200060", "#e04060", "#ffe080"], by: "#60a0ff" },
};

/** What a new list item has beyond its required keys, by its `type` or else its list. @type {Record<string, Json>} */
const ITEM_STARTS = {
  scroll: { speed: -1 },
  skew: { pivot: 112 },
  tint: { lines: [144, 223] },
  swap: { colors: ["backdrop"], to: ["#204080"] },
  parallax: { factor: 0.5 },
  floor: { lines: [160, 223] },
  sprites: { x: 144, y: 64 },
  animations: ANIMATION,
  texts: TEXT,
};

/** @param {Path} path of an object */
const startsOf = (path) =>
  STARTS[
    path.length === 2 && path[0] === "planes" ? "plane" : (path.findLast((step) => typeof step === "string") ?? "")
  ] ?? {};

/** @type {Schema} */
let specSchema = {};

/** Tells `withKey` the rules. @param {Schema} schema of a whole spec, resolved */
export const learnRules = (schema) => (specSchema = schema);

/** @param {Json} spec @param {Path} path of an object @returns {Schema} */
const schemaAt = (spec, path) =>
  path.reduce((/** @type {Schema} */ parent, step, depth) => {
    const child = (typeof step === "number" ? parent.items : parent.properties?.[step]) ?? parent.additionalProperties;
    return (child?.oneOf ? variantOf(child, valueAt(spec, path.slice(0, depth + 1))?.type) : child) || {};
  }, specSchema);

/** The keys that one excludes or leaves no choice in. @param {Schema} schema of an object @param {string} key */
export function rivalsOf(schema, key) {
  /** @param {string} one @param {string} other */
  const restricts = (one, other) => other in (schema.dependentSchemas?.[one]?.properties ?? {});
  return Object.keys(schema.properties ?? {}).filter((other) => restricts(key, other) || restricts(other, key));
}

/** The keys of which the object must have one. @param {Schema} schema of an object @returns {string[]} */
const alternativesIn = (schema) =>
  (schema.allOf ?? [])
    .flatMap((/** @type {Schema} */ rule) => rule.anyOf)
    .flatMap((/** @type {Schema} */ one) => one.required);

/** The key that this one makes no sense without. @param {Schema} schema of an object @param {string} key @returns {string | undefined} */
export const needOf = (schema, key) =>
  alternativesIn(schema).includes(key) ? undefined : schema.dependentRequired?.[key]?.[0];

/** Such a key can make way for a rival, but not simply go. @param {Schema} schema of an object @param {string} key */
export const isKept = (schema, key) =>
  alternativesIn(schema).some((one) => one === key || schema.dependentRequired?.[one]?.includes(key));

/**
 * A value to begin with, other than the default where a click can only mean that.
 * @param {Schema} schema @param {Path} path @param {string[]} colors that the art has @returns {Json}
 */
export function startOf(schema, path, colors) {
  const start = startsOf(path.slice(0, -1))[path.at(-1) ?? ""];
  if (start !== undefined) return start;
  if (typeof schema.default === "boolean") return !schema.default;
  if (schema.enum) return schema.enum.find((/** @type {Json} */ choice) => choice !== schema.default);
  if (schema.items?.ref === "paletteEntry") return [...colors, 1, 2].slice(0, Math.max(2, Math.min(3, colors.length)));
  if (schema.type === "array") return [];
  if (schema.type !== "object") return schema.const ?? schema.default ?? schema.examples?.[0] ?? "";
  const required = (schema.required ?? []).map((/** @type {string} */ key) => [
    key,
    startOf(schema.properties[key], [...path, key], colors),
  ]);
  return { ...Object.fromEntries(required), ...ITEM_STARTS[schema.title ?? path.at(-2)] };
}

/** The spec with a key set or removed, less the keys that cannot then stay. @param {Json} spec @param {Path} path @param {Json} value @returns {Json} */
export function withKey(spec, path, value) {
  const owner = path.slice(0, -1);
  const key = path[owner.length];
  spec = withValue(spec, path, value);
  if (typeof key === "number") return needsCamera(value) && !spec.camera ? { ...spec, camera: { x: "t * 2" } } : spec;

  const object = { ...valueAt(spec, owner) };
  const schema = schemaAt(spec, owner);
  if (value !== undefined) for (const rival of rivalsOf(schema, key)) delete object[rival];
  for (const other of Object.keys(object)) if (!((needOf(schema, other) ?? other) in object)) delete object[other];
  if (key === "tileset" && value !== undefined && !object.rows)
    Object.assign(object, {
      tile_size: 32,
      rows: [
        [0, 1],
        [2, 3],
      ],
    });
  return withValue(spec, owner, object);
}

/** Such an effect does nothing while the camera stands still. @param {Json} item */
const needsCamera = (item) => isObject(item) && ["parallax", "floor"].includes(item.type);
