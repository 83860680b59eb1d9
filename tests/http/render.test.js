// POST /v1/render: outputs, options and errors.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ask, assertProblem, fetchBytes } from "./client.js";
import { startDaemon } from "./daemon.js";
import { art, blackPng, demoRom, OUTPUTS, pngSize, showing, wave } from "./samples.js";

const daemon = await startDaemon();
after(() => daemon.stop());
const post = (tail, body = wave(), headers) => ask(daemon, `/v1/render.${tail}`, { body, headers });
const render = (tail, body = wave()) => fetchBytes(daemon, `/v1/render.${tail}`, { body });
const hashes = async (query, body) => String(await render(`crc?${query}`, body)).match(/.+/g);

test("each suffix gives its kind of file, from a spec and from a ROM", async () => {
  for (const [suffix, type, looks] of OUTPUTS)
    for (const body of [wave(), demoRom()]) {
      const reply = await post(suffix === "png" ? suffix : `${suffix}?frames=4`, body);
      if (Buffer.isBuffer(body) && ["gen", "sgdk.zip", "files.json"].includes(suffix)) {
        assertProblem(reply, 422, /this is a ROM already/);
        continue;
      }
      assert.equal(reply.headers["content-type"], type, suffix);
      assert.match(reply.bytes.toString("latin1"), looks, suffix);
    }
});

test("start and frames pick a run, by default the rest of a spec or 240 of a ROM", async () => {
  const all = await hashes("");
  assert.equal(all.length, 8);
  assert.deepEqual(await hashes("start=5"), all.slice(5));
  assert.deepEqual(await hashes("start=2&frames=3"), all.slice(2, 5));
  assert.equal((await hashes("", demoRom())).length, 240);
  assert.match((await hashes("start=0&frames=1", demoRom()))[0], /^0 /);
});

test("scale, colors and view change the picture", async () => {
  assert.deepEqual(pngSize(await render("png?scale=3")), [960, 672]);
  assert.deepEqual(pngSize(await render("png?view=plane-a")), [512, 256]);
  assert.deepEqual(await render("png?colors=hardware&view=screen&scale=1"), await render("png"));
  assert.notDeepEqual(await render("png?colors=linear"), await render("png"));
  assert.notDeepEqual(await render("png?view=b"), await render("png?view=a"));
});

test("a table has the layout asked for, and its mode in a header", async () => {
  const [both, packed] = [await post("hscroll.bin"), await post("hscroll.bin?layout=a")];
  assert.deepEqual([both.bytes.length, packed.bytes.length], [8 * 224 * 4, 8 * 224 * 2]);
  assert.equal(packed.bytes.readInt16BE(2 * 16), 8);
  assert.equal(both.bytes.readInt16BE(4 * 16), 8);
  assert.equal(both.headers["x-hscroll-mode"], "line");
  assert.match(both.headers["access-control-expose-headers"], /X-Hscroll-Mode/);
  assert.equal((await post("vscroll.bin")).headers["x-vscroll-mode"], "plane");
  assert.equal((await post("hscroll.bin", demoRom())).headers["x-hscroll-mode"], "line");
});

test("press and region steer a ROM, and are refused for a spec", async () => {
  const run = (query) => hashes(`start=10&frames=4&${query}`, demoRom());
  const pressed = await run("press=5-12:right+a");
  assert.notDeepEqual(pressed, await run(""));
  assert.deepEqual(await run("press=5-12:right%2Ba"), pressed);
  const gif = (query) => render(`gif?frames=4&${query}`, demoRom());
  assert.notDeepEqual(await gif("region=pal"), await gif("region=ntsc"));
  assertProblem(await post("gif?press=1:jump", demoRom()), 422, /jump/);
  assertProblem(await post("gif?press=1:a"), 422, /is for a ROM/);
  assertProblem(await post("gif?region=PAL"), 422, /"region": "pal"/);
});

test("capitals, stray ampersands and percent escapes change nothing", async () => {
  const plain = await render("png?view=a&scale=2");
  for (const tail of ["PNG?view=A&scale=2", "png?&view=a&&scale=02&", "%70ng?vi%65w=a&scale=%32"])
    assert.deepEqual(await render(tail), plain, tail);
  assert.deepEqual(await render(`png?view=a${"&".repeat(20_000)}scale=2`), plain);
});

test("a wrong option is refused with what would be right", async () => {
  for (const [query, status, detail] of [
    ["frame=3", 422, /no option "frame". Did you mean "frames"/],
    ["scale=2&amp;start=1", 422, /Did you mean "start"/],
    ["scale=2&scale=3", 422, /given twice/],
    ["scale=", 422, /needs a value/],
    ["scale", 422, /needs a value/],
    ["scale=5", 422, /from 1 to 4/],
    ["scale=1.5", 422, /whole number/],
    ["frames=0", 422, /from 1 to/],
    ["start=-1", 422, /whole number/],
    ["start=18446744073709551617", 422, /whole number/],
    ["start=8", 422, /ends on frame 7/],
    ["view=sprite", 422, /Did you mean "sprites"/],
    ["view=%ff%fe", 422, /takes screen, a, b/],
    ["view=a%00b", 400, /%00/],
    ["view=100%", 400, /two hex digits/],
  ])
    assertProblem(await post(`gif?${query}`), status, detail);
});

test("an option that the output cannot heed is a warning", async () => {
  assert.equal((await post("hscroll.bin?scale=2")).headers["x-warnings"], "option-unused");
  assert.equal((await post("gif?scale=2")).headers["x-warnings"], undefined);
  const report = await post("report.json", showing(`data:image/png;base64,${blackPng(9, 9).toString("base64")}`));
  assert.equal(report.headers["x-warnings"], "image-grown");
  assert.deepEqual(Object.keys(report.json().warnings[0]), ["code", "detail"]);
});

test("bad input is a problem that names the cause, and the key where there is one", async () => {
  const misspelt = await post("gif", wave().replace("amplitude", "amplitud"));
  assertProblem(misspelt, 422, /"amplitude"/);
  assert.equal(misspelt.json().pointer, "/planes/a/effects/0/amplitud");
  assert.equal(misspelt.headers["cache-control"], "no-store");
  assertProblem(await post("gif", ""), 400, /empty/);
  assertProblem(await post("gif", '{"frames": 2,}'), 400, /line 1.*trailing comma/);
  assertProblem(await post("gif", Buffer.from("\ufeff{}", "utf16le")), 400, /UTF-16/);
  assertProblem(await post("gif", art("sun.png")), 400, /PNG image/);
  assertProblem(await post("gif", Buffer.alloc(40)), 400, /ROM/);
  assertProblem(await post("gif", Buffer.from([0x9c, 3, 0xff, 7])), 400, /ROM/);
});

test("a wrong path or method is refused with the right one", async () => {
  assertProblem(await post("gfi"), 404, /Did you mean ".gif"/);
  assertProblem(await post("zip"), 404, /Did you mean ".frames.zip"/);
  assertProblem(await ask(daemon, "/v1/render"), 404, /render\.\{suffix\}/);
  assertProblem(await ask(daemon, "/health"), 404, /Did you mean \/healthz/);
  assertProblem(await ask(daemon, "/web/../../Makefile"), 404);
  assertProblem(await ask(daemon, "/v1/presets?scale=2"), 422, /renders nothing/);
  for (const [method, path, allowed] of [
    ["GET", "/v1/render.gif", "POST, OPTIONS"],
    ["DELETE", `/v1/stored/${"0".repeat(64)}`, "GET, HEAD, OPTIONS"],
  ]) {
    const reply = await ask(daemon, path, { method });
    assertProblem(reply, 405);
    assert.equal(reply.headers.allow, allowed);
  }
});

test("an <img> gets the message as a picture, with the same status", async () => {
  const headers = { Accept: "image/avif,image/webp,image/apng,image/*,*/*;q=0.8" };
  const [one, other] = [await post("gif?a", "{}", headers), await post("gif?b", "{}", headers)];
  assert.deepEqual([one.status, one.headers["content-type"]], [422, "image/png"]);
  assert.deepEqual(pngSize(one.bytes), [320, 224]);
  assert.equal(one.headers.vary, "Accept");
  assert.notDeepEqual(one.bytes, other.bytes);
});

test("an error is a picture only for a client that prefers one", async () => {
  const typeFor = async (Accept) => (await post("gif?a", "{}", { Accept })).headers["content-type"];
  for (const accept of [
    "*/*",
    "image/gif, application/json",
    ["image/gif", "application/json"],
    "text/html, image/gif, image/jpeg, *; q=.2, */*; q=.2",
    "image/*;q=0",
    "image/* ; Q=0.000, */*",
    "image/*, image/png;q=0",
    "image/png;q=0.5, */*",
    "image/png;q=0.5, application/*;q=0.6",
  ])
    assert.equal(await typeFor(accept), "application/problem+json", accept);
  for (const accept of [
    "IMAGE/GIF",
    "image/webp,*/*",
    "image/png, application/json;q=0.9",
    "image/*;q=0.1, application/problem+json;q=0, */*",
    "image/*;q=0, image/png",
  ])
    assert.equal(await typeFor(accept), "image/png", accept);
});

test(".inputs.csv has the camera and each input, frame by frame", async () => {
  const vars = { wind: { min: -1, max: 1, step: 0.5, value: "cam_x / 8" }, half: 0.5, tide: { min: 0, max: 9 } };
  const body = JSON.stringify({ vars, camera: { x: "t * 2.5", y: "-t" } });
  const csv = await render("inputs.csv?start=1&frames=3&set=tide:4", body);
  assert.equal(String(csv), "frame,cam_x,cam_y,wind,tide\n1,2,-1,0.5,4\n2,5,-2,0.5,4\n3,7,-3,1,4\n");
});
