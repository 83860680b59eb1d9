// Requests with full control of headers and source address, which fetch does not give.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { startDaemon } from "./daemon.js";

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

export const untilMetric = (daemon, name, value) => until(async () => (await metric(daemon, name)) === value);

/** Takes the store's lock, so that jobs which store stay on their workers until it is let go. */
export async function lockStore(test, { data }) {
  const holder = spawn("flock", [`${data}/store.lock`, "sh", "-c", "echo held; read _"]);
  const letGo = () => holder.stdin.end();
  test.signal.addEventListener("abort", letGo);
  await once(holder.stdout, "data");
  return letGo;
}

/** A request as text, for a raw connection. */
export const rawPost = (path, body, length = body.length) =>
  `POST ${path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${length}\r\n\r\n${body}`;

/** A raw connection. `ended` resolves with all that it received. */
export async function openSocket({ port }, from) {
  const socket = connect({ host: "127.0.0.1", port, localAddress: from });
  await once(socket, "connect");
  let text = "";
  socket.on("error", () => {}).on("data", (piece) => (text += piece.toString("latin1")));
  const ended = new Promise((resolve) => socket.on("close", () => resolve(text)));
  return Object.assign(socket, { ended, received: () => text });
}
