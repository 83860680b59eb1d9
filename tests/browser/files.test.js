import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { daemonFor } from "../http/client.js";
import { scratchFolder } from "../http/daemon.js";
import { art, demoRom, showing, tiledMap, tiledTileset, wave, zipOf } from "../http/samples.js";
import {
  assertShows,
  copy,
  download,
  drop,
  openEditor,
  openSpec,
  opened,
  paste,
  picture,
  render,
  settled,
  showTab,
  specOf,
  specText,
  taken,
  undo,
  watchUploads,
} from "./browser.js";

/** The page shows what the daemon does with its own copy of the file. */
async function assertShowsAsBuiltin(page, name, builtin) {
  await settled(page);
  const text = await specText(page);
  assert.ok(text.includes(`: "${name}"`), text);
  await assertShows(page, await render(text.replaceAll(name, `builtin:${builtin}`), "png"));
}

test("a dropped PNG goes on a plane, and is still there after a reload", async (t) => {
  const page = await openSpec(t, JSON.parse(showing("builtin:coast")));
  await drop(page, { "my ärt #1.png": art("lake.png") });
  await page.getByText("is now on plane A").waitFor();
  await assertShowsAsBuiltin(page, "my ärt #1.png", "lake");
  await page.reload();
  await assertShowsAsBuiltin(page, "my ärt #1.png", "lake");
});

test("a PNG dropped on a plane's controls goes on that plane", async (t) => {
  const page = await openSpec(t, JSON.parse(showing("builtin:palms")));
  await drop(page, { "sky.png": art("alps.png") }, page.getByRole("heading", { name: "Plane B" }));
  await page.getByRole("button", { name: "Image: sky.png" }).waitFor();
  assert.deepEqual((await specOf(page)).planes, { a: { image: "builtin:palms" }, b: { image: "sky.png" } });
});

const MAP = {
  "level.tmx": tiledMap(["tiles.tsx"], 1, [60, 14]),
  "rocks & trees.png": art("overworld.png"),
  "tiles.tsx": tiledTileset("rocks &amp; trees.png"),
};

const LEVEL = { tilemap: { tiled: "level.tmx" }, wrap: "none" };

test("a map, its tileset and its picture give the same in any order", async (t) => {
  const page = await openEditor(t);
  const names = Object.keys(MAP);
  const pictures = new Set();
  for (const order of ["012", "021", "102", "120", "201", "210"]) {
    await page.getByRole("button", { name: "New", exact: true }).click();
    for (const k of order) assert.ok((await drop(page, { [names[k]]: MAP[names[k]] })).includes(names[k]), order);
    assert.deepEqual((await specOf(page)).planes, { b: LEVEL }, order);
    assert.equal(await page.locator("#problem").textContent(), "");
    pictures.add(await picture(page));
  }
  assert.equal(pictures.size, 1);
});

test("a map's first pan goes to its far end and no further", async (t) => {
  const page = await openEditor(t);
  await drop(page, MAP);
  const { frames, camera } = await specOf(page);
  assert.equal(frames, 600);
  assert.deepEqual(camera, {
    x: {
      keys: [
        [0, 0],
        [300, 640, "in-out"],
        [600, 0, "in-out"],
      ],
    },
  });
});

test("a PNG after a map or a chart takes the other plane", async (t) => {
  const page = await openEditor(t);
  await drop(page, MAP);
  await drop(page, { "front.png": art("palms.png") });
  assert.deepEqual((await specOf(page)).planes, { a: { image: "front.png" }, b: LEVEL });
  await drop(page, { "song.bms": art("demo.bms") });
  await drop(page, { "back.png": art("lake.png") });
  assert.deepEqual((await specOf(page)).planes, { a: { lanes: { chart: "song.bms" } }, b: { image: "back.png" } });
});

test("a second picture of the same name overwrites the first only when asked", async (t) => {
  const page = await openSpec(t, JSON.parse(showing("builtin:coast")));
  const both = await render('{"planes": {"a": {"image": "builtin:palms"}, "b": {"image": "builtin:lake"}}}', "png");
  const planeB = page.getByRole("heading", { name: "Plane B" });
  await paste(page, art("palms.png"));
  assert.match(await paste(page, art("lake.png")), /plane B, as image-2.png/);
  await assertShows(page, both);
  for (const target of [planeB, undefined]) {
    await page.getByRole("button", { name: "New", exact: true }).click();
    await drop(page, { "layer.png": art("palms.png") });
    await drop(page, { "layer.png": art("lake.png") }, target);
    await assertShows(page, both);
  }
  await page.getByRole("button", { name: "Replace layer.png instead" }).click();
  await taken(page);
  await assertShows(page, await render(showing("builtin:lake"), "png"));
});

test("a new version of a map's picture takes the old one's place", async (t) => {
  const page = await openEditor(t);
  await drop(page, MAP);
  const [text, before] = [await specText(page), await picture(page)];
  assert.match(await drop(page, MAP), /^This project already has/);
  assert.ok(await page.locator("#undo").isDisabled());
  assert.match(await drop(page, { "rocks & trees.png": art("dungeon.png") }), /Replaced rocks & trees.png/);
  assert.equal(await specText(page), text);
  assert.notEqual(await picture(page), before);
});

test("a sheet goes to the sprite that it is dropped on", async (t) => {
  const spec = { ...JSON.parse(showing("builtin:coast")), sprites: [{ sheet: "builtin:coin", x: 9, y: 9 }] };
  const page = await openSpec(t, spec);
  const said = await drop(page, { "hero.png": art("balloon.png") }, page.getByRole("group", { name: "Sprite 1" }));
  assert.equal(said, "hero.png is now on sprite 1.");
  await drop(page, { "sun.png": art("sun.png") }, page.getByRole("heading", { name: "Sprites" }));
  const { planes, sprites } = await specOf(page);
  assert.deepEqual([planes, sprites.map(({ sheet }) => sheet)], [spec.planes, ["hero.png", "sun.png"]]);
});

test("Aseprite's JSON and its picture become a sprite, together or one by one", async (t) => {
  const size = { w: 16, h: 16 };
  const frames = [
    { frame: { x: 0, y: 0, ...size }, spriteSourceSize: { x: 0, y: 0, ...size }, sourceSize: size, duration: 100 },
  ];
  const json = { "hero.json": JSON.stringify({ frames, meta: { image: "C:\\art\\hero.png" } }) };
  const png = { "hero.png": art("balloon.png") };
  for (const drops of [[{ ...json, ...png }], [json, png]]) {
    const page = await openSpec(t, JSON.parse(showing("builtin:coast")));
    for (const files of drops) await drop(page, files);
    const sprites = [{ sheet: "hero.png", aseprite: "hero.json", x: 144, y: 96 }];
    assert.deepEqual(await specOf(page), { ...JSON.parse(showing("builtin:coast")), sprites });
  }
});

test("a scroll table is taken for a new effect, with its spec, or after it", async (t) => {
  const table = await render(wave(8), "hscroll.bin");
  const page = await openSpec(t, JSON.parse(showing("builtin:coast")));
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Add table" }).click(),
  ]);
  await chooser.setFiles({ name: "sea.hscroll.bin", mimeType: "application/octet-stream", buffer: table });
  await taken(page);
  const text = await specText(page);
  assert.deepEqual(JSON.parse(text).planes.a.effects, [{ type: "table", file: "sea.hscroll.bin" }]);
  const [spec, file] = [{ "s.json": text }, { "sea.hscroll.bin": table }];
  for (const drops of [[{ ...spec, ...file }], [spec, file]]) {
    await page.getByRole("button", { name: "New", exact: true }).click();
    for (const files of drops) await drop(page, files);
    await assertShows(page, await render(zipOf({ ...spec, ...file }), "png"));
    assert.equal(await page.locator("#problem").textContent(), "");
  }
});

test("a dropped scroll table plays, and is stored with its spec for a link", async (t) => {
  const table = await render(wave(8), "hscroll.bin");
  const page = await openSpec(t, JSON.parse(showing("builtin:coast")));
  assert.match(await drop(page, { "sea.hscroll.bin": table }), /now plays on plane A/);
  await assertShows(page, await render(zipOf({ "s.json": await specText(page), "sea.hscroll.bin": table }), "png"));
  const recipient = await openEditor(t, await copy(page, "Link"));
  assert.equal(await recipient.locator("#problem").textContent(), "");
  assert.equal(await picture(recipient), await picture(page));
});

test("a dropped vscroll table plays in the mode that it was written in", async (t) => {
  const page = await openSpec(t, JSON.parse(showing("builtin:coast")));
  for (const span of [{ axis: "y" }, { columns: [0, 19] }, { axis: "y", wavelength: 1e9, phase: 0.25 }]) {
    const spec = { frames: 3, planes: { a: { effects: [{ type: "wave", amplitude: 9.5, ...span }] } } };
    const table = await render(JSON.stringify(spec), "vscroll.bin");
    await drop(page, { "hills.vscroll.bin": table });
    const played = zipOf({ "s.json": await specText(page), "hills.vscroll.bin": table });
    assert.deepEqual(await render(played, "vscroll.bin?frames=3"), table);
    await undo(page);
  }
});

test("an unused picture that is over the daemon's limit does not block a map", async (t) => {
  const folder = scratchFolder();
  const huge = Buffer.concat([art("alps.png"), Buffer.alloc(18e6)]);
  const files = Object.entries({ ...MAP, "huge.png": huge });
  for (const [name, bytes] of files) writeFileSync(`${folder}/${name}`, bytes);
  const page = await openEditor(t);
  const uploads = await watchUploads(page);
  await page.locator("#chooser").setInputFiles(files.map(([name]) => `${folder}/${name}`));
  await opened(page, "level");
  assert.match(await taken(page), /Left out huge.png/);
  assert.equal(await page.locator("#problem").textContent(), "");
  assert.deepEqual([...uploads.names].sort(), Object.keys(MAP));
});

test("other JSON is not taken for a spec, nor a README for a ROM", async (t) => {
  const page = await openSpec(t, JSON.parse(showing("builtin:coast")));
  const uploads = await watchUploads(page);
  const said = await drop(page, {
    "package.json": '{"name": "game", "version": "1.0.0", "description": "Mine"}',
    "hero.json": '{"frames": {"hero 0": {"frame": {"x": 0}}}, "meta": {"image": "hero.png", "layers": []}}',
    "hero.png": art("lake.png"),
  });
  assert.match(said, /hero.png is now on plane A.\s+Left out package.json and hero.json. It is JSON, but not a spec/);
  assert.deepEqual([...uploads.names], ["hero.png"]);
  const rom = { "README.md": "# My game", "rom.bin": demoRom() };
  assert.match(await drop(page, rom), /Opened rom.bin.*Left out README.md/s);
  assert.match(await drop(page, { "game.zip": zipOf({ "out/game.gen": demoRom() }) }), /Opened game.gen/);
});

test("a refused file is named with its remedy, and changes nothing", async (t) => {
  const small = await daemonFor(t, ["--max-body", "100000"]);
  const page = await openEditor(t, small.url);
  const before = await specText(page);
  for (const [name, bytes, expected] of [
    ["cut.png", art("lake.png").subarray(0, 400), /^cut.png cannot be used/],
    ["huge.png", Buffer.concat([art("lake.png"), Buffer.alloc(200_000)]), /huge.png, at 2\d\d kB. Make it smaller/],
    ["photo.jpg", Buffer.from("ffd8ffe000104a464946", "hex"), /photo.jpg. .* save it as a PNG/],
    ["renamed.png", Buffer.from("ffd8ffe000104a464946", "hex"), /renamed.png. .* save it as a PNG/],
    ["notes.txt", "hello", /notes.txt. It is not a PNG/],
    ["cut.zip", zipOf(MAP).subarray(0, 300), /cut.zip. This archive is damaged/],
    ["bad.tmx", "<map", /bad.tmx cannot be used/],
  ])
    assert.match(await drop(page, { [name]: bytes }), expected);
  assert.equal(await specText(page), before);
  assert.ok(await page.locator("#undo").isDisabled());
});

test("a dropped folder gives its map, with the art of the folders inside it", async (t) => {
  const folder = scratchFolder();
  mkdirSync(`${folder}/art`);
  writeFileSync(`${folder}/world.tmj`, art("island.tmj"));
  writeFileSync(`${folder}/art/overworld.png`, art("overworld.png"));
  const page = await openEditor(t);
  // A script cannot make a folder's entry, so the browser itself is asked to drop it.
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  await opened(page, "world");
  await assertShowsAsBuiltin(page, "world.tmj", "island.tmj");
});

test("a pasted PNG goes on a plane", async (t) => {
  const page = await openSpec(t, JSON.parse(showing("builtin:coast")));
  await paste(page, art("lake.png"));
  await page.getByText("is now on plane A").waitFor();
  await assertShowsAsBuiltin(page, "image.png", "lake");
});

test("a dropped chart plays", async (t) => {
  const page = await openEditor(t);
  await drop(page, { "song.bms": art("demo.bms") });
  await opened(page, "song");
  await assertShowsAsBuiltin(page, "song.bms", "demo.bms");
});

test("a dropped ROM runs, takes presses, and shows its table and log", async (t) => {
  const page = await openEditor(t);
  await drop(page, { "demo.bin": demoRom() });
  await opened(page, "demo.bin");
  await assertShows(page, await render(demoRom(), "png"));

  await page.getByLabel("Start", { exact: true }).fill("40");
  await page.getByLabel("Press script").fill("10-30:right");
  await settled(page);
  await page.getByRole("group", { name: "Press 1" }).getByRole("button", { name: "start" }).click();
  assert.equal(await page.getByLabel("Press script").inputValue(), "10-30:right+start");
  await settled(page);
  const run = "start=40&press=10-30:right+start";
  await assertShows(page, await render(demoRom(), `png?${run}`));

  const table = await render(demoRom(), `hscroll.bin?${run}`);
  await page.locator("#plot").press("ArrowDown");
  assert.match(
    await page.locator("#readout").textContent(),
    new RegExp(`^Line 0 .* B x ${(table.readInt16BE(2) << 22) >> 22} `),
  );
  assert.deepEqual(await download(page, "hscroll.bin"), table);

  const { log } = JSON.parse(await render(demoRom(), `report.json?${run}`));
  await showTab(page, "Log");
  await page
    .getByText(log.at(-1).text)
    .nth(log.filter(({ text }) => text === log.at(-1).text).length - 1)
    .waitFor();

  await page.reload();
  await opened(page, "demo.bin");
  await assertShows(page, await render(demoRom(), `png?${run}`));
});
