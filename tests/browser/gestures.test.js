// A gesture changes only what it means to, and is one step to undo.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertOneStep,
  assertShows,
  drop,
  openEditor,
  openSpec,
  pickPreset,
  picture,
  render,
  settled,
  showTab,
  specOf,
  specText,
  undo,
} from "./browser.js";

const onPlaneA = (effects, more = {}) => ({ frames: 8, planes: { a: { image: "builtin:coast", effects } }, ...more });
const effectsOf = async (page) => (await specOf(page)).planes.a.effects;

/** Each key waits for the picture, as under slow fingers. */
async function typeSlowly(page, box, keys) {
  for (const key of keys) {
    await box.press(key);
    await settled(page);
  }
}

test("a speed typed slowly keeps the loop, and the nearest that loops soon is offered", async (t) => {
  const spec = onPlaneA([{ type: "scroll", speed: -2 }], { frames: "loop" });
  const page = await openSpec(t, spec);
  await typeSlowly(page, page.getByRole("spinbutton", { name: "Speed" }), ["Control+a", ..."-0.3"]);
  assert.deepEqual(await specOf(page), onPlaneA([{ type: "scroll", speed: -0.3 }], { frames: "loop" }));
  await page.getByRole("button", { name: /^Use -0.5, which loops in 1024/ }).click();
  assert.deepEqual(await specOf(page), onPlaneA([{ type: "scroll", speed: -0.5 }], { frames: "loop" }));
  await undo(page);
  await assertOneStep(page, spec);
});

test("a number in a formula that ends the loop gets the same offer", async (t) => {
  const page = await openSpec(t, onPlaneA([{ type: "scroll", speed: "-2 * 1" }], { frames: "loop" }));
  await page.getByRole("textbox", { name: "Speed" }).fill("-1.0137 * 1");
  await page.getByText("With -1.0137 this does not loop.").waitFor();
  await page.getByRole("button", { name: /^Use -1,/ }).click();
  assert.deepEqual(await specOf(page), onPlaneA([{ type: "scroll", speed: "-1 * 1" }], { frames: "loop" }));
});

test("a spec that is refused from the start does not show another project's picture", async (t) => {
  const page = await openSpec(t, onPlaneA([]));
  await drop(page, { "other.json": '{"planes": {"a": {"image": "absent.png"}}}' });
  await page.getByRole("alert").getByText('Drop the file "absent.png"').waitFor();
  assert.equal(await page.locator("#picture").evaluate((canvas) => getComputedStyle(canvas).opacity), "0");
});

test("a number box that is emptied changes nothing, and takes a decimal comma", async (t) => {
  const spec = onPlaneA([{ type: "scroll", lines: [144, 223], speed: 1 }]);
  const page = await openSpec(t, spec);
  const first = page.getByRole("spinbutton", { name: "Lines, first" });
  await typeSlowly(page, first, ["End", "Backspace", "Backspace", "Backspace", "Tab"]);
  assert.equal(await first.inputValue(), "144");
  await typeSlowly(page, page.getByRole("spinbutton", { name: "Offset" }), ["Control+a", "5", "x", "Tab"]);
  assert.deepEqual(await specOf(page), spec);

  await typeSlowly(page, page.getByRole("spinbutton", { name: "Speed" }), ["Control+a", ..."-1,5"]);
  assert.equal((await effectsOf(page))[0].speed, -1.5);
  await assertOneStep(page, spec);
});

test("arrowing through Source and back loses nothing", async (t) => {
  const spec = {
    frames: 8,
    planes: { a: { road: { curve: 17, horizon: 100 }, effects: [{ type: "wave", amplitude: 2 }] } },
  };
  const page = await openSpec(t, spec);
  const text = await specText(page);
  const source = page.getByLabel("Source").first();
  await typeSlowly(page, source, [
    ...Array(3).fill("ArrowDown"),
    ...Array(6).fill("ArrowUp"),
    ...Array(3).fill("ArrowDown"),
  ]);
  assert.equal(await specText(page), text);
  await typeSlowly(page, source, ["ArrowUp", "ArrowUp"]);
  await assertOneStep(page, spec);
});

test("a formula becomes the number that it starts at, and comes back", async (t) => {
  const spec = onPlaneA([{ type: "scroll", speed: "2*(-0.25 - floor(i / 12) / 4)" }]);
  const page = await openSpec(t, spec);
  await page.getByLabel("Speed as").selectOption("number");
  assert.equal(await page.getByRole("spinbutton", { name: "Speed" }).inputValue(), "-0.5");
  await page.getByLabel("Speed as").selectOption("formula");
  await page.getByRole("textbox", { name: "Speed" }).waitFor();
  assert.deepEqual(await specOf(page), spec);
});

test("the coast's sea has its name, and one drag makes it twice as fast", async (t) => {
  const page = await openEditor(t, "/#preset=coast");
  const spec = await specOf(page);
  const handle = page
    .locator(".card", { has: page.getByText("Sea, lines") })
    .locator(".handle")
    .first();
  await handle.hover();
  const { x, y, width, height } = await handle.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 102, y + height / 2, { steps: 5 });
  await page.mouse.up();
  assert.equal((await specOf(page)).planes.b.effects[1].speed, "-0.50 * (1 + floor(i / 12))");
  await assertOneStep(page, spec);
});

test("on a phone, a swipe from the plot changes nothing", async (t) => {
  const spec = onPlaneA([{ type: "wave", lines: [10, 200], amplitude: 4 }]);
  const page = await openSpec(t, spec, { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });
  const { x, y } = await page.locator("#plot").boundingBox();
  const session = await page.context().newCDPSession(page);
  for (const [k, type] of ["touchStart", "touchMove", "touchMove", "touchMove", "touchEnd"].entries())
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: k < 4 ? [{ x: x + 8, y: y + 180 - 40 * k }] : [],
    });
  await page.waitForFunction(() => scrollY > 0);
  assert.deepEqual(await specOf(page), spec);
});

test("a formula that fails in a late frame leaves the last good animation", async (t) => {
  const spec = onPlaneA([], { frames: 200, sprites: [{ sheet: "builtin:balloon", x: "50 + 0", y: 9 }] });
  const page = await openSpec(t, spec);
  await page.locator("#budget meter").first().waitFor({ state: "attached" });
  const good = await picture(page);
  await showTab(page, "JSON");
  await page.getByLabel("The spec as JSON").fill(JSON.stringify(spec).replace("50 + 0", "150 + sqrt(100 - t)"));
  await page
    .getByRole("alert")
    .getByText(/frame 101/)
    .waitFor();
  assert.equal(await picture(page), good);
  await page.getByRole("slider", { name: "Frame", exact: true }).fill("150");
  await page.locator('#picture[data-frame="150"]').waitFor();
});

test("space and the arrows work after a click on a button, and Ctrl+Z not behind a picker", async (t) => {
  const page = await openSpec(t, onPlaneA([]));
  await page.getByRole("button", { name: "Add wave" }).click();
  await settled(page);
  await page.getByRole("button", { name: "Next frame" }).click();
  await page.keyboard.press("ArrowRight");
  await page.locator('#picture[data-frame="2"]').waitFor();
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Pause", exact: true }).waitFor();

  await page.getByRole("button", { name: "Image: coast" }).click();
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Escape");
  assert.equal((await effectsOf(page)).length, 1);
});

test("selection and folds move with a card", async (t) => {
  const page = await openSpec(
    t,
    onPlaneA([
      { type: "scroll", speed: 1 },
      { type: "wave", amplitude: 3 },
    ]),
  );
  const cards = () =>
    page
      .locator(".card")
      .evaluateAll((all) => all.map((card) => [card.ariaLabel, card.matches(".selected"), card.firstChild.open]));
  await page.locator("summary").first().click();
  await page.getByRole("button", { name: "Move this wave up" }).click();
  assert.deepEqual(await cards(), [
    ["Wave 1", true, true],
    ["Scroll 2", false, false],
  ]);
  await undo(page);
  assert.deepEqual(await cards(), [
    ["Scroll 1", false, false],
    ["Wave 2", true, true],
  ]);
});

test("lines follow the screen's height back", async (t) => {
  const effects = [{ type: "scroll" }, { type: "scroll", lines: [100, 239] }];
  const page = await openSpec(t, onPlaneA(effects, { screen: { height: 240, region: "pal" } }));
  await page.getByLabel("Height", { exact: true }).selectOption("224");
  await settled(page);
  const lasts = await page
    .getByRole("spinbutton", { name: "Lines, last" })
    .evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(lasts, ["223", "223"]);
  assert.equal(await page.locator("#problem").textContent(), "");
});

test("another preset opens on the whole screen", async (t) => {
  const page = await openEditor(t, "/#preset=arena&view=sprites");
  await pickPreset(page, "coast");
  assert.ok(await page.getByRole("radio", { name: "Screen" }).isChecked());
  await assertShows(page, await render(await specText(page), "png"));
});
