// Where a number has broken a "loop", or stretched it, offers the nearest one that makes a short loop.
import { report } from "../api.js";
import { parseObject } from "../work/json.js";
import { changedNumber } from "../work/numbers.js";
import { USUAL_LENGTH } from "../work/repairs.js";
import { bodyOf } from "../work/uploads.js";
import { notify } from "./notice.js";

/** @import { Player } from "../preview/player.js" */
/** @import { Preview } from "../preview/preview.js" */
/** @import { Editor } from "../work/editor.js" */

/** A longer loop is seldom meant, and makes a huge GIF. */
const LONGEST_SHORT_LOOP = 1200;
/** Long enough for the next digit to be typed. */
const REST_MS = 400;
const MOST_TRIED = 14;

/** Art repeats at powers of two, so speeds near this one on ever coarser such grids; and periods that divide the loop. @param {number} number @param {number} length */
function candidatesNear(number, length) {
  const grids = Array.from({ length: 16 }, (_, k) => 2 ** (k - 5));
  const rounded = grids.flatMap((grid) => [Math.floor(number / grid) * grid, Math.ceil(number / grid) * grid]);
  const divisors = Array.from({ length }, (_, k) => k + 1).filter((divisor) => length % divisor === 0);
  return [...new Set([...rounded, ...divisors])]
    .filter((candidate) => candidate !== number && candidate * number > 0)
    .sort((a, b) => Math.abs(a - number) - Math.abs(b - number))
    .slice(0, MOST_TRIED);
}

/** @param {{editor: Editor, preview: Preview, player: Player}} parts */
export function setUpLoopAdvice({ editor, preview, player }) {
  let stop = new AbortController();
  /** The length before the numbers that are being tried. */
  let shortLength = USUAL_LENGTH;

  /** @param {number | undefined} length @param {AbortSignal} signal */
  async function advise(length, signal) {
    const changed = changedNumber(parseObject(editor.past.at(-1)?.text ?? ""), editor.spec);
    if (!changed) return;
    /** @type {Record<string, () => void>} */
    const offers = {};
    for (const number of candidatesNear(changed.number, shortLength)) {
      const value = changed.valueWith(number);
      const body = await bodyOf(editor.workWith(changed.path, value));
      const tried = await report(body, { frames: 1 }, signal).catch(() => undefined);
      if (signal.aborted) return;
      if (!tried?.length || tried.length > Math.max(LONGEST_SHORT_LOOP, shortLength)) continue;
      offers[`Use ${number}, which loops in ${tried.length}`] = () => editor.set(changed.path, value);
      break;
    }
    offers[`Fix the length at ${shortLength}`] = () => editor.set(["frames"], shortLength);
    const notice = notify(
      `With ${changed.number} this ${length ? `takes ${length} frames to` : "does not"} loop.`,
      offers,
    );
    signal.addEventListener("abort", () => notice.remove());
  }

  editor.addEventListener("change", () => stop.abort());
  preview.addEventListener("status", () => {
    const { isBusy, problem } = preview;
    if (isBusy || editor.spec?.frames !== "loop" || (problem && problem.pointer !== "/frames")) return;
    const length = problem ? undefined : player.animation?.count;
    const isByUser = editor.cause !== "open" && editor.cause !== "history";
    if (length && (!isByUser || length <= Math.max(LONGEST_SHORT_LOOP, shortLength))) {
      // A value on the way to another, such as 0, says nothing of how long the loop should be.
      if (editor.cause !== "tweak" && editor.cause !== "typing") shortLength = length;
      return;
    }
    stop.abort();
    const { signal } = (stop = new AbortController());
    if (isByUser) setTimeout(() => signal.aborted || advise(length, signal), REST_MS);
  });
}
