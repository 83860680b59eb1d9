// Specs, art and charts made from a seed, so that nobody can have tuned to them.
import { pngOf } from "../http/samples.js";
import { scratchFile } from "./measure.js";

export const SEED = Number(process.env.SEED || Math.floor(Math.random() * 1e6));

let state = SEED;

/** From 0 to count - 1. */
function below(count) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * count);
}

const list = (length, make) => Array.from({ length }, (_, k) => make(k));

/** `sample(x, y, channel)` gives indices where there is a palette, and else RGB. */
function png(width, height, sample, palette) {
  const channels = palette ? 1 : 3;
  const rows = Buffer.alloc(height * (1 + width * channels));
  for (let y = 0, at = 1; y < height; y++, at++)
    for (let x = 0; x < width; x++)
      for (let channel = 0; channel < channels; channel++) rows[at++] = sample(x, y, channel);
  return pngOf(width, height, rows, { type: palette ? "indexed" : "rgb", palette });
}

const dataUri = (bytes) => `data:;base64,${Buffer.from(bytes).toString("base64")}`;
const specFile = (name, spec) => scratchFile(`${name}.json`, JSON.stringify(spec));
const PALETTE = Buffer.from(list(64 * 3, () => below(8) * 32));

/** Tiles from a pool, in two palette lines, whose pixels keep their colour for about `run`. */
function tiledArt(width, height, firstLine, run) {
  const pool = list(90, () => {
    const line = 16 * (firstLine + below(2));
    let color = 0;
    return list(64, () => line + (color = below(run) ? color : Math.max(0, below(22) - 6)));
  });
  const cells = list((width * height) / 64, () => pool[below(pool.length)]);
  const index = (x, y) => cells[(y >> 3) * (width >> 3) + (x >> 3)][(y % 8) * 8 + (x % 8)];
  return dataUri(png(width, height, index, PALETTE));
}

/** Two planes of art, both scrolled by line. */
export function movingScene(name, run) {
  const plane = (firstLine) => ({
    image: tiledArt(512, 256, firstLine, run),
    effects: [
      { type: "scroll", speed: `${(below(600) - 300) / 100} + i / ${50 + below(200)}` },
      { type: "wave", amplitude: 1 + below(20), wavelength: 9 + below(200), period: 9 + below(80) },
    ],
  });
  const camera = { x: "t * 1.5", y: `t * ${below(200) / 100}` };
  return specFile(name, { frames: 240, camera, planes: { a: plane(0), b: plane(2) } });
}

/** A 1920x1280 RGB picture of soft shapes and grain, and a maker of specs that scroll it. */
export function painting() {
  const waves = list(3, () => list(4, () => (1 + below(30)) / 1000));
  const bytes = png(1920, 1280, (x, y, channel) => {
    const [a, b, c, d] = waves[channel];
    return 120 + 60 * Math.sin(a * x + b * y) + 55 * Math.sin(c * x - d * y) + below(12);
  });
  const image = "painting.png";
  return {
    file: scratchFile(image, bytes),
    spec: (speed) => specFile("painting", { camera: { x: `t * ${speed}` }, planes: { a: { image } } }),
  };
}

export function world(times) {
  const image = tiledArt(1600 * times, 1024, 0, 4);
  return specFile("world", { camera: { x: "t * 3", y: "t" }, planes: { a: { image } } });
}

export function chart(times) {
  const lines = list(99 * times, (bar) =>
    [11, 12, 13, 14, 15, 16, 18, 19].map((channel) => {
      const notes = list(16, () => (below(6) ? "00" : "01")).join("");
      return `#${String(bar).padStart(3, "0")}${channel}:${notes}\n`;
    }),
  );
  const text = `#BPM 150\n${lines.flat().join("")}`;
  return specFile("chart", { planes: { a: { lanes: { chart: dataUri(text) } } } });
}
