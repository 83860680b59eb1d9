// Large cached answers are files in memory, while there are descriptors to spare.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, daemonFor, fetchBytes, until } from "./client.js";
import { answerFileSizes } from "./daemon.js";
import { afterShell } from "./program.js";

const table = (frames) => `/v1/presets/water.hscroll.bin?frames=${frames}`;

test("they take an eighth of the descriptors at most, and the rest are as good", async (t) => {
  const daemon = await daemonFor(t, ["--threads=2"], { wrapper: afterShell("ulimit -n 256") });
  const whole = await fetchBytes(daemon, table(400));
  for (const round of ["made", "cached"])
    for (let frames = 100; frames < 140; frames++)
      assert.ok((await fetchBytes(daemon, table(frames))).equals(whole.subarray(0, 896 * frames)), round);
  const { length } = answerFileSizes(daemon);
  assert.ok(length > 8 && length < 32, `${length} files`);
  const { headers, bytes } = await ask(daemon, table(400), { method: "HEAD" });
  assert.deepEqual([headers["content-length"], bytes.length], [String(whole.length), 0]);
  assert.equal((await ask(daemon, table(400), { headers: { "If-None-Match": headers.etag } })).status, 304);
});

test("they go with their place in the cache", async (t) => {
  const daemon = await daemonFor(t, ["--cache-size=300K"]);
  for (let frames = 100; frames < 112; frames++) await fetchBytes(daemon, table(frames));
  await until(() => answerFileSizes(daemon).length <= 3);
  assert.ok(answerFileSizes(daemon).length > 0);
});
