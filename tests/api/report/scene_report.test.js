import assert from "node:assert/strict";
import { test } from "node:test";
import { noise, randomSpec } from "../../renderer/export/random_spec.js";
import { render, report, warning } from "../../renderer/export/renders.js";

const scrolling = (image, ...effects) => ({
  image,
  effects: effects.map((keys) => ({ type: "scroll", ...keys })),
});

test("the budget counts what the cartridge sends", async () => {
  const image = noise(64, 64);
  const a = scrolling(image, { speed: "1 + i" }, { axis: "y", lines: [100, 109], offset: "y" });
  const spec = { frames: 8, planes: { a, b: scrolling(image, { speed: 1 }) } };
  const { budget, warnings } = await report(spec);
  assert.deepEqual(warnings, []);
  assert.deepEqual(Object.fromEntries(Object.entries(budget).map(([k, v]) => [k, v.used])), {
    tiles: 1 + 64,
    colors_per_line: 8,
    dma_bytes: 224 * 4,
    interrupts_per_frame: 11,
    words_per_interrupt: 1,
    colors_per_interrupt: 0,
    sprites_per_line: 0,
    sprite_pixels_per_line: 0,
    rom_bytes: (await render("gen", spec)).length,
  });
  assert.equal(budget.words_per_interrupt.line, 100);
  assert.equal(budget.sprites_per_line.line, undefined);
});

test("a still picture leaves the whole blank, as docs/export.md lists it", async () => {
  for (const [region, height, ...limits] of [
    ["ntsc", 224, 7140, 5810],
    ["pal", 224, 17544, 14276],
    ["pal", 240, 14280, 11620],
  ])
    for (const [index, width] of [320, 256].entries()) {
      const { budget } = await report({ screen: { region, width, height }, planes: { a: {} } });
      assert.deepEqual([budget.dma_bytes.used, budget.dma_bytes.limit], [0, limits[index]]);
    }
});

test("the VRAM map is in order and nothing overlaps", async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const { map } = (await report(randomSpec(seed))).vram;
    assert.ok(map.length >= 5);
    let end = 0;
    for (const { address, bytes } of map) {
      assert.ok(address >= end, `seed ${seed}`);
      end = address + bytes;
    }
    assert.ok(end <= 0x10000);
  }
});

test("too many sprites on a line are found", async () => {
  const dropped = (width, count) => {
    const sprite = { sheet: noise(width, 8), count, x: "i * 4", y: "t < 5 ? i * 8 : 30" };
    return warning({ frames: 9, sprites: [sprite] }, "sprites-dropped");
  };
  assert.equal(await dropped(8, 20), "");
  assert.match(await dropped(8, 21), /frame 5, line 30 has 21 sprites/);
  assert.equal(await dropped(32, 10), "");
  assert.match(await dropped(32, 11), /line 30 has 352 pixels/);
});

test("the left-column glitch is found only where it shows", async () => {
  const glitch = (speed, columns) => {
    const b = scrolling(noise(64, 64), { lines: [40, 99], speed }, { columns, offset: 5 });
    return warning({ frames: 9, planes: { b } }, "left-column-glitch");
  };
  assert.match(await glitch(4, [0, 3]), /frame 1, line 40, the first pixels of plane B/);
  assert.equal(await glitch(16, [0, 3]), "");
  assert.equal(await glitch(4, [1, 3]), "");
});

test("the window glitch is found only where it shows", async () => {
  const glitch = (edge, side) => {
    const a = scrolling(noise(side, side), { lines: [40, 99], speed: 4 });
    const window = { image: noise(32, 32), edge };
    return warning({ frames: 9, planes: { a, window } }, "window-glitch");
  };
  assert.match(await glitch("left", 64), /frame 1, line 40/);
  assert.equal(await glitch("right", 64), "");
  assert.equal(await glitch("left", 16), "");
});
