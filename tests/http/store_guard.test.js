// Who may store.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { ask, assertProblem, daemonFor, fetchBytes, openSocket, rawPost, store } from "./client.js";
import { inline, wave } from "./samples.js";

const page = (host, origin = host, site = "same-origin") => ({
  Host: host,
  Origin: `http://${origin}`,
  "Sec-Fetch-Site": site,
});

async function assertTurnedAway(daemon, status, detail, ...headerSets) {
  for (const headers of headerSets)
    assertProblem(await ask(daemon, "/v1/stored", { body: wave(), headers }), status, detail);
  assert.deepEqual(readdirSync(`${daemon.data}/items`), []);
}

test("by default it listens on loopback, where tools and its own page may store", async (t) => {
  const daemon = await daemonFor(t);
  assert.match(daemon.greeting, /listening on http:\/\/127\.0\.0\.1:/);
  for (const headers of [{}, page("localhost:8080"), page("127.0.0.1:8080"), page("[::1]:8080")])
    await store(daemon, wave(), headers);
});

test("another site's page may not, even by DNS rebinding", async (t) => {
  for (const flags of [[], ["--open-store"]]) {
    const daemon = await daemonFor(t, flags);
    await assertTurnedAway(
      daemon,
      403,
      /another site/,
      { Origin: "https://other.example" },
      { Origin: "null" },
      { "Sec-Fetch-Site": "cross-site" },
      page("localhost:8080", "localhost:3000", "same-site"),
    );
    const rebound = ["other.example", "localhost.other.example", "127.0.0.1.other.example:80"];
    await assertTurnedAway(daemon, 403, /--hosts/, ...rebound.map((host) => page(host)));
  }
});

test("a name of the operator's counts as its own", async (t) => {
  const daemon = await daemonFor(t, ["--hosts=one.example, two.example"]);
  await assertTurnedAway(daemon, 403, /--hosts/, { Host: "one.example.net" });
  await store(daemon, wave(), page("TWO.example:8080"));
});

test("on another address nothing is stored, and links still work", async (t) => {
  const daemon = await daemonFor(t, ["--listen=0.0.0.0"]);
  await assertTurnedAway(daemon, 403, /--token or --open-store/, {});
  await fetchBytes(daemon, `${inline(wave())}.gif`);
  const open = await daemonFor(t, ["--listen=0.0.0.0", "--open-store"]);
  await store(open, wave(), { Host: "any.example" });
});

test("a proxy before a daemon on loopback does not open its store", async (t) => {
  const daemon = await daemonFor(t);
  const socket = await openSocket(daemon);
  socket.write(rawPost("/v1/stored", wave()).replace("HTTP/1.1", "HTTP/1.0"));
  assert.match(await socket.ended, /^HTTP\/1.1 403/);
  const signs = ["X-Forwarded-For", "Forwarded", "X-Real-IP", "Via"];
  await assertTurnedAway(daemon, 403, /proxy/, ...signs.map((name) => ({ [name]: "192.0.2.1" })));
  await assertTurnedAway(await daemonFor(t, ["--proxies=127.0.0.1"]), 403, /proxy/, {});
});

test("with a token, storing needs it, reading does not, and the log has none of it", async (t) => {
  const daemon = await daemonFor(t, ["--listen=0.0.0.0"], { env: { SCROLLD_TOKEN: "s3same" } });
  const wrong = ["Bearer s3sam", "Bearer s3same!", "Bearer S3SAME", "Bearer", "Basic s3same"];
  await assertTurnedAway(daemon, 401, /Bearer/, {}, ...wrong.map((text) => ({ Authorization: text })));
  assert.equal((await ask(daemon, "/v1/stored", { body: "" })).headers["www-authenticate"], "Bearer");
  const id = await store(daemon, wave(), { Authorization: "bearer s3same", Host: "any.example" });
  await fetchBytes(daemon, `/v1/stored/${id}.gif`);
  await daemon.stop();
  assert.doesNotMatch(daemon.greeting + daemon.log, /s3same/);
});
