import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { promisify } from "node:util";
import { daemonFor } from "../http/client.js";
import { scratchFolder } from "../http/daemon.js";
import { run } from "../http/program.js";
import { OUTPUTS, art, filesInZip, showing, tiledMap, tiledTileset, wave, zipOf } from "../http/samples.js";
import {
  PUBLIC_HOST,
  assertShows,
  copy,
  download,
  drop,
  openEditor,
  openSpec,
  pickPreset,
  picture,
  reload,
  render,
  settled,
  showTab,
  specOf,
  visit,
  watchUploads,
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
  const tag = await copy(page, "Image");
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
  await page.getByText(/The image is .* It is stored/).waitFor();
  const other = await openEditor(t, await page.getByRole("textbox", { name: "Link" }).inputValue());
  await other.getByRole("button", { name: "Remove lake.png" }).waitFor();
});

const snippet = (page, name) => page.getByRole("textbox", { name, exact: true }).inputValue();
const storeButton = (page) => page.getByRole("button", { name: "Store on the server" });
const isStored = (page) => page.getByText(/The image is .* It is stored/).waitFor();

/** The Export tab of a daemon that wants the token "secret", with lake.png on a plane. */
async function exportOnPublicHost(t) {
  const server = await daemonFor(t, ["--token", "secret-for-the-test"]);
  const page = await openEditor(t, `http://${PUBLIC_HOST}:${server.port}/#json=${encodeURIComponent(SPEC)}`);
  await dropLake(page);
  await showTab(page, "Export");
  await storeButton(page).click();
  return { server, page };
}

async function storeWith(page, token) {
  await page.getByLabel("Token").fill(token);
  await storeButton(page).click();
}

test("a link has only the files that the work uses, and no other leaves the browser", async (t) => {
  const page = await openSpec(t, JSON.parse(SPEC));
  await drop(page, { "secret.png": art("lake.png") });
  const uploads = await watchUploads(page);
  await pickPreset(page, "coast");
  assert.doesNotMatch(await copy(page, "Link"), /file=/);
  await page.getByText("nothing is stored").waitFor();
  assert.equal(uploads.stores, 0);

  const map = {
    "m.tmx": tiledMap(["t.tsx", "idle.tsx"], 1),
    "t.tsx": tiledTileset("t.png"),
    "t.png": art("overworld.png"),
  };
  await showTab(page, "Controls");
  const said = await drop(page, { ...map, "idle.tsx": tiledTileset("idle.png"), "idle.png": art("alps.png") });
  assert.match(said, /Left out idle.tsx and idle.png/);
  await drop(page, { "discarded.png": art("palms.png") });
  await page.getByLabel("Source").first().selectOption("nothing");
  await settled(page);
  uploads.names.clear();
  const link = await copy(page, "Link");
  assert.deepEqual(
    new URLSearchParams(link.split("#")[1]).getAll("file").map((file) => file.slice(65)),
    Object.keys(map),
  );
  assert.deepEqual([...uploads.names].filter((name) => name !== "a bare file").sort(), Object.keys(map).sort());
  const other = await openEditor(t, link);
  assert.equal(await picture(other), await picture(page));
  assert.equal(await other.locator(".notice").count(), 0);
});

test("leave to store holds for one version, which is known as stored after a reload", async (t) => {
  const { page } = await exportOnPublicHost(t);
  await storeWith(page, "secret-for-the-test");
  await isStored(page);
  await reload(page);
  const uploads = await watchUploads(page);
  await showTab(page, "Export");
  await isStored(page);

  await showTab(page, "Controls");
  await page.getByRole("spinbutton", { name: "Amplitude" }).fill("3");
  await showTab(page, "Export");
  await page.getByText("Embeds need this version stored too").waitFor();
  await page.locator("#undo").click();
  await isStored(page);
  assert.equal(uploads.stores, 0);
});

test("storing shows that it is under way, survives a bad token, and can be tried again", async (t) => {
  const { page } = await exportOnPublicHost(t);
  await storeWith(page, "secret-for-the-test’");
  await page.getByText("That token has the character ’").waitFor();
  await storeWith(page, "wrong");
  await page.getByText("That token was refused").waitFor();

  const held = new Promise((hold) => page.route("**/v1/stored", hold, { times: 1 }));
  await storeWith(page, "secret-for-the-test");
  await page.getByText(/^Storing on/).waitFor();
  await (await held).abort();
  await page.locator("#export").getByRole("button", { name: "Try again" }).click();
  await isStored(page);
});

test("what the daemon has lost is not called stored, and still opens here", async (t) => {
  const { server, page } = await exportOnPublicHost(t);
  await storeWith(page, "secret-for-the-test");
  await isStored(page);
  const link = await snippet(page, "Link");
  await server.stop();
  await daemonFor(t, ["--token", "secret-for-the-test"], { port: server.port });

  const tab = await page.context().newPage();
  await tab.goto(link);
  await page.reload();
  for (const shown of [page, tab]) {
    await settled(shown);
    assert.equal(await shown.locator("#problem, #notices").allTextContents().then(String), ",");
    await showTab(shown, "Export");
    await shown.getByText("Only this browser has lake.png").waitFor();
  }
});

test("links and embeds follow the view and the frame", async (t) => {
  const page = await openSpec(t, JSON.parse(SPEC));
  await showTab(page, "Export");
  await page.getByLabel("Embed format").selectOption("png");
  await page.getByRole("radio", { name: "Whole A" }).check();
  await settled(page);
  await page.getByRole("slider", { name: "Frame", exact: true }).fill("5");
  const { searchParams } = new URL(/\((.*)\)$/.exec((await copy(page, "Markdown")).split("]").at(-1))[1]);
  assert.deepEqual([searchParams.get("view"), searchParams.get("start")], ["plane-a", "5"]);
  await assertShows(await openEditor(t, await copy(page, "Link")), await render(SPEC, "png?start=5&view=plane-a"));
});

test("the whole work is one download, which the page and the command line open", async (t) => {
  const spec = JSON.stringify({
    title: "Zwölf",
    planes: { a: { image: "für/layer.png" }, b: { image: "back/layer.png" } },
  });
  const work = { "spec.json": spec, "für/layer.png": art("palms.png"), "back/layer.png": art("lake.png") };
  const page = await openEditor(t);
  await drop(page, { "mine.zip": zipOf({ ...work, "idle.png": art("alps.png") }) });
  const archive = await download(page, "spec.zip");
  assert.deepEqual(Object.keys(filesInZip(archive)), Object.keys(work));
  const { output } = await run(["render", "-", "-o", "-", "--format", "png"], { input: archive });
  await assertShows(page, output);

  const other = await openEditor(t);
  await drop(other, { "zwölf.spec.zip": archive });
  await assertShows(other, output);
  await assertShows(await openEditor(t, await copy(page, "Link")), output);
});
