// The store: what it keeps, and what it survives.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { ask, assertProblem, daemonFor, fetchBytes, form, lockStore } from "./client.js";
import { metric, store, until } from "./client.js";
import { scratchFolder, startDaemon } from "./daemon.js";
import { afterShell, run } from "./program.js";
import { art, demoRom, showing, wave } from "./samples.js";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const sized = (number, bytes) => wave(number).padEnd(bytes);
const offer = (daemon, body) => ask(daemon, "/v1/stored", { body });
const assertKept = async (daemon, body) =>
  assert.equal(String(await fetchBytes(daemon, `/v1/stored/${sha256(body)}`)), body);

/** The ids in a store that has only whole items, and no draft. */
function wholeItems(data) {
  assert.deepEqual(readdirSync(data).sort(), ["items", "store.format", "store.lock"]);
  const ids = readdirSync(`${data}/items`);
  for (const id of ids) assert.equal(sha256(readFileSync(`${data}/items/${id}`)), id);
  return ids;
}

test("each kind of file is kept under its hash, and sent back so that nothing runs", async (t) => {
  const daemon = await daemonFor(t);
  const html = '<html><script>alert(1)</script><map tilewidth="8">';
  for (const [kind, body, type] of [
    ["spec", wave(), "application/json"],
    ["image", art("sun.png"), "image/png"],
    ["chart", art("demo.bms"), "application/octet-stream"],
    ["map", art("island.tmj"), "application/octet-stream"],
    ["map", html, "application/octet-stream"],
    ["table", await fetchBytes(daemon, "/v1/render.hscroll.bin", { body: wave() }), "application/octet-stream"],
    // These begin as UTF-16 text and a JPEG do.
    ["table", Buffer.from("fffefffdfffcfffb", "hex"), "application/octet-stream"],
    ["table", Buffer.from("ffd8ffe0ffd7ffe0", "hex"), "application/octet-stream"],
    ["rom", demoRom(), "application/octet-stream"],
  ]) {
    const created = await offer(daemon, body);
    assert.deepEqual([created.status, created.json()], [201, { id: sha256(body), kind }]);
    const { bytes, headers } = await ask(daemon, created.headers.location);
    assert.deepEqual(bytes, Buffer.from(body));
    assert.equal(headers["content-type"], type);
    assert.equal(headers["content-disposition"], "attachment");
    assert.equal(headers["x-content-type-options"], "nosniff");
    assert.match(headers["content-security-policy"], /sandbox/);
  }
  assert.deepEqual(
    await fetchBytes(daemon, `/v1/stored/${sha256(demoRom())}.png`),
    await fetchBytes(daemon, "/v1/render.png", { body: demoRom() }),
  );
});

test("what cannot be read is not kept, and what is not kept is a 404", async (t) => {
  const daemon = await daemonFor(t);
  assertProblem(await offer(daemon, ""), 400, /empty/);
  assertProblem(await offer(daemon, "<html>"), 400);
  assertProblem(await offer(daemon, '{"frame": 1}'), 422, /"frames"/);
  assertProblem(await offer(daemon, showing("sky.png")), 422, /No file "sky.png"/);
  assertProblem(await offer(daemon, art("sun.png").subarray(0, 20)), 422, /PNG/);
  assert.deepEqual(wholeItems(daemon.data), []);
  for (const id of ["0".repeat(64), `${"0".repeat(64)}.gif`, "abc", "..%2Fstore.format"])
    assertProblem(await ask(daemon, `/v1/stored/${id}`), 404);
});

test("a multipart spec is kept with its files, in whatever order they come", async (t) => {
  const daemon = await daemonFor(t);
  const parts = [
    ["spec", showing("sky")],
    ["sky", art("sun.png")],
    ["spare", art("fox.png")],
  ];
  const storeForm = async (list) => (await ask(daemon, "/v1/stored", await form(...list))).json().id;
  const id = await storeForm(parts);
  assert.equal(await storeForm([...parts].reverse()), id);
  assert.equal(String(await fetchBytes(daemon, `/v1/stored/${id}`)), showing("sky"));
  assert.deepEqual(await fetchBytes(daemon, `/v1/stored/${id}/files/sky`), art("sun.png"));
  assertProblem(await ask(daemon, `/v1/stored/${id}/files/sea`), 404);
  assert.deepEqual(
    await fetchBytes(daemon, `/v1/stored/${id}.png`),
    await fetchBytes(daemon, "/v1/render.png", { body: showing("builtin:sun") }),
  );
});

test("kill -9 among writes loses nothing acknowledged and leaves nothing partial", async (t) => {
  const data = scratchFolder();
  const acknowledged = [];
  let number = 0;
  for (let round = 1; round <= 4; round++) {
    const daemon = await startDaemon(["--job-seconds=300"], { data });
    const writers = Array.from({ length: 3 }, async () => {
      for (;;) {
        const body = sized(number++, 200_000);
        await store(daemon, body);
        acknowledged.push(body);
      }
    });
    const ended = Promise.allSettled(writers);
    await until(() => acknowledged.length >= 3 * round);
    await daemon.stop("SIGKILL");
    for (const { reason } of await ended) assert.match(reason.code, /^E(CONN|PIPE)/);
  }
  writeFileSync(`${data}/store.incoming`, "half an item");
  const daemon = await daemonFor(t, [], { data });
  const count = wholeItems(data).length;
  for (const body of acknowledged) await assertKept(daemon, body);
  await store(daemon, wave());
  assert.equal(await metric(daemon, "scrolld_store_bytes"), (count * 49 + 1) * 4096);
});

async function assertSurvivesFullDisk(daemon, data) {
  await store(daemon, wave(1));
  assertProblem(await offer(daemon, sized(2, 1 << 20)), 507, /No space|too large/);
  await store(daemon, wave(3));
  assert.equal(wholeItems(data).length, 2);
  await assertKept(daemon, wave(1));
}

test("a write that fails half way is a 507, and leaves nothing", async (t) => {
  const daemon = await daemonFor(t, [], { wrapper: afterShell("ulimit -f 100") });
  await assertSurvivesFullDisk(daemon, daemon.data);
});

test("so is a full disk", async (t) => {
  const data = scratchFolder();
  const wrapper = ["unshare", "-Urm", ...afterShell(`mount -t tmpfs -o size=256k none ${data}`)];
  if (spawnSync(wrapper[0], [...wrapper.slice(1), "true"]).status !== 0)
    return t.skip("no user namespace to mount a small disk in");
  const daemon = await daemonFor(t, [], { data, wrapper });
  await assertSurvivesFullDisk(daemon, `/proc/${daemon.pid}/root${data}`);
});

test("daemons that share a store keep to one quota, and evict nothing", async (t) => {
  const data = `${scratchFolder()}/made/by/all`;
  const flags = ["--store-size=40K", "--job-seconds=300"];
  const daemons = await Promise.all([0, 1, 2].map(() => daemonFor(t, flags, { data })));
  const bodies = Array.from({ length: 18 }, (_, number) => wave(number));
  const replies = await Promise.all(bodies.map((body, k) => offer(daemons[k % 3], body)));
  const kept = bodies.filter((_, k) => replies[k].status === 201);
  assert.deepEqual([kept.length, wholeItems(data).length], [10, 10]);
  for (const reply of replies) if (reply.status !== 201) assertProblem(reply, 507, /quota/);
  for (const body of kept) await assertKept(daemons[0], body);
  await store(daemons[1], kept[0]);

  assert.equal((await run(["store", "remove", sha256(kept[0]), "--data", data])).status, 0);
  await store(daemons[2], wave(100));
  assertProblem(await offer(daemons[0], wave(101)), 507);
});

test("the operator lists and removes items, and a removed one is served no more", async (t) => {
  const daemon = await daemonFor(t);
  const operate = (...words) => run(["store", ...words, "--data", daemon.data]);
  const id = await store(daemon, art("sun.png"));
  const paths = [`/v1/stored/${id}`, `/v1/stored/${await store(daemon, showing(`stored:${id}`))}.png`];
  for (const path of paths) await fetchBytes(daemon, path);
  const line = new RegExp(`^${id} \\d{4}-\\S+Z ${art("sun.png").length}$`, "m");
  assert.match(String((await operate("list")).output), line);

  assert.equal((await operate("remove", id)).status, 0);
  assert.doesNotMatch(String((await operate("list")).output), line);
  assertProblem(await ask(daemon, paths[0]), 404);
  assertProblem(await ask(daemon, paths[1]), 422, /Nothing is stored/);
  for (const name of [id, "../store.format"]) assert.equal((await operate("remove", name)).status, 1);
  assert.equal((await operate("clear")).status, 2);
  assert.match((await run(["store", "list", "--data", scratchFolder()])).errors, /no store in/);
});

test("a damaged item is never served, and storing it again mends it", async (t) => {
  const daemon = await daemonFor(t);
  const id = await store(daemon, wave(1));
  writeFileSync(`${daemon.data}/items/${id}`, wave(2));
  assertProblem(await ask(daemon, `/v1/stored/${id}.gif`), 500, /damaged/);
  await store(daemon, wave(1));
  await assertKept(daemon, wave(1));
});

test("an item that changed its size is counted once, mended or removed", async (t) => {
  const daemon = await daemonFor(t, ["--store-size=40K"]);
  const body = sized(1, 40 * 1024);
  const id = await store(daemon, body);
  for (const size of [0, 5000, 90_000]) {
    truncateSync(`${daemon.data}/items/${id}`, size);
    await store(daemon, body);
    await assertKept(daemon, body);
    assert.equal(await metric(daemon, "scrolld_store_bytes"), body.length);
  }
  truncateSync(`${daemon.data}/items/${id}`, 10);
  assert.equal((await run(["store", "remove", id, "--data", daemon.data])).status, 0);
  await store(daemon, sized(2, body.length));
});

test("whatever is deleted of the store, it goes on", async (t) => {
  const daemon = await daemonFor(t, ["--store-size=4K"]);
  for (const name of ["store.lock", "store.format", "items"]) {
    rmSync(`${daemon.data}/${name}`, { recursive: true });
    await store(daemon, wave());
    assert.equal(wholeItems(daemon.data).length, 1);
  }
  rmSync(`${daemon.data}/items`, { recursive: true });
  const { status, output } = await run(["store", "list", "--data", daemon.data]);
  assert.deepEqual([status, String(output)], [0, ""]);
  await store(await daemonFor(t, ["--store-size=4K"], { data: daemon.data }), wave(2));
});

test("a lock that another process never lets go is a 503", async (t) => {
  const daemon = await daemonFor(t, ["--job-seconds=0.05"]);
  await lockStore(t, daemon);
  assertProblem(await offer(daemon, demoRom()), 503, /lock|busy/);
});

test("the store is under the XDG data folder, private, and has its format recorded", async (t) => {
  const home = scratchFolder();
  for (const [env, data] of [
    [{ XDG_DATA_HOME: `${home}/xdg` }, `${home}/xdg/scrolld`],
    [{ XDG_DATA_HOME: "", HOME: home }, `${home}/.local/share/scrolld`],
  ]) {
    const daemon = await daemonFor(t, [], { data: null, env });
    assert.deepEqual([await store(daemon, wave())], wholeItems(data));
    assert.equal(readFileSync(`${data}/store.format`, "utf8"), "scrolld store 1\n");
    assert.equal(statSync(`${data}/items`).mode & 0o007, 0);
    rmSync(data, { recursive: true });
    await store(daemon, wave());
  }
});

test("a store of another format is left alone", async () => {
  const data = scratchFolder();
  writeFileSync(`${data}/store.format`, "scrolld store 2\n");
  for (const words of [
    ["serve", "--port=0"],
    ["store", "list"],
  ]) {
    const { status, errors } = await run([...words, "--data", data]);
    assert.equal(status, 1);
    assert.match(errors, /store.format is not one that this release knows/);
  }
  assert.deepEqual(readdirSync(data), ["store.format"]);
});
