// The controls of rows, moving lines, layers and tags, and what the chips of each card add.
import assert from "node:assert/strict";
import { test } from "node:test";
import { art, pngSize } from "../http/samples.js";
import { assertOneStep, drop, openSpec, picture, pixelsOf, settled, specOf, undo } from "./browser.js";

const onCoast = (effects, more) => ({ frames: 240, planes: { b: { image: "builtin:coast", effects } }, ...more });

async function add(page, scope, name) {
  await scope.getByRole("button", { name, exact: true }).last().dispatchEvent("click");
  await settled(page);
  assert.equal(await page.locator("#problem").textContent(), "", name);
}

test("rows are dragged on all of the art, wherever the camera is, and snap to their neighbours", async (t) => {
  const [, height] = pngSize(art("sky-ruins.png"));
  const effects = [
    { type: "scroll", rows: [0, 63], speed: 1 },
    { type: "scroll", rows: [300, 350], speed: 2 },
  ];
  const spec = { frames: 8, camera: { y: 100 }, planes: { a: { image: "builtin:sky-ruins", effects } } };
  const page = await openSpec(t, spec, { viewport: { width: 1280, height: 1000 } });
  const card = page.getByRole("group", { name: "Scroll 1" });
  await card.locator('.art-rows[aria-busy="false"]').waitFor();
  assert.match(await pixelsOf(card.locator("canvas")), new RegExp(`^320x${height} `));
  const box = await card.locator("canvas").boundingBox();
  const drag = async (from, to) => {
    await page.mouse.move(box.x + 20, box.y + (from * box.height) / height);
    await page.mouse.down();
    await page.mouse.move(box.x + 20, box.y + (to * box.height) / height, { steps: 3 });
    await page.mouse.up();
    return (await specOf(page)).planes.a.effects[0].rows;
  };
  assert.deepEqual(await drag(64, 298), [0, 299]);
  await assertOneStep(page, spec);
  await card.locator('.art-rows[aria-busy="false"]').waitFor();
  assert.deepEqual(await drag(250, 120), [120, 249]);
  assert.equal(await card.getByLabel("Rows, last").inputValue(), "249");
});

test("a drag on the plot leaves rows and moving lines alone", async (t) => {
  for (const span of [{ rows: [0, 63] }, { lines: ["100 + t", 223] }]) {
    const spec = onCoast([{ type: "wave", amplitude: 4, ...span }]);
    const page = await openSpec(t, spec);
    const { x, y, width } = await page.locator("#plot").boundingBox();
    await page.mouse.move(x + width * 0.75, y + 50);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.75, y + 150, { steps: 3 });
    await page.mouse.up();
    assert.deepEqual(await specOf(page), spec);
  }
});

test("each new thing shows as soon as its chip adds it", async (t) => {
  const planes = { a: { road: {} }, b: { image: "builtin:palms" } };
  const page = await openSpec(t, { frames: 240, planes, sprites: [{ sheet: "builtin:balloon", x: 40, y: 8 }] });
  await page.getByRole("group", { name: "Sprite 1" }).locator("summary").click();
  const before = await picture(page);
  for (const [section, names] of Object.entries({
    "Plane B": ["animations", "texts", "y", "roll", "perspective"],
    Window: ["text"],
    Sprites: ["road"],
    Palette: ["water line", "tint", "swap"],
  }))
    for (const name of names) {
      await add(page, page.getByRole("region", { name: section }), `Add ${name}`);
      assert.notEqual(await picture(page), before, name);
      await undo(page);
    }
});

test("whatever a card's chip adds, the daemon renders", async (t) => {
  const page = await openSpec(t, {
    frames: 8,
    vars: { wind: { min: 0, max: 4 }, gust: "wind * 2" },
    planes: {
      a: { road: {}, effects: [{ type: "wave", amplitude: { keys: [[0, 1]] } }] },
      b: {
        image: "builtin:coast",
        animations: [{ image: "builtin:girders", shift: "t" }],
        texts: [{ text: "A", y: 200 }],
        effects: [{ type: "scroll", rows: [8, 15] }, { type: "roll" }],
      },
    },
    sprites: [{ sheet: "builtin:balloon", road: { ahead: 3000 } }],
    palette: [{ type: "swap", colors: ["backdrop"], to: ["#ff0000"] }],
  });
  page.on("filechooser", () => {});
  const chips = page.locator(":is(.card, .group, .vars) :is(.chip, .icon.add)");
  const count = await chips.count();
  assert.ok(count > 40);
  for (let k = 0; k < count; k++) {
    const name = await chips.nth(k).getAttribute("aria-label");
    // A VDP cannot have columns beside a road.
    if (name === "Add columns") continue;
    await chips.nth(k).dispatchEvent("click");
    if (name === "Add range") await page.getByRole("slider", { name: "Input gust" }).waitFor();
    await settled(page);
    assert.equal(await page.locator("#problem").textContent(), "", name);
    await page.keyboard.press("Control+z");
  }
});

test("lines are set in motion, and a water line has one input for its tint and its ripple", async (t) => {
  const page = await openSpec(t, onCoast([{ type: "wave", lines: [144, 223], amplitude: 4 }]));
  await add(page, page, "Make the lines move");
  assert.equal(
    await page.getByRole("textbox", { name: "Lines, first" }).inputValue(),
    "144 + 24 * sin(2 * pi * t / 240)",
  );
  await add(page, page, "Add water line");
  await page.getByRole("slider", { name: "Input tide" }).waitFor();
  const { palette, planes } = await specOf(page);
  for (const { lines } of [palette[0], planes.b.effects[1]]) assert.deepEqual(lines, ["tide", 223]);
});

test("a map's layers are ticked by name", async (t) => {
  const layer = (name, tile, more = "") =>
    `<layer name="${name}" width="2" height="1" ${more}><data encoding="csv">${tile},0</data></layer>`;
  const map = `<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
    ${layer("sea &amp; sky", 1)}<group name="front">${layer("trees", 9)}</group>${layer("walls", 3, 'visible="0"')}</map>`;
  const page = await openSpec(t, onCoast([]));
  await drop(page, { "level.tmx": map, "tiles.png": art("overworld.png") });
  const before = await picture(page);
  await page.getByRole("button", { name: "Add layers" }).click();
  await page.getByLabel("Layer trees").waitFor();
  await settled(page);
  assert.equal(await picture(page), before);
  await page.getByLabel("Layer walls").check();
  await page.getByLabel("Layer front").uncheck();
  await settled(page);
  assert.deepEqual((await specOf(page)).planes.b.tilemap.layers, ["sea & sky", "walls"]);
  assert.notEqual(await picture(page), before);
});

test("Aseprite's files go to the sprite that they are dropped on, and its tags are a menu", async (t) => {
  const cell = (x) => ({ frame: { x, y: 0, w: 32, h: 32 }, sourceSize: { w: 32, h: 32 }, duration: 100 });
  const frameTags = ["stand", "run"].map((name, k) => ({ name, from: k, to: k, direction: "forward" }));
  const json = JSON.stringify({ frames: [cell(0), cell(32)], meta: { image: "hero.png", frameTags } });
  const page = await openSpec(t, onCoast([], { sprites: [{ sheet: "builtin:fish", size: [16, 16], x: 20 }] }));
  const card = page.getByRole("group", { name: "Sprite 1" });
  await card.locator("summary").click();
  await drop(page, { "hero.json": json, "hero.png": art("knight.png") }, card);
  await card.getByRole("button", { name: "Add tag" }).click();
  await card.getByRole("combobox", { name: "Tag" }).selectOption("run");
  await settled(page);
  assert.equal(await page.locator("#problem").textContent(), "");
  assert.deepEqual((await specOf(page)).sprites, [{ sheet: "hero.png", aseprite: "hero.json", x: 20, tag: "run" }]);
});

test("a dropped map's layers become planes and bands, and the page says what those cannot show", async (t) => {
  const layer = (name, factor) =>
    `<layer name="${name}" width="40" height="1" parallaxx="${factor}"><data encoding="csv">${Array.from({ length: 40 }, (_, k) => (k % 4 === 4 * factor - 1 ? 9 : 0))}</data></layer>`;
  const map = `<map orientation="orthogonal" width="40" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
    ${layer("far", 0.25)}${layer("mid", 0.5)}${layer("near", 1)}</map>`;
  const page = await openSpec(t, onCoast([]));
  const said = await drop(page, { "level.tmx": map, "tiles.png": art("overworld.png") });
  assert.match(said, /Layer "\w+" shows behind "\w+" in the same rows/);
  const { a, b } = (await specOf(page)).planes;
  assert.deepEqual([...b.tilemap.layers, ...a.tilemap.layers], ["far", "mid", "near"]);
});
