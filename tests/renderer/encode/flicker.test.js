import assert from "node:assert/strict";
import { test } from "node:test";
import { render } from "../export/renders.js";

const planes = { b: { image: "builtin:coast", effects: [{ type: "scroll", speed: -1 }] } };

for (const [what, sprite, images] of [
  ["moves fast", { x: "t * 11" }, 12],
  ["blinks as it moves", { x: "t * 3", visible: "t % 2" }, 20],
  ["takes turns with its twin", { count: 2, x: "40 + i * 150 + t * 3", visible: "(t + i) % 2" }, 20],
  ["is in two places by turns", { x: 100, y: "20 + t % 2 * 100" }, 20],
])
  test(`a GIF keeps ${images} of 24 frames of a sprite that ${what}`, async () => {
    const gif = await render("gif", { frames: 24, planes, sprites: [{ sheet: "builtin:balloon", ...sprite }] });
    const GRAPHIC_CONTROL = "\x00\x21\xF9\x04";
    assert.equal(gif.toString("latin1").split(GRAPHIC_CONTROL).length - 1, images);
  });
