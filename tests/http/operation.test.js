// Settings, the log, metrics and stopping.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, assertProblem, daemonFor, fetchBytes, lockStore, metric } from "./client.js";
import { openSocket, rawPost, store, untilMetric } from "./client.js";
import { scratchFolder } from "./daemon.js";
import { afterShell, helpEntries, run } from "./program.js";
import { inline, slowSpec, wave } from "./samples.js";

test("a setting is a flag or a variable, and the flag wins", async (t) => {
  const env = { SCROLLD_MAX_FRAMES: "3", SCROLLD_STORE_SIZE: "1M", SCROLLD_TOKEN: "" };
  const daemon = await daemonFor(t, ["--store-size", "1.5KiB"], { env });
  assertProblem(await ask(daemon, "/v1/render.gif", { body: wave() }), 422, /at most 3\b/);
  assertProblem(await ask(daemon, "/v1/stored", { body: "{}" }), 507, /1536 bytes/);
});

test("every setting of --help is read from its variable", async () => {
  for (const [term] of await helpEntries("serve", "Settings")) {
    const [flag, placeholder] = term.split(" ");
    if (!["N", "BYTES", "SECONDS", undefined].includes(placeholder)) continue;
    const name = `SCROLLD_${flag.slice(2).toUpperCase().replaceAll("-", "_")}`;
    const { status, errors } = await run(["serve", "--unknown"], { env: { [name]: "lots" } });
    assert.equal(status, 2);
    assert.match(errors, new RegExp(`${name} takes .* not "lots"`));
  }
});

test("wrong settings stop it with the cause", async (t) => {
  const { port } = await daemonFor(t);
  for (const [flags, expected, cause] of [
    [["--prot=0"], 2, /Did you mean --port/],
    [["--port=65536"], 2, /from 0 to 65535/],
    [["--port"], 2, /needs a value/],
    [["--port=0", "--port=0"], 2, /twice/],
    [["--port=0", "--proxies=10.0.0.0/33"], 2, /network like/],
    [["--port=0", "--token=a", "--open-store"], 2, /not both/],
    [["--port=0", "--token=a\n"], 2, /line end/],
    [["--port=0", "--data=/dev/null/store"], 1, /Cannot store in/],
    [[`--port=${port}`], 1, /in use.*--port/],
  ]) {
    const { status, errors } = await run(["serve", ...flags]);
    assert.equal(status, expected, errors);
    assert.match(errors, cause);
  }
});

test("the log has one line a request, and users' text stays within it", async (t) => {
  const daemon = await daemonFor(t);
  const path = "/v1/presets/split.png";
  await fetchBytes(daemon, path);
  const { length } = await fetchBytes(daemon, path);
  for (const target of ['/\x1b[2J"\xff\x7f%0Aforged', `/${"long".repeat(2000)}`]) {
    const socket = await openSocket(daemon);
    socket.write(Buffer.from(`GET ${target} HTTP/1.0\r\n\r\n`, "latin1"));
    await socket.ended;
  }
  await daemon.stop();
  const lines = daemon.log.match(/.* GET .*/g);
  assert.equal(lines.length, 4);
  for (const line of lines)
    assert.match(line, /^[-\d]+T[:\d.]+Z 127\.0\.0\.1 GET [!-~]{1,210} \d{3} \d+ [\d.]+ms \S+$/);
  assert.match(daemon.log, new RegExp(`${path} 200 ${length} \\S+ hit\n`));
  assert.match(daemon.log, / \/%1B\[2J%22%FF%7F%0Aforged 404 /);
});

test("users' text reaches no header", async (t) => {
  const daemon = await daemonFor(t, ["--quiet"]);
  const text = "a\r\nX-Forged: 1";
  const escaped = encodeURIComponent(text);
  for (const reply of [
    await ask(daemon, `/v1/render.c?name=${escaped}`, { body: wave(8, { title: text }) }),
    await ask(daemon, `/v1/presets/${escaped}.gif`),
    await ask(daemon, `/v1/stored/${await store(daemon, wave())}/files/${escaped}`),
  ])
    assert.doesNotMatch(JSON.stringify(reply.headers), /forged/i);
  await daemon.stop();
  assert.doesNotMatch(daemon.log, /\/v1\//);
});

test("a log that nobody reads costs lines, and holds up no request", async (t) => {
  const pipe = `${scratchFolder()}/log`;
  const daemon = await daemonFor(t, [], { wrapper: afterShell(`mkfifo ${pipe} && exec 2<>${pipe}`) });
  const socket = await openSocket(daemon);
  const request = `HEAD /healthz?${"x".repeat(200)} HTTP/1.1\r\nHost: x\r\n\r\n`;
  socket.write(`${request.repeat(10_000)}GET /healthz HTTP/1.0\r\n\r\n`);
  assert.match((await socket.ended).slice(-3), /ok/);
  assert.ok((await metric(daemon, "scrolld_log_lines_lost_total")) > 0);
  await daemon.stop("SIGKILL");
});

test("metrics are Prometheus text, and count what happened", async (t) => {
  const daemon = await daemonFor(t);
  for (const path of [inline(wave()), inline(wave()), inline("{")]) await ask(daemon, `${path}.gif`);
  await untilMetric(daemon, 'scrolld_requests_total{route="render_inline",code="200"}', 2);
  await untilMetric(daemon, 'scrolld_requests_total{route="render_inline",code="400"}', 1);
  await untilMetric(daemon, 'scrolld_cache_requests_total{result="hit"}', 1);
  const { bytes, headers } = await ask(daemon, "/metrics");
  assert.match(headers["content-type"], /^text\/plain; version=0.0.4/);
  const family = /# HELP (\w+) .+\n# TYPE \1 (counter|gauge|histogram)\n(\1\w*(\{(\w+="[^"]+",?)+\})? [\d.]+\n)+/g;
  assert.equal(String(bytes).replace(family, ""), "");
  assert.match(String(bytes), /_bucket\{le="\+Inf"\} (\d+)\n.*_sum .*\n.*_count \1\n/);
});

test("SIGTERM finishes running and queued jobs, and uploads that have begun", async (t) => {
  const daemon = await daemonFor(t, ["--workers=1", "--job-seconds=300", "--client-seconds=300"]);
  const letGo = await lockStore(t, daemon);
  const running = store(daemon, wave());
  await untilMetric(daemon, "scrolld_jobs_running", 1);
  const queued = fetchBytes(daemon, "/v1/render.gif", { body: wave() });
  await untilMetric(daemon, "scrolld_jobs_queued", 1);
  const [idle, uploading] = [await openSocket(daemon), await openSocket(daemon)];
  uploading.write(rawPost("/v1/render.png", "{", 2));
  await untilMetric(daemon, "scrolld_transfer_bytes", 2 * wave().length + 1);

  const stopped = daemon.stop();
  await idle.ended;
  letGo();
  uploading.write("}");
  assert.match(await uploading.ended, /^HTTP\/1.1 200.*IEND/s);
  await Promise.all([running, queued, stopped]);
});

test("a second signal ends the jobs", async (t) => {
  const daemon = await daemonFor(t, ["--job-seconds=300", "--client-seconds=300"]);
  const [idle, waiting] = [await openSocket(daemon), await openSocket(daemon)];
  waiting.write(rawPost("/v1/render.gif", slowSpec()));
  await untilMetric(daemon, "scrolld_jobs_running", 1);
  process.kill(daemon.pid, "SIGINT");
  await idle.ended;
  await daemon.stop();
  assert.doesNotMatch(await waiting.ended, /^HTTP\/1.1 200/);
});

test("a job that waits for the store's lock ends with a hang-up, and with a second signal", async (t) => {
  const daemon = await daemonFor(t, ["--job-seconds=300", "--client-seconds=300"]);
  await lockStore(t, daemon);
  const [idle, leaving, waiting] = await Promise.all([0, 1, 2].map(() => openSocket(daemon)));
  for (const socket of [leaving, waiting]) socket.write(rawPost("/v1/stored", wave()));
  await untilMetric(daemon, "scrolld_jobs_running", 2);
  const begun = Date.now();
  leaving.destroy();
  await untilMetric(daemon, "scrolld_jobs_running", 1);
  process.kill(daemon.pid, "SIGINT");
  await idle.ended;
  await daemon.stop();
  assert.ok(Date.now() - begun < 3000);
});
