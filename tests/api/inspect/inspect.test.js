// The inspector's outputs, on a ROM with a raster effect and on specs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readPng, testRom } from "../../http/samples.js";
import { attempt, render } from "../../renderer/rom/runs.js";

const RASTER = testRom("raster");
const json = async (...order) => JSON.parse(await render(...order));
const logo = readFileSync(new URL("../../../examples/art/logo.png", import.meta.url));
const dataUri = (png) => `data:image/png;base64,${png.toString("base64")}`;
const specOf = (png) => JSON.stringify({ planes: { a: { image: dataUri(png) } } });

test("the state is that of the chosen line, on either side of a raster effect", async () => {
  const [above, below] = await Promise.all(
    [50, 150].map((line) => json(RASTER, "state.json", `--start 9 --line ${line}`)),
  );
  assert.deepEqual([above.palettes[0][0].word, above.hscroll.b, above.vsram[1]], ["0x0800", 0, 0]);
  assert.deepEqual([below.palettes[0][0].word, below.hscroll.b, below.vsram[1]], ["0x000E", 5, 5]);
  assert.deepEqual([below.frame, below.line], [9, 150]);
  assert.deepEqual(below.registers[4], { number: 4, name: "Plane B", value: "0x07", fields: { address: "0xE000" } });
  assert.deepEqual(below.registers[16].fields, { columns: 64, rows: 32 });
  const swatch = async (line) =>
    readPng(await render(RASTER, "png", `--start 9 --view palettes --line ${line}`)).at(0, 0);
  assert.deepEqual(
    [await swatch(50), await swatch(150)],
    [above, below].map(({ palettes }) => palettes[0][0].color),
  );
});

test("the pixels of the lines around that effect are the picture's", async () => {
  const picture = readPng(await render(RASTER, "png", "--start 9"));
  for (const line of [99, 100, 101, 102]) {
    const { pixels } = await json(RASTER, "pixels.json", `--start 9 --line ${line}`);
    assert.deepEqual(
      pixels.map(({ color }) => color),
      Array.from({ length: 320 }, (_, x) => picture.at(x, line)),
    );
  }
});

test("a pixel names its layer, tile, palette entry, cell and scroll values", async () => {
  const [{ layers, ...pixel }] = (await json(RASTER, "pixels.json", "--start 9 --line 150 --x 21")).pixels;
  assert.deepEqual(pixel, { x: 21, layer: "b", tile: 1, palette: 0, index: 1, shade: "normal", color: "#ffffff" });
  const { address, column, row, hscroll, vscroll } = layers.find(({ layer }) => layer === "b");
  assert.deepEqual([address, column, row, hscroll, vscroll], ["0xE984", 2, 19, 5, 5]);
  assert.equal((await json(RASTER, "pixels.json", "--start 9 --line 150 --x 20")).pixels[0].layer, "backdrop");
});

test("the sprite list says which sprites a crowded line loses", async () => {
  const image = dataUri(readFileSync(new URL("../../../examples/art/coin.png", import.meta.url)));
  const spec = JSON.stringify({ sprites: Array.from({ length: 22 }, (_, k) => ({ sheet: image, x: 10 * k, y: 50 })) });
  const state = await json(spec, "state.json", "--line 55");
  const lost = state.sprites.filter(({ on_line }) => on_line === "hidden");
  assert.ok(lost.length > 0 && lost.every(({ lines_lost, height }) => lines_lost === height));
});

test("the tile sheet has each tile in its place", async () => {
  const sheet = readPng(await render(RASTER, "png", "--start 9 --view tiles --background transparent --palette 2"));
  assert.deepEqual(
    [sheet.width, sheet.height, sheet.at(7, 7), sheet.index(8, 0), sheet.at(16, 0)],
    [256, 512, null, 33, null],
  );
});

test("a transparent plane without the outline is art that gives the same picture", async () => {
  const art = await render(specOf(logo), "png", "--view plane-a --background transparent --outline off");
  const [first, second] = await Promise.all([logo, art].map((png) => render(specOf(png), "crc", "--frames 1")));
  assert.equal(String(second), String(first));
});

test("a transparent layer keeps its colours and loses the backdrop", async () => {
  const layer = readPng(await render(RASTER, "png", "--start 9 --view b --background transparent"));
  assert.deepEqual(
    [layer.at(0, 0), layer.at(8, 0), layer.at(0, 150), layer.at(5, 150)],
    ["#ffffff", null, null, "#ffffff"],
  );
});

test("a transparent GIF wipes each frame before the next", async () => {
  const gif = await render(specOf(logo), "gif", "--frames 4 --view a --background transparent");
  const flags = gif[gif.indexOf(Buffer.from([0x21, 0xf9, 4])) + 3];
  assert.deepEqual({ disposal: flags >> 2, transparent: flags & 1 }, { disposal: 2, transparent: 1 });
});

test("a CSV table has the binary table's entries", async () => {
  const rows = String(await render(RASTER, "hscroll.csv", "--start 9 --frames 2")).split("\n");
  assert.deepEqual([rows[0], rows[1], rows.at(-2), rows.length], ["frame,line,a,b", "9,0,0,0", "10,223,0,5", 450]);
  const panned = JSON.stringify({ camera: { x: "3 * t" }, planes: { a: { image: dataUri(logo) } } });
  assert.equal(String(await render(panned, "hscroll.csv", "--frames 2 --layout a")), "frame,a\n0,0\n1,-3\n");
});

test("a line or a pixel off the screen is refused, and an option that a view ignores is named", async () => {
  assert.match((await attempt(RASTER, "state.json", "--line 230")).errors, /no line 230.*0 to 223/);
  assert.match((await attempt(RASTER, "png", "--line 5")).errors, /"line" does not apply to view=screen/);
});
