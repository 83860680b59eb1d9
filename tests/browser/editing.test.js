import assert from "node:assert/strict";
import { test } from "node:test";
import { fetchBytes } from "../http/client.js";
import { wave } from "../http/samples.js";
import {
  assertShows,
  daemon,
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

const WAVE = JSON.parse(wave(8));

async function type(page, text) {
  await showTab(page, "JSON");
  await page.getByLabel("The spec as JSON").fill(text);
}

test("pick a preset, move a slider, see other pixels, and undo", async (t) => {
  const page = await openEditor(t);
  const { title } = JSON.parse(await fetchBytes(daemon, "/v1/presets/coast"));
  await page.getByRole("button", { name: title }).click();
  await opened(page, title);
  await assertShows(page, await fetchBytes(daemon, "/v1/presets/coast.png"));
  const before = await picture(page);

  await page.getByRole("slider", { name: "Offset" }).first().press("End");
  await settled(page);
  const after = await picture(page);
  assert.notEqual(after, before);
  await assertShows(page, await render(await specText(page), "png"));

  for (const [keys, expected] of [
    ["Control+z", before],
    ["Control+Shift+z", after],
  ]) {
    await page.keyboard.press(keys);
    await settled(page);
    assert.equal(await picture(page), expected);
  }
});

test("every preset shows the API's pixels", async (t) => {
  const page = await openEditor(t);
  for (const { name, title } of JSON.parse(await fetchBytes(daemon, "/v1/presets")).reverse()) {
    await page.getByRole("button", { name: title, exact: true }).click();
    await opened(page, title);
    await assertShows(page, await fetchBytes(daemon, `/v1/presets/${name}.png`));
  }
});

test("broken JSON is marked and keeps the last good picture, until it is mended", async (t) => {
  const page = await openSpec(t, WAVE);
  const good = await picture(page);
  await type(page, '{\n"frames": 8,\n"planes": oops\n}');
  await page.getByRole("alert").getByText("Line 3", { exact: true }).waitFor();
  assert.equal(await page.locator("mark").textContent(), "oops");
  assert.equal(await picture(page), good);

  await type(page, wave(20));
  await settled(page);
  assert.equal(await page.getByRole("alert", { includeHidden: true }).textContent(), "");
  await assertShows(page, await render(wave(20), "png"));
  await showTab(page, "Controls");
  assert.equal(await page.getByRole("spinbutton", { name: "Amplitude" }).inputValue(), "20");
});

test("a refused value marks its control", async (t) => {
  const page = await openSpec(t, JSON.parse(wave("i / 8")));
  await page.getByRole("textbox", { name: "Amplitude" }).fill("sine(i)");
  await settled(page);
  assert.equal(await page.locator(".faulty").getAttribute("data-pointer"), "/planes/a/effects/0/amplitude");
  await page.getByRole("alert").getByRole("button", { name: "Undo" }).click();
  await settled(page);
  assert.equal(await page.locator(".faulty").count(), 0);
});

test("whatever a chip or the source menu adds, the daemon renders", async (t) => {
  const page = await openSpec(t, { frames: 8, planes: { a: { image: "builtin:palms" } } });
  const assertRendered = async (what) => {
    await settled(page);
    assert.equal(await page.locator("#problem").textContent(), "", what);
  };
  const chips = page.locator(".chip");
  const count = await chips.count();
  assert.ok(count > 20);
  for (let k = 0; k < count; k++) {
    const name = await chips.nth(k).textContent();
    await chips.nth(k).dispatchEvent("click");
    await assertRendered(name);
    await page.keyboard.press("Control+z");
    await settled(page);
  }
  for (const source of ["screens", "tilemap", "road", "lanes", "ruler", "image", "nothing"]) {
    await page.getByLabel("Source").first().selectOption(source);
    await assertRendered(source);
  }
});

test("a control that another part of the spec would refuse mends that part", async (t) => {
  const page = await openSpec(t, { ...WAVE, frames: "loop" });
  await page.getByRole("button", { name: "Add height" }).click();
  await settled(page);
  assert.deepEqual((await specOf(page)).screen, { height: 240, region: "pal" });
});

test("a drag on the plot sets the effect's lines, as one step to undo", async (t) => {
  const page = await openSpec(t, WAVE);
  const { y, height } = await page.locator("#picture").boundingBox();
  const plot = await page.locator("#plot").boundingBox();
  const pointAt = (line, across = 0.25) =>
    page.mouse.move(plot.x + plot.width * across, y + ((line + 0.5) * height) / 224, { steps: 3 });
  await pointAt(150);
  await page.mouse.down();
  await pointAt(40);
  await page.mouse.up();
  assert.deepEqual((await specOf(page)).planes.a.effects[0].lines, [40, 150]);

  await settled(page);
  await pointAt(80);
  assert.equal(await page.locator("#readout").textContent(), "Line 80 A x 8 y 0 B x 0 y 0");
  await page.keyboard.press("Control+z");
  assert.deepEqual(await specOf(page), WAVE);

  await pointAt(10, 0.75);
  await page.mouse.down();
  await pointAt(60, 0.75);
  await page.mouse.up();
  const { planes } = await specOf(page);
  assert.deepEqual(planes, { ...WAVE.planes, b: { effects: [{ type: "wave", lines: [10, 60], amplitude: 8 }] } });
});

test("a request that a later change makes stale is cancelled", async (t) => {
  const page = await openSpec(t, WAVE);
  // Requests for the first change are left unanswered.
  await page.route("**/v1/render.*", (route) => route.request().postData() === wave(2) || route.continue());
  const [stale] = await Promise.all([
    page.waitForRequest((request) => request.postData() === wave(2)),
    type(page, wave(2)),
  ]);
  await Promise.all([page.waitForEvent("requestfailed", (request) => request === stale), type(page, wave(3))]);
  await settled(page);
  await assertShows(page, await render(wave(3), "png"));
});

test("markup in a spec stays text", async (t) => {
  const markup = '<img src=x id="injected">';
  const page = await openSpec(t, { title: markup, description: markup, planes: { a: { image: markup } } });
  await showTab(page, "JSON");
  assert.equal(await page.locator("h1").textContent(), markup);
  assert.match(await page.getByRole("alert").textContent(), /<img src=x/);
  assert.equal(await page.locator("#injected").count(), 0);
});

test("animations and texts are cards, whose chips render", async (t) => {
  const page = await openSpec(t, { frames: 8, planes: { a: { image: "builtin:palms" } } });
  for (const name of ["animations", "animation", "shift", "cylinder", "size", "texts", "color"]) {
    const plane = page.getByRole("region", { name: "Plane A" });
    await plane
      .getByRole("button", { name: `Add ${name}`, exact: true })
      .last()
      .click();
    await settled(page);
    assert.equal(await page.locator("#problem").textContent(), "", name);
  }
  await page.getByRole("group", { name: "Text 1" }).getByLabel("Text", { exact: true }).fill("GO");
  await settled(page);
  const { animations, texts } = (await specOf(page)).planes.a;
  assert.deepEqual(animations[1], { image: "builtin:coin", x: 16, y: 88, fill: [128, 16], size: [16, 16] });
  assert.deepEqual(texts, [{ text: "GO", x: 16, y: 32, scale: 2, shadow: "#000000", color: "#ffe000" }]);
});
