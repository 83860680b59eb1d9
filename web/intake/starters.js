// The spec that a new project starts from: a blank one, or one that shows a file well.
import { textOf } from "../work/files.js";
import { format, listAt, parseObject } from "../work/json.js";
import { baseName } from "../work/work.js";

/** @import { OwnFile } from "../work/files.js" */
/** @import { Json } from "../work/json.js" */

const SCREEN = { x: 320, y: 224 };
/** In pixels a frame, on average. Streaming keeps up with this easily. */
const PAN_SPEED = 2;
const SHORTEST_PAN = 240;
const LONGEST_PAN = 1200;

export const BLANK_SPEC = format({ frames: 240, planes: { a: { effects: [{ type: "scroll", speed: -1 }] } } });

/** @param {Json} group @returns {Json[]} */
const chunksIn = (group) => [...listAt(group, ["chunks"]), ...listAt(group, ["layers"]).flatMap(chunksIn)];

/** In pixels. An infinite map is as large as the rectangle around its chunks. @param {string} text of a .tmx or .tmj */
function sizeOfMap(text) {
  /** @param {string} tag @returns {Json[]} the attributes of each */
  const tags = (tag) =>
    [...text.matchAll(new RegExp(`<${tag}\\s[^>]*`, "g"))].map(([found]) =>
      Object.fromEntries([...found.matchAll(/(\w+)\s*=\s*["'](-?\d+)/g)].map(([, key, value]) => [key, +value])),
    );
  const json = parseObject(text);
  const map = json ?? tags("map")[0] ?? {};
  const chunks = json ? chunksIn(json) : tags("chunk");
  /** @param {"x" | "y"} axis @param {"width" | "height"} side */
  const extent = (axis, side) => {
    const ends = chunks.flatMap((chunk) => [chunk[axis], chunk[axis] + chunk[side]]).sort((a, b) => a - b);
    return (ends.length ? ends.at(-1) - ends[0] : map[side]) * map[`tile${side}`] || 0;
  };
  return { x: extent("x", "width"), y: extent("y", "height") };
}

/** To the map's far corner and back, or as far as a short animation gets. @param {{x: number, y: number}} size */
function panOver(size) {
  const reaches = /** @type {const} */ (["x", "y"])
    .map((axis) => ({ axis, reach: Math.min(size[axis] - SCREEN[axis], (PAN_SPEED * LONGEST_PAN) / 2) }))
    .filter(({ reach }) => reach > 0);
  const frames = Math.max(SHORTEST_PAN, ...reaches.map(({ reach }) => Math.ceil((2 * reach) / PAN_SPEED)));
  const sweeps = reaches.map(({ axis, reach }) => [axis, `${reach} * (1 - cos(2 * pi * t / ${frames})) / 2`]);
  return { frames, ...(sweeps.length && { camera: Object.fromEntries(sweeps) }) };
}

/** @param {OwnFile} file an image, a map or a chart */
export async function specFor({ name, kind, blob }) {
  const title = baseName(name).replace(/\.\w+$/, "");
  if (kind === "map")
    return format({ title, ...panOver(sizeOfMap(await textOf(blob))), planes: { b: { tilemap: { tiled: name } } } });
  if (kind === "chart")
    return format({ title, frames: "loop", planes: { a: { lanes: { chart: name } }, b: { image: "builtin:orbit" } } });
  const effects = [
    { type: "wave", amplitude: 6 },
    { type: "scroll", speed: 0 },
  ];
  return format({ title, frames: 240, planes: { b: { image: name, effects } } });
}
