// The raster on the stage: what it shows, its legend, and what pointing and clicking at it do.
import { button, byId, element, fill } from "../dom.js";
import { KINDS, LINE_TICKS, describeEvent, markOf } from "./events.js";
import { latestOnly } from "./inspector.js";
import { describePixel } from "./pixel.js";
import { COLORS, Raster } from "./raster.js";
import { chip } from "./section.js";

/** @import { Child } from "../dom.js" */
/** @import { Mark } from "./events.js" */
/** @import { Inspector } from "./inspector.js" */

/** How near a mark the pointer must be, in CSS pixels. */
const REACH = { mouse: 6, touch: 14 };
const TIP_GAP = 14;

export class Beam {
  /** @type {Mark[]} */
  #marks = [];
  /** The 68000's work and waits. @type {Mark[]} */
  #spans = [];
  /** @type {Set<string>} */
  #hiddenKinds = new Set();
  /** @type {Inspector["subject"]} */
  #subject;
  /** @type {PointerEvent | undefined} */
  #pointer;
  #stage = byId("stage", HTMLElement);
  #canvas = byId("raster", HTMLCanvasElement);
  #legend = byId("legend", HTMLElement);
  #inspector;
  #raster;

  /** @param {Inspector} inspector */
  constructor(inspector) {
    const canvas = this.#canvas;
    this.#inspector = inspector;
    this.#raster = new Raster(canvas, inspector);
    inspector.addEventListener("change", () => this.#follow());
    inspector.addEventListener("outline", () => this.#raster.draw());
    inspector.player.addEventListener("frame", () => inspector.isOpen && this.#raster.draw());
    inspector.player.addEventListener("animation", () => this.#fit());
    addEventListener("resize", () => this.#fit());
    canvas.addEventListener("pointermove", (event) => event.pointerType !== "touch" && this.#point(event));
    canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#point(undefined));
    canvas.addEventListener("pointerdown", (event) => event.pointerType !== "touch" && this.#point(event));
    // A swipe that scrolls the page ends in pointercancel instead.
    canvas.addEventListener("pointerup", (event) => event.pointerType === "touch" && this.#point(event, true));
    addEventListener("pointerdown", ({ target }) => target !== canvas && this.#pointer && this.#point(undefined));
    canvas.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      inspector.choose(inspector.line + (event.key === "ArrowUp" ? -1 : 1) * (event.shiftKey ? 8 : 1));
    });
  }

  #fit() {
    if (!this.#inspector.isOpen) return;
    this.#raster.fit(this.#stage.clientWidth, Math.max(innerHeight - 290, Math.min(400, innerHeight - 90)));
    this.#raster.draw();
  }

  #follow() {
    const { isOpen, subject } = this.#inspector;
    if (isOpen !== this.#stage.classList.contains("inspecting")) {
      this.#stage.classList.toggle("inspecting", isOpen);
      this.#fit();
    }
    if (subject !== this.#subject) {
      this.#subject = subject;
      this.#marks = this.#spans = this.#raster.marks = this.#raster.work = [];
      this.#legend.ariaBusy = "true";
      if (!subject) fill(this.#legend, element("span", {}, "Pause to see a frame’s events."));
      this.#loadTrace();
      this.#showTip();
    }
    if (isOpen) this.#raster.draw();
  }

  #loadTrace = latestOnly(async (isStale) => {
    if (!this.#subject) return;
    const trace = await this.#inspector.trace().catch((/** @type {Error} */ error) => error);
    if (isStale()) return;
    this.#legend.ariaBusy = "false";
    if (trace instanceof Error) return fill(this.#legend, element("span", {}, trace.message));
    this.#marks = trace.events.map(markOf);
    this.#spans = trace.cpu.map(markOf);
    this.#raster.work = this.#spans.filter(({ kind }) => kind === "work");
    this.#showLegend();
    this.#showMarks();
  });

  #showLegend() {
    const toggles = Object.entries(KINDS).flatMap(([kind, { label, color }]) => {
      const count = this.#marks.filter((mark) => mark.kind === kind).length;
      const flip = () => {
        if (!this.#hiddenKinds.delete(kind)) this.#hiddenKinds.add(kind);
        toggle.ariaPressed = String(!this.#hiddenKinds.has(kind));
        this.#showMarks();
      };
      const text = element("span", {}, chip(color), `${label} ${count.toLocaleString("en")}`);
      const toggle = button(text, flip, { "aria-pressed": String(!this.#hiddenKinds.has(kind)) });
      return count ? [toggle] : [];
    });
    const key = element("span", {}, chip(COLORS.working), "CPU works");
    fill(this.#legend, ...toggles, this.#spans.length > 0 && key);
  }

  #showMarks() {
    this.#raster.marks = this.#marks.filter(({ kind }) => !this.#hiddenKinds.has(kind));
    this.#raster.draw();
    this.#showTip();
  }

  /** @param {PointerEvent | undefined} event @param {boolean} [isPressed] */
  #point(event, isPressed = event?.buttons === 1) {
    const inspector = this.#inspector;
    this.#pointer = event;
    if (event && isPressed) {
      if (inspector.player.isPlaying) inspector.player.pause();
      const beam = this.#raster.beamAt(event);
      inspector.choose(Math.floor(beam.line), this.#raster.pixelAt(beam)?.x);
    }
    this.#showTip();
  }

  /** The mark under the pointer; or else the pixel; and what the 68000 did then. @param {PointerEvent} pointer */
  async #describe(pointer) {
    const beam = this.#raster.beamAt(pointer);
    const mark = this.#raster.markAt(beam, pointer.pointerType === "touch" ? REACH.touch : REACH.mouse);
    if (mark) return { mark, lines: describeEvent(mark) };
    const time = Math.floor(beam.line) * LINE_TICKS + beam.ticks;
    const span = this.#spans.find(({ start, end }) => time >= start && time < end);
    const place = this.#raster.pixelAt(beam);
    if (!place) return { lines: span ? describeEvent(span) : [] };
    const pixel = (await this.#inspector.pixels(place.line).catch(() => []))[place.x];
    return { lines: pixel ? describePixel(pixel, place.line) : [] };
  }

  #showTip = latestOnly(async () => {
    const tip = byId("tip", HTMLElement);
    const pointer = this.#subject && this.#pointer;
    /** @type {{mark?: Mark, lines: Child[]}} */
    const { mark, lines } = pointer ? await this.#describe(pointer) : { lines: [] };
    fill(tip, ...lines);
    if (mark !== this.#raster.pointedAt) {
      this.#raster.pointedAt = mark;
      this.#raster.draw();
    }
    const room = tip.parentElement?.getBoundingClientRect();
    if (!pointer || !room) return;
    /** On the side with more room. @param {number} at @param {number} size @param {number} extent */
    const beside = (at, size, extent) =>
      `${Math.max(0, Math.min(at > extent / 2 ? at - size - TIP_GAP : at + TIP_GAP, extent - size))}px`;
    tip.style.left = beside(pointer.clientX - room.left, tip.offsetWidth, room.width);
    tip.style.top = beside(pointer.clientY - room.top, tip.offsetHeight, room.height);
  });
}
