// Play, pause, step and the frame slider.
import { byId } from "../dom.js";

/** @import { Player } from "./player.js" */

/** @param {Player} player */
export function setUpTransport(player) {
  const play = byId("play", HTMLButtonElement);
  const slider = byId("frame", HTMLInputElement);
  const counter = byId("counter", HTMLElement);
  /** @param {number} frames */
  const step = (frames) => player.pause(player.frame + frames);

  play.addEventListener("click", () => player.toggle());
  byId("back", HTMLButtonElement).addEventListener("click", () => step(-1));
  byId("forward", HTMLButtonElement).addEventListener("click", () => step(1));
  slider.addEventListener("pointerdown", () => player.pause());
  slider.addEventListener("input", () => player.pause(slider.valueAsNumber));

  player.addEventListener("transport", () => {
    play.className = `icon ${player.isPlaying ? "pause" : "play"}`;
    play.ariaLabel = player.isPlaying ? "Pause" : "Play";
  });
  player.addEventListener("animation", () => {
    const { first = 0, count = 1 } = player.animation ?? {};
    slider.min = String(first);
    slider.max = String(first + count - 1);
  });
  player.addEventListener("frame", () => {
    slider.valueAsNumber = player.frame;
    counter.textContent = `${String(player.frame).padStart(slider.max.length)} / ${slider.max}`;
  });

  /** @type {Record<string, (times: number) => void>} */
  const keys = { " ": () => player.toggle(), ArrowLeft: (times) => step(-times), ArrowRight: step };
  addEventListener("keydown", (event) => {
    const isTaken =
      event.target instanceof Element && event.target.closest("a, button, input, select, summary, textarea");
    if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key](event.shiftKey ? 10 : 1);
  });
}
