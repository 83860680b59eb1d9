// The daemon's public API.

/** @typedef {Record<string, string | number | undefined>} Options */
/** @typedef {{used: number, limit: number, label: string, unit: string, frame?: number}} Peak */
/** @typedef {{cpu_percent: number, blank_lines: number, blank_lines_limit: number, rom_bytes: number, ram_bytes: number}} LiveCost */
/** @typedef {{label: string, text: string, plane?: string, axis?: string, lines?: number[], columns?: number[], frames?: number[]}} LiftedBand */
/**
 * @typedef {object} Report
 * @property {"spec" | "rom"} source
 * @property {"ntsc" | "pal"} region
 * @property {number} start
 * @property {number} frames
 * @property {number} [length] of a spec's whole animation
 * @property {{hscroll: string, vscroll: string}} modes
 * @property {{code: string, detail: string}[]} warnings
 * @property {Record<string, Peak>} budget
 * @property {{palette: (string | null)[][], rows: Record<string, number>}} [art]
 * @property {{recorded: {pointer: string, reason: string}[]}} [project] the SGDK project
 * @property {LiveCost | {refused: string, pointer: string}} [live]
 * @property {{frame: number, text: string}[]} [log]
 * @property {number} [log_lines_dropped]
 * @property {{code: string, frame: number, line: number, pc: string} | null} [fault]
 * @property {{code: string, frame: number, line: number}[]} [findings]
 * @property {number[]} [cpu_percent_per_frame]
 * @property {number[]} [lag_frames]
 * @property {{name: string, percent: number}[]} [profile]
 * @property {{explained: LiftedBand[], recorded: LiftedBand[]}} [lift]
 */

/** Found from this file, so that the page also works under a proxy's path. */
export const ROOT = new URL("..", import.meta.url);

export const TOO_LARGE = 413;
const BUSY = 503;
const TRIES = 4;

/** A refusal, or with status 0 no answer at all. */
export class Problem extends Error {
  /** @param {number} status @param {string} detail @param {string} [pointer] */
  constructor(status, detail, pointer) {
    super(detail);
    this.status = status;
    this.pointer = pointer;
  }

  get mayPass() {
    return this.status === 0 || this.status >= 500;
  }

  /** @param {unknown} error anything that a request, or the reading of its answer, threw */
  static from(error) {
    if (error instanceof Problem) return error;
    const cause = error instanceof Error ? error.message : error;
    return new Problem(0, `The daemon did not answer. Is it still running? (${cause})`);
  }
}

/** @param {string} path after `/v1/` @param {Options} [options] empty ones are left out */
export function apiUrl(path, options = {}) {
  const url = new URL(`v1/${path}`, ROOT);
  for (const [name, value] of Object.entries(options))
    if (value !== undefined && value !== "") url.searchParams.set(name, String(value));
  return url.href;
}

/** Throws a Problem where the daemon refuses. @param {string} url @param {RequestInit} [init] */
export async function request(url, init) {
  for (let tried = 1; ; tried++) {
    const response = await fetch(url, init);
    if (response.ok) return response;
    if (response.status !== BUSY || tried === TRIES) {
      const said = await response.json().catch(() => ({}));
      const detail = said.detail ?? `The server answered ${response.status}.`;
      throw new Problem(response.status, detail, said.pointer);
    }
    await new Promise((wake) => setTimeout(wake, 1000));
  }
}

/** @param {string} path */
export const getJson = async (path) => (await request(apiUrl(path))).json();

/** @param {BodyInit} body @param {string} suffix @param {Options} options @param {AbortSignal} [signal] */
export const render = (body, suffix, options, signal) =>
  request(apiUrl(`render.${suffix}`, options), { method: "POST", body, signal });

/** @param {BodyInit} body @param {Options} options @param {AbortSignal} [signal] @returns {Promise<Report>} */
export const report = async (body, options, signal) => (await render(body, "report.json", options, signal)).json();

/** @param {BodyInit} body @param {string} token @returns {Promise<string>} the id */
export async function store(body, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const response = await request(apiUrl("stored"), { method: "POST", body, headers });
  return (await response.json()).id;
}
