// A control should not break the picture through a part of the spec that it does not show.
import { notify } from "../panels/notice.js";
import { effectPath } from "./editor.js";
import { formatFlat, parseObject } from "./json.js";
import { changedNumber } from "./numbers.js";

/** @import { Problem } from "../api.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Json } from "./json.js" */
/** Why the change was refused, and how long the animation was before it. @typedef {{problem: Problem, lastLength?: number}} Outcome */

export const USUAL_LENGTH = 240;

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

/** A number that breaks the loop is left alone, since a near one may mend it. @param {Editor} editor @param {Json} before @param {Outcome} outcome */
function fixLength(editor, before, { problem, lastLength = USUAL_LENGTH }) {
  if (before.frames !== "loop" || editor.spec.frames !== "loop") return false;
  if (problem.pointer !== "/frames" || changedNumber(before, editor.spec) || editor.cause === "tweak") return false;
  editor.repair(["frames"], lastLength);
  notify(`This no longer loops, so its length is now fixed at ${lastLength} frames.`);
  return true;
}

/** @param {Editor} editor @param {Json} before @param {Outcome} outcome */
function dropColorEffect(editor, before, { problem }) {
  const index = Number(/^\/palette\/(\d+)\/color/.exec(problem.pointer ?? "")?.[1]);
  const effect = editor.get(["palette", index]);
  if (editor.cause !== "art" || !effect || !formatFlat(before.palette ?? []).includes(formatFlat(effect))) return false;
  editor.repair(["palette", index], undefined);
  notify(`The palette’s ${effect.type} went with the old art, whose colours it named.`);
  return true;
}

/** @param {Editor} editor @param {Json} before @param {Outcome} outcome */
function dropSheetLayout(editor, before, { problem }) {
  const [, index, key] = /^\/sprites\/(\d+)\/(size|frames)/.exec(problem.pointer ?? "") ?? [];
  const path = ["sprites", Number(index), key];
  const isNewSheet = editor.get(["sprites", index, "sheet"]) !== before.sprites?.[index]?.sheet;
  if (!isNewSheet || editor.get(path) === undefined) return false;
  editor.repair(path, undefined);
  notify(`The sprite’s “${key}” did not fit this sheet, and was reset.`);
  return true;
}

/** Turns on the screen mode that a new choice needs. @param {Editor} editor @param {Json} before @param {Outcome} outcome */
function fitScreen(editor, before, { problem }) {
  const need = SCREEN_NEEDS.find(({ pointer }) => pointer.test(problem.pointer ?? ""));
  // Where the user has just turned it off, the refusal stands.
  if (!need || [before, editor.spec].some((spec) => spec.screen?.[need.key] === need.value)) return false;
  editor.repair(["screen", need.key], need.value);
  notify(need.notice);
  return true;
}

/** Brings lines that ran to the foot of a higher screen back onto this one. @param {Editor} editor @param {Json} before */
function fitLines(editor, before) {
  const [old, height] = [before, editor.spec].map((spec) => spec.screen?.height ?? 224);
  const beyond = editor.effects().filter(({ effect }) => height < old && effect.lines?.[1] >= height);
  for (const found of beyond)
    editor.repair([...effectPath(found), "lines"], [Math.min(found.effect.lines[0], height - 1), height - 1]);
  if (beyond.length) notify(`Effects that ran past the lower screen now end at line ${height - 1}.`);
  return beyond.length > 0;
}

/** Whether new art may be refused like this and still show, once the spec is repaired. @param {Problem} problem */
export const isRepairable = ({ pointer = "" }) =>
  /^\/(frames$|palette\/\d+\/color|sprites\/\d+\/(size|frames))/.test(pointer);

/** Mends the spec where the last change came from a control, and says whether it did. @param {Editor} editor @param {Outcome} outcome */
export function repair(editor, outcome) {
  if (!editor.spec || !["tweak", "edit", "art"].includes(editor.cause)) return false;
  const before = parseObject(editor.past.at(-1)?.text ?? "") ?? {};
  return [fixLength, dropColorEffect, dropSheetLayout, fitScreen, fitLines].some((mend) =>
    mend(editor, before, outcome),
  );
}
