// Draws the current frame's scroll values, one lane for each plane, a row for each of the picture's lines.
import { byId } from "../dom.js";
import { Scale } from "./scale.js";

/** @import { Player } from "./player.js" */

const PLANE_COLORS = ["#ffb347", "#53d0ff"];
const GRID_COLOR = "#ffffff14";
const LABEL_COLOR = "#a9adc4";
/** In CSS pixels: a narrower lane has no room for numbers. */
const LABELLED_WIDTH = 64;

export class Plot {
  /** @type {"x" | "y"} */
  axis = "x";
  canvas = byId("plot", HTMLCanvasElement);
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #scales = PLANE_COLORS.map(() => new Scale());
  #isFresh = true;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    player.addEventListener("animation", () => (this.#isFresh = true));
    player.addEventListener("frame", () => this.#draw());
    new ResizeObserver(([{ contentRect }]) => {
      this.canvas.width = Math.round(contentRect.width * devicePixelRatio);
      this.canvas.height = Math.round(contentRect.height * devicePixelRatio);
      this.#draw();
    }).observe(this.canvas);
  }

  /** A ROM's table is as high as its highest frame. */
  get lines() {
    const { shown } = this.#player;
    return shown ? Math.min(shown.scroll.lines, byId("picture", HTMLCanvasElement).height) : 224;
  }

  /** @param {"x" | "y"} axis */
  setAxis(axis) {
    this.axis = axis;
    this.#scales = PLANE_COLORS.map(() => new Scale());
    this.#isFresh = true;
    this.#draw();
  }

  #draw() {
    const scroll = this.#player.shown?.scroll;
    if (!scroll) return;
    const context = this.#context;
    const { width, height } = this.canvas;
    const byColumn = this.axis === "y" && scroll.columns > 0;
    const length = byColumn ? scroll.columns : this.lines;
    context.clearRect(0, 0, width, height);
    this.#scales.forEach((scale, plane) => {
      const values = Array.from({ length }, (_, place) => scroll[this.axis](plane, place));
      scale.fit(values, this.#isFresh);
      context.save();
      context.translate(Math.round((plane * width) / 2), 0);
      context.beginPath();
      context.rect(0, 0, width / 2, height);
      context.clip();
      this.#drawGrid(scale, byColumn);
      // Columns run across the lane, and a larger value lifts them.
      if (byColumn) context.transform(0, -1, 1, 0, 0, height);
      const [across, along] = byColumn ? [height, width / 2] : [width / 2, height];
      this.#drawTrace(
        values.map((value) => Math.round(scale.place(value) * across)),
        across,
        along,
        plane,
      );
      context.restore();
    });
    this.#isFresh = false;
  }

  /** @param {Scale} scale @param {boolean} byColumn */
  #drawGrid(scale, byColumn) {
    const context = this.#context;
    const [width, height] = [this.canvas.width / 2, this.canvas.height];
    const unit = devicePixelRatio;
    context.font = `${10 * unit}px ui-monospace, monospace`;
    for (const value of scale.ticks(4)) {
      const x = byColumn ? 0 : Math.round(scale.place(value) * width);
      const y = byColumn ? Math.round((1 - scale.place(value)) * height) : height;
      context.fillStyle = GRID_COLOR;
      if (byColumn) context.fillRect(0, y, width, Math.round(unit));
      else context.fillRect(x, 0, Math.round(unit), height);
      const label = String(value);
      const hasRoom = width >= LABELLED_WIDTH * unit && x + context.measureText(label).width + 4 * unit < width;
      context.fillStyle = LABEL_COLOR;
      if (hasRoom && (byColumn || value % (scale.span / 2) === 0)) context.fillText(label, x + 3 * unit, y - 4 * unit);
    }
  }

  /** @param {number[]} places @param {number} across @param {number} along @param {number} plane */
  #drawTrace(places, across, along, plane) {
    const context = this.#context;
    const thickness = Math.round(2 * devicePixelRatio);
    const [trace, joins, shade] = [new Path2D(), new Path2D(), new Path2D()];
    places.forEach((x, k) => {
      const top = Math.round((k * along) / places.length);
      const rows = Math.round(((k + 1) * along) / places.length) - top;
      const before = places[k - 1] ?? x;
      trace.rect(x - (thickness >> 1), top, thickness, rows);
      shade.rect(0, top, x, rows);
      if (x !== before && Math.abs(x - before) < across * 0.9)
        joins.rect(Math.min(x, before), top, Math.abs(x - before), thickness >> 1);
    });
    context.fillStyle = PLANE_COLORS[plane];
    for (const [path, alpha] of /** @type {const} */ ([
      [shade, 0.13],
      [joins, 0.55],
      [trace, 1],
    ])) {
      context.globalAlpha = alpha;
      context.fill(path);
    }
  }
}
