// The picture, at a whole number of device pixels to each of its own, and the plot's size beside it.
import { byId } from "../dom.js";

/** @import { Player } from "./player.js" */

const NARROW = 640;

/** In CSS pixels, what the picture may take. @param {number} stageWidth @param {boolean} hasPlot */
function room(stageWidth, hasPlot) {
  const plot = !hasPlot ? 0 : stageWidth < NARROW ? 36 : 170;
  // On a low screen, a picture of twice the size is worth scrolling for what lies under it.
  const height = Math.max(innerHeight - 280, Math.min(480, innerHeight - 120));
  return { width: stageWidth - plot, height };
}

/** Gives a function that fits the picture anew. @param {Player} player */
export function setUpScreen(player) {
  const stage = byId("stage", HTMLElement);
  const canvas = byId("picture", HTMLCanvasElement);
  const context = canvas.getContext("2d", { alpha: false });

  function fit() {
    // A whole plane's rows are not the screen's lines.
    const hasPlot = !player.animation?.source.view.startsWith("plane-");
    const { width, height } = room(stage.clientWidth, hasPlot);
    const pictures = stage.matches(".compared") && stage.clientWidth >= 2 * canvas.width ? 2 : 1;
    const most = Math.min(width / pictures / canvas.width, height / canvas.height) * devicePixelRatio;
    const scale = Math.max(1, Math.floor(most)) / devicePixelRatio;
    stage.classList.toggle("whole-plane", !hasPlot);
    stage.style.setProperty("--picture-width", `${canvas.width * scale}px`);
    stage.style.setProperty("--picture-height", `${canvas.height * scale}px`);
  }

  function watchDensity() {
    fit();
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener("change", watchDensity, { once: true });
  }

  player.addEventListener("animation", fit);
  player.addEventListener("frame", () => {
    if (!player.shown) return;
    const { picture, frame } = player.shown;
    if (canvas.width !== picture.width || canvas.height !== picture.height) {
      canvas.width = picture.width;
      canvas.height = picture.height;
      fit();
    }
    context?.drawImage(picture, 0, 0);
    canvas.dataset.frame = String(frame);
  });
  addEventListener("resize", fit);
  watchDensity();
  return fit;
}
