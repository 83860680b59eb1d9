// Everything at once, on a daemon with too little room. `make test-threads` runs it under TSan.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ask, daemonFor, fetchBytes, metric, openSocket, rawPost } from "./client.js";
import { store, untilMetric } from "./client.js";
import { demoRom, inline, showing, slowSpec, wave } from "./samples.js";

const CRAMPED = ["--threads=4", "--queue=4", "--cache-size=200K", "--art-cache-size=300K"];
const PATIENT = ["--job-seconds=300", "--client-seconds=300"];
const ART = ["coast", "palms", "logo", "reef"].map((name) => showing(`builtin:${name}`));
const withSlider = (value) => wave("swell", { vars: { swell: { value, min: 0, max: 5 } } });

/** Sends the bytes, and leaves a little later without a word. */
async function hangUp(daemon, from, text, milliseconds) {
  const socket = await openSocket(daemon, from);
  socket.write(text);
  await sleep(milliseconds);
  socket.resetAndDestroy();
}

const post = (body, length) => rawPost("/v1/render.gif", body, length);

/** Each takes a client's address and a number. A link's answer must be the same every time. */
function actions(daemon, storedId) {
  const seen = new Map();
  async function steady(from, path, body) {
    const reply = await ask(daemon, path, { from, body });
    if (reply.status === 503) return;
    assert.ok(reply.status === 200 || reply.status === 201, `${path}: ${reply.bytes}`);
    const key = `${path} ${body}`;
    if (!seen.has(key)) seen.set(key, reply.bytes);
    assert.ok(seen.get(key).equals(reply.bytes), `${path} gave other bytes`);
  }
  return [
    (from, n) => steady(from, `${inline(wave(n % 5))}.gif`),
    (from, n) => steady(from, `/v1/render.apng?start=${n % 2}&frames=2`, ART[n % ART.length]),
    (from, n) => steady(from, `/v1/stored/${storedId}.png?start=${n % 8}`),
    (from, n) => steady(from, "/v1/render.html", withSlider(n % 2)),
    (from, n) => steady(from, `/v1/presets/${["lanes", "platform", "tower"][n % 3]}.crc?frames=${2 + (n % 5)}`),
    (from, n) => steady(from, "/v1/stored", wave(n % 7)),
    (from, n) => steady(from, `/v1/render.frames.zip?start=2&frames=${1 + (n % 3)}`, demoRom()),
    (from, n) => steady(from, ["/v1/presets", "/v1/schema.json", "/healthz"][n % 3]),
    (from) => fetchBytes(daemon, "/metrics", { from }),
    (from) => ask(daemon, "/v1/inline/AAAA.gif", { from, headers: { Accept: "image/png" } }),
    (from, n) => hangUp(daemon, from, post(slowSpec(n % 2)), n % 40),
    (from, n) => hangUp(daemon, from, post(wave(n % 5)), n % 3),
    (from, n) => hangUp(daemon, from, post("{", 1000), n % 3),
  ];
}

function crowd(choices, rounds) {
  return Array.from({ length: 8 }, async (_, client) => {
    for (let round = 0; round < rounds; round++) {
      const n = client * 5 + round;
      await choices[n % choices.length](`127.0.0.${2 + (client % 3)}`, n);
    }
  });
}

test("mixed load with clients that hang up leaves right answers and nothing held", async (t) => {
  const daemon = await daemonFor(t, [...CRAMPED, ...PATIENT]);
  await Promise.all(crowd(actions(daemon, await store(daemon, wave())), 55));
  for (const gauge of ["jobs_queued", "jobs_running", "transfer_bytes"])
    await untilMetric(daemon, `scrolld_${gauge}`, 0);
  await untilMetric(daemon, "scrolld_connections", 1);
  assert.ok((await metric(daemon, "scrolld_jobs_cancelled_total")) > 0);
  assert.ok((await metric(daemon, "scrolld_cache_bytes")) <= 200 * 1024);
});

test("it stops cleanly in the middle of that load", async (t) => {
  const daemon = await daemonFor(t, [...CRAMPED, ...PATIENT]);
  const choices = actions(daemon, await store(daemon, wave()));
  const load = Promise.allSettled(crowd(choices, Infinity));
  await Promise.all(crowd(choices, 4));
  await daemon.stop();
  for (const { reason } of await load) assert.match(reason.code, /ECONNREFUSED|ECONNRESET|EPIPE/);
});
