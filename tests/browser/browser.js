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
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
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

/** Waits until every drop so far has been dealt with, and gives what the page last said. */
export async function taken(page) {
  await page.locator('#notices[aria-busy="false"]').waitFor({ state: "attached" });
  await settled(page);
  return (await page.locator(".notice > div").allInnerTexts()).at(-1);
}

const transferOf = (page, files) =>
  page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries)
        transfer.items.add(new File([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]),
  );

/** Drops files, given as bytes by their names, on the picture or on `target`, and gives what the page says. */
export async function drop(page, files, target = page.locator("#picture")) {
  await target.dispatchEvent("drop", { dataTransfer: await transferOf(page, files) });
  return taken(page);
}

export async function paste(page, png) {
  const transfer = await transferOf(page, { "image.png": png });
  await transfer.evaluate((clipboardData) => dispatchEvent(new ClipboardEvent("paste", { clipboardData })));
  return taken(page);
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

export async function undo(page) {
  await page.locator("#undo").click();
  await settled(page);
}

export async function assertOneStep(page, spec) {
  await undo(page);
  assert.deepEqual(await specOf(page), spec);
  assert.ok(await page.locator("#undo").isDisabled());
}

export async function pickPreset(page, name) {
  const { title } = JSON.parse(await fetchBytes(daemon, `/v1/presets/${name}`));
  await showTab(page, "Presets");
  await page.locator("#presets").getByRole("button", { name: title, exact: true }).click();
  await opened(page, title);
}

/** The titles under Projects, once there are as many as expected. */
export async function projectTitles(page, count) {
  await showTab(page, "Projects");
  await page.waitForFunction((count) => document.getElementById("project-list").children.length === count, count);
  return page.locator("#project-list li > :first-child").allTextContents();
}

/** From now on, across reloads, notes the name of each file in a form that the page posts, and each thing stored. */
export async function watchUploads(page) {
  const uploads = { names: new Set(), stores: 0 };
  await page.exposeFunction("noteUpload", (url, names) => {
    uploads.stores += url.endsWith("/v1/stored");
    for (const name of names) uploads.names.add(name);
  });
  const watch = () => {
    const send = window.fetch;
    window.fetch = (url, init) => {
      const files = init?.body instanceof FormData ? init.body.getAll("file") : [];
      if (init?.body)
        window.noteUpload(url, init.body instanceof Blob ? ["a bare file"] : files.map(({ name }) => name));
      return send(url, init);
    };
  };
  await page.addInitScript(watch);
  await page.evaluate(watch);
  return uploads;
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
