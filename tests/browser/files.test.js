import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { scratchFolder } from "../http/daemon.js";
import { art, demoRom, showing } from "../http/samples.js";
import {
  assertShows,
  download,
  drop,
  openEditor,
  openSpec,
  opened,
  picture,
  render,
  settled,
  showTab,
  specOf,
  specText,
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

test("a dropped map asks for its tileset, and shows once that is dropped too", async (t) => {
  const page = await openEditor(t);
  await drop(page, { "game.tiled-project": '{"folders": ["."]}', "world.tmj": art("island.tmj") });
  await page.getByRole("alert").getByText("overworld.png").waitFor();
  await drop(page, { "overworld.png": art("overworld.png") });
  await page.locator("#problem p").waitFor({ state: "detached" });
  await assertShowsAsBuiltin(page, "world.tmj", "island.tmj");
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
  await page.evaluate(
    (bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png"));
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    },
    [...art("lake.png")],
  );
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

test("a file of no known kind is refused by name, and the work stays", async (t) => {
  const page = await openEditor(t);
  const before = await picture(page);
  await drop(page, { "photo.jpg": Buffer.from("ffd8ffe000104a464946", "hex") });
  await page.getByText(/photo\.jpg is not a PNG/).waitFor();
  assert.equal(await picture(page), before);
});
