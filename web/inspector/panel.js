// Puts the inspector together: the Inspect tab, and the raster that shows while that is open.
import { byId } from "../dom.js";
import { Beam } from "./beam.js";
import { setUpEventList } from "./events.js";
import { setUpFindings, setUpProfile } from "./findings.js";
import { Inspector } from "./inspector.js";
import { setUpLoad } from "./load.js";
import { setUpPixel } from "./pixel.js";
import { setUpPalettes, setUpRegisters, setUpSprites, setUpTiles } from "./viewers.js";

/** @import { Player } from "../preview/player.js" */
/** @import { Preview } from "../preview/preview.js" */

/** @param {Inspector} inspector */
function setUpPlace(inspector) {
  const [slider, line, x] = ["line-slider", "line", "pixel-x"].map((id) => byId(id, HTMLInputElement));
  /** @param {HTMLInputElement} input @param {(value: number) => void} choose */
  const follow = (input, choose) => {
    input.addEventListener("input", () => {
      if (inspector.player.isPlaying) inspector.player.pause();
      if (input.value && input.validity.valid) choose(input.valueAsNumber);
    });
    input.addEventListener("blur", show);
  };
  function show() {
    slider.max = line.max = String(inspector.height - 1);
    for (const input of [slider, line, x])
      if (input !== document.activeElement) input.valueAsNumber = input === x ? inspector.x : inspector.line;
    byId("viewers", HTMLElement).classList.toggle("playing", !inspector.subject);
  }
  for (const input of [slider, line]) follow(input, (value) => inspector.choose(value));
  follow(x, (value) => inspector.choose(inspector.line, value));
  inspector.addEventListener("change", show);
}

/** @param {Player} player @param {Preview} preview */
export function setUpInspector(player, preview) {
  const inspector = new Inspector(player);
  const panel = byId("inspect", HTMLElement);
  new MutationObserver(() => inspector.setOpen(!panel.hidden)).observe(panel, { attributeFilter: ["hidden"] });
  new Beam(inspector);
  setUpLoad(inspector);
  setUpPlace(inspector);
  setUpFindings(inspector, preview);
  for (const setUp of [setUpPixel, setUpPalettes, setUpTiles, setUpSprites, setUpRegisters, setUpEventList])
    setUp(inspector);
  setUpProfile(preview);
}
