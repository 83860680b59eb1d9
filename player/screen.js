// Shows pixels crisply at any size. At a size that is no whole multiple, they are enlarged to the next one and then
// shrunk smoothly, so that all are equally wide and none shimmers as it scrolls.
import { element } from "./dom.js";

/** From here on, a pixel more or less does not show. */
const LARGE_SCALE = 4;

export class Screen {
  canvas = element("canvas", { role: "img", width: 320, height: 224 });
  stage = element("div", { class: "stage" }, this.canvas);
  #small = element("canvas");
  #shownWidth = 0;
  #shape = "";

  /** @param {() => void} redraw */
  constructor(redraw) {
    new ResizeObserver(([{ contentRect }]) => {
      this.#shownWidth = contentRect.width;
      redraw();
    }).observe(this.canvas);
  }

  /** @param {number} width @param {number} height */
  setShape(width, height) {
    const shape = `${width} / ${height}`;
    if (shape !== this.#shape) this.stage.style.setProperty("--shape", (this.#shape = shape));
  }

  /** @param {{width: number, height: number, pixels: Uint8ClampedArray<ArrayBuffer>}} picture */
  show({ width, height, pixels }) {
    const scale = (this.#shownWidth * devicePixelRatio) / width;
    const isWhole = scale > LARGE_SCALE || Math.abs(scale - Math.round(scale)) * width < 1;
    const factor = isWhole ? 1 : Math.ceil(scale);
    this.setShape(width, height);
    this.canvas.classList.toggle("whole", isWhole);
    contextOf(factor > 1 ? this.#small : this.canvas, width, height).putImageData(new ImageData(pixels, width), 0, 0);
    if (factor === 1) return;
    const context = contextOf(this.canvas, width * factor, height * factor);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#small, 0, 0, width * factor, height * factor);
  }
}

/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function contextOf(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}
