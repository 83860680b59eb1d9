// Runs the cross compiler on exported source.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../http/daemon.js";

const STRICT = "-m68000 -std=c99 -pedantic -Wall -Wextra -Wconversion -Wa,--fatal-warnings";
const cwd = scratchFolder();

/** The tool must succeed without a warning. */
function tool(line) {
  const [name, ...words] = line.split(" ");
  const { status, stdout, stderr } = spawnSync(`m68k-linux-gnu-${name}`, words, { cwd });
  assert.deepEqual([status, String(stderr)], [0, ""]);
  return String(stdout);
}

/** The global symbols and constant bytes of a source. `language` is as for gcc -x. */
export function compile(source, language) {
  writeFileSync(join(cwd, "source"), source);
  tool(`gcc ${STRICT} -fno-toplevel-reorder -x ${language} -c source -o source.o`);
  tool("objcopy -O binary -j .rodata source.o source.bin");
  const symbols = tool("nm --extern-only --just-symbols source.o").trim().split("\n");
  return { symbols, bytes: readFileSync(join(cwd, "source.bin")) };
}
