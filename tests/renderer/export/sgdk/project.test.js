import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { scratchFolder } from "../../../http/daemon.js";
import { compile } from "../m68k.js";
import { randomSpec } from "../random_spec.js";
import { project, render } from "../renders.js";

const STAND_IN = fileURLToPath(new URL(".", import.meta.url));
const ROWS = 240;
const SCROLL_BITS = 1023;

const bigEndianWords = (bytes) => Array.from({ length: bytes.length / 2 }, (_, k) => bytes.readInt16BE(2 * k));

/** Builds main.c against genesis.h of this folder, and returns what it prints. */
function runOnHost(files) {
  const cwd = scratchFolder();
  const tables = [...String(files["res/resources.res"]).matchAll(/^BIN (\w+) "(.+)"/gm)].map(
    ([, name, file]) => `const s16 ${name}[] = {${bigEndianWords(files[`res/${file}`])}};\n`,
  );
  writeFileSync(join(cwd, "resources.h"), tables.join(""));
  writeFileSync(join(cwd, "main.c"), files["src/main.c"]);
  execFileSync("cc", ["-Wall", "-Wno-main", "-Werror", "-I", STAND_IN, "main.c"], { cwd });
  return new Int16Array(Uint8Array.from(execFileSync("./a.out", { cwd })).buffer);
}

async function assertScrollsAsTables(spec, files) {
  const printed = runOnHost(files);
  const tables = ["hscroll", "vscroll"].flatMap((axis) => ["a", "b"].map((plane) => `${axis}.bin?layout=${plane}`));
  for (const [index, table] of tables.entries()) {
    const lap = bigEndianWords(await render(table, spec)).map((word) => word & SCROLL_BITS);
    const rows = lap.length / spec.frames;
    const given = [...lap, ...lap].map((_, k) => {
      const frame = Math.floor(k / rows);
      return printed[(frame * tables.length + index) * ROWS + (k % rows)] & SCROLL_BITS;
    });
    assert.deepEqual(given, [...lap, ...lap], table);
  }
}

const scroll = (keys) => ({ type: "scroll", ...keys });
const wave = (keys) => ({ type: "wave", amplitude: 9, period: 12, ...keys });

/** Plane B's effects, the code that they should become, and the sizes of its tables in words. */
const CASES = {
  "a whole plane": [
    [scroll({ speed: 0.6 }), scroll({ axis: "y", offset: -7 })],
    "(BG_B, WHOLE(frame * PIXELS(0.6)));\n    VDP_setVerticalScrollVSync(BG_B, -7);",
  ],
  "a band": [[scroll({ lines: [0, 49], speed: -2 })], "setBand(&rows[0], 50, frame * PIXELS(-2), 0);"],
  "a band that speeds up line by line": [
    [scroll({ lines: [144, 223], offset: 3, speed: "-0.6 - i/64" })],
    "(&rows[144], 80, PIXELS(3) + frame * PIXELS(-0.6), frame * PIXELS(-0.015625));",
  ],
  "rows with speeds of their own": [[scroll({ lines: [9, 60], speed: "sqrt(i + 1)" })], "drift(&rows[9], 52, "],
  "a band of columns": [[scroll({ columns: [2, 9], speed: 0.25 })], "setBand(&rows[2], 8, frame * PIXELS(0.25), 0);"],
  "a wave": [[wave({ lines: [100, 139] })], "(frame % 12) * 40, 40 * sizeof(s16));", [12 * 40]],
  "a shaking band": [[scroll({ lines: [3, 102], offset: "t * t % 61" })], "[frame], 100);", [48]],
  "a rocking skew": [
    [{ type: "skew", pivot: 100, slope: "sin(t)" }],
    "hscroll_b + frame * 224, 224, DMA_QUEUE_COPY);",
    [48 * 224],
  ],
};

for (const [name, [effects, code, tables = []]] of Object.entries(CASES))
  test(`${name} becomes short code that scrolls as the table does`, async () => {
    const spec = { frames: 48, planes: { b: { effects } } };
    const files = await project(spec);
    assert.ok(String(files["src/main.c"]).includes(code), String(files["src/main.c"]));
    const binaries = Object.keys(files).filter((path) => path.endsWith(".bin"));
    assert.deepEqual(
      binaries.map((path) => files[path].length / 2),
      tables,
    );
    await assertScrollsAsTables(spec, files);
  });

test("a title stays in main.c's first comment", async () => {
  const title = "*/ #error /*\n@end\n${frames} *\\\n/ ??/";
  const spec = { title, frames: 2, planes: { a: { effects: [scroll({ speed: 1 })] } } };
  const files = await project(spec);
  assert.match(String(files["src/main.c"]), /^\/\* ".* @end \$\{frames\} .*", made by .* \*\/\n/);
  await assertScrollsAsTables(spec, files);
});

/** The part of SGDK's makefile.gen that decides what is out of date. */
const MAKEFILE_GEN = `
RM := rm
OBJS := out/src/main.o
out/rom.bin: $(OBJS) out/rom_head.o
\tcat $^ > $@
out/rom_head.o: src/rom_header.c
\tcp $< $@
out/%.o: %.c
\tcp $< $@ && echo '$@: $<' > out/$*.d
-include $(OBJS:.o=.d)
`;

test("a project that is unzipped over a built one is built anew, and once", async () => {
  const cwd = scratchFolder();
  const zipDate = new Date(1980, 0, 1);
  writeFileSync(join(cwd, "makefile.gen"), MAKEFILE_GEN);
  for (const [speed, region] of ["pal", "ntsc"].entries()) {
    const planes = { b: { effects: [scroll({ speed })] } };
    const files = await project({ frames: 2, screen: { region }, planes });
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), bytes);
      utimesSync(join(cwd, name), zipDate, zipDate);
    }
    execFileSync("make", ["-f", "makefile.gen"], { cwd });
    const built = readFileSync(join(cwd, "out/rom.bin"), "utf8");
    assert.equal(built, `${files["src/main.c"]}${files["src/rom_header.c"]}`);
    execFileSync("make", ["-f", "makefile.gen", "--question"], { cwd });
  }
});

test("a project has the files that it names, and uses each resource", async () => {
  let beams = 0;
  for (let seed = 1; seed <= 20; seed++) {
    const spec = randomSpec(seed);
    const files = await project(spec);
    const main = String(files["src/main.c"]);
    const resources = [...String(files["res/resources.res"]).matchAll(/^\w+ (\w+) "(.+)"/gm)];
    assert.deepEqual(
      new Set(Object.keys(files).filter((path) => path.startsWith("res/"))),
      new Set(["res/resources.res", ...resources.map(([, , file]) => `res/${file}`)]),
    );
    for (const [, name] of resources) assert.match(main, new RegExp(`[ &]${name}\\b`));
    const region = spec.screen.region === "pal" ? /"E +"/ : /"JUE +"/;
    assert.match(String(files["src/rom_header.c"]), region);
    assert.equal("src/beam.s" in files, main.includes("writeLines"));
    if (files["src/beam.s"] && !beams++) {
      const { symbols } = compile(files["src/beam.s"], "assembler-with-cpp");
      assert.deepEqual(symbols, ["sendTransfers", "writeLines"]);
    }
  }
  assert.ok(beams > 0);
});
