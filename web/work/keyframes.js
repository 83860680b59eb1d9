// Turns a value for every frame into a few keyframes that pass near them all.

/** @typedef {[frame: number, value: number, ease?: string]} Key */

/** As docs/spec.md has them. Of equals, the first wins. @type {Record<string, (p: number) => number>} */
const EASES = {
  linear: (p) => p,
  "in-out": (p) => (1 - Math.cos(Math.PI * p)) / 2,
  in: (p) => p * p,
  out: (p) => 1 - (1 - p) ** 2,
};
/** A rest of this many frames is meant, and stays exactly where it was. */
const SHORTEST_REST = 10;
/** In pixels. It is doubled while there are too many keys. */
const TOLERANCE = 3;
const KEYS_A_FRAME = 2 / 60;
const SPARE_KEYS = 4;

/** Where one ease from `first` to `last` is furthest off. @param {number[]} values @param {number} first @param {number} last @param {string} ease */
function worstMiss(values, first, last, ease) {
  let worst = { ease, frame: first, miss: 0 };
  for (let frame = first + 1; frame < last; frame++) {
    const eased = values[first] + (values[last] - values[first]) * EASES[ease]((frame - first) / (last - first));
    const miss = Math.abs(values[frame] - eased);
    if (miss > worst.miss) worst = { ease, frame, miss };
  }
  return worst;
}

/** The keys after `first`, by Douglas and Peucker's halving. @param {number[]} values @param {number} first @param {number} last @param {number} tolerance @returns {Key[]} */
function keysBetween(values, first, last, tolerance) {
  const tries = Object.keys(EASES).map((ease) => worstMiss(values, first, last, ease));
  const [{ frame }] = tries;
  const [{ ease, miss }] = tries.sort((a, b) => a.miss - b.miss);
  if (miss <= tolerance) return [ease === "linear" ? [last, values[last]] : [last, values[last], ease]];
  return [...keysBetween(values, first, frame, tolerance), ...keysBetween(values, frame, last, tolerance)];
}

/** The first and last frames, and those at which a rest begins or ends. @param {number[]} values */
function stopsIn(values) {
  const stops = new Set([0]);
  for (let first = 0, last = 0; first < values.length; first = ++last) {
    while (values[last + 1] === values[first]) last++;
    if (last - first >= SHORTEST_REST) stops.add(first).add(last);
  }
  return [...stops.add(values.length - 1)];
}

/** A plain number where nothing moves. @param {number[]} values @returns {number | {keys: Key[]}} */
export function keyframesFor(values) {
  // The last key's value is held anyway.
  const moving = values.slice(0, values.findLastIndex((value) => value !== values.at(-1)) + 2);
  if (moving.length === 1) return values[0];
  const stops = stopsIn(moving);
  for (let tolerance = TOLERANCE; ; tolerance *= 2) {
    const keys = stops.slice(1).flatMap((last, k) => keysBetween(moving, stops[k], last, tolerance));
    if (keys.length <= stops.length + SPARE_KEYS + moving.length * KEYS_A_FRAME)
      return { keys: [[0, values[0]], ...keys] };
  }
}
