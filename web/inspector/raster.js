// The frame as the beam travels it: the vertical blank on top, each line's horizontal blank at the left, and the
// picture in its place. Every event is a mark where it happened.
import { KINDS, LINE_TICKS } from "./events.js";

/** @import { Mark } from "./events.js" */
/** @import { Inspector } from "./inspector.js" */
/** Ticks count from the start of their line. @typedef {{line: number, ticks: number}} Beam */

const FIRST_PIXEL_TICKS = 860;
const PICTURE_TICKS = LINE_TICKS - FIRST_PIXEL_TICKS;
/** So wide in lines is the raster, if a pixel of the 320 is square. */
const WIDTH = LINE_TICKS / 8;
const LINES = { ntsc: 262, pal: 313 };
export const COLORS = {
  waiting: "#0d0e1c",
  working: "#2b3866",
  label: "#a0a4c0",
  chosen: "#ffffff",
};

export class Raster {
  /** @type {Mark[]} */
  marks = [];
  /** When the 68000 worked. @type {Mark[]} */
  work = [];
  /** @type {Mark | undefined} */
  pointedAt;
  #inspector;
  #context;

  /** @param {HTMLCanvasElement} canvas @param {Inspector} inspector */
  constructor(canvas, inspector) {
    this.canvas = canvas;
    this.#inspector = inspector;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  }

  get lines() {
    return LINES[this.#inspector.player.animation?.facts.region ?? "ntsc"];
  }

  /** The first line of the vertical blank, which is negative. */
  get top() {
    return this.#inspector.height - this.lines;
  }

  get #pictureWidth() {
    return this.#inspector.player.shown?.picture.width ?? 1;
  }

  /** @param {{clientX: number, clientY: number}} pointer @returns {Beam} */
  beamAt({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return { line: this.top + ((clientY - top) / height) * this.lines, ticks: ((clientX - left) / width) * LINE_TICKS };
  }

  /** Undefined in the blanks. @param {Beam} beam */
  pixelAt({ line, ticks }) {
    const x = Math.floor(((ticks - FIRST_PIXEL_TICKS) / PICTURE_TICKS) * this.#pictureWidth);
    const isInside = x >= 0 && x < this.#pictureWidth && line >= 0 && line < this.#inspector.height;
    return isInside ? { x, line: Math.floor(line) } : undefined;
  }

  /** The nearest mark within so many CSS pixels. A short one wins over a long one around it. @param {Beam} beam @param {number} reach */
  markAt({ line, ticks }, reach) {
    const scale = this.canvas.clientHeight / this.lines;
    let nearest;
    let least = reach;
    for (const mark of this.marks) {
      const row = Math.max(lineOf(mark.start), Math.min(Math.floor(line), lineOf(mark.end)));
      const time = row * LINE_TICKS + ticks;
      const across = Math.max(mark.start - time, time - mark.end, 0) * (WIDTH / LINE_TICKS);
      const distance = Math.hypot(across, row + 0.5 - line) * scale + (mark.end > mark.start ? reach / 2 : 0);
      if (distance <= least) [nearest, least] = [mark, distance];
    }
    return nearest;
  }

  /** As large as the room allows; a whole number of device pixels to a line where that loses little. @param {number} width @param {number} height */
  fit(width, height) {
    const most = Math.min(width / WIDTH, height / this.lines) * devicePixelRatio;
    const scale = most % 1 < most / 8 ? Math.floor(most) : most;
    this.canvas.width = Math.round(WIDTH * scale);
    this.canvas.height = Math.round(this.lines * scale);
    this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
  }

  draw() {
    const context = this.#context;
    const { player, subject, height } = this.#inspector;
    const scale = this.canvas.height / this.lines;
    context.setTransform(this.canvas.width / LINE_TICKS, 0, 0, scale, 0, -this.top * scale);
    context.fillStyle = COLORS.waiting;
    context.fillRect(0, this.top, LINE_TICKS, this.lines);
    context.fillStyle = COLORS.working;
    this.#fillSpans(this.work);
    context.imageSmoothingEnabled = false;
    if (player.shown?.picture.width)
      context.drawImage(player.shown.picture, FIRST_PIXEL_TICKS, 0, PICTURE_TICKS, height);
    if (!subject) return;
    this.#drawLabels();
    this.#drawMarks();
    this.#drawChoice();
  }

  /** As one path, so that no seam shows where two meet. @param {Mark[]} spans */
  #fillSpans(spans) {
    const context = this.#context;
    context.beginPath();
    for (const { start, end } of spans)
      for (let line = lineOf(start); line <= Math.min(lineOf(end), this.#inspector.height); line++) {
        const from = Math.max(start - line * LINE_TICKS, 0);
        context.rect(from, line, Math.min(end - line * LINE_TICKS, LINE_TICKS) - from, 1);
      }
    context.fill();
  }

  /** Draws in CSS pixels, with a place on the raster as the origin. @param {number} ticks @param {number} line @param {(context: CanvasRenderingContext2D) => void} draw */
  #at(ticks, line, draw) {
    const context = this.#context;
    const { x, y } = context.getTransform().transformPoint({ x: ticks, y: line });
    context.save();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, Math.round(x), Math.round(y));
    draw(context);
    context.restore();
  }

  #drawLabels() {
    const context = this.#context;
    context.font = "10px system-ui, sans-serif";
    context.fillStyle = COLORS.label;
    for (let line = 0; line < this.#inspector.height; line += 32)
      this.#at(0, line, () => {
        context.fillRect(0, 0, 4, 1);
        context.fillText(String(line), 6, 4);
      });
    this.#at(0, 0, () => context.fillText("Vertical blank", 6, -10));
  }

  #drawMarks() {
    const context = this.#context;
    const size = this.canvas.clientWidth < 600 ? 3 : 5;
    context.globalAlpha = 0.6;
    context.fillStyle = KINDS.dma.color;
    this.#fillSpans(this.marks.filter(({ start, end }) => end > start));
    context.globalAlpha = 1;
    /** @param {Mark} mark @param {number} side @param {string} color */
    const dot = ({ start }, side, color) =>
      this.#at(start - lineOf(start) * LINE_TICKS, Math.max(lineOf(start) + 0.5, this.top + 1.5), () => {
        context.fillStyle = color;
        context.fillRect(-Math.floor(side / 2), -Math.floor(side / 2), side, side);
      });
    for (const mark of this.marks) dot(mark, size + 2, "#000");
    for (const mark of this.marks) dot(mark, size, KINDS[mark.kind].color);
    if (!this.pointedAt) return;
    dot(this.pointedAt, size + 6, COLORS.chosen);
    dot(this.pointedAt, size + 2, KINDS[this.pointedAt.kind].color);
  }

  #drawChoice() {
    const context = this.#context;
    const { line, x, outline } = this.#inspector;
    const pixelTicks = PICTURE_TICKS / this.#pictureWidth;
    const scale = this.canvas.clientHeight / this.lines;
    /** @param {number} left @param {number} top @param {number} width @param {number} height */
    const box = (left, top, width, height) => {
      for (const [color, grown] of /** @type {const} */ ([
        ["#000", 1.5],
        [COLORS.chosen, 0.5],
      ])) {
        context.strokeStyle = color;
        context.strokeRect(left - grown, top - grown, width + 2 * grown, height + 2 * grown);
      }
    };
    context.fillStyle = "#ffffff70";
    context.fillRect(0, line, LINE_TICKS, 1);
    this.#at(FIRST_PIXEL_TICKS + (x + 0.5) * pixelTicks, line + 0.5, () => box(-4, -4, 8, 8));
    if (!outline) return;
    const width = (outline.width * pixelTicks * this.canvas.clientWidth) / LINE_TICKS;
    this.#at(FIRST_PIXEL_TICKS + outline.x * pixelTicks, outline.y, () => box(0, 0, width, outline.height * scale));
  }
}

/** @param {number} time in ticks from the start of line 0 */
const lineOf = (time) => Math.floor(time / LINE_TICKS);
