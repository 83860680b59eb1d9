// A daemon and a Chromium for one file of tests, and the steps that a user takes in the editor.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { startDaemon } from "../http/daemon.js";

export const daemon = await startDaemon();
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? String(execSync("command -v chromium")).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  await daemon.stop();
});

/**
 * A page of a new visitor, who asks for no motion unless `options` says otherwise, so that frames hold still.
 * The test fails if a script throws, or the page breaks its Content-Security-Policy.
 */
export async function visit(test, address = "/", options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(new URL(address, daemon.url).href);
  return page;
}

/** Waits until the picture is that of the latest change, or the change has been refused. */
export const settled = (page) => page.locator('#stage[aria-busy="false"]').waitFor();

export async function openEditor(test, address, options) {
  const page = await visit(test, address, options);
  await settled(page);
  return page;
}

/** The size and a hash of the pixels of a canvas or an image; or of a PNG's bytes, decoded beside it. */
const pixelsOf = (locator, png) =>
  locator.evaluate(async (shown, bytes) => {
    const picture = await createImageBitmap(bytes ? new Blob([new Uint8Array(bytes)]) : shown);
    const { width, height } = picture;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const hash = await crypto.subtle.digest("SHA-1", context.getImageData(0, 0, width, height).data);
    return `${width}x${height} ${new Uint32Array(hash).join("-")}`;
  }, png && [...png]);

export const picture = (page) => pixelsOf(page.locator("#picture"));

export const assertShows = async (page, png) =>
  assert.equal(await picture(page), await pixelsOf(page.locator("#picture"), png));
