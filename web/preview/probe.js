// Reads out the scroll values of the line under the pointer, or of the one picked with the arrow keys.
import { byId, element, fill } from "../dom.js";
import { SCROLL_PLANES } from "../work/editor.js";

/** @import { Player } from "./player.js" */
/** @import { Plot } from "./plot.js" */
/** `across` runs from 0 to 1 over the screen's width. @typedef {{line: number, across: number}} Spot */

/** Which of `count` equal parts a position is in. @param {number} offset @param {number} size @param {number} count */
export const partAt = (offset, size, count) => Math.max(0, Math.min(count - 1, Math.floor((offset / size) * count)));

/** @param {Player} player @param {Plot} plot */
export function setUpProbe(player, plot) {
  const stage = byId("stage", HTMLElement);
  const picture = byId("picture", HTMLCanvasElement);
  const readout = byId("readout", HTMLElement);
  /** @type {Spot | undefined} */
  let spot;

  function show() {
    const scroll = stage.matches(".whole-plane") ? undefined : player.shown?.scroll;
    stage.classList.toggle("probed", Boolean(spot && scroll));
    if (!spot || !scroll) return readout.hasChildNodes() && fill(readout);
    const { line } = spot;
    const place = scroll.columns ? partAt(spot.across, 1, scroll.columns) : line;
    stage.style.setProperty("--probe", String((line + 0.5) / plot.lines));
    const values = SCROLL_PLANES.map((name, plane) =>
      element(
        "span",
        { class: `plane-${name}` },
        ` ${name.toUpperCase()} x ${scroll.x(plane, line)} y ${scroll.y(plane, place)}`,
      ),
    );
    fill(readout, `Line ${line}${scroll.columns ? `, column ${place}` : ""}`, ...values);
  }

  /** @param {Spot | undefined} place @param {boolean} [isSpoken] */
  function probe(place, isSpoken = false) {
    spot = place;
    readout.ariaLive = isSpoken && !player.isPlaying ? "polite" : "off";
    show();
  }

  for (const canvas of [picture, plot.canvas]) {
    const lanes = canvas === picture ? 1 : SCROLL_PLANES.length;
    /** @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      const box = canvas.getBoundingClientRect();
      const across = (((clientX - box.left) / box.width) * lanes) % 1;
      probe({ line: partAt(clientY - box.top, box.height, plot.lines), across });
    };
    canvas.addEventListener("pointerdown", follow);
    canvas.addEventListener("pointermove", follow);
    canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && probe(undefined));
  }
  plot.canvas.addEventListener("blur", () => probe(undefined));
  plot.canvas.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const step = (event.key === "ArrowUp" ? -1 : 1) * (event.shiftKey ? 8 : 1);
    probe({ across: 0, line: spot ? partAt(spot.line + step, plot.lines, plot.lines) : 0 }, true);
  });
  player.addEventListener("frame", show);
}
