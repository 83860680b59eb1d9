// Drop, paste, reload and playback in Firefox.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fetchBytes } from "../http/client.js";
import { startDaemon } from "../http/daemon.js";
import { art, showing, tiledMap, tiledTileset, zipOf } from "../http/samples.js";
import { PATIENCE_MS, launchFirefox } from "./puppets.js";

const daemon = await startDaemon();
const browser = await launchFirefox();
after(async () => {
  await browser.close();
  await daemon.stop();
});

const settled = (page) => page.waitForSelector('#stage[aria-busy="false"]');

async function openSpec(t, text) {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (fault) => faults.push(fault.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(`${daemon.url}/#json=${encodeURIComponent(text)}`);
  await settled(page);
  return page;
}

async function taken(page) {
  await page.waitForSelector('#notices[aria-busy="false"]');
  await settled(page);
}

const drop = (page, name, bytes) =>
  page
    .evaluate(
      (name, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      name,
      [...bytes],
    )
    .then(() => taken(page));

async function assertShows(page, body, query = "") {
  const png = await fetchBytes(daemon, `/v1/render.png${query}`, { body });
  const isSame = await page.evaluate(
    async (bytes) => {
      const sources = [document.getElementById("picture"), await createImageBitmap(new Blob([new Uint8Array(bytes)]))];
      const [shown, expected] = sources.map((source) => {
        const context = new OffscreenCanvas(320, 224).getContext("2d");
        context.drawImage(source, 0, 0);
        return context.getImageData(0, 0, 320, 224).data;
      });
      return shown.every((byte, k) => byte === expected[k]);
    },
    [...png],
  );
  assert.ok(isSame);
}

test("a dropped PNG shows, and is there with its history after a reload", async (t) => {
  const page = await openSpec(t, showing("builtin:coast"));
  await drop(page, "my ärt.png", art("lake.png"));
  await assertShows(page, showing("builtin:lake"));
  await page.reload();
  await settled(page);
  await assertShows(page, showing("builtin:lake"));
  await page.click("#undo");
  await settled(page);
  await assertShows(page, showing("builtin:coast"));
});

test("a dropped archive opens, with a map in a folder", async (t) => {
  const page = await openSpec(t, showing("builtin:alps"));
  const archive = zipOf({
    "spec.json": '{"planes": {"a": {"tilemap": {"tiled": "maps/m.tmx"}}}}',
    "maps/m.tmx": tiledMap(["t.tsx"]),
    "maps/t.tsx": tiledTileset("../art/t.png"),
    "art/t.png": art("overworld.png"),
  });
  await drop(page, "work.spec.zip", archive);
  await assertShows(page, archive);
});

test("a pasted picture shows", async (t) => {
  const page = await openSpec(t, showing("builtin:palms"));
  // Without a display, Firefox's clipboard holds only text; and its ClipboardEvent takes no files.
  await page.evaluate(
    (bytes) => {
      const value = new DataTransfer();
      value.items.add(new File([new Uint8Array(bytes)], "image.png"));
      dispatchEvent(Object.defineProperty(new ClipboardEvent("paste"), "clipboardData", { value }));
    },
    [...art("lake.png")],
  );
  await taken(page);
  await assertShows(page, showing("builtin:lake"));
});

test("it plays, and pauses at the API's pixels", async (t) => {
  const spec = String(await fetchBytes(daemon, "/v1/presets/coast"));
  const page = await openSpec(t, spec);
  await page.click("#play");
  await page.waitForFunction(() => document.getElementById("picture").dataset.frame > 40);
  await page.keyboard.press(" ");
  await page.waitForSelector('#play[aria-label="Play"]');
  await assertShows(page, spec, `?start=${await page.$eval("#picture", ({ dataset }) => dataset.frame)}`);
});
