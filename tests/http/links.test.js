// Inline, stored and preset URLs, their headers, and the cache behind them.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { deflateRawSync, deflateSync } from "node:zlib";
import { ask, assertProblem, daemonFor, fetchBytes, lockStore, metric } from "./client.js";
import { openSocket, store, untilMetric } from "./client.js";
import { startDaemon } from "./daemon.js";
import { inline, showing, wave } from "./samples.js";

const daemon = await startDaemon();
after(() => daemon.stop());
const spec = await fetchBytes(daemon, "/v1/presets/split");
const links = [inline(spec), `/v1/stored/${await store(daemon, spec)}`, "/v1/presets/split"];
const TAIL = ".gif?frames=6";

test("each link gives what POST gives, for any site to show and cache", async () => {
  const posted = await fetchBytes(daemon, `/v1/render${TAIL}`, { body: spec });
  for (const link of links) {
    const { bytes, headers } = await ask(daemon, link + TAIL);
    assert.deepEqual(bytes, posted);
    assert.equal(headers["content-type"], "image/gif");
    assert.equal(headers["access-control-allow-origin"], "*");
    assert.equal(headers["cross-origin-resource-policy"], "cross-origin");
    assert.match(headers["cache-control"], /^public, max-age=\d+$/);
  }
});

test("HEAD has GET's headers, and If-None-Match gives 304, neither with a body", async () => {
  for (const path of [...links.map((link) => link + TAIL), links[1], "/v1/presets"]) {
    const whole = await ask(daemon, path);
    const { etag } = whole.headers;
    assert.match(etag, /^"[^"]+"$/);
    const head = await ask(daemon, path, { method: "HEAD" });
    assert.deepEqual({ ...head.headers, date: "" }, { ...whole.headers, date: "" });
    const asking = (tags) => ask(daemon, path, { headers: { "If-None-Match": tags } });
    for (const tags of [etag, `W/${etag}`, `"other", ${etag}`, "*"]) {
      const reply = await asking(tags);
      assert.deepEqual([reply.status, reply.headers.etag], [304, etag]);
    }
    assert.equal((await asking('"other"')).status, 200);
  }
  const socket = await openSocket(daemon);
  const { etag } = (await ask(daemon, links[2] + TAIL)).headers;
  const rest = `${links[2]}${TAIL} HTTP/1.1\r\nHost: x\r\n`;
  socket.write(`HEAD ${rest}\r\nGET ${rest}If-None-Match: ${etag}\r\nConnection: close\r\n\r\n`);
  assert.match(await socket.ended, /^HTTP\/1.1 200(.+\r\n)+\r\nHTTP\/1.1 304(.+\r\n)+\r\n$/);
});

test("an ETag follows the answer's bytes alone, so it changes when a release's do", async (t) => {
  const tag = async (server, path) => (await ask(server, path)).headers.etag;
  const other = await daemonFor(t, ["--threads=1"]);
  assert.equal(await tag(other, links[0] + TAIL), await tag(daemon, links[2] + TAIL));
  // Tables of one size, which differ in a few words.
  const tables = [1, 2, 3, 4, 5].map((size) => tag(daemon, `${inline(wave(size))}.hscroll.bin`));
  assert.equal(new Set(await Promise.all(tables)).size, 5);
});

test("an inline spec may be padded, and a damaged one is explained", async () => {
  for (const text of [wave(), `${wave()} `, `${wave()} \n`]) {
    const padded = deflateSync(text).toString("base64").replaceAll("+", "-").replaceAll("/", "_");
    const expected = await fetchBytes(daemon, `${inline(text)}.crc`);
    for (const encoded of [padded, encodeURIComponent(padded)])
      assert.deepEqual(await fetchBytes(daemon, `/v1/inline/${encoded}.crc`), expected);
  }
  for (const [link, detail] of [
    [inline(wave()).slice(0, -6), /cut short/],
    [`/v1/inline/${deflateRawSync(wave()).toString("base64url")}`, /not gzip or raw deflate/],
    ["/v1/inline/eJ+r/g", /character 3 is "\+"/],
    [inline("{"), /not valid JSON/],
  ])
    assertProblem(await ask(daemon, `${link}.gif`), 400, detail);
});

test("presets and built-in files are listed by names that work", async () => {
  const presets = JSON.parse(await fetchBytes(daemon, "/v1/presets"));
  assert.ok(presets.length >= 16);
  for (const { name, title } of presets)
    assert.equal(JSON.parse(await fetchBytes(daemon, `/v1/presets/${name}`)).title, title);
  assertProblem(await ask(daemon, "/v1/presets/spilt.gif"), 404, /Did you mean "split"/);
  const names = JSON.parse(await fetchBytes(daemon, "/v1/builtins")).map(({ name }) => name);
  assert.ok(names.includes("builtin:demo.bms"));
  for (const name of names.filter((name) => !name.includes(".")))
    await fetchBytes(daemon, "/v1/render.hscroll.bin", { body: showing(name) });
});

test("another site's script may render and read errors, and may not store", async () => {
  const preflight = (path) => ask(daemon, path, { method: "OPTIONS" });
  const render = await preflight("/v1/render.gif?wrong=1");
  assert.deepEqual([render.status, render.headers["access-control-allow-origin"]], [204, "*"]);
  assert.match(render.headers["access-control-allow-methods"], /POST/);
  assert.equal((await ask(daemon, "/v1/inline/A.gif")).headers["access-control-allow-origin"], "*");
  for (const path of ["/v1/stored", "/metrics"])
    assert.equal((await preflight(path)).headers["access-control-allow-origin"], undefined);
});

test("the cache keeps the most recently used answers, up to its size", async (t) => {
  // Each table is 7 KiB, so three fit.
  const small = await daemonFor(t, ["--cache-size=30K"]);
  async function renders(amplitude) {
    const before = await metric(small, "scrolld_jobs_started_total");
    await fetchBytes(small, `${inline(wave(amplitude))}.hscroll.bin`);
    await untilMetric(small, "scrolld_connections", 1);
    return (await metric(small, "scrolld_jobs_started_total")) - before;
  }
  const counts = [];
  for (const amplitude of [1, 2, 3, 1, 4, 1, 2]) counts.push(await renders(amplitude));
  assert.deepEqual(counts, [1, 1, 1, 0, 1, 0, 1]);
  assert.ok((await metric(small, "scrolld_cache_bytes")) <= 30 * 1024);
});

test("simultaneous requests share one render, also when the first hangs up", async (t) => {
  const single = await daemonFor(t, ["--workers=1", "--threads=1", "--job-seconds=300"]);
  const letGo = await lockStore(t, single);
  const blocker = store(single, wave());
  await untilMetric(single, "scrolld_jobs_running", 1);
  const path = `${inline(wave())}.gif`;
  const sockets = [];
  for (let count = 0; count < 8; count++) {
    sockets.push(await openSocket(single, `127.0.0.${2 + count}`));
    sockets[count].write(`GET ${path} HTTP/1.0\r\n\r\n`);
    await untilMetric(single, "scrolld_jobs_queued", 1);
  }
  sockets.shift().resetAndDestroy();
  letGo();
  await blocker;
  for (const socket of sockets) assert.match(await socket.ended, /^HTTP\/1.1 200.*GIF89a/s);
  assert.equal(await metric(single, "scrolld_jobs_started_total"), 2);
  assert.ok((await metric(single, 'scrolld_cache_requests_total{result="shared"}')) > 0);
});
