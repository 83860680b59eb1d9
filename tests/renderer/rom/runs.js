// Runs ROMs through `scrolld render`.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { scratchFolder } from "../../http/daemon.js";
import { run } from "../../http/program.js";
import { hashesIn } from "../../http/samples.js";

/** How the command ended, and the file that it wrote, if any. */
export async function attempt(input, suffix, flags = "") {
  const path = `${scratchFolder()}/out.${suffix}`;
  const words = ["render", "-", "-o", path, ...flags.split(" ").filter(Boolean)];
  const { status, errors } = await run(words, { input });
  return { status, errors, file: existsSync(path) ? readFileSync(path) : null };
}

export async function render(input, suffix, flags) {
  const { status, errors, file } = await attempt(input, suffix, flags);
  assert.equal(status, 0, errors);
  return file;
}

export const report = async (input, flags) => JSON.parse(String(await render(input, "report.json", flags)));

export const hashes = async (input, flags) => hashesIn(await render(input, "crc", flags));
