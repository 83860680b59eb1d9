// Starts the program under test ($SCROLLD) as a daemon on a free loopback port.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, readlinkSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROGRAM = process.env.SCROLLD ?? fileURLToPath(new URL("../../build/scrolld", import.meta.url));

/** A sanitizer's shadow memory fits under no cap. */
export const SANITIZED = /__[at]san_init/.test(readFileSync(PROGRAM, "latin1"));

/** The most memory that a daemon has had resident. */
export const peakBytes = ({ pid }) => /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] * 1024;

/** The environment without the settings of whoever runs the tests. */
export const ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("SCROLLD_")),
);

/** A new folder that goes when the process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "scrolld-test-"));
  scratchFolders.push(folder);
  return folder;
}

const scratchFolders = [];
const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

/**
 * @param {string[]} flags more flags for `scrolld serve`
 * @param {{data?: string | null, port?: number, env?: Record<string, string>, wrapper?: string[]}} options `data`
 *   is a new folder by default, and null leaves it to the program; `wrapper` is a command that runs the program
 */
export async function startDaemon(flags = [], { data = scratchFolder(), port = 0, env, wrapper = [] } = {}) {
  const store = data ? ["--data", data] : [];
  const [command, ...words] = [...wrapper, PROGRAM, "serve", `--port=${port}`, ...store, ...flags];
  const child = spawn(command, words, { env: { ...ENVIRONMENT, ...env } });
  running.add(child);
  const closed = once(child, "close").finally(() => running.delete(child));
  const daemon = {
    url: "",
    port: 0,
    pid: child.pid,
    data,
    greeting: "",
    log: "",
    /** Resolves when it has ended. After SIGTERM that must be with status 0. */
    async stop(signal = "SIGTERM") {
      const wasRunning = running.has(child) && !child.killed;
      child.kill(signal);
      const [status, cause] = await closed;
      if (wasRunning && signal === "SIGTERM" && status !== 0)
        throw new Error(`scrolld ended with ${status ?? cause}:\n${daemon.log.slice(-8000)}`);
    },
  };
  child.stderr.on("data", (text) => (daemon.log = (daemon.log + text).slice(-1e6)));
  await new Promise((resolve, reject) => {
    child.stdout.on("data", (text) => resolve((daemon.greeting += text)));
    closed.then(() => reject(new Error(`scrolld did not start: ${daemon.log}`)), reject);
  });
  daemon.port = Number(/listening on http:\S+:(\d+)/.exec(daemon.greeting)[1]);
  daemon.url = `http://127.0.0.1:${daemon.port}`;
  return daemon;
}

/** Of the answers that a daemon keeps as files in memory. */
export const answerFileSizes = ({ pid }) =>
  readdirSync(`/proc/${pid}/fd`).flatMap((number) => {
    const path = `/proc/${pid}/fd/${number}`;
    try {
      return readlinkSync(path).startsWith("/memfd:") ? [statSync(path).size] : [];
    } catch {
      return []; // It was closed meanwhile.
    }
  });
