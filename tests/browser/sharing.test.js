import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { promisify } from "node:util";
import { daemonFor } from "../http/client.js";
import { scratchFolder } from "../http/daemon.js";
import { OUTPUTS, art, showing, wave } from "../http/samples.js";
import {
  PUBLIC_HOST,
  assertShows,
  copy,
  download,
  drop,
  openEditor,
  openSpec,
  picture,
  render,
  settled,
  showTab,
  specOf,
  visit,
} from "./browser.js";

const AWKWARD_TITLE = `It's "<b>" & $(more)`;
const SPEC = wave(8, { title: AWKWARD_TITLE });

/** Runs a copied curl line in a folder with these files, and gives the bytes that it saved. */
async function runCurl(line, files = {}) {
  const cwd = scratchFolder();
  for (const [name, bytes] of Object.entries(files)) writeFileSync(`${cwd}/${name}`, bytes);
  await promisify(execFile)("sh", ["-c", line], { cwd, env: { ...process.env, no_proxy: "*" } });
  return readFileSync(`${cwd}/${readdirSync(cwd).find((name) => !(name in files))}`);
}

async function dropLake(page) {
  await drop(page, { "lake.png": art("lake.png") });
  await page.getByText("is now on plane").waitFor();
  await settled(page);
}

test("every download equals the API's", async (t) => {
  let page;
  for (const [k, [suffix]] of [...OUTPUTS].entries()) {
    // Chromium drops a page's eleventh download within a second.
    if (k % 8 === 0) page = await openSpec(t, JSON.parse(SPEC));
    assert.ok((await download(page, suffix)).equals(await render(SPEC, suffix)), suffix);
  }
  await page.getByLabel("Layout").selectOption("a");
  assert.deepEqual(await download(page, "hscroll.bin"), await render(SPEC, "hscroll.bin?layout=a"));
});

test("the address restores the work for another visitor, and a reload loses nothing", async (t) => {
  const page = await openSpec(t, JSON.parse(SPEC));
  await page.getByRole("button", { name: "Next frame" }).click();
  await page.waitForURL(/frame=1&spec=/);
  const other = await openEditor(t, page.url());
  assert.deepEqual(await specOf(other), JSON.parse(SPEC));
  await assertShows(other, await render(SPEC, "png?start=1"));

  for (const amplitude of ["20", "21"]) await page.getByRole("spinbutton", { name: "Amplitude" }).fill(amplitude);
  await page.reload();
  await settled(page);
  assert.equal((await specOf(page)).planes.a.effects[0].amplitude, 21);
});

test("a copied link brings the dropped art with it", async (t) => {
  const page = await openSpec(t, JSON.parse(SPEC));
  await dropLake(page);
  assert.equal(await picture(await openEditor(t, await copy(page, "Link"))), await picture(page));
});

test("a link that was cut short says so", async (t) => {
  const link = await copy(await openSpec(t, JSON.parse(SPEC)), "Link");
  await (await openEditor(t, link.slice(0, -20))).getByText("This link cannot be read").waitFor();
});

test("a copied embed shows on a page of another origin", async (t) => {
  const page = await openSpec(t, JSON.parse(SPEC));
  const tag = await copy(page, "HTML");
  const site = createServer((_, reply) => reply.setHeader("Content-Type", "text/html").end(tag));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());

  const blog = await visit(t, `http://127.0.0.1:${site.address().port}/`);
  const embed = blog.getByRole("img", { name: AWKWARD_TITLE, exact: true });
  assert.deepEqual(await embed.evaluate((image) => [image.naturalWidth, image.naturalHeight]), [320, 224]);
  const src = await embed.getAttribute("src");
  assert.deepEqual(Buffer.from(await (await fetch(src)).arrayBuffer()), await render(SPEC, "gif"));
  assert.ok((await copy(page, "Markdown")).endsWith(`](${src})`));
});

test("the copied curl line saves the table", async (t) => {
  const page = await openSpec(t, JSON.parse(SPEC));
  assert.deepEqual(await runCurl(await copy(page, "curl")), await render(SPEC, "hscroll.bin"));
});

test("on someone else's server, art stays in the browser until it is stored with the token", async (t) => {
  const token = "a-token-for-the-test";
  const { port } = await daemonFor(t, ["--token", token]);
  const page = await openEditor(
    t,
    `http://${PUBLIC_HOST}:${port}/#json=${encodeURIComponent(showing("builtin:coast"))}`,
  );
  await dropLake(page);
  await page.reload();
  await settled(page);
  await showTab(page, "Export");
  await page.getByText("Only this browser has lake.png").waitFor();
  await page.getByLabel("Output for curl").selectOption("png");
  await page.getByRole("button", { name: "Copy curl" }).click();
  const line = (await page.getByRole("textbox", { name: "curl" }).inputValue()).replace(PUBLIC_HOST, "127.0.0.1");
  assert.deepEqual(await runCurl(line, { "lake.png": art("lake.png") }), await render(showing("builtin:lake"), "png"));

  await page.getByRole("button", { name: "Store on the server" }).click();
  await page.getByLabel("Token").fill(token);
  await page.getByRole("button", { name: "Store on the server" }).click();
  await page.getByText(/The embed is .* It is stored/).waitFor();
  const other = await openEditor(t, await page.getByRole("textbox", { name: "Link" }).inputValue());
  await other.getByRole("button", { name: "Remove lake.png" }).waitFor();
});
