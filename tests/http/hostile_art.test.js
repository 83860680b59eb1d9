// Small requests whose art asks for much. One whose work were repeated for each reference would
// run into the job's deadline, and be refused.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { deflateSync } from "node:zlib";
import { startDaemon } from "./daemon.js";

// 20x12 pixels of noise.
const NOISE = readFileSync(new URL("../fuzz/corpus/art/many-colours", import.meta.url));
const PADDED = Buffer.concat([NOISE, Buffer.alloc(15_000_000)]);
const SHEET = { firstgid: 1, image: "t", tilewidth: 8, tileheight: 8 };

let daemon;
before(async () => (daemon = await startDaemon(["--job-memory", "128M"])));
after(() => daemon.stop());

const times = (length, make) => Array.from({ length }, (_, k) => make(k));
const row = (width) => ({ type: "tilelayer", width, height: 1, data: times(width, (k) => k + 1) });

function filled(width, height) {
  const ids = Buffer.alloc(4 * width * height, Buffer.of(1, 0, 0, 0));
  const data = deflateSync(ids).toString("base64");
  return { type: "tilelayer", width, height, encoding: "base64", compression: "zlib", data };
}

async function render(map, files = { t: NOISE }, planes = ["a", "b", "window"]) {
  const body = new FormData();
  const shown = planes.map((plane) => [plane, { tilemap: { tiled: "m" } }]);
  body.set("spec", JSON.stringify({ frames: 1, planes: Object.fromEntries(shown) }));
  const { width, height } = map.layers[0];
  const m = JSON.stringify({ width, height, tilewidth: 8, tileheight: 8, tilesets: [SHEET], ...map });
  for (const [name, content] of Object.entries({ m, ...files })) body.set(name, new Blob([content]), name);
  const answer = await fetch(`${daemon.url}/v1/render.crc`, { method: "POST", body });
  return `${answer.status} ${await answer.text()}`;
}

test("a file is hashed once, however often a collection names it", async () => {
  const tiles = times(4096, (id) => ({ id, image: "t", width: 8, height: 8 }));
  assert.match(await render({ layers: [row(4096)], tilesets: [{ firstgid: 1, tiles }] }, { t: PADDED }), /^200/);
});

test("a tileset file is read once, however often a map lists it", async () => {
  const s = JSON.stringify({ ...SHEET, tiles: times(100_000, (id) => ({ id })) });
  const tilesets = times(4096, (k) => ({ firstgid: k + 1, source: "s" }));
  assert.match(await render({ layers: [row(4096)], tilesets }, { s, t: NOISE }), /^200/);
});

test("hidden layers with a mask's name are not compared with each other", async () => {
  const hidden = times(80_000, (k) => ({ type: "tilelayer", name: `${k} prio`, visible: false }));
  assert.match(await render({ layers: [row(1), ...hidden] }), /^200/);
});

test("maps that grow past the job's memory are refused", async () => {
  const refused = /^422.*128 MiB of memory/s;
  assert.match(await render({ layers: [filled(4096, 4096)] }, { t: NOISE }, ["a"]), refused);
  assert.match(await render({ layers: [row(1)], notes: times(3_000_000, () => "") }), refused);
});

test("chunks that lie far apart are refused by the space between them", async () => {
  const chunks = [0, 16_000_000].map((x) => ({ x, y: x, width: 1, height: 1, data: [1] }));
  const map = { infinite: true, layers: [{ type: "tilelayer", chunks }] };
  assert.match(await render(map), /^422.*the limit is 16777216 tiles/s);
});
