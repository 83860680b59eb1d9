// The spec that a new project starts from: a blank one, or one that shows a file well.
import { format } from "../work/json.js";
import { proposalFor } from "../work/uploads.js";
import { baseName } from "../work/work.js";

/** @import { OwnFile } from "../work/files.js" */

export const BLANK_SPEC = format({ frames: 240, planes: { a: { effects: [{ type: "scroll", speed: -1 }] } } });

/** @param {OwnFile} file */
const titleOf = ({ name }) => baseName(name).replace(/\.\w+$/, "");

/**
 * The daemon's spec for a map: its layers on the planes, moving as in Tiled.
 * @param {OwnFile} map @param {OwnFile[]} files all that it uses
 */
export async function sceneFor(map, files) {
  const spec = await proposalFor(map, files);
  for (const plane of Object.values(spec.planes)) plane.tilemap.tiled = map.name;
  return { text: format({ ...spec, title: titleOf(map) }), losses: spec.description };
}

/** For a map, the least that names all its files. @param {OwnFile} file an image, a map or a chart */
export function specFor(file) {
  const { name, kind } = file;
  const title = titleOf(file);
  if (kind === "map") return format({ title, planes: { b: { tilemap: { tiled: name } } } });
  if (kind === "chart")
    return format({ title, frames: "loop", planes: { a: { lanes: { chart: name } }, b: { image: "builtin:orbit" } } });
  const effects = [
    { type: "wave", amplitude: 6 },
    { type: "scroll", speed: 0 },
  ];
  return format({ title, frames: 240, planes: { b: { image: name, effects } } });
}
