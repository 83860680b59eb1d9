import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startDaemon } from "../http/daemon.js";

const daemon = await startDaemon(["--job-seconds=300"]);
after(() => daemon.stop());

async function get(path) {
  const reply = await fetch(`${daemon.url}/v1/presets${path}`);
  if (!reply.ok) assert.fail(`${path}: ${await reply.text()}`);
  return reply;
}

const presets = await (await get("")).json();

for (const { name, title, description } of presets)
  test(`${name} is short, moves, joins up, has inputs and no warnings, and makes a GIF under 5 MB`, async () => {
    assert.ok(title && description);
    const { length, warnings, inputs } = await (await get(`/${name}.report.json`)).json();
    assert.deepEqual(warnings, []);
    assert.ok(inputs.length > 0 && inputs.every((input) => input.description));
    assert.ok((await (await get(`/${name}`)).text()).split("\n").length <= 30);
    const listing = await (await get(`/${name}.crc?frames=${length + 8}`)).text();
    const hashes = listing.match(/\w{8}$/gm);
    assert.ok(new Set(hashes).size > 16);
    assert.deepEqual(hashes.slice(length), hashes.slice(0, 8));
    assert.ok((await (await get(`/${name}.gif`)).arrayBuffer()).byteLength < 5e6);
  });

test("between them the presets show every source, and every effect but those listed", async () => {
  const specs = await Promise.all(presets.map(async ({ name }) => (await get(`/${name}`)).text()));
  const schema = await (await fetch(`${daemon.url}/v1/schema.json`)).json();
  const kinds = [...schema.$defs.effect.oneOf, ...schema.properties.palette.items.oneOf];
  const sources = ["image", "screens", "tileset", "tiled", "road", "lanes", "window", "sprites"];
  const unshown = ["table", "tint"];
  const effects = kinds.map((kind) => kind.title).filter((title) => !unshown.includes(title));
  for (const word of [...effects, ...sources]) assert.ok(specs.join().includes(`"${word}"`), `no preset has ${word}`);
});
