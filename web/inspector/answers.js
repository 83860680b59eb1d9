// The shapes of `.state.json`, `.pixels.json` and `.trace.json`, as far as the page reads them.

/** @typedef {{palette: number, priority: boolean, flip_x: boolean, flip_y: boolean}} Attributes */
/** @typedef {{number: number, name: string, value: string, fields: Record<string, string | number | boolean>}} Register */
/**
 * @typedef {Attributes & {number: number, x: number, y: number, width: number, height: number, tile: number,
 *   on_line: "drawn" | "cut" | "hidden" | null, lines_lost: number}} Sprite
 */
/** @typedef {{line: number, registers: Register[], palettes: {word: string, color: string}[][], sprites: Sprite[]}} State */
/**
 * @typedef {Attributes & {layer: "a" | "b" | "window" | "sprite", tile: number, index: number, number?: number,
 *   address?: string, column?: number, row?: number, hscroll?: number, vscroll?: number}} Layer
 */
/**
 * @typedef {{x: number, layer: Layer["layer"] | "backdrop", tile: number | null, palette: number, index: number,
 *   shade: string, color: string, layers: Layer[]}} Pixel
 */
/**
 * @typedef {object} TraceEvent
 * @property {string} kind
 * @property {number} line
 * @property {number} tick
 * @property {number} [end_line]
 * @property {number} [end_tick]
 * @property {string | null} pc
 * @property {string} [function]
 * @property {number} [register]
 * @property {number} [address]
 * @property {number} [value]
 * @property {"send" | "fill" | "copy"} [mode]
 * @property {string} [memory]
 * @property {number} [bytes]
 * @property {number} [from]
 * @property {string} [source]
 * @property {string} [source_name]
 */
/** @typedef {{events: TraceEvent[], cpu: TraceEvent[]}} Trace */

export {};
