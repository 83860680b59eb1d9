// What a drop would do, before it does it; and the daemon's trial of a work, which comes before any promise.
import { Problem, report } from "../api.js";
import { isRepairable } from "../work/repairs.js";
import { bodyOf, explain } from "../work/uploads.js";

/** @import { Selection } from "../work/editor.js" */
/** @import { OwnFile } from "../work/files.js" */
/** @import { Path } from "../work/json.js" */
/** @import { Work } from "../work/work.js" */
/**
 * @typedef {object} Situation
 * @property {Work} work
 * @property {OwnFile[]} files that were dropped
 * @property {Waiting} waiting
 * @property {Selection} [selection]
 * @property {Path} [target] the key that they were dropped on
 * @property {boolean} [isPasted]
 */
/** Tiled's and Aseprite's files that came before the rest of theirs. @typedef {{files: OwnFile[], target?: Path}} Waiting */
/**
 * @typedef {object} Decision
 * @property {Work} [work] undefined where nothing changes
 * @property {boolean} [isNew] whether that starts a project
 * @property {string[]} said what becomes of each file
 * @property {Record<string, () => Promise<Decision>>} [offers] other decisions, by their labels
 * @property {Waiting} [waiting] undefined where that stays as it is
 */

const MOST_NAMED = 8;

/** @param {{name: string}[]} files */
export function namesOf(files) {
  const names = files.slice(0, MOST_NAMED).map(({ name }) => name);
  return new Intl.ListFormat("en-GB").format(
    files.length > MOST_NAMED ? [...names, `${files.length - MOST_NAMED} more`] : names,
  );
}

/** A sentence about these files, or none where there are none. @param {{name: string}[]} files @param {(names: string) => string} say */
export const about = (files, say) => (files.length ? [say(namesOf(files))] : []);

/** @param {{name: string}[]} files */
export const notNeeded = (files) => about(files, (names) => `Left out ${names}, which this does not use.`);

/** @param {Work} work @returns {Promise<Problem | undefined>} */
async function problemOf(work) {
  try {
    await report(await bodyOf(work), { frames: 1, start: 0 });
    return undefined;
  } catch (error) {
    if (Problem.from(error).mayPass) throw error;
    return Problem.from(error);
  }
}

/**
 * Why the daemon refuses a work for the files that are new in it, if it does.
 * @param {Work} work @param {OwnFile[]} added @param {Work} [before] whose own fault is not held against them
 */
export async function refusalOf(work, added, before) {
  const problem = await problemOf(work);
  if (!problem || (before && (isRepairable(problem) || problem.message === (await problemOf(before))?.message)))
    return undefined;
  return `${namesOf(added)} cannot be used. ${explain(problem, added)}`;
}
