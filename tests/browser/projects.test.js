// Work is kept: across opening other things, reloads, tabs and releases.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { store } from "../http/client.js";
import { art, demoRom, showing, tiledMap, wave } from "../http/samples.js";
import {
  assertShows,
  daemon,
  drop,
  openEditor,
  openSpec,
  opened,
  pickPreset,
  projectTitles,
  reload,
  render,
  settled,
  showTab,
  specOf,
  specText,
  undo,
  visit,
} from "./browser.js";

const MINE = JSON.parse(wave(8, { title: "Mine" }));
const amplitude = (page) => page.getByRole("spinbutton", { name: "Amplitude" });

test("a broken file leaves the work and its history, after a reload too", async (t) => {
  const page = await openSpec(t, MINE);
  await amplitude(page).fill("20");
  const text = await specText(page);
  for (const name of ["a.json", "a.tmx", "a.bms"])
    assert.equal(await drop(page, { [name]: "" }), `Left out ${name}. It is empty.`);
  assert.match(await drop(page, { "m.tmx": tiledMap(["t.tsx"]) }), /m.tmx is waiting for t.tsx/);
  await reload(page);
  assert.equal(await specText(page), text);
  await undo(page);
  assert.deepEqual(await specOf(page), MINE);
});

test("opening starts a project, and the earlier one keeps its files and history", async (t) => {
  const page = await openSpec(t, MINE);
  await drop(page, { "lake.png": art("lake.png") });
  await pickPreset(page, "coast");
  await drop(page, { "demo.bin": demoRom() });
  await page.getByRole("button", { name: "New", exact: true }).click();
  await opened(page, "Untitled effect");
  await reload(page);
  assert.deepEqual(await projectTitles(page, 2), ["demo.bin", "Mine"]);

  await page.getByRole("button", { name: "Mine", exact: true }).click();
  await opened(page, "Mine");
  await assertShows(page, await render((await specText(page)).replace("lake.png", "builtin:lake"), "png"));
  await undo(page);
  assert.deepEqual(await specOf(page), MINE);

  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete demo.bin" }).click();
  assert.deepEqual(await projectTitles(page, 1), ["Mine"]);
});

test("Back returns to the earlier project, and a new visit to the latest", async (t) => {
  const page = await openSpec(t, MINE);
  await amplitude(page).fill("20");
  await pickPreset(page, "coast");
  await page.goBack();
  await opened(page, "Mine");
  const tab = await page.context().newPage();
  await tab.goto(daemon.url);
  await opened(tab, "Mine");
  for (const shown of [page, tab]) assert.equal(await amplitude(shown).inputValue(), "20");
});

test("two tabs that change one project both keep their work", async (t) => {
  const page = await openSpec(t, MINE);
  await projectTitles(page, 1);
  const tab = await page.context().newPage();
  await tab.goto(daemon.url);
  await opened(tab, "Mine");
  await page.getByRole("textbox", { name: "Title" }).fill("One");
  await page.getByRole("button", { name: "One", exact: true }).waitFor();
  await tab.getByRole("textbox", { name: "Title" }).fill("Two");
  await tab.getByText("a copy of its own").waitFor();
  await reload(tab);
  assert.deepEqual(await projectTitles(tab, 2), ["Two", "One"]);
});

test("a change in the last moment before a reload is kept", async (t) => {
  const page = await openEditor(t, "/#preset=coast");
  await showTab(page, "Projects");
  const loaded = page.waitForEvent("load");
  await page.getByRole("textbox", { name: "Title" }).evaluate(async (box) => {
    // A transaction that never ends keeps the page's own from starting.
    const opening = indexedDB.open("scrolld-projects");
    await new Promise((done) => (opening.onsuccess = done));
    const projects = opening.result.transaction("projects", "readwrite").objectStore("projects");
    const stall = () => (projects.count().onsuccess = stall);
    stall();
    box.value = "Just in time";
    box.dispatchEvent(new Event("input"));
    location.reload();
  });
  await loaded;
  await opened(page, "Just in time");
});

test("a reload finds its project though the address is written meanwhile", async (t) => {
  const page = await openSpec(t, MINE);
  await amplitude(page).fill("20");
  // This is what Chromium makes of that.
  await page.addInitScript(() => history.replaceState(null, "", "#preset=coast"));
  await reload(page);
  assert.equal(await amplitude(page).inputValue(), "20");
});

test("a spec with a syntax error has its heading after a reload", async (t) => {
  const page = await openSpec(t, MINE);
  await showTab(page, "JSON");
  await page.getByLabel("The spec as JSON").fill('{"title": "Mine", oops');
  await reload(page);
  assert.equal(await page.locator("h1").textContent(), "Mine");
  await undo(page);
  assert.deepEqual(await specOf(page), MINE);
});

test("where the browser can keep nothing, the page works and says so", async (t) => {
  const page = await visit(t, "/tutorial");
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Denied", "SecurityError");
    };
  });
  await page.goto(`${daemon.url}/#json=${encodeURIComponent(showing("builtin:coast"))}`);
  await page.getByText("no room to keep the project").waitFor();
  await drop(page, { "lake.png": art("lake.png") });
  await assertShows(page, await render(showing("builtin:lake"), "png"));
});

test("links and files from release 0.1.0 open", async (t) => {
  const page = await visit(t, "/tutorial");
  // As that release kept them.
  await page.evaluate(
    (files) =>
      new Promise((done) => {
        const opening = indexedDB.open("scrolld");
        opening.onupgradeneeded = () => {
          const kept = opening.result.createObjectStore("files");
          for (const [key, bytes] of Object.entries(files)) kept.put(new Uint8Array(bytes).buffer, key);
        };
        opening.onsuccess = () => done();
      }),
    { "local-1abc": [...art("palms.png")], "local-2def": [...demoRom()] },
  );
  const spec = '{"title": "Old", "planes": {"a": {"image": "art/palms.png"}, "b": {"image": "lake.png"}}}';
  const files = [
    "local-1abc/palms.png",
    `${await store(daemon, art("lake.png"))}/lake.png`,
    "local-gone/discarded.png",
  ];
  const fragment = new URLSearchParams([
    ...files.map((file) => ["file", file]),
    ["frame", "3"],
    ["spec", deflateSync(spec).toString("base64url")],
  ]);
  await page.goto(`${daemon.url}/#${fragment}`);
  await opened(page, "Old");
  await assertShows(page, await render(spec.replace(/(art\/)?(\w+)\.png/g, "builtin:$2"), "png?start=3"));
  assert.equal(await page.locator(".notice").count(), 0);

  await page.goto(`${daemon.url}/#rom=demo.bin&start=40&press=10-30%3Aright&file=local-2def%2Fdemo.bin`);
  await opened(page, "demo.bin");
  await assertShows(page, await render(demoRom(), "png?start=40&press=10-30:right"));
  assert.deepEqual(await projectTitles(page, 2), ["demo.bin", "Old"]);

  const stranger = await visit(t, `/#${fragment}`);
  await stranger.getByText("This link came without palms.png. ").waitFor();
  await settled(stranger);
  assert.match(await drop(stranger, { "palms.png": art("palms.png") }), /^Added palms.png/);
});
