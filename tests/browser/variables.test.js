// Inputs as sliders, and variables that are added, renamed and removed.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertOneStep,
  assertShows,
  openEditor,
  openSpec,
  picture,
  render,
  settled,
  showTab,
  specOf,
} from "./browser.js";

const withTide = (tide) => ({
  frames: "loop",
  title: "tide",
  vars: { tide: { min: 100, max: 200, value: tide }, half: "tide / 2" },
  planes: {
    b: {
      image: "builtin:coast",
      effects: [
        {
          type: "scroll",
          name: "tide",
          lines: ["tide", 223],
          offset: {
            keys: [
              [0, 0],
              [99, 60],
            ],
            by: "half + tide * 0",
          },
        },
      ],
    },
  },
});
const SPEC = withTide("150 + t % 40");
const atFrame = (t, frame) => openEditor(t, `/#frame=${frame}&json=${encodeURIComponent(JSON.stringify(SPEC))}`);

test("a slider follows its stand-in, and takes over at the same frame without changing the spec", async (t) => {
  const page = await atFrame(t, 30);
  const slider = page.getByRole("slider", { name: "Input tide" });
  assert.equal(await slider.inputValue(), "180");
  await page.getByRole("button", { name: "Next frame" }).click();
  await page.locator('#picture[data-frame="31"]').waitFor();
  assert.equal(await slider.inputValue(), "181");
  const [before, counter] = [await picture(page), await page.locator("#counter").textContent()];

  await slider.press("Home");
  await settled(page);
  await assertShows(page, await render(JSON.stringify(SPEC), "png?start=31&set=tide:100"));
  assert.equal(await page.locator("#counter").textContent(), counter);
  assert.deepEqual(await specOf(page), SPEC);
  assert.ok(await page.locator("#undo").isDisabled());
  await showTab(page, "Export");
  await page.getByText("You are holding tide in the preview.").waitFor();

  await showTab(page, "Controls");
  await page.getByRole("button", { name: "Let go of tide" }).click();
  await settled(page);
  assert.equal(await picture(page), before);
  assert.equal(await slider.inputValue(), "181");
});

test("a held input lasts through other edits, and is kept in one step", async (t) => {
  const page = await atFrame(t, 0);
  await page.getByRole("slider", { name: "Input tide" }).press("End");
  await page.getByRole("spinbutton", { name: "Speed" }).fill("8");
  await settled(page);
  await assertShows(page, await render(JSON.stringify(await specOf(page)), "png?set=tide:200"));
  await page.locator("#undo").click();
  await page.getByRole("button", { name: "Keep tide" }).click();
  assert.deepEqual(await specOf(page), withTide(200));
  await assertOneStep(page, SPEC);
  assert.equal(await page.getByRole("slider", { name: "Input tide" }).inputValue(), "150");
});

test("a new name goes into every formula and nothing else, and a bad one is refused", async (t) => {
  const page = await openSpec(t, SPEC);
  const card = page.getByRole("group", { name: "Variable tide" });
  const box = card.getByRole("textbox", { name: "Name" });
  for (const [name, objection] of [
    ["half", "already."],
    ["t", "already means something"],
    ["sea level", "is a letter and then"],
  ]) {
    await box.fill(name);
    await box.press("Enter");
    await card.locator(".objection").getByText(objection).waitFor();
    assert.deepEqual(await specOf(page), SPEC);
  }
  await box.fill("sea");
  await box.press("Enter");
  await page.getByRole("slider", { name: "Input sea" }).waitFor();
  const renamed = JSON.stringify(SPEC).replace(/(?<!"(title|name)":")tide/g, "sea");
  assert.equal(JSON.stringify(await specOf(page)), renamed);
  await assertOneStep(page, SPEC);
});

test("a removed variable leaves its formula behind", async (t) => {
  const page = await atFrame(t, 7);
  const before = await picture(page);
  await page.getByRole("button", { name: "Remove half" }).click();
  await page.getByRole("button", { name: "Remove tide" }).click();
  await settled(page);
  assert.equal(await page.locator("#problem").textContent(), "");
  assert.equal((await specOf(page)).vars, undefined);
  assert.equal(await picture(page), before);
});

test("a number becomes an input, and a variable gets a range, with the same picture", async (t) => {
  const effects = [{ type: "wave", amplitude: 7.3, wavelength: "size" }];
  const page = await openSpec(t, { frames: 8, vars: { size: 48 }, planes: { a: { effects } } });
  const before = await picture(page);
  await page.getByLabel("Amplitude as").selectOption("input");
  await page.getByRole("button", { name: "Add range" }).click();
  for (const name of ["amplitude", "size"]) await page.getByRole("slider", { name: `Input ${name}` }).waitFor();
  await settled(page);
  assert.equal(await picture(page), before);
  assert.equal(await page.getByRole("slider", { name: "Input amplitude" }).inputValue(), "7.3");
});

test("an end of the lines that is switched to a number takes its variable's first value", async (t) => {
  const page = await openSpec(t, SPEC);
  await page.getByLabel("Lines, first as").selectOption("number");
  await page.getByRole("button", { name: "Make the lines move" }).waitFor();
  assert.deepEqual((await specOf(page)).planes.b.effects[0].lines, [150, 223]);
});
