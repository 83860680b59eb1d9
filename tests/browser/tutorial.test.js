import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShows, openEditor, pixelsOf, render, settled, showTab, visit } from "./browser.js";

async function shownIn(figure) {
  const image = figure.locator("img[src]");
  await image.scrollIntoViewIfNeeded();
  await image.evaluate((element) => element.decode());
  return pixelsOf(image);
}

test("each preview shows its spec, follows its slider, and opens in the editor", async (t) => {
  const page = await visit(t, "/tutorial");
  const editor = await openEditor(t);
  await showTab(editor, "JSON");
  const figures = await page.getByRole("figure").all();
  assert.ok(figures.length >= 6);
  for (const figure of figures) {
    const before = await shownIn(figure);
    const src = await figure.locator("img").getAttribute("src");
    await figure.getByRole("slider").press("End");
    await figure.locator(`img:not([src="${src}"])`).waitFor();
    const spec = await figure.locator("pre").textContent();
    const after = await shownIn(figure);
    assert.notEqual(after, before);
    assert.equal(after, await pixelsOf(figure, await render(spec, "png?start=30")));

    await editor.goto(await figure.getByRole("link").getAttribute("href"));
    await editor.waitForFunction((text) => document.getElementById("json-text").value === text, spec);
    await settled(editor);
    await assertShows(editor, await render(spec, "png"));
  }
});

test("the previews are GIFs that can be paused", async (t) => {
  const page = await visit(t, "/tutorial", { reducedMotion: "no-preference" });
  const first = page.getByRole("figure").first();
  await first.locator('img[src$=".gif"]').waitFor();
  assert.match(await shownIn(first), /^320x224 /);
  await page.getByRole("button", { name: "Pause previews" }).click();
  await first.locator('img[src*=".png"]').waitFor();
});

test("after Back, each slider agrees with its spec", async (t) => {
  const page = await visit(t, "/tutorial");
  const figure = page.getByRole("figure").first();
  await figure.getByRole("slider").press("End");
  await page.getByRole("link", { name: "Editor", exact: true }).click();
  await settled(page);
  await page.goBack();
  await figure.locator("img[src]").waitFor();
  assert.equal(await figure.getByRole("slider").inputValue(), await figure.locator("var").textContent());
});

test("on a phone each slider's number is in sight", async (t) => {
  const page = await visit(t, "/tutorial", { viewport: { width: 360, height: 740 } });
  for (const number of await page.locator("var").all()) {
    const { x, width } = await number.boundingBox();
    assert.ok(x + width < 360 - 16, await number.textContent());
  }
});

test("the last lesson names the table in which its slider's effect is", async (t) => {
  const page = await visit(t, "/tutorial");
  const figure = page.getByRole("figure").last();
  const suffix = /\.(.scroll\.bin)/.exec(await page.locator("#embed").textContent())[1];
  const table = async () => render(await figure.locator("pre").textContent(), suffix);
  const before = await table();
  await figure.getByRole("slider").press("Home");
  assert.equal(suffix, "vscroll.bin");
  assert.ok(!before.equals(await table()));
});

test("only the road's lessons need more than the hscroll table, as the third says", async (t) => {
  const page = await visit(t, "/tutorial");
  assert.match(await page.locator("#line").textContent(), /Only the road will need a vertical value/);
  for (const spec of await page.locator("figure pre").allTextContents())
    assert.equal(JSON.parse(await render(spec, "report.json")).modes.vscroll === "line", spec.includes('"road"'));
});
