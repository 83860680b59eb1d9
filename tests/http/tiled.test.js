// A Tiled map in a spec's place.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { ask, assertProblem, fetchBytes, form } from "./client.js";
import { startDaemon } from "./daemon.js";
import { run } from "./program.js";
import { art, folderOf, tiledMap, tiledTileset } from "./samples.js";

const daemon = await startDaemon();
after(() => daemon.stop());

const SKY = '<imagelayer name="Sky" parallaxx="0.5" repeatx="1" opacity="0.5"><image source="sky.png"/></imagelayer>';
const MAP = tiledMap(["tiles.tsx"], 1, [30, 4]).replace("<layer ", `${SKY}<layer name="Ground" `);
const FILES = { "tiles.tsx": tiledTileset("tiles.png"), "tiles.png": art("overworld.png"), "sky.png": art("lake.png") };
const PARTS = Object.entries(FILES).map(([name, bytes]) => ["file", bytes, name]);

test("a map renders as the spec that is made for it, by POST and on the command line", async () => {
  const posted = await form(["spec", MAP], ...PARTS);
  const hashes = await fetchBytes(daemon, "/v1/render.crc", posted);
  const { warnings } = JSON.parse(await fetchBytes(daemon, "/v1/render.report.json", posted));
  assert.equal(warnings.filter(({ detail }) => detail.includes("translucent")).length, 1);

  const cwd = folderOf({ "level.tmx": MAP, ...FILES });
  await run(["render", "level.tmx", "-o", "map.crc", "-o", "level.spec.json"], { cwd });
  await run(["render", "level.spec.json", "-o", "spec.crc"], { cwd });
  const { planes } = JSON.parse(readFileSync(`${cwd}/level.spec.json`));
  assert.deepEqual(planes.a, { tilemap: { tiled: "level.tmx", layers: ["Ground"] }, wrap: "none" });
  assert.deepEqual([planes.b.wrap, planes.b.effects[0]], ["x", { type: "parallax", factor: 0.5 }]);
  for (const name of ["map.crc", "spec.crc"]) assert.deepEqual(readFileSync(`${cwd}/${name}`), hashes);
});

test("a map that lacks files names them, and a tileset is no map", async () => {
  const { files } = JSON.parse(await fetchBytes(daemon, "/v1/render.files.json", { body: MAP }));
  const missing = files.filter(({ found }) => !found).map(({ name }) => name);
  assert.deepEqual(missing.sort(), ["sky.png", "tiles.tsx"]);
  assertProblem(await ask(daemon, "/v1/render.gif", { body: MAP }), 422, /needs "tiles.tsx"/);
  assertProblem(await ask(daemon, "/v1/render.gif", { body: FILES["tiles.tsx"] }), 422, /not a Tiled map/);
});
