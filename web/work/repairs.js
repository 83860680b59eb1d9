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

const SCREEN_NEEDS = [
  {
    pointer: /^\/screen\/height$/,
    key: "region",
    value: "pal",
    notice: "Only a PAL console shows 240 lines, so the region is now PAL.",
  },
  {
    pointer: /^\/sprites\/\d+\/blend$/,
    key: "shadow_highlight",
    value: true,
    notice: "Shadow and highlight is now on, which darkens planes that have no priority.",
  },
];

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

/** @param {Editor} editor @param {Json} before @param {Outcome} outcome */
function dropSheetLayout(editor, before, { problem }) {
  const [, index, key] = /^\/sprites\/(\d+)\/(size|frames)/.exec(problem?.pointer ?? "") ?? [];
  const path = ["sprites", Number(index), key];
  const isNewSheet = editor.get(["sprites", index, "sheet"]) !== before.sprites?.[index]?.sheet;
  if (!isNewSheet || editor.get(path) === undefined) return false;
  editor.repair(path, undefined);
  notify(`The sprite’s “${key}” did not fit this sheet, and was reset.`);
  return true;
}

/** Turns on the screen mode that a new choice needs. @param {Editor} editor @param {Json} before @param {Outcome} outcome */
function fitScreen(editor, before, { problem }) {
  const need = SCREEN_NEEDS.find(({ pointer }) => pointer.test(problem?.pointer ?? ""));
  // Where the user has just turned it off, the refusal stands.
  if (!need || [before, editor.spec].some((spec) => spec.screen?.[need.key] === need.value)) return false;
  editor.repair(["screen", need.key], need.value);
  notify(need.notice);
  return true;
}

/** Mends the spec where the last change came from a control, and says whether it did. @param {Editor} editor @param {Outcome} outcome */
export function repair(editor, outcome) {
  if (!editor.spec || !["tweak", "edit", "art"].includes(editor.cause)) return false;
  const before = parseObject(editor.past.at(-1)?.text ?? "") ?? {};
  return [fixLength, dropColorEffect, dropSheetLayout, fitScreen].some((mend) => mend(editor, before, outcome));
}
