// The daemon under wrk on loopback: cached answers beside nginx, overload, and memory.
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { fetchBytes, metric } from "../http/client.js";
import { answerFileSizes, scratchFolder, startDaemon } from "../http/daemon.js";
import { startNginx } from "../http/nginx.js";

const SCRIPT = fileURLToPath(new URL("service.lua", import.meta.url));
const CACHE_MIB = 128;
const QUEUE = 64;

/** It logs to a file, as nginx does here. */
const startLogging = () =>
  startDaemon([`--cache-size=${CACHE_MIB}M`, `--queue=${QUEUE}`], {
    wrapper: ["sh", "-c", `exec "$@" 2>${scratchFolder()}/log`, "sh"],
  });

function wrk(url, connections, seconds, ...scriptArguments) {
  const script = scriptArguments.length ? ["-s", SCRIPT, url, "--", ...scriptArguments] : [url];
  const flags = ["-t1", `-c${connections}`, `-d${seconds}s`, "--timeout=30s", "--latency"];
  const running = promisify(execFile)("wrk", [...flags, ...script.map(String)]);
  const report = running.then(({ stdout }) => {
    const [, slowest, unit] = /99%\s+([\d.]+)(\w+)/.exec(stdout);
    const counts = [...stdout.matchAll(/^status (\d+): (\d+)/gm)];
    return {
      rate: Number(/Requests\/sec:\s+([\d.]+)/.exec(stdout)[1]),
      p99Milliseconds: slowest * { us: 0.001, ms: 1, s: 1000 }[unit],
      statuses: Object.fromEntries(counts.map(([, status, count]) => [status, Number(count)])),
      socketErrors: /Socket errors: (.*)/.exec(stdout)?.[1],
      all2xx: !stdout.includes("Non-2xx"),
    };
  });
  return Object.assign(report, { interrupt: () => running.child.kill("SIGINT") });
}

function show(text, holds, goal) {
  console.log(`${holds ? "ok   " : "SHORT"} ${text} (goal: ${goal})`);
  if (!holds) process.exitCode = 1;
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

async function cached(daemon) {
  const nginx = await startNginx(
    (address, folder) => `sendfile on; tcp_nopush on; keepalive_requests 1000000;
      server { listen ${address}; root ${folder}; }`,
  );
  for (const link of ["split.gif?frames=4", "flag.gif", "split.gif", "flames.gif", "arena.gif", "coast.gif"]) {
    const gif = await fetchBytes(daemon, `/v1/presets/${link}`);
    writeFileSync(`${nginx.folder}/same.gif`, gif);
    const ours = [];
    const theirs = [];
    for (let round = 0; round < 5; round++) {
      ours.push(await wrk(`${daemon.url}/v1/presets/${link}`, 32, 1));
      theirs.push(await wrk(`${nginx.url}/same.gif`, 32, 1));
    }
    const clean = [...ours, ...theirs].every((run) => run.all2xx && !run.socketErrors);
    const ratio = median(ours.map((run, round) => run.rate / theirs[round].rate));
    const rate = (runs) => median(runs.map((run) => run.rate)).toFixed(0);
    show(
      `cached GIF of ${gif.length} bytes: ${rate(ours)}/s, nginx ${rate(theirs)}/s, ` +
        `${ratio.toFixed(2)}x${clean ? "" : ", with errors"}`,
      clean && ratio >= 0.95,
      "level, 0.95x",
    );
  }
  await nginx.stop();
}

async function overload(daemon) {
  const { rate: capacity } = await wrk(daemon.url, 8, 4, "fresh", 0);
  // Those that are not in the queue are refused at once, and their pause sets the load.
  const connections = 2 * QUEUE + Math.ceil(capacity);
  const pause = Math.floor((1000 * (connections - QUEUE)) / (4.2 * capacity));
  const [load, health] = await Promise.all([
    wrk(daemon.url, connections, 10, "fresh", pause),
    wrk(`${daemon.url}/healthz`, 1, 10, "steady", 5),
  ]);
  const times = load.rate / capacity;
  show(
    `${times.toFixed(1)}x the ${capacity.toFixed(0)} GIFs/s that it renders: statuses ` +
      `${JSON.stringify(load.statuses)}, socket errors: ${load.socketErrors ?? "none"}`,
    times >= 4 && !load.socketErrors && Object.keys(load.statuses).join() === "200,503",
    "4x, only 200 and 503",
  );
  show(
    `/healthz meanwhile: 99th percentile ${health.p99Milliseconds.toFixed(1)} ms`,
    health.all2xx && !health.socketErrors && health.p99Milliseconds < 50,
    "50 ms",
  );
}

/** With the cached answers that it keeps as files in memory. */
function memoryMib(pid) {
  const files = answerFileSizes({ pid }).reduce((sum, size) => sum + size, 0);
  return /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024 + files / 2 ** 20;
}

async function memory(daemon) {
  const idle = memoryMib(daemon.pid);
  show(`idle memory: ${idle.toFixed(1)} MiB`, idle < 16, "16 MiB");
  const presets = JSON.parse(await fetchBytes(daemon, "/v1/presets")).map(({ name }) => name);
  const load = wrk(daemon.url, 16, 1200, "mixed", 0, ...presets);
  let running = true;
  load.finally(() => (running = false));
  const peaks = Array(10).fill(0);
  for (let count = 0; running && count < 100_000; await sleep(100)) {
    const tenth = Math.floor(count / 10_000);
    peaks[tenth] = Math.max(peaks[tenth], memoryMib(daemon.pid));
    count = await metric(daemon, "scrolld_request_duration_seconds_count");
  }
  load.interrupt();
  const { statuses } = await load;
  show(
    `100,000 mixed requests ${JSON.stringify(statuses)}, peak MiB in each 10,000: ` +
      peaks.map((peak) => peak.toFixed(0)).join(" "),
    peaks.every((peak) => peak > 0 && peak <= CACHE_MIB + 100),
    `the cache's ${CACHE_MIB} + 100`,
  );
}

for (const [name, part] of Object.entries({ cached, overload, memory })) {
  if (process.argv[2] && process.argv[2] !== name) continue;
  const daemon = await startLogging();
  await part(daemon);
  await daemon.stop();
}
