// Which keys go together, as the schema has it.
import { SCROLL_PLANES } from "../work/editor.js";
import { isObject, valueAt, withValue } from "../work/json.js";
import { variantOf } from "./schema.js";

/** @import { Json, Path } from "../work/json.js" */
/** @import { Schema } from "./schema.js" */

export const SOURCES = ["image", "screens", "tilemap", "road", "lanes"];

/** @type {Schema} */
export let specSchema = {};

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

/** The first plane that can carry a sprite. @param {Json} spec */
export const planeToRide = (spec) => SCROLL_PLANES.find((plane) => spec?.planes?.[plane] && !spec.planes[plane].road);

/** Whether the rest of the spec leaves any use for a key. @param {Json} spec @param {Path} path */
export function hasUse(spec, path) {
  const [group, member] = path;
  const roads = SCROLL_PLANES.filter((plane) => spec?.planes?.[plane]?.road).length;
  const tail = path.slice(2).join("/");
  if (group === "sprites" && tail === "ride") return Boolean(planeToRide(spec));
  if (group === "sprites") return tail === "road" ? roads > 0 : tail !== "road/plane" || roads > 1;
  const { road, lanes } = spec?.planes?.[member] ?? {};
  return !(/^effects\/\d+\/rows$/.test(tail) && (road || lanes));
}

/** What else a key sets in its object, or with undefined removes. @param {Json} spec @param {Path} path @param {Json} object */
function companionsOf(spec, path, object) {
  const key = path.at(-1);
  if (key === "tileset" && !object.rows)
    return {
      tile_size: 32,
      rows: [
        [0, 1],
        [2, 3],
      ],
    };
  if (key === "align") return { x: (spec.screen?.width ?? 320) / 2 };
  // On a road these only nudge it.
  if (path[0] === "sprites" && key === "road") return { x: undefined, y: undefined };
  if (key === "ride") return { x: object.x ?? 144, y: object.y ?? 64 };
  if (object.type !== "swap") return {};
  if (key === "colors" && !object.to) return { to: object.colors.map(() => "#204080") };
  return key === "image" ? { original: object.original ?? spec.planes?.b?.image ?? spec.planes?.a?.image } : {};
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
  if (value !== undefined) Object.assign(object, companionsOf(spec, path, object));
  for (const other of Object.keys(object)) if (!((needOf(schema, other) ?? other) in object)) delete object[other];
  return withValue(
    spec,
    owner,
    Object.fromEntries(Object.entries(object).filter(([, member]) => member !== undefined)),
  );
}

/** Such an effect does nothing while the camera stands still. @param {Json} item */
const needsCamera = (item) => isObject(item) && ["parallax", "floor"].includes(item.type);
