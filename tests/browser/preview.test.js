import assert from "node:assert/strict";
import { test } from "node:test";
import { fetchBytes } from "../http/client.js";
import { wave } from "../http/samples.js";
import { assertShows, daemon, openEditor, openSpec, render, settled, showTab } from "./browser.js";

const frameShown = (page, frame) => page.locator(`#picture[data-frame="${frame}"]`).waitFor();

test("it opens moving, unless the visitor asks for less motion", async (t) => {
  const moving = await openEditor(t, "/", { reducedMotion: "no-preference" });
  await moving.waitForFunction(() => document.getElementById("picture").dataset.frame > 30);
  await moving.keyboard.press("Space");
  await moving.getByRole("button", { name: "Play", exact: true }).waitFor();

  const paused = await openEditor(t);
  await paused.getByRole("button", { name: "Play", exact: true }).waitFor();
  await frameShown(paused, 0);
});

test("the slider, the steps and the views show the API's pixels", async (t) => {
  const page = await openEditor(t, "/#preset=arena");
  await page.getByRole("slider", { name: "Frame", exact: true }).fill("200");
  await frameShown(page, 200);
  await page.getByRole("button", { name: "Next frame" }).click();
  await frameShown(page, 201);
  await assertShows(page, await fetchBytes(daemon, "/v1/presets/arena.png?start=201"));
  for (const [name, view] of [
    ["Plane B alone", "b"],
    ["Sprites", "sprites"],
    ["Whole A", "plane-a"],
  ]) {
    await page.getByRole("radio", { name }).check();
    await settled(page);
    await assertShows(page, await fetchBytes(daemon, `/v1/presets/arena.png?start=201&view=${view}`));
  }
});

test("the budget has the report's meters and warnings", async (t) => {
  const spec = wave(8, { hscroll: "tile" });
  const { budget, warnings } = JSON.parse(await render(spec, "report.json"));
  const page = await openSpec(t, JSON.parse(spec));
  await showTab(page, "Hardware budget");
  await page.locator("#budget").getByText(warnings[0].detail).waitFor();
  const meters = await page
    .locator("#budget > .gauges meter")
    .evaluateAll((all) => all.map(({ value, max }) => [value, max]));
  assert.deepEqual(
    meters,
    Object.values(budget).map(({ used, limit }) => [used, limit]),
  );
});

test("at any width the page fits, and the plot is as high as a picture of whole pixels", async (t) => {
  for (const [width, deviceScaleFactor] of [
    [360, 1],
    [412, 2.625],
    [1000, 1.25],
  ]) {
    const page = await openEditor(t, "/", { viewport: { width, height: 800 }, deviceScaleFactor });
    const [shown, plot] = await Promise.all(["#picture", "#plot"].map((id) => page.locator(id).boundingBox()));
    const scale = (shown.width * deviceScaleFactor) / 320;
    assert.ok(Math.abs(scale - Math.round(scale)) < 0.001, `${scale} device pixels to each`);
    assert.deepEqual([plot.y, plot.height], [shown.y, shown.height]);
    assert.ok(plot.width >= 36);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});

test("every control has a name", async (t) => {
  const page = await openEditor(t, "/#preset=sunset");
  for (const tab of ["Controls", "JSON", "Export"]) {
    await showTab(page, tab);
    const tree = await page.locator("body").ariaSnapshot();
    assert.doesNotMatch(tree, /- (button|slider|spinbutton|textbox|combobox|checkbox|radio|link)(?! ")\b/);
  }
});
