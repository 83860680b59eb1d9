// A spec with its files: which they are, and all of them as one archive.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { ask, assertProblem, daemonFor, fetchBytes, form, store } from "./client.js";
import { scratchFolder, startDaemon } from "./daemon.js";
import { run } from "./program.js";
import { art, showing, tiledMap, tiledTileset, zipOf } from "./samples.js";

const daemon = await startDaemon();

const SPEC = JSON.stringify({ frames: 2, planes: { a: { image: "front/layer.png" }, b: { image: "back/layer.png" } } });
const WORK = { "spec.json": SPEC, "front/layer.png": art("palms.png"), "back/layer.png": art("lake.png") };
const PICTURE = await fetchBytes(daemon, "/v1/render.png", {
  body: SPEC.replace("front/layer.png", "builtin:palms").replace("back/layer.png", "builtin:lake"),
});
after(() => daemon.stop());

async function filesOf(spec, files = {}) {
  const parts = Object.entries(files).map(([name, bytes]) => ["file", bytes, name]);
  const answer = await fetchBytes(
    daemon,
    "/v1/render.files.json",
    await form(["spec", JSON.stringify(spec)], ...parts),
  );
  return JSON.parse(answer).files.map(({ name, pointer, found }) => `${name} ${pointer} ${found}`);
}

test("a spec's files are named, even where it is refused for something else", async () => {
  const spec = {
    title: "other.png",
    frames: -1,
    planes: { a: { screens: ["1.png", "builtin:lake", "1.png"], oops: 1 } },
    sprites: [7, { sheet: "s.png" }],
  };
  assert.deepEqual(await filesOf(spec, { "s.png": "", "other.png": "" }), [
    "1.png /planes/a/screens/0 false",
    "s.png /sprites/1/sheet true",
  ]);
});

test("files are named through a map and its tilesets, past those that are missing", async () => {
  const spec = { planes: { b: { tilemap: { tiled: "maps/m.tmx" } } } };
  const files = {
    "m.tmx": tiledMap(["one.tsx", "../two.tsx", "idle.tsx"], 2),
    "two.tsx": tiledTileset("a &amp; b.png"),
  };
  const named = ["maps/m.tmx true", "maps/one.tsx false", "maps/../two.tsx true", "maps/../a & b.png false"];
  assert.deepEqual(
    await filesOf(spec, files),
    named.map((line) => line.replace(/ (\w+)$/, " /planes/b/tilemap/tiled $1")),
  );
});

test("an archive renders by POST, from the store and on the command line, however it was zipped", async () => {
  const inFolder = Object.fromEntries(Object.entries(WORK).map(([name, bytes]) => [`my work/${name}`, bytes]));
  const archives = [
    zipOf(WORK),
    zipOf(
      {
        ...inFolder,
        "__MACOSX/my work/._spec.json": "\x00\x05",
        "my work/.DS_Store": "",
        "my work/package.json": "{}",
      },
      "-9",
    ),
    // As the Finder does it: sizes come after the data.
    zipOf(inFolder, "-fd"),
    zipOf(Object.fromEntries(Object.entries(WORK).map(([name, bytes]) => [`w\\${name.replace("/", "\\")}`, bytes]))),
  ];
  for (const body of archives) {
    assert.deepEqual(await fetchBytes(daemon, "/v1/render.png", { body }), PICTURE);
    assert.deepEqual(await fetchBytes(daemon, `/v1/stored/${await store(daemon, body)}.png`), PICTURE);
    assert.deepEqual((await run(["render", "-", "-o", "-", "--format", "png"], { input: body })).output, PICTURE);
  }
});

test("an archive's spec reads nothing from the disk", async () => {
  const cwd = scratchFolder();
  writeFileSync(`${cwd}/near.png`, art("lake.png"));
  writeFileSync(`${cwd}/work.zip`, zipOf({ "spec.json": showing("near.png") }));
  assert.match((await run(["render", "work.zip", "-o", "out.png"], { cwd })).errors, /No file "near.png"/);
});

test("an archive that is damaged, locked, too large or has no spec is refused", async (t) => {
  const post = (body, server = daemon) => ask(server, "/v1/render.png", { body });
  const whole = zipOf(WORK);
  assertProblem(await post(whole.subarray(0, -30)), 400, /cut short/);
  assertProblem(await post(Buffer.from(whole).fill(7, 900, 910)), 400, /damaged/);
  assertProblem(await post(zipOf(WORK, "-P secret")), 400, /password/);
  assertProblem(await post(zipOf({ "a.json": "{}", "b.json": "{}" })), 400, /no spec.json/);
  const small = await daemonFor(t, ["--max-body", "100000"]);
  assertProblem(await post(zipOf({ "spec.json": "{}", zeros: Buffer.alloc(200_000) }), small), 413, /Unpacked/);
});
