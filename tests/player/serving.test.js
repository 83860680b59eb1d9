// The player's files and pages as the daemon serves them.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { readPlayFile } from "../../player/play-file.js";
import { ask, assertProblem, fetchBytes, store } from "../http/client.js";
import { startDaemon } from "../http/daemon.js";
import { filesInZip, hashesIn, inline, wave } from "../http/samples.js";
import { hashAt, playbackOf } from "./playing.js";

const daemon = await startDaemon();
after(() => daemon.stop());
const render = (body, output) => fetchBytes(daemon, `/v1/render.${output}`, { body });
const taking = (encodings) => ({ headers: { "Accept-Encoding": encodings } });

test("the script with its console is within 110 KB", async () => {
  const { bytes, headers } = await ask(daemon, "/v1/player.js", taking("gzip"));
  assert.ok(bytes.length <= 110_000, `${bytes.length} bytes`);
  assert.equal(headers["access-control-allow-origin"], "*");
});

test("scripts, ROMs and tables are compressed for a client that takes it, and pictures are not", async () => {
  const rom = `/v1/stored/${await store(daemon, await render(wave(), "gen"))}`;
  for (const path of ["/v1/player.js", "/v1/presets/water.gen", "/v1/presets/water.hscroll.bin", rom]) {
    const [plain, packed] = [await ask(daemon, path), await ask(daemon, path, taking("br, GZIP;q=0.5"))];
    assert.deepEqual([plain.headers["content-encoding"], packed.headers["content-encoding"]], [undefined, "gzip"]);
    assert.deepEqual([plain.headers.vary, packed.headers.vary], ["Accept-Encoding", "Accept-Encoding"]);
    assert.notEqual(plain.headers.etag, packed.headers.etag);
    assert.ok(gunzipSync(packed.bytes).equals(plain.bytes));
    for (const refusal of ["gzip;q=0, *", "br", "identity"])
      assert.ok((await fetchBytes(daemon, path, taking(refusal))).equals(plain.bytes));
  }
  for (const suffix of ["png", "play"])
    assert.ok(!(await ask(daemon, `/v1/presets/water.${suffix}`, taking("gzip"))).headers["content-encoding"]);
});

test("a stranger's text stays text in the pages, which run in a sandbox", async () => {
  const title = '</title></script><script>alert("x")</script>';
  for (const suffix of ["html", `embed?set=${encodeURIComponent(title)}`]) {
    const { bytes, headers } = await ask(daemon, `${inline(wave(8, { title }))}.${suffix}`);
    assert.ok(!bytes.includes('alert("') && !bytes.includes("</title></script>") && bytes.includes("alert"));
    assert.equal(headers["content-security-policy"], "sandbox allow-scripts");
  }
  assert.match((await ask(daemon, "/")).headers["content-security-policy"], /frame-ancestors 'self'/);
  assertProblem(await ask(daemon, '/v1/presets/water.embed?controls=slider"'), 422, /Did you mean "sliders"/);
  assert.deepEqual(await render(wave(), "embed"), await render(wave(), "html"));
});

test("a folder has a file for each setting of its sliders", async () => {
  const vars = { size: { min: 0, max: 2 }, fixed: { min: 0, max: 9 }, pace: { min: 0.1, max: 0.2, step: 0.1 } };
  const effects = [{ type: "wave", amplitude: "4 * size + fixed", phase: "pace" }];
  const spec = JSON.stringify({ frames: 4, vars, planes: { a: { image: "builtin:coast", effects } } });
  const files = filesInZip(await render(spec, "site.zip?set=fixed:3"));
  const { inputs } = await readPlayFile(files["effect.play"]);
  assert.deepEqual(
    inputs.map(({ stops }) => stops),
    [[0, 1, 2], undefined, [0.1, 0.2]],
  );
  assert.equal(Object.keys(files).filter((name) => name.endsWith(".play")).length, 4 * 3);
  const [wanted] = hashesIn(await render(spec, "crc?set=size:2,fixed:3,pace:0.2"));
  assert.equal(hashAt(await playbackOf(files["effect.11.play"]), 0), wanted);
  assert.equal(Object.keys(filesInZip(await render(spec, "site.zip?controls=scrub"))).length, 4);
});

test("a setting that the spec cannot show is left out of a page, with a warning", async () => {
  const spec = wave("8 / size", { frames: 2, vars: { size: { min: 0, max: 2, value: 1 } } });
  const { status, headers, bytes } = await ask(daemon, "/v1/render.site.zip", { body: spec });
  assert.deepEqual([status, headers["x-warnings"]], [200, "slider-refused"]);
  assert.deepEqual(
    [1, 2, 3].map((k) => `effect.${k}.play` in filesInZip(bytes)),
    [false, true, true],
  );
});
