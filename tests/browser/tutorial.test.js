import assert from "node:assert/strict";
import { test } from "node:test";
import { assertShows, openEditor, pixelsOf, render, settled, showTab, visit } from "./browser.js";

/** Does something, and waits for the figure's player to draw another link. */
async function shownAfter(figure, act) {
  const player = figure.locator("scrolld-player");
  await player.evaluate((element) => {
    const { src } = element;
    element.shown = new Promise((done) =>
      element.addEventListener("load", () => element.src !== src && element.addEventListener("frame", done)),
    );
    // Its own size, at which the canvas has the console's pixels.
    element.style.width = "488px";
  });
  await act();
  await player.scrollIntoViewIfNeeded();
  await player.evaluate((element) => element.shown);
  return pixelsOf(player.locator("canvas"));
}

test("each preview shows its spec, follows its slider, and opens in the editor", async (t) => {
  const page = await visit(t, "/tutorial");
  const editor = await openEditor(t);
  await showTab(editor, "JSON");
  const figures = await page.getByRole("figure").all();
  assert.ok(figures.length >= 6);
  for (const figure of figures) {
    const before = await figure.locator("pre").textContent();
    await figure.locator("scrolld-player[src]").waitFor();
    const after = await shownAfter(figure, () => figure.locator("label input").press("End"));
    const spec = await figure.locator("pre").textContent();
    const png = `png?start=30&plot=${await figure.locator("scrolld-player").getAttribute("plot")}`;
    assert.notEqual(after, await pixelsOf(figure, await render(before, png)));
    assert.equal(after, await pixelsOf(figure, await render(spec, png)));

    await editor.goto(await figure.getByRole("link").getAttribute("href"));
    await editor.waitForFunction((text) => document.getElementById("json-text").value === text, spec);
    await settled(editor);
    await assertShows(editor, await render(spec, "png"));
  }
});

test("the previews play, and can all be paused", async (t) => {
  const page = await visit(t, "/tutorial", { reducedMotion: "no-preference" });
  await page.locator("scrolld-player").first().scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector("scrolld-player").frame > 10);
  await page.getByRole("button", { name: "Pause previews" }).click();
  assert.equal(await page.locator("scrolld-player:not([paused])").count(), 0);
});

test("after Back, each slider agrees with its spec", async (t) => {
  const page = await visit(t, "/tutorial");
  const figure = page.getByRole("figure").first();
  await figure.locator("label input").press("End");
  await page.getByRole("link", { name: "Editor", exact: true }).click();
  await settled(page);
  await page.goBack();
  await figure.locator("scrolld-player[src]").waitFor();
  assert.equal(await figure.locator("label input").inputValue(), await figure.locator("var").textContent());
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
  await figure.locator("label input").press("Home");
  assert.equal(suffix, "vscroll.bin");
  assert.ok(!before.equals(await table()));
});

test("only the road's lessons need more than the hscroll table, as the third says", async (t) => {
  const page = await visit(t, "/tutorial");
  assert.match(await page.locator("#line").textContent(), /Only the road will need a vertical value/);
  for (const spec of await page.locator("figure pre").allTextContents())
    assert.equal(JSON.parse(await render(spec, "report.json")).modes.vscroll === "line", spec.includes('"road"'));
});
