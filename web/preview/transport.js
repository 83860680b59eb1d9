// Play, pause, step and the frame slider.
import { byId, isInDialog } from "../dom.js";

/** @import { Player } from "./player.js" */

const FIELDS = "select, textarea, input:not([type=radio], [type=checkbox])";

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
  // A button that was clicked has the focus only by the way. One that was reached with Tab keeps its own keys.
  let isByPointer = false;
  addEventListener("pointerdown", () => (isByPointer = true), true);
  /** @param {KeyboardEvent} event */
  function heed(event) {
    const { target, key } = event;
    if (key === "Tab") isByPointer = false;
    if (isInDialog() || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, key)) return;
    if (!(target instanceof HTMLElement) || target.matches(FIELDS)) return;
    // There the arrows move the camera.
    if (key !== " " && target.matches(".has-camera #picture")) return;
    if (!isByPointer && target.matches(key === " " ? "button, input, summary" : "[role=tab], [type=radio]")) return;
    event.preventDefault();
    event.stopPropagation();
    // Firefox would click it when the space bar comes up.
    if (key === " " && target.matches("button, input, summary")) target.blur();
    keys[key](event.shiftKey ? 10 : 1);
  }
  addEventListener("keydown", heed, true);
}
