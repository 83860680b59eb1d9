// What the schema does not say: which keys go together, and what is worth starting with.
import { isObject, valueAt, withValue } from "../work/json.js";

/** @import { Json, Path } from "../work/json.js" */
/** @import { Schema } from "./schema.js" */

export const SOURCES = ["image", "screens", "tilemap", "road", "lanes"];

/**
 * Each `rivals` list allows one key; `needs` names the key that another makes no sense without.
 * A key among `kept` can make way for a rival, but not simply go.
 * @type {Record<string, {rivals?: string[][], kept?: string[], needs?: Record<string, string>, starts?: Record<string, Json>}>}
 */
const RULES = {
  plane: {
    rivals: [SOURCES, ["wrap", "road", "lanes", "loop"]],
    needs: { direction: "screens", loop: "screens", tints: "screens" },
    starts: {
      image: "builtin:coast",
      screens: ["builtin:trail-1", "builtin:trail-2", "builtin:trail-3"],
      tilemap: { tiled: "builtin:island.tmj" },
      road: { curve: 60 },
      lanes: { chart: "builtin:demo.bms" },
      tints: ["#ffffff", "#ff9090"],
      size: 32,
    },
  },
  planes: {
    starts: {
      a: { image: "builtin:palms" },
      b: { image: "builtin:coast" },
      window: { image: "builtin:hud", priority: true },
    },
  },
  tilemap: {
    rivals: [["tiled", "tileset"]],
    kept: ["tiled", "tileset", "rows"],
    needs: { rows: "tileset", tile_size: "tileset", seed: "tileset" },
    starts: { tileset: "builtin:dungeon", tiled: "builtin:island.tmj" },
  },
  road: {
    rivals: [["width", "image"]],
    needs: { dark_image: "image" },
    starts: { image: "builtin:desert-road", dark_image: "builtin:desert-road-dark" },
  },
  effects: {
    rivals: [
      ["lines", "columns"],
      ["axis", "columns"],
      ["factor", "depth"],
    ],
    kept: ["factor", "depth"],
    starts: { columns: [0, 9] },
  },
  camera: {
    rivals: [
      ["follow", "x"],
      ["follow", "y"],
    ],
    needs: { world: "follow" },
    starts: { follow: { x: "160 + t * 2", y: 112 }, world: [1024, 224] },
  },
  sprites: { rivals: [["hold", "frame"]], starts: { sheet: "builtin:balloon", size: [16, 16], frames: [0] } },
  palette: { starts: { stops: ["#200060", "#e04060", "#ffe080"] } },
};

/** What a new list item has beyond its required keys, by its `type` or else its list. @type {Record<string, Json>} */
const ITEM_STARTS = {
  scroll: { speed: -1 },
  skew: { pivot: 112 },
  parallax: { factor: 0.5 },
  floor: { lines: [160, 223] },
  sprites: { x: 144, y: 64 },
};

/** @param {Path} path of an object */
const rulesOf = (path) =>
  RULES[
    path.length === 2 && path[0] === "planes" ? "plane" : (path.findLast((step) => typeof step === "string") ?? "")
  ] ?? {};

/** @param {Path} path of an object @param {string} key */
export const rivalsOf = (path, key) =>
  (rulesOf(path).rivals ?? [])
    .filter((keys) => keys.includes(key))
    .flat()
    .filter((rival) => rival !== key);

/** @param {Path} path of an object @param {string} key */
export const needOf = (path, key) => rulesOf(path).needs?.[key];

/** @param {Path} path of an object @param {string} key */
export const isKept = (path, key) => Boolean(rulesOf(path).kept?.includes(key));

/**
 * A value to begin with, other than the default where a click can only mean that.
 * @param {Schema} schema @param {Path} path @param {string[]} colors that the art has @returns {Json}
 */
export function startOf(schema, path, colors) {
  const start = rulesOf(path.slice(0, -1)).starts?.[path.at(-1) ?? ""];
  if (start !== undefined) return start;
  if (typeof schema.default === "boolean") return !schema.default;
  if (schema.enum) return schema.enum.find((/** @type {Json} */ choice) => choice !== schema.default);
  if (schema.items?.ref === "paletteEntry") return [...colors, 1, 2].slice(0, Math.max(2, Math.min(3, colors.length)));
  if (schema.type === "array") return [];
  if (schema.type !== "object") return schema.const ?? schema.default ?? schema.examples?.[0] ?? "";
  const required = schema.required.map((/** @type {string} */ key) => [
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
  if (value !== undefined) for (const rival of rivalsOf(owner, key)) delete object[rival];
  for (const other of Object.keys(object)) if (!((needOf(owner, other) ?? other) in object)) delete object[other];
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
