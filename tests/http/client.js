// Requests with full control of headers and source address, which fetch does not give.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { startDaemon } from "./daemon.js";

/** A small moving spec that needs no art; each `amplitude` gives another. */
export const wave = (amplitude = 8, more = {}) =>
  JSON.stringify({ frames: 8, planes: { a: { effects: [{ type: "wave", amplitude }] } }, ...more });

export const showing = (image) => JSON.stringify({ frames: 2, planes: { a: { image } } });

export const inline = (text) => `/v1/inline/${deflateSync(text).toString("base64url")}`;

/** A spec that costs much time and little memory: to be waited on or cancelled, not finished. */
export function slowSpec(seed = 0) {
  const offset = Array(40).fill(`sin(t * y + ${seed})`).join(" + ");
  const effects = Array(30).fill({ type: "scroll", offset });
  return JSON.stringify({ frames: 3600, planes: { a: { effects } } });
}

/** The smallest ROM that shows something: it sets the backdrop to red, and stops. */
export function redRom() {
  const rom = Buffer.alloc(1024);
  rom.write("00fffe0000000200", 0, "hex");
  rom.write("SEGA MEGA DRIVE ", 0x100);
  rom.write("JUE", 0x1f0);
  const program = [
    "33fc 8004 00c00004", // move.w #$8004, control
    "33fc 8144 00c00004", // move.w #$8144, control: display on
    "23fc c0000000 00c00004", // move.l #$c0000000, control: write CRAM entry 0
    "33fc 000e 00c00000", // move.w #$000e, data
    "60fe", // bra.s *
  ];
  rom.write(program.join("").replaceAll(" ", ""), 0x200, "hex");
  return rom;
}

/** A daemon that is stopped, and must stop cleanly, when the test ends. */
export async function daemonFor(test, flags, options) {
  const daemon = await startDaemon(flags, options);
  test.after(() => daemon.stop());
  return daemon;
}

/** GET, or POST where there is a body. `from` is the loopback address to send from. */
export function ask({ port }, path, { body, method, headers, from, signal } = {}) {
  method ??= body === undefined ? "GET" : "POST";
  const options = { host: "127.0.0.1", port, path, method, headers, localAddress: from, signal };
  return new Promise((resolve, reject) => {
    const sent = request({ ...options, agent: false }, (reply) => {
      const pieces = [];
      reply.on("data", (piece) => pieces.push(piece)).on("error", reject);
      reply.on("end", () => {
        const bytes = Buffer.concat(pieces);
        const json = () => JSON.parse(bytes);
        resolve({ status: reply.statusCode, headers: reply.headers, bytes, json });
      });
    });
    sent.on("error", reject).end(body);
  });
}

/** The body of an answer that must be a 200. */
export async function fetchBytes(server, path, options) {
  const reply = await ask(server, path, options);
  assert.equal(reply.status, 200, `${path.slice(0, 80)}: ${reply.bytes.subarray(0, 400)}`);
  return reply.bytes;
}

/** The id of a body that must be stored. */
export async function store(server, body, headers) {
  const reply = await ask(server, "/v1/stored", { body, headers });
  assert.equal(reply.status, 201, String(reply.bytes));
  return reply.json().id;
}

export function assertProblem(reply, status, detail = /./) {
  assert.equal(reply.status, status, String(reply.bytes.subarray(0, 400)));
  assert.equal(reply.headers["content-type"], "application/problem+json");
  assert.equal(reply.json().status, status);
  assert.match(reply.json().detail, detail);
}

/** Options for `ask` from [part name, bytes, file name] triples. */
export async function form(...parts) {
  const data = new FormData();
  for (const [name, bytes, fileName] of parts) data.append(name, new Blob([bytes]), fileName);
  const encoded = new Response(data);
  const headers = { "Content-Type": encoded.headers.get("content-type") };
  return { headers, body: Buffer.from(await encoded.arrayBuffer()) };
}

export async function metric(daemon, name) {
  const lines = String(await fetchBytes(daemon, "/metrics")).split("\n");
  return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length) ?? 0);
}

export async function until(condition) {
  for (const deadline = Date.now() + 60_000; !(await condition()); await sleep(10))
    assert.ok(Date.now() < deadline, `never true: ${condition}`);
}

export const untilMetric = (daemon, name, value) =>
  until(async () => (await metric(daemon, name)) === value);

/** A raw connection. `ended` resolves with all that it received. */
export async function openSocket({ port }, from) {
  const socket = connect({ host: "127.0.0.1", port, localAddress: from });
  await once(socket, "connect");
  let text = "";
  socket.on("error", () => {}).on("data", (piece) => (text += piece.toString("latin1")));
  const ended = new Promise((resolve) => socket.on("close", () => resolve(text)));
  return Object.assign(socket, { ended });
}
