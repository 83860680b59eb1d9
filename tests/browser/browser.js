// A daemon and a Chromium for one file of tests, and the steps that a user takes in the editor.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { fetchBytes } from "../http/client.js";
import { startDaemon } from "../http/daemon.js";

/** A name for loopback that the page takes for someone else's server. */
export const PUBLIC_HOST = "scrolld.test";

export const daemon = await startDaemon();
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? String(execSync("command -v chromium")).trim(),
  args: ["--disable-gpu", "--disable-quic", `--host-resolver-rules=MAP ${PUBLIC_HOST} 127.0.0.1`],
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
export const pixelsOf = (locator, png) =>
  locator.evaluate(
    async (shown, bytes) => {
      const picture = await createImageBitmap(bytes ? new Blob([new Uint8Array(bytes)]) : shown);
      const { width, height } = picture;
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(picture, 0, 0);
      const hash = await crypto.subtle.digest("SHA-1", context.getImageData(0, 0, width, height).data);
      return `${width}x${height} ${new Uint32Array(hash).join("-")}`;
    },
    png && [...png],
  );

export const picture = (page) => pixelsOf(page.locator("#picture"));

export const assertShows = async (page, png) =>
  assert.equal(await picture(page), await pixelsOf(page.locator("#picture"), png));

export const render = (body, output) => fetchBytes(daemon, `/v1/render.${output}`, { body });

export const openSpec = (test, spec, options) =>
  openEditor(test, `/#json=${encodeURIComponent(JSON.stringify(spec))}`, options);

export const showTab = (page, name) => page.getByRole("tab", { name }).click();

/** The text in the JSON tab. It leaves the controls showing. */
export async function specText(page) {
  await showTab(page, "JSON");
  const text = await page.getByLabel("The spec as JSON").inputValue();
  await showTab(page, "Controls");
  return text;
}

export const specOf = async (page) => JSON.parse(await specText(page));

/** Drops files, given as bytes by their names, on the picture or on `target`. */
export async function drop(page, files, target = page.locator("#picture")) {
  const listed = Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, listed);
  await target.dispatchEvent("drop", { dataTransfer });
}

/** Waits for another work, which has this title, to show. */
export async function opened(page, title) {
  await page.getByRole("heading", { name: title, level: 1 }).waitFor();
  await settled(page);
}

/** Presses a Copy button of the Export tab, and gives what the clipboard then holds. */
export async function copy(page, name) {
  await showTab(page, "Export");
  const button = page.getByRole("button", { name: `Copy ${name}` });
  await button.click();
  await button.getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function download(page, suffix) {
  await showTab(page, "Export");
  const button = page.getByRole("button").filter({ has: page.getByText(`.${suffix}`, { exact: true }) });
  const [saved] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFile(await saved.path());
}
