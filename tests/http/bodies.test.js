// The ways in which clients send a spec, a ROM and their files.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { deflateSync, gzipSync } from "node:zlib";
import { ask, assertProblem, fetchBytes, form, openSocket, store, until } from "./client.js";
import { ENVIRONMENT, scratchFolder, startDaemon } from "./daemon.js";
import { art, demoRom, showing } from "./samples.js";

const daemon = await startDaemon();
after(() => daemon.stop());
const PATH = "/v1/render.png";
const post = (options) => ask(daemon, PATH, options);
const render = (options) => fetchBytes(daemon, PATH, options);
const SUN = await render({ body: showing("builtin:sun") });
const sun = art("sun.png");

const folder = scratchFolder();
for (const [name, bytes] of Object.entries({
  "plain.json": `\ufeff${showing("builtin:sun").replaceAll(",", ",\r\n")}\r\n`,
  "effect.json": showing("art/sky.png"),
  "sky.png": sun,
  "game.bin": demoRom(),
  "song.bms": art("demo.bms"),
}))
  writeFileSync(`${folder}/${name}`, bytes);

async function curl(words, path = PATH) {
  const all = ["-q", "-sS", "--noproxy", "*", ...words.split(" "), daemon.url + path];
  const options = { cwd: folder, env: ENVIRONMENT, encoding: "buffer" };
  return (await promisify(execFile)("curl", all, options)).stdout;
}

test("curl's ways of sending a spec give the same picture", async () => {
  for (const words of [
    "--data-binary @plain.json",
    "-d @plain.json",
    "--data-binary @plain.json -H Transfer-Encoding:chunked",
    "--data-binary @plain.json -H Expect:100-continue",
    "--data-binary @plain.json --http1.0",
    "-X POST -T plain.json",
    "-F spec=@plain.json",
    "-F =@plain.json",
    "-F spec=@effect.json -F art/sky.png=@sky.png",
    "-F sky.png=<sky.png -F spec=<effect.json",
    "-F spec=@effect.json -F picture=@sky.png",
    "-F file=@sky.png -F file=@effect.json",
    "-F =@effect.json -F =@sky.png",
  ])
    assert.deepEqual(await curl(words), SUN, words);
});

test("a ROM is told by its bytes, whatever the content type", async () => {
  const picture = await render({ body: demoRom() });
  for (const words of [
    "--data-binary @game.bin",
    "--data-binary @game.bin -H Content-Type:application/json",
    "-F rom=@game.bin",
  ])
    assert.deepEqual(await curl(words), picture, words);
});

test("what curl -d mangles is refused, with the flag to use", async () => {
  for (const words of ["-d @game.bin", "-d plain.json", "--data-urlencode spec@plain.json"])
    assert.match(JSON.parse(await curl(words)).detail, /--data-binary @FILE/, words);
  assert.match(JSON.parse(await curl("-d @song.bms", "/v1/stored")).detail, /--data-binary/);
  assert.doesNotMatch(JSON.parse(await curl("-d {")).detail, /--data-binary/);
});

test("a body may be gzip or deflate, a form too", async () => {
  const { body, headers } = await form(["spec", showing("sky.png")], ["sky.png", sun]);
  const packed = (bytes, encoding, more) => ({
    body: bytes,
    headers: { ...more, "Content-Encoding": encoding },
  });
  const spec = showing("builtin:sun");
  assert.deepEqual(await render(packed(gzipSync(spec), "gzip")), SUN);
  assert.deepEqual(await render(packed(deflateSync(spec), "deflate")), SUN);
  assert.deepEqual(await render(packed(gzipSync(body), "GZIP", headers)), SUN);
  const id = await store(daemon, gzipSync(spec), { "Content-Encoding": "gzip" });
  assert.equal(id, await store(daemon, spec));

  const members = Buffer.concat([spec.slice(0, 9), "", spec.slice(9)].map((piece) => gzipSync(piece)));
  for (const bytes of [members, Buffer.concat([members, Buffer.alloc(512)])])
    assert.deepEqual(await render(packed(bytes, "gzip")), SUN);
  for (const bytes of ["", spec, members.subarray(0, -3), Buffer.concat([members, Buffer.from("more")])])
    assertProblem(await post(packed(bytes, "gzip")), 400, /not whole gzip/);
  assertProblem(await post({ body: gzipSync(spec) }), 400, /gzip/);
  assertProblem(await post(packed(spec, "br")), 415, /"br"/);
});

test("forms are read as RFC 7578 allows, and refused where cut short", async () => {
  const headers = { "Content-Type": 'Multipart/Form-Data; boundary="a;b"; charset=utf-8' };
  const start = "preamble\r\n--a;b\r\ncontent-disposition: form-data; name=spec\r\n\r\n";
  const body = `${start}${showing("builtin:sun")}\r\n--a;b--`;
  assert.deepEqual(await render({ headers, body }), SUN);
  assertProblem(await post({ headers, body: body.slice(0, -4) }), 400, /cut short/);
  assertProblem(await post({ headers, body: body.replace("content-", "") }), 400, /Disposition/);
  const bare = { "Content-Type": "multipart/form-data" };
  assertProblem(await post({ headers: bare, body }), 400, /boundary/);
});

test("a file is found however its client escapes the name", async () => {
  const headers = { "Content-Type": "multipart/form-data; boundary=cut" };
  const part = (labels, bytes) => [`--cut\r\nContent-Disposition: form-data; ${labels}\r\n\r\n`, bytes, "\r\n"];
  for (const [name, labels, decoy = "name=spare"] of [
    ["my sky.png", 'name="my\\ sky.png"'],
    ["é.png", "name*=utf-8''%C3%A9.png"],
    ["é.png", `name=file; filename="=?utf-8?B?w6kucG5n?="; filename*=utf-8''%C3%A9.png`],
    ['a";b.png', 'name="a\\";b.png"'],
    ["sky.png", 'name="file"; filename="C:\\art\\sky.png"'],
    ["my é.png", 'name="file"; filename="my%20%C3%A9.png"'],
    ["art/a+b.png", 'name="art%2Fa%2Bb.png"', 'name="old%2Fa%2Bb.png"'],
    ["art/a b.png", 'name="file"; filename="a b.png"', 'name="a%20b.png"'],
    ['a"b.png', 'name="a%22b.png"'],
    ["100%.png", 'name="file"; filename="100%25.png"'],
    ["100%.png", 'name="100%.png"'],
    ["a%20b.png", 'name="a%20b.png"', 'name="a%2520b.png"'],
    ["a b.png", 'name="a b.png"', 'name="a%20b.png"'],
  ]) {
    const pieces = [part("name=spec", showing(name)), part(decoy, art("fox.png")), part(labels, sun), "--cut--"];
    const body = Buffer.concat(pieces.flat().map((piece) => Buffer.from(piece)));
    assert.deepEqual(await render({ headers, body }), SUN, labels);
  }
});

test("a form that leaves a doubt is refused", async () => {
  const spec = showing("sky.png");
  for (const [parts, status, detail] of [
    [
      [
        ["a", spec, "a.json"],
        ["b", spec, "b.json"],
      ],
      400,
      /0 parts named "spec"/,
    ],
    [
      [
        ["spec", spec],
        ["spec", spec],
      ],
      400,
      /2 parts named "spec"/,
    ],
    [
      [
        ["spec", spec],
        ["skye.png", sun],
      ],
      422,
      /Did you mean "skye.png"/,
    ],
    [
      [
        ["spec", spec],
        ["a/sky.png", sun],
        ["b/sky.png", art("fox.png")],
      ],
      422,
      /Several/,
    ],
    [
      [
        ["spec", spec],
        ["sky.png", ""],
      ],
      422,
      /PNG|empty/,
    ],
  ])
    assertProblem(await post(await form(...parts)), status, detail);
});

test("art may be a data: URI or stored, and never a path or a URL", async (t) => {
  const uri = `data:image/png;base64,${sun.toString("base64")}`;
  assert.deepEqual(await render({ body: showing(uri) }), SUN);
  assert.deepEqual(await render({ body: showing(`stored:${await store(daemon, sun)}`) }), SUN);

  let visits = 0;
  const site = createServer((_, reply) => (visits++, reply.end(sun))).listen(0, "127.0.0.1");
  t.after(() => site.close());
  await once(site, "listening");
  const url = `http://127.0.0.1:${site.address().port}/sky.png`;
  for (const name of [url, `${folder}/sky.png`, `file://${folder}/sky.png`])
    assertProblem(await post({ body: showing(name) }), 422, /opens no path or URL/);
  assert.equal(visits, 0);
  const climbing = showing(`stored:../../..${folder}/sky.png`);
  assertProblem(await post({ body: climbing }), 422, /Nothing is stored/);
});

test("Expect: 100-continue is answered before the body is sent", async () => {
  const head = (length) =>
    `POST ${PATH} HTTP/1.1\r\nHost: x\r\nConnection: close\r\nExpect: 100-continue\r\n` +
    `Content-Length: ${length}\r\n\r\n`;
  const welcome = await openSocket(daemon);
  welcome.write(head(2));
  await until(() => welcome.received().startsWith("HTTP/1.1 100"));
  welcome.write("{}");
  assert.match(await welcome.ended, /HTTP\/1.1 200/);
  const refused = await openSocket(daemon);
  refused.write(head(17 << 20));
  assert.match(await refused.ended, /^HTTP\/1.1 413/);
});

test("a body framed in two ways, or in an unknown one, is refused", async () => {
  for (const framing of ["chunked\r\nContent-Length: 5", "gzip"]) {
    const socket = await openSocket(daemon);
    socket.write(`POST ${PATH} HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: ${framing}\r\n\r\n`);
    assert.match(await socket.ended, /^HTTP\/1.1 400/);
  }
});
