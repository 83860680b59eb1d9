// How busy a ROM's 68000 is in each frame, as bars under the frame slider, with the frames that lag in red.
import { byId } from "../dom.js";
import { partAt } from "../preview/probe.js";
import { counted } from "./section.js";

/** @import { Inspector } from "./inspector.js" */

const COLORS = { work: "#53a0ff", lag: "#ff5c5c", shown: "#ffffff" };

/** @param {Inspector} inspector */
export function setUpLoad(inspector) {
  const { player } = inspector;
  const strip = byId("load", HTMLElement);
  const canvas = byId("load-bars", HTMLCanvasElement);
  const caption = byId("load-caption", HTMLElement);

  function draw() {
    const {
      start = 0,
      cpu_percent_per_frame: percents = [],
      lag_frames: lagFrames = [],
    } = player.animation?.facts ?? {};
    strip.hidden = !inspector.isOpen || !percents.length;
    const context = canvas.getContext("2d");
    if (strip.hidden || !context) return;
    const width = (canvas.width = Math.round(canvas.clientWidth * devicePixelRatio));
    const height = (canvas.height = Math.round(canvas.clientHeight * devicePixelRatio));
    /** @param {number} frame @param {number} percent @param {string} color */
    const bar = (frame, percent, color) => {
      const [left, right] = [frame, frame + 1].map((edge) => Math.floor(((edge - start) * width) / percents.length));
      context.fillStyle = color;
      context.fillRect(left, height, Math.max(1, right - left), -Math.max(1, (height * percent) / 100));
    };
    percents.forEach((percent, k) => bar(start + k, percent, COLORS.work));
    for (const frame of lagFrames) bar(frame, 100, COLORS.lag);
    const percent = percents[player.frame - start] ?? 0;
    bar(player.frame, 100, `${COLORS.shown}70`);
    bar(player.frame, percent, COLORS.shown);
    const peak = percents.reduce((most, one) => Math.max(most, one));
    const lag = lagFrames.length ? counted(lagFrames.length, "lag frame") : "no lag";
    caption.textContent = `CPU ${Math.round(percent)}%${lagFrames.includes(player.frame) ? ", lagging" : ""} · peak ${Math.round(peak)}% · ${lag}`;
  }

  /** @param {PointerEvent} event */
  function seek({ buttons, offsetX }) {
    const { animation } = player;
    if (buttons && animation) player.pause(animation.first + partAt(offsetX, canvas.clientWidth, animation.count));
  }
  canvas.addEventListener("pointerdown", seek);
  canvas.addEventListener("pointermove", seek);
  player.addEventListener("frame", draw);
  inspector.addEventListener("change", draw);
  addEventListener("resize", draw);
}
