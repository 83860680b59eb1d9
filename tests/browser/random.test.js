// A seeded run of drops, edits, undos and reloads, against a model of what must be kept. SEED and STEPS choose another.
import assert from "node:assert/strict";
import { test } from "node:test";
import { art, tiledMap, tiledTileset, wave } from "../http/samples.js";
import { copy, drop, openSpec, paste, projectTitles, reload, settled, showTab, watchUploads } from "./browser.js";

const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.STEPS ?? 50);
/** Their sizes in kB differ, which tells a new version of a file from the old. */
const PICTURES = ["lake.png", "mesas.png", "alps.png", "reeds.png"];

/** Lehmer's generator. */
function randomFrom(seed) {
  let state = seed * 7919 + 1;
  return (items) => items[(state = (state * 48271) % 2147483647) % items.length];
}

/** The spec's text and the files' names and sizes. */
async function stateOf(page) {
  await showTab(page, "JSON");
  const text = await page.getByLabel("The spec as JSON").inputValue();
  await showTab(page, "Controls");
  return { text, files: await page.locator(".own-file").allTextContents() };
}

test(`no project is lost and no unused file is sent, with seed ${SEED}`, async (t) => {
  const pick = randomFrom(SEED);
  const page = await openSpec(t, JSON.parse(wave(8, { title: "p0" })));
  const uploads = await watchUploads(page);
  const projects = [{ title: "p0", states: [await stateOf(page)], at: 0 }];
  let [open] = projects;

  const unchanged = async () => assert.deepEqual(await stateOf(page), open.states[open.at]);
  const stepped = async () => {
    const state = await stateOf(page);
    if (JSON.stringify(state) !== JSON.stringify(open.states[open.at])) open.states.splice(++open.at, Infinity, state);
  };
  const start = async (filesFor) => {
    const title = `p${projects.length}`;
    await drop(page, { ...filesFor(title), "unused.png": art("alps.png"), "unused.tsx": tiledTileset("unused.png") });
    assert.equal(await page.locator("h1").textContent(), title);
    projects.push((open = { title, states: [await stateOf(page)], at: 0 }));
  };
  const travel = async (button, by) => {
    const isPossible = open.at + by in open.states;
    assert.equal(await page.locator(button).isEnabled(), isPossible);
    if (!isPossible) return;
    await page.locator(button).click();
    open.at += by;
    await unchanged();
  };
  const reopen = async (project) => {
    await projectTitles(page, projects.length);
    if (project !== open) await page.getByRole("button", { name: project.title, exact: true }).click();
    await page.getByRole("heading", { name: project.title, exact: true }).waitFor();
    open = project;
    await unchanged();
  };

  const actions = {
    picture: () => drop(page, { [pick(["one.png", "two.png", "three.png"])]: art(pick(PICTURES)) }).then(stepped),
    paste: () => paste(page, art(pick(PICTURES))).then(stepped),
    rubbish: () =>
      drop(page, pick([{ "a.json": "" }, { "unused.json": "{}" }, { "unused.md": "#" }, { "a.tmx": "<" }])).then(
        unchanged,
      ),
    spec: () => start((title) => ({ "s.json": wave(3, { title, description: "unused.png" }) })),
    map: () =>
      start((title) => ({
        [`${title}.tmx`]: tiledMap(["t.tsx", "unused.tsx"], 1),
        "t.tsx": tiledTileset("t.png"),
        "t.png": art("overworld.png"),
      })),
    edit: () =>
      page
        .getByRole("spinbutton", { name: "Frames" })
        .fill(pick(["4", "5", "6", "7"]))
        .then(stepped),
    undo: () => travel("#undo", -1),
    redo: () => travel("#redo", 1),
    reload: () => reload(page).then(unchanged),
    reopen: () => reopen(pick(projects)),
    async share() {
      await settled(page);
      const { text } = open.states[open.at];
      const used = [...text.matchAll(/"(?:image|tiled)": ?"(.*?)"/g)].map(([, name]) => name);
      if (text.includes(".tmx")) used.push("t.tsx", "t.png");
      uploads.names.clear();
      const linked = new URLSearchParams((await copy(page, "Link")).split("#")[1]).getAll("file");
      assert.deepEqual(new Set(linked.map((file) => file.slice(65))), new Set(used));
      assert.deepEqual(
        [...uploads.names].filter((name) => name !== "a bare file" && !used.includes(name)),
        [],
      );
      await unchanged();
    },
  };
  const done = [];
  t.after(() => t.diagnostic(done.join(" ")));
  while (done.length < STEPS) {
    done.push(pick([...Object.keys(actions), "picture", "edit", "undo", "reload"]));
    const { stores } = uploads;
    await actions[done.at(-1)]();
    if (done.at(-1) !== "share") assert.equal(uploads.stores, stores);
    assert.doesNotMatch([...uploads.names].join(), /unused/);
    for (const dismiss of await page.getByLabel("Dismiss").elementHandles())
      await dismiss.evaluate((button) => button.click());
  }

  await reload(page);
  for (const project of projects) {
    await reopen(project);
    while (open.at > 0) await travel("#undo", -1);
  }
});
