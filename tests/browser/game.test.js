// The camera by hand, and the way into a game.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { keyframesFor } from "../../web/work/keyframes.js";
import { filesInZip } from "../http/samples.js";
import {
  assertOneStep,
  assertShows,
  copy,
  openEditor,
  openSpec,
  picture,
  render,
  settled,
  showTab,
  specOf,
} from "./browser.js";

const FLOOR = { type: "floor", lines: [160, 223], far: 0.5, near: 1.5 };
const ARENA = {
  title: "Café arena",
  frames: 60,
  camera: { x: "8 + t" },
  planes: { a: { image: "builtin:arena", effects: [FLOOR] } },
};

/** Where the camera comes to rest, once the picture shows that. */
async function restingPlace(page) {
  await page.locator('#hand[aria-busy="false"]').waitFor();
  await settled(page);
  return (await page.locator("#hand-place").textContent()).match(/-?\d+/g).map(Number);
}

test("a drag moves the camera from where it is, and its run is kept in one step", async (t) => {
  const page = await openEditor(t, `/#frame=20&json=${encodeURIComponent(JSON.stringify(ARENA))}`);
  const { x, y, width } = await page.locator("#picture").boundingBox();
  const scale = width / 320;
  await page.mouse.move(x + 200 * scale, y + 100 * scale);
  await page.mouse.down();
  await page.mouse.move(x + 110 * scale, y + 112 * scale, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await restingPlace(page), [28 + 90, -12]);
  assert.deepEqual(await specOf(page), ARENA);
  const held = await picture(page);

  await page.getByRole("button", { name: "Keep as keyframes" }).click();
  const kept = await specOf(page);
  assert.deepEqual(kept.camera.x.keys[0], [0, 28]);
  assert.deepEqual(kept.planes.a.effects, [{ ...FLOOR, anchor: 8 }]);
  await page.locator("#frame").press("End");
  await page.locator(`#picture[data-frame="${kept.frames - 1}"]`).waitFor();
  assert.equal(await picture(page), held);
  await assertOneStep(page, ARENA);
});

test("a held arrow key is two keyframes, and Escape lets go", async (t) => {
  const page = await openSpec(t, ARENA);
  const before = await picture(page);
  await page.locator("#picture").press("ArrowDown");
  assert.ok((await restingPlace(page))[1] > 0);
  await page.keyboard.press("Escape");
  await settled(page);
  assert.equal(await picture(page), before);

  await page.keyboard.down("ArrowRight");
  await page
    .locator("#hand-place")
    .getByText(/^x \d{3}/)
    .waitFor();
  await page.keyboard.up("ArrowRight");
  const [x] = await restingPlace(page);
  await assertShows(page, await render(JSON.stringify({ ...ARENA, camera: { x: `t ? ${x} : 8` } }), "png?start=1"));
  await page.keyboard.press("Enter");
  assert.deepEqual((await specOf(page)).camera, {
    x: {
      keys: [
        [0, 8],
        [(x - 8) / 2, x],
      ],
    },
  });
});

test("a finger moves the camera sideways, and up or down scrolls the page", async (t) => {
  const page = await openSpec(t, ARENA, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  const session = await page.context().newCDPSession(page);
  async function swipe(across, down) {
    const { x, y } = await page.locator("#picture").boundingBox();
    const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const k of [0, 1, 2, 3, 4])
      await touch(k ? "touchMove" : "touchStart", [{ x: x + 200 + k * across, y: y + 150 + k * down }]);
    await touch("touchEnd", []);
  }
  await swipe(-20, 0);
  await page.locator("#hand-place").getByText("x 88, y 0").waitFor();
  await page.getByRole("button", { name: "Let go" }).click();
  await swipe(0, -25);
  await page.waitForFunction(() => scrollY > 0);
  assert.ok(await page.locator("#hand").isHidden());
});

test("a shaky run becomes a few keys that pass near it, and keeps its rests", async () => {
  const there = Array.from({ length: 90 }, (_, k) => Math.round(100 - 100 * Math.cos((Math.PI * k) / 90)) + (k % 2));
  const back = Array.from({ length: 80 }, (_, k) => 197 - 3 * k + (k % 3));
  const path = [...there, ...Array(30).fill(200), ...back];
  const x = keyframesFor(path);
  assert.ok(x.keys.length <= 5, JSON.stringify(x));
  const csv = await render(JSON.stringify({ frames: path.length, camera: { x } }), "inputs.csv");
  const played = String(csv)
    .match(/(?<=^\d+,)-?\d+/gm)
    .map(Number);
  assert.ok(path.every((place, frame) => Math.abs(played[frame] - place) <= 4));
  assert.deepEqual(played.slice(90, 120), path.slice(90, 120));
  assert.equal(keyframesFor([5, 5, 5]), 5);
});

async function saved(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return [file.suggestedFilename(), await readFile(await file.path())];
}

test("Export leads with the live code under its name, the lines to paste, and the project", async (t) => {
  const page = await openSpec(t, ARENA);
  await showTab(page, "Export");
  assert.equal(await page.locator("#export h2").first().textContent(), "Put it in my game");
  await page.getByRole("button", { name: "Download cafe_arena.live.h" }).waitFor();
  await page.getByLabel("Name in C").fill("ring");
  const header = await render(JSON.stringify(ARENA), "live.h?name=ring");
  assert.deepEqual(await saved(page, "Download ring.live.h"), ["ring.live.h", header]);
  assert.match(
    await copy(page, "the lines to paste"),
    /^#include "ring.live.h"\n.*ring_init\(.*ring_step\(.*ring_send\(/s,
  );
  const [name, project] = await saved(page, "Download an SGDK project");
  assert.equal(name, "ring.sgdk.zip");
  assert.deepEqual(filesInZip(project), filesInZip(await render(JSON.stringify(ARENA), "sgdk.zip?name=ring")));
});

test("the budget has live code's cost", async (t) => {
  const page = await openSpec(t, ARENA);
  const { live } = JSON.parse(await render(JSON.stringify(ARENA), "report.json"));
  await showTab(page, "Hardware budget");
  const meters = page.getByRole("region", { name: "Live code" }).getByRole("meter");
  await meters.first().waitFor();
  const shown = await meters.evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(shown, [live.cpu_percent, live.blank_lines, live.rom_bytes, live.ram_bytes]);
});

test("where an effect cannot be live, the budget and Export say why and lead to the key", async (t) => {
  const offset = "exp(sin(cam_x * i / 900 + t)) * atan2(cam_x + i, 7 + y * cam_x)";
  const spec = { ...ARENA, planes: { a: { effects: [{ type: "scroll", offset }] } } };
  const { live } = JSON.parse(await render(JSON.stringify(spec), "report.json"));
  const page = await openSpec(t, spec);
  for (const [tab, panel] of [
    ["Hardware budget", "#budget"],
    ["Export", "#game"],
  ]) {
    await showTab(page, tab);
    await page.locator(panel).getByText(live.refused).getByRole("button", { name: "Show the key" }).click();
    assert.equal(await page.locator(":focus").inputValue(), offset);
  }
  assert.match(await page.locator("#game-recorded").textContent(), /^It plays .* from a recording\. \w/);
});
