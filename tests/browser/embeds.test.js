// The editor's own uses of the player and of figures.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { demoRom } from "../http/samples.js";
import { assertShows, copy, drop, openEditor, opened, render, settled, showTab, visit } from "./browser.js";
import { startHost } from "./host.js";

const host = await startHost();
after(() => host.stop());

test("a ROM is played live, and what was pressed becomes its script", async (t) => {
  const page = await openEditor(t);
  await drop(page, { "demo.bin": demoRom() });
  await opened(page, "demo.bin");
  const script = page.getByLabel("Press script");
  async function record(key, ending) {
    await page.getByRole("button", { name: "Play and record" }).click();
    await page.locator("scrolld-player .stage:focus").waitFor();
    await page.keyboard.down(key);
    await page.waitForFunction(() => document.querySelector("scrolld-player").frame > 30);
    await page.keyboard.up(key);
    await page.getByRole("button", { name: ending, exact: true }).click();
    await page.locator("scrolld-player").waitFor({ state: "detached" });
    await settled(page);
  }
  await record("ArrowRight", "Keep");
  const press = await script.inputValue();
  assert.match(press, /^\d+-\d+:right$/);
  await page.getByRole("slider", { name: "Frame" }).fill("100");
  await page.locator('#picture[data-frame="100"]').waitFor();
  await assertShows(page, await render(demoRom(), `png?start=100&press=${press}`));

  await record("ArrowLeft", "Discard");
  assert.equal(await script.inputValue(), press);
  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await script.inputValue(), "");
});

test("the player's tags play on another site, and a figure's options reach them and the image", async (t) => {
  const page = await openEditor(t);
  await showTab(page, "Export");
  await page.getByRole("region", { name: "Figure" }).getByLabel("Plot").selectOption("x");
  await page.getByLabel("Crop").fill("0,0");
  await page.locator("#figure").getByText("left, top, width and height").waitFor();
  await page.getByLabel("Crop").fill("0,0,100,50");
  const still = page.getByAltText("A still of the figure");
  assert.deepEqual(await still.evaluate((image) => [image.naturalWidth, image.naturalHeight]), [268, 50]);
  const { searchParams } = new URL(/\]\((.*)\)$/.exec(await copy(page, "Markdown"))[1]);
  assert.deepEqual(Object.fromEntries(searchParams), { plot: "x", crop: "0,0,100,50" });

  const script = await copy(page, "Player");
  await page.getByLabel("Form of the player").selectOption("iframe");
  const site = await visit(t, host.publish({ "index.html": `<!doctype html>${script}${await copy(page, "Player")}` }));
  for (const holder of [site, site.frameLocator("iframe")]) await holder.locator('canvas[width="488"]').waitFor();
});
