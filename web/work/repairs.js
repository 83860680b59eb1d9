// A control should not break the picture through a part of the spec that it does not show.
import { notify } from "../panels/notice.js";
import { formatFlat, parseObject } from "./json.js";

/** @import { Problem } from "../api.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Json } from "./json.js" */
/** What rendering gave, and how long the animation was before the change. @typedef {{problem?: Problem, length?: number, lastLength?: number}} Outcome */

/** A loop that a slider has stretched past this is an accident, and makes a huge GIF. */
const LONGEST_CHANCE_LOOP = 1200;
const USUAL_LENGTH = 240;

/** @param {Editor} editor @param {Json} before @param {Outcome} outcome */
function fixLength(editor, before, { problem, length = 0, lastLength = USUAL_LENGTH }) {
  if (before.frames !== "loop" || editor.spec.frames !== "loop") return false;
  const isStretched = editor.cause !== "art" && length > Math.max(LONGEST_CHANCE_LOOP, lastLength);
  if (!isStretched && problem?.pointer !== "/frames") return false;
  editor.repair(["frames"], lastLength);
  notify(`This no longer makes a short loop, so its length is now fixed at ${lastLength} frames.`);
  return true;
}

/** @param {Editor} editor @param {Json} before @param {Outcome} outcome */
function dropColorEffect(editor, before, { problem }) {
  const index = Number(/^\/palette\/(\d+)\/color/.exec(problem?.pointer ?? "")?.[1]);
  const effect = editor.get(["palette", index]);
  if (editor.cause !== "art" || !effect || !formatFlat(before.palette ?? []).includes(formatFlat(effect))) return false;
  editor.repair(["palette", index], undefined);
  notify(`The palette’s ${effect.type} went with the old art, whose colours it named.`);
  return true;
}

/** @param {Editor} editor @param {Outcome} outcome */
function dropSheetLayout(editor, { problem }) {
  const [, index, key] = /^\/sprites\/(\d+)\/(size|frames)/.exec(problem?.pointer ?? "") ?? [];
  const path = ["sprites", Number(index), key];
  if (editor.cause !== "art" || editor.get(path) === undefined) return false;
  editor.repair(path, undefined);
  notify(`The sprite’s “${key}” did not fit this sheet, and was reset.`);
  return true;
}

/** Mends the spec where the last change came from a control, and says whether it did. @param {Editor} editor @param {Outcome} outcome */
export function repair(editor, outcome) {
  if (!editor.spec || !["tweak", "edit", "art"].includes(editor.cause)) return false;
  const before = parseObject(editor.past.at(-1)?.text ?? "") ?? {};
  return fixLength(editor, before, outcome) || dropColorEffect(editor, before, outcome) || dropSheetLayout(editor, outcome);
}
