// A ROM's motion in words and labels, and its spec beside it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drop, openEditor, opened, picture, pixelsOf, render, settled, specOf, visit } from "./browser.js";

const SEA = { type: "scroll", lines: [144, 223], speed: "-0.6 - i / 64" };
const ROM = await render(
  JSON.stringify({ frames: 300, planes: { b: { image: "builtin:coast", effects: [SEA] } } }),
  "gen",
);

test("a ROM's bands are explained and labelled, and its spec is edited beside it", async (t) => {
  const page = await openEditor(t);
  await drop(page, { "sea.gen": ROM });
  await page.getByText("Plane B, lines 144 to 223: moves left 0.6 pixels a frame at the top").waitFor();
  assert.deepEqual(await page.locator("#labels .plane-b").allTextContents(), ["still", "graded speed"]);
  const [plot, band] = await Promise.all(
    ["#plot", "#labels :last-child"].map((part) => page.locator(part).boundingBox()),
  );
  assert.equal(Math.round((224 * (band.y - plot.y)) / plot.height), 144);
  const start = Number(await page.locator("#frame").inputValue());

  await page.getByRole("button", { name: "Edit as a spec" }).click();
  await opened(page, "Untitled effect");
  assert.deepEqual((await specOf(page)).planes.b.effects, [SEA]);
  assert.equal(await page.locator("#labels *").count(), 0);
  await page.locator("#frame").fill("150");
  await page.locator(`#original[data-frame="${start + 150}"]`).waitFor();
  await page.locator('#picture[data-frame="150"]').waitFor();
  const original = page.locator("#original");
  assert.equal(await pixelsOf(original), await picture(page));
  const [left, right] = await Promise.all([original.boundingBox(), page.locator("#picture").boundingBox()]);
  assert.ok(left.y === right.y && left.x + left.width <= right.x);

  await page.getByRole("button", { name: "Put the ROM away" }).click();
  await settled(page);
  assert.ok(await original.isHidden());
});

test("the tutorial lifts a preset's ROM to the bands that the preset has", async (t) => {
  const page = await visit(t, "/tutorial");
  await page.getByRole("button", { name: "Lift the ROM" }).click();
  await page.getByText("Plane B, lines 0 to 49: moves left 0.5 pixels a frame.").waitFor();
  const { planes } = JSON.parse(await page.locator("#lifted pre").textContent());
  assert.deepEqual(planes.a.effects, [{ type: "scroll", speed: -2 }]);
});
