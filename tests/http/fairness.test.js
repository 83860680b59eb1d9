// No client can keep others out: timeouts, shares and the queue. Each client is a loopback address.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, assertProblem, daemonFor, fetchBytes, lockStore, metric } from "./client.js";
import { openSocket, rawPost, store, until, untilMetric } from "./client.js";
import { afterShell } from "./program.js";
import { slowSpec, wave } from "./samples.js";

const GREEDY = "127.0.0.2";
const MODEST = "127.0.0.3";
const PATIENT = ["--job-seconds=300", "--client-seconds=300"];

test("clients that idle, or trickle headers or a body, are let go", async (t) => {
  const daemon = await daemonFor(t, ["--client-seconds=0.3"]);
  const starts = ["", "GET /", "GET / HTTP/1.1\r\nX: ", rawPost("/v1/render.gif", "", 1e6)];
  const endings = starts.map(async (start) => {
    const socket = await openSocket(daemon);
    socket.write(start);
    const trickle = setInterval(() => start && socket.write("a"), 40);
    assert.equal(await socket.ended.finally(() => clearInterval(trickle)), "");
  });
  await Promise.all(endings);
});

test("a client that does not read its answer is let go, and the answer freed", async (t) => {
  const daemon = await daemonFor(t, [
    "--client-seconds=0.5",
    "--cache-size=0",
    "--job-seconds=300",
    "--max-frames=20000",
  ]);
  const socket = (await openSocket(daemon)).pause();
  t.after(() => socket.destroy());
  socket.write(rawPost("/v1/render.hscroll.bin", '{"frames": 20000}'));
  await until(() => /hscroll.bin 200 17920000 \S+ miss unfinished/.test(daemon.log));
  await untilMetric(daemon, "scrolld_transfer_bytes", 0);
  assert.ok((await metric(daemon, "scrolld_connections_too_slow_total")) > 0);
});

test("a client over its share of connections loses its own", async (t) => {
  const daemon = await daemonFor(t, ["--connections=12", ...PATIENT]);
  const modest = await openSocket(daemon, MODEST);
  const greedy = [];
  for (let count = 0; count < 20; count++) greedy.push(await openSocket(daemon, GREEDY));
  await until(() => greedy.filter((socket) => !socket.destroyed).length === 3);
  modest.write("GET /healthz HTTP/1.0\r\n\r\n");
  assert.match(await modest.ended, /^HTTP\/1.1 200/);
});

test("when all connections are taken, a newcomer still gets in", async (t) => {
  const daemon = await daemonFor(t, ["--connections=8", "--threads=1", ...PATIENT]);
  for (let count = 0; count < 8; count++) await openSocket(daemon, `127.0.0.${2 + (count >> 1)}`);
  assert.equal(await metric(daemon, "scrolld_connections_crowded_out_total"), 1);
});

/** Jobs that stay on their workers, or in the queue, while the store is locked. */
const flood = (daemon, count, options) =>
  Array.from({ length: count }, () => ask(daemon, "/v1/stored", { body: wave(), ...options }));

test("one client gets neither the last worker nor more than the queue", async (t) => {
  const daemon = await daemonFor(t, ["--workers=3", "--queue=4", ...PATIENT]);
  const letGo = await lockStore(t, daemon);
  const replies = flood(daemon, 7, { from: GREEDY });
  const refused = await Promise.race(replies);
  assertProblem(refused, 503, /queue is full/);
  assert.equal(refused.headers["retry-after"], "1");
  assert.equal(await metric(daemon, "scrolld_jobs_running"), 2);
  assert.equal(await metric(daemon, "scrolld_jobs_queued"), 4);
  await fetchBytes(daemon, "/v1/render.gif", { body: wave(), from: MODEST });
  letGo();
  assert.equal((await Promise.all(replies)).filter(({ status }) => status === 201).length, 6);
});

test("a full queue drops a job of the client with the most, and serves the rest", async (t) => {
  const daemon = await daemonFor(t, ["--workers=1", "--queue=3", ...PATIENT]);
  const cached = { body: wave(), from: MODEST };
  await fetchBytes(daemon, "/v1/render.gif", cached);
  const letGo = await lockStore(t, daemon);
  const greedy = flood(daemon, 4, { from: GREEDY });
  await untilMetric(daemon, "scrolld_jobs_queued", 3);
  const modest = fetchBytes(daemon, "/v1/render.png", cached);
  assertProblem(await Promise.race(greedy), 503);
  await fetchBytes(daemon, "/healthz");
  await fetchBytes(daemon, "/v1/render.gif", cached);
  letGo();
  await Promise.all([modest, ...greedy]);
});

test("behind a listed proxy, clients are told apart by X-Forwarded-For", async (t) => {
  const flags = ["--proxies=127.0.0.2/31", "--open-store", "--workers=2", ...PATIENT];
  const daemon = await daemonFor(t, flags);
  const via = (from, chain) => ({ from, headers: { "X-Forwarded-For": chain } });
  const letGo = await lockStore(t, daemon);
  // Two addresses of one /64, the second after a hop that the client made up.
  const waiting = ["2001:db8::1", "192.0.2.9, 2001:db8::2, 127.0.0.3"].flatMap((chain) =>
    flood(daemon, 1, via("127.0.0.2", chain)),
  );
  await untilMetric(daemon, "scrolld_jobs_queued", 1);
  await fetchBytes(daemon, "/v1/render.png", { body: wave(), ...via("127.0.0.2", "192.0.2.1") });
  await fetchBytes(daemon, "/healthz", via("127.0.0.4", "192.0.2.2"));
  letGo();
  await Promise.all(waiting);
  await daemon.stop();
  assert.match(daemon.log, / 192\.0\.2\.1 POST \/v1\/render/);
  assert.match(daemon.log, / 127\.0\.0\.4 GET \/healthz/);
});

test("a forwarded address may have a port, and the list several lines", async (t) => {
  const daemon = await daemonFor(t, ["--proxies=127.0.0.1,10.0.0.0/8"]);
  const cases = [
    ["192.0.2.1:4711", "192.0.2.1"],
    ["192.0.2.2:1, 10.0.0.1:80", "192.0.2.2"],
    ["[2001:db8::1]:4711", "2001:db8::1"],
    ["[2001:db8::2]", "2001:db8::2"],
    ["2001:db8::3:80", "2001:db8::3:80"],
    [["192.0.2.9", "192.0.2.3", "10.0.0.1"], "192.0.2.3"],
    ["192.0.2.9, unknown:80", "127.0.0.1"],
  ];
  for (const [k, [chain]] of cases.entries())
    await fetchBytes(daemon, `/healthz?${k}`, { headers: { "X-Forwarded-For": chain } });
  await daemon.stop();
  for (const [k, [, client]] of cases.entries())
    assert.ok(daemon.log.includes(` ${client} GET /healthz?${k} `), client);
});

test("idle sockets keep nobody out, however few descriptors there are", async (t) => {
  for (const limit of [20, 32, 64, 128]) {
    const daemon = await daemonFor(t, ["--threads=2", ...PATIENT], { wrapper: afterShell(`ulimit -n ${limit}`) });
    for (let count = 0; count < 2 * limit; count++) await openSocket(daemon);
    await fetchBytes(daemon, "/healthz", { signal: AbortSignal.timeout(5000) });
    // The store's descriptors are free once the sockets that were ended are closed.
    await until(async () => (await ask(daemon, "/v1/stored", { body: wave() })).status === 201);
  }
});

test("a client that has only finished sending gets its whole answer", async (t) => {
  const daemon = await daemonFor(t, ["--workers=1", ...PATIENT]);
  const body = '{"frames": 3600}';
  const table = (await fetchBytes(daemon, "/v1/render.hscroll.bin", { body })).toString("latin1");
  for (const version of ["1.0", "1.1"]) {
    const letGo = await lockStore(t, daemon);
    const blocking = store(daemon, wave());
    await untilMetric(daemon, "scrolld_jobs_running", 1);
    const socket = await openSocket(daemon);
    socket.end(rawPost("/v1/render.hscroll.bin", body).replace("1.1", version));
    await until(() => socket.received());
    letGo();
    await blocking;
    const answer = await socket.ended;
    assert.match(answer.slice(0, 1000), /^HTTP\/1.1 200 OK\r\n([\w-]+: [^\r]+\r\n)+\r\n/);
    assert.ok(answer.endsWith(`\r\n\r\n${table}`));
  }
});

test("and its connection is then closed", { timeout: 30_000 }, async (t) => {
  const daemon = await daemonFor(t, PATIENT);
  process.kill(daemon.pid, "SIGSTOP"); // so that the request and its end are there at once
  const socket = await openSocket(daemon);
  socket.end("GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n", () => process.kill(daemon.pid, "SIGCONT"));
  assert.match(await socket.ended, /^HTTP\/1.1 200.*ok\n$/s);
});

test("one client's bodies take only its share of memory", async (t) => {
  const daemon = await daemonFor(t, ["--transfer-size=400K", ...PATIENT]);
  const stalled = await openSocket(daemon, GREEDY);
  stalled.write(rawPost("/v1/render.gif", " ".repeat(90_000), 100_000));
  await untilMetric(daemon, "scrolld_transfer_bytes", 100_000);
  const body = wave().padEnd(50_000);
  assertProblem(await ask(daemon, "/v1/render.png", { body, from: GREEDY }), 503, /large bodies/);
  await fetchBytes(daemon, "/v1/render.png", { body, from: MODEST });
  stalled.destroy();
});

test("a job whose client hangs up is cancelled, running or queued", async (t) => {
  const daemon = await daemonFor(t, ["--workers=1", ...PATIENT]);
  const sockets = [await openSocket(daemon), await openSocket(daemon)];
  sockets.forEach((socket, seed) => socket.write(rawPost("/v1/render.gif", slowSpec(seed))));
  await untilMetric(daemon, "scrolld_jobs_queued", 1);
  for (const socket of sockets) socket.destroy();
  await untilMetric(daemon, "scrolld_jobs_cancelled_total", 2);
  await untilMetric(daemon, "scrolld_jobs_running", 0);
  assert.equal(await metric(daemon, "scrolld_cache_bytes"), 0);
});
