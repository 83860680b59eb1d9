// The Inspect tab: the raster's marks, the viewers at a line, findings, load and symbols.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testRom } from "../http/samples.js";
import { copy, drop, openEditor, reload, render, showTab } from "./browser.js";

const SYMBOLS = "00000200 T ignore\n00000204 T everything\n";
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

const traced = (page) => page.locator('#legend[aria-busy="false"]').waitFor();
const part = (page, name) => page.locator(`#viewers details[aria-label="${name}"]`);
const shows = (locator, text) => locator.filter({ hasText: text }).waitFor();

async function inspect(t, files, options) {
  const page = await openEditor(t, "/", options);
  await drop(page, files);
  await showTab(page, "Inspect");
  for (let step = 0; step < 3; step++) await page.locator("#forward").click();
  await shownFrame(page);
  return page;
}

async function shownFrame(page) {
  await page.waitForFunction(
    () => document.getElementById("picture").dataset.frame === document.getElementById("frame").value,
  );
  await traced(page);
  return Number(await page.locator("#frame").inputValue());
}

/** A place on an NTSC raster of 224 lines, for the mouse or a finger. */
async function at(page, line, tick) {
  const { width, height } = await page.locator("#raster").boundingBox();
  return { position: { x: (tick / 3420) * width, y: ((line + 38.5) / 262) * height } };
}
const atPixel = (page, line, x) => at(page, line, 860 + 8 * x + 4);

test("pointing at a mark gives its value and function, and the legend hides its kind", async (t) => {
  const rom = testRom("raster");
  const page = await inspect(t, { "rom.bin": rom, "symbol.txt": SYMBOLS });
  const { events } = JSON.parse(await render(rom, `trace.json?start=${await shownFrame(page)}&frames=1`));
  const { line, tick } = events.findLast(({ kind }) => kind === "cram");
  await page.locator("#raster").hover(await at(page, line, tick));
  await shows(page.locator("#tip"), /Palette 0, colour 0 = \$000E.*In everything, at \$/);
  await page.getByRole("button", { name: /^CRAM \d/ }).click();
  await page.locator("#raster").hover(await at(page, line, tick));
  await page.locator("#tip").filter({ hasText: /Line/, hasNotText: "= $000E" }).waitFor();
});

test("the viewers follow the chosen line through a raster effect", async (t) => {
  const page = await inspect(t, { "rom.bin": testRom("raster") });
  await page.locator("#line").fill("50");
  await page.getByRole("img", { name: "Palette 0, colour 0: $0800" }).waitFor();
  await page.locator("#raster").click(await atPixel(page, 150, 24));
  await page.getByRole("img", { name: "Palette 0, colour 0: $000E" }).waitFor();
  await shows(page.locator("#tip"), /Plane B, tile 1.*Palette 0, colour 1.*Scroll x 5 y 5/);
  await shows(part(page, "Pixel").locator('tr[aria-current="true"]'), "cell 2,19 at $E984");
  await shows(part(page, "Tiles"), "Tile 1 at $0020");
  await part(page, "Registers").locator("summary").click();
  await shows(part(page, "Registers").getByRole("row"), "columns 64, rows 32");
  await page.locator("#raster").press("ArrowDown");
  await shows(part(page, "Registers"), "at line 151");
});

test("a finding leads to its frame and line, and the load bars to a frame", async (t) => {
  const rom = testRom("late_table");
  const page = await inspect(t, { "rom.bin": rom });
  const { findings, start } = JSON.parse(await render(rom, "report.json"));
  const { frame, line } = findings.find(({ code }) => code === "table-torn");
  await page.locator("#load-bars").click();
  await shows(page.locator("#counter"), new RegExp(`^(${start + 119}|${start + 120}) /`));
  await shows(page.locator("#load-caption"), /CPU \d+%/);
  await part(page, "Findings").locator(".warning", { hasText: "table-torn" }).getByRole("button").click();
  await shows(page.locator("#counter"), new RegExp(`^ *${frame} /`));
  assert.equal(await page.locator("#line").inputValue(), String(line));
});

test("symbols may follow their ROM, outlast a reload, stay out of links, and go with the old build", async (t) => {
  const page = await inspect(t, { "rom.bin": testRom("late_table") });
  await shows(part(page, "Profile"), "needs symbols");
  assert.match(
    await drop(page, { "symbol.txt": SYMBOLS.replaceAll("\n", "\r\n") }),
    /now names the functions in rom.bin/,
  );
  await reload(page);
  await showTab(page, "Inspect");
  await part(page, "Profile").locator("summary").click();
  await shows(part(page, "Profile").getByRole("row"), /everything.*%/);
  assert.doesNotMatch(await copy(page, "link"), /symbol/);
  assert.match(await drop(page, { "rom.bin": testRom("raster") }), /old symbol.txt would name the wrong functions/);
});

test("a spec has sprites and transfers too, on a phone, and the plot comes back", async (t) => {
  const page = await openEditor(t, "/#preset=arena", PHONE);
  assert.match(await drop(page, { "symbol.txt": SYMBOLS }), /Drop it with its ROM/);
  await reload(page);
  await showTab(page, "Inspect");
  await traced(page);
  await page.getByRole("button", { name: /^DMA \d/ }).waitFor();
  await page.locator("#raster").tap(await atPixel(page, 210, 300));
  await shows(page.locator("#tip"), /Plane A, tile \d/);
  await part(page, "Sprites").locator("summary").click();
  await shows(part(page, "Sprites"), /\d+ linked/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await showTab(page, "Controls");
  await page.locator("#plot").waitFor();
  assert.equal(await page.locator("#raster").isVisible(), false);
});
