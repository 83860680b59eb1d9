// The README's `make run` and `make install`, on the program that is already built.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { ENVIRONMENT, PROGRAM, scratchFolder } from "../http/daemon.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BUILT = [`--directory=${ROOT}`, `BUILD=${relative(ROOT, dirname(PROGRAM))}`];
const env = { ...ENVIRONMENT, MAKEFLAGS: "", XDG_DATA_HOME: scratchFolder(), no_proxy: "*" };
const run = (command, words, cwd) => promisify(execFile)(command, words, { cwd, env });

function assertOneGif(folder) {
  const [name, ...others] = readdirSync(folder);
  assert.deepEqual(others, []);
  assert.equal(readFileSync(join(folder, name), "latin1").slice(0, 6), "GIF89a");
}

test("make run prints a curl line that gives a GIF", async (t) => {
  const make = spawn("make", [...BUILT, "run", "PORT=0"], { env, detached: true });
  const closed = once(make, "close");
  t.after(() => (process.kill(-make.pid), closed));
  const folder = scratchFolder();
  for await (const line of createInterface(make.stdout)) {
    if (!line.includes("curl ")) continue;
    await run("sh", ["-c", line.slice(line.indexOf("curl "))], folder);
    break;
  }
  assertOneGif(folder);
});

test("the installed program renders built-in art from any folder", async () => {
  const [stage, folder] = [scratchFolder(), scratchFolder()];
  await run("make", [...BUILT, "install", `DESTDIR=${stage}`, "PREFIX=/opt"]);
  assert.deepEqual(readdirSync(join(stage, "opt/share/man/man1")), ["scrolld.1"]);
  const script = `echo '{"planes": {"a": {"image": "builtin:logo"}}}' | "$0" render - -o logo.gif`;
  await run("sh", ["-c", script, join(stage, "opt/bin/scrolld")], folder);
  assertOneGif(folder);
});
