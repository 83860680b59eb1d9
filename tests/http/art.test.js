import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { startDaemon } from "./daemon.js";

// 20x12 pixels of noise.
const NOISE = readFileSync(new URL("../fuzz/corpus/art/many-colours", import.meta.url));

let daemon;
before(async () => (daemon = await startDaemon()));
after(() => daemon.stop());

function render(suffix, planes, files = {}) {
  const body = new FormData();
  body.set("spec", JSON.stringify({ frames: 1, planes }));
  for (const [name, content] of Object.entries(files)) body.append("file", new Blob([content]), name);
  return fetch(`${daemon.url}/v1/render.${suffix}`, { method: "POST", body });
}

test("the headers and the report agree on how much fitting changed", async () => {
  const noisy = [{ a: { image: "noise.png" } }, { "noise.png": NOISE }];
  const { headers } = await render("gif", ...noisy);
  const { art, warnings } = await (await render("report.json", ...noisy)).json();
  assert.ok(art.changed_pixels > 0 && art.changed_pixels < art.pixels);
  assert.equal(headers.get("X-Art-Pixels"), `${art.pixels}`);
  assert.equal(headers.get("X-Art-Pixels-Changed"), `${art.changed_pixels}`);
  assert.match(headers.get("X-Warnings"), /colors-merged/);
  const { detail } = warnings.find(({ code }) => code === "colors-merged");
  assert.ok(detail.includes(`${art.changed_pixels} of ${art.pixels} pixels`));

  const exact = await render("gif", { a: { image: "builtin:coast" } });
  assert.equal(exact.headers.get("X-Art-Pixels-Changed"), "0");
});

test("art that overflows VRAM is a 422 with the numbers", async () => {
  const plane = (seed) => {
    const cell = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
    const rows = Array(56).fill(Array(80).fill(cell));
    return { tilemap: { tileset: "noise.png", tile_size: 4, seed, rows } };
  };
  const answer = await render("png", { a: plane(1), b: plane(2) }, { "noise.png": NOISE });
  assert.equal(answer.status, 422);
  assert.match((await answer.json()).detail, /\d{4} different tiles.* room for \d{4}/);
});

test("a map finds its tileset and image among the uploads, whatever their folders", async () => {
  const files = {
    "level.tmx": `<map width="2" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="../sets/noise.tsx"/>
      <layer width="2" height="1"><data encoding="csv">2,1</data></layer></map>`,
    "noise.tsx": `<tileset tilewidth="8" tileheight="8"><image source="art/noise.png"/></tileset>`,
    "noise.png": NOISE,
  };
  const hash = async (tilemap) => (await render("crc", { a: { tilemap } }, files)).text();
  const tiled = await hash({ tiled: "level.tmx" });
  assert.match(tiled, /^0 [0-9a-f]{8}\n$/);
  assert.equal(tiled, await hash({ tileset: "noise.png", rows: [[1, 0]] }));
});
