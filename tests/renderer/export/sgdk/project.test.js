import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { fetchBytes } from "../../../http/client.js";
import { scratchFolder } from "../../../http/daemon.js";
import { randomSpec } from "../random_spec.js";
import { attempt, daemon, project, report } from "../renders.js";

const STAND_IN = fileURLToPath(new URL(".", import.meta.url));
const EXAMPLES = fileURLToPath(new URL("../../../../examples", import.meta.url));
const TYPES = {
  PALETTE: "Palette",
  TILESET: "TileSet",
  TILEMAP: "TileMap",
  MAP: "MapDefinition",
  SPRITE: "SpriteDefinition",
};

const preset = (name) => JSON.parse(readFileSync(join(EXAMPLES, `${name}.json`), "utf8"));
const scroll = (keys) => ({ type: "scroll", ...keys });

/** Writes out src/, with what rescomp would declare. Returns that folder. */
function unpack(files) {
  const cwd = scratchFolder();
  for (const [path, bytes] of Object.entries(files))
    if (dirname(path) === "src") writeFileSync(join(cwd, basename(path)), bytes);
  const resources = [...String(files["res/resources.res"]).matchAll(/^(\w+) (\w+) "(.+)"/gm)];
  assert.deepEqual(
    new Set(Object.keys(files).filter((path) => path.startsWith("res/"))),
    new Set(["res/resources.res", ...resources.map(([, , , file]) => `res/${file}`)]),
  );
  for (const [, , name] of resources) assert.match(String(files["src/main.c"]), new RegExp(`[ &(]${name}\\b`));
  const declared = resources.map(([, kind, name]) =>
    kind === "BIN" ? `extern const u8 ${name}[];\n` : `extern const ${TYPES[kind]} ${name};\n`,
  );
  writeFileSync(join(cwd, "resources.h"), declared.join(""));
  return cwd;
}

function assertCompiles(files, sources = ["main.c"]) {
  const flags = ["-m68000", "-ffreestanding", "-Og", "-Wall", "-Wno-main", "-I", STAND_IN, "-c"];
  const { status, stderr } = spawnSync("m68k-linux-gnu-gcc", [...flags, ...sources], { cwd: unpack(files) });
  assert.deepEqual([status, String(stderr)], [0, ""]);
}

test("every preset's project compiles, and at least 20 have nothing recorded", async () => {
  let live = 0;
  for (const file of readdirSync(EXAMPLES).filter((name) => name.endsWith(".json"))) {
    const files = await project(preset(basename(file, ".json")));
    assertCompiles(files);
    if (String(files["README.txt"]).includes("Nothing in it is recorded.")) live++;
  }
  assert.ok(live >= 20, `${live} are live`);
});

test("random specs' projects compile, and name their region", async () => {
  for (let seed = 1; seed <= 12; seed++) {
    const spec = randomSpec(seed);
    const files = await project(spec);
    assertCompiles(files);
    assert.match(String(files["src/rom_header.c"]), spec.screen.region === "pal" ? /"E +"/ : /"JUE +"/);
  }
});

test("the plane holds what a view shows, wherever that wanders", async () => {
  const cwd = unpack(await project(preset("overworld")));
  const flags = ["-O1", "-ffunction-sections", "-Wl,--gc-sections", "-I", STAND_IN, "-I", "."];
  execFileSync("cc", [...flags, "-x", "c", join(STAND_IN, "wander.c.in")], { cwd });
  assert.ok(Number(execFileSync("./a.out", { cwd })) > 1e6);
});

test("bands of a repeating picture that move apart are each loaded", async () => {
  const effects = [
    { type: "parallax", lines: [0, 63], depth: 8 },
    { type: "wave", amplitude: 3 },
  ];
  const files = await project({ frames: 60, planes: { b: { image: "builtin:lake", effects } } });
  assert.match(String(files["res/resources.res"]), /^MAP plane_b_map/m);
  assert.match(String(files["src/main.c"]), /WORLD_show\(&plane_b, effect.views \+ 0, 2\)/);
  assert.match(String(files["src/main.c"]), /cam_x \+ right \* 4, -32000, 32000/);
});

test("bands on rows of the art stay live under a camera that climbs", async () => {
  const effects = [
    { type: "parallax", rows: [0, 63], depth: 8 },
    { type: "parallax", rows: [64, 135], depth: 2 },
  ];
  const files = await project({
    frames: 300,
    camera: { x: "4 * t", y: "-t" },
    planes: { b: { image: "builtin:lake", effects } },
  });
  assert.match(String(files["README.txt"]), /Nothing in it is recorded/);
  assert.match(String(files["src/effect.live.h"]), /EXTENT_rows\(.*, 64, 72, 448\)/);
  assertCompiles(files);
});

test("the pad steers a road and sets its speed, and a camera follows its input", async () => {
  const readme = String((await project(preset("road")))["README.txt"]);
  assert.match(readme, /^ +left, right +steer\n +up, down +speed\n +A \+ up, down +curve$/m);
  const main = String((await project(preset("screens")))["src/main.c"]);
  assert.match(main, /hero_x \+ right \* 4.*effect_follow/s);
});

/** Neither a table nor 32 bits can follow it. */
const WILD = "20 * sin(t * t * t / 1000 + sqrt(t))";
const balloon = (keys) => ({ sheet: "builtin:balloon", x: 100, y: 50, ...keys });

/** A spec, and the parts of it that are recorded. */
const RECORDED = {
  "note lanes": [preset("lanes"), ["/planes/a"]],
  "a refused effect": [{ frames: 9, planes: { a: {}, b: { effects: [scroll({ offset: WILD })] } } }, ["/planes/b"]],
  "a refused sprite": [{ frames: 9, planes: { b: {} }, sprites: [balloon(), balloon({ x: WILD })] }, ["/sprites/1"]],
  "a refused camera": [{ frames: 9, camera: { x: WILD }, planes: { b: {} } }, ["/camera"]],
  "refused colours": [
    { frames: 9, planes: { b: {} }, palette: [{ type: "fade", to: "#ffffff", amount: WILD }] },
    ["/palette"],
  ],
  "a camera out of range": [{ frames: 9, camera: { x: "40000 + t" }, planes: { b: {} } }, [""]],
};

for (const [name, [spec, pointers]] of Object.entries(RECORDED))
  test(`the report and the README say that and why it records ${name}`, async () => {
    const { recorded, cpu_percent: percent } = (await report(spec)).project;
    assert.deepEqual(
      recorded.map(({ pointer }) => pointer),
      pointers,
    );
    const files = await project(spec);
    const readme = String(files["README.txt"]).replace(/\s+/g, " ");
    for (const { pointer, reason } of recorded) assert.ok(readme.includes(`${pointer} ${reason}`), readme);
    const whole = pointers[0] === "";
    assert.equal(percent === 100, whole);
    const { headers } = await attempt("sgdk.zip", spec);
    assert.equal(JSON.stringify(headers).includes("project-recorded"), whole);
    assertCompiles(
      files,
      Object.keys(files)
        .filter((path) => /^src\/(main|planes|actors|beam)\./.test(path))
        .map((path) => basename(path)),
    );
  });

/** What list `number` of a recording writes to VSRAM, by address. recording.h has the format. */
function vsramWrites(files, number) {
  const pool = files["res/changes.bin"];
  const written = {};
  let at = files["res/change_index.bin"].readUInt32BE(4 * number);
  const word = () => pool.readUInt16BE((at += 2) - 2);
  for (let chains = word(); chains > 0; chains--) {
    const [step, , low, middle, , start, links] = Array.from({ length: 7 }, word);
    let source = 2 * ((middle & 255) * 256 + (low & 255));
    for (let link = 0; link <= links; link++)
      for (let count = word() & 255, address = word() & 0x3fff; count > 0; count--, source += 2, address += step & 255)
        if (start & 0x10) written[address] = pool.readInt16BE(source);
  }
  return written;
}

test("a recording has the vscroll of its own planes, and of no other", async () => {
  const wild = { effects: [scroll({ offset: WILD })] };
  const base = { frames: 9, camera: { y: "3 * t" } };
  assert.deepEqual(vsramWrites(await project({ ...base, planes: { a: {}, b: wild } }), 5), { 2: 12 });
  assert.deepEqual(vsramWrites(await project({ ...base, planes: { a: wild, b: wild } }), 5), { 0: 12, 2: 12 });
});

test("a title stays in the first comments", async () => {
  const title = "*/ #error /*\n@end\n${frames} *\\\n/ ??/";
  const files = await project({ title, frames: 2, planes: { a: { effects: [scroll({ speed: 1 })] } } });
  assert.match(String(files["src/main.c"]), /^\/\* ".* @end \$\{frames\} .*", made by .* \*\/\n/);
  assertCompiles(files);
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

test("the tutorial links to the guide, which the daemon serves", async () => {
  const [, link] = /href="([^"]+)">The step-by-step guide/.exec(await fetchBytes(daemon, "/tutorial"));
  assert.match(String(await fetchBytes(daemon, `/${link}`)), /^# Put an effect in your game/);
});

test("a floor whose parts all but cancel still compiles", async () => {
  const effects = [{ type: "floor", lines: [197, 208], far: 1, near: 1.51 }];
  assertCompiles(await project({ frames: 9, camera: { x: "t" }, planes: { a: { effects } } }));
});
