// Runs the program under test as a command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { buffer, text } from "node:stream/consumers";
import { ENVIRONMENT, PROGRAM, scratchFolder } from "./daemon.js";

const HOME = scratchFolder();

/** `wrapper` is a command that runs the program. The default store is a scratch one. */
export async function run(words, { input = "", cwd, env, wrapper = [] } = {}) {
  const [command, ...rest] = [...wrapper, PROGRAM, ...words];
  const child = spawn(command, rest, { cwd, env: { ...ENVIRONMENT, XDG_DATA_HOME: HOME, ...env } });
  child.stdin.on("error", () => {}).end(input);
  const [output, errors, [status]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status, output, errors };
}

/** A wrapper that runs a line of shell first, such as a ulimit. */
export const afterShell = (line) => ["sh", "-c", `${line} && exec "$@"`, "sh"];

/** The [term, text] pairs under a heading of a command's --help. */
export async function helpEntries(command, heading) {
  const help = String((await run([command, "--help"])).output).replace(/\n {20,}/g, "  ");
  const lines = help.split(`${heading}:\n`)[1].split("\n\n")[0].split("\n");
  return lines.map((line) => line.trim().split(/ {2,}/));
}
