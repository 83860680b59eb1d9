// scrolld render, and the program's own flags.
import assert from "node:assert/strict";
import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { after, test } from "node:test";
import { fetchBytes, store } from "./client.js";
import { scratchFolder, startDaemon } from "./daemon.js";
import { afterShell, run } from "./program.js";
import { art, demoRom, OUTPUTS, showing, wave } from "./samples.js";

const daemon = await startDaemon();
after(() => daemon.stop());
const served = (tail, body) => fetchBytes(daemon, `/v1/render.${tail}`, { body });

/** A new folder with these files, and a way to run `scrolld render` in it. */
function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(`${cwd}/${name}`), { recursive: true });
    writeFileSync(`${cwd}/${name}`, bytes);
  }
  return {
    cwd,
    read: (name) => readFileSync(`${cwd}/${name}`),
    render: (line, options) => run(["render", ...line.split(" ")], { cwd, ...options }),
  };
}

function assertEnds({ status, errors }, expected, message) {
  assert.equal(status, expected, errors);
  assert.match(errors, message);
}

test("every output has the server's bytes, on any number of threads", async () => {
  const { render, read } = folderWith({ "a.json": wave() });
  for (const [index, [suffix]] of OUTPUTS.entries()) {
    assertEnds(await render(`a.json -o my.effect.${suffix} --threads ${1 + (index % 4)}`), 0, /^$/);
    assert.deepEqual(read(`my.effect.${suffix}`), await served(suffix, wave()), suffix);
  }
});

test("each query option is a flag", async () => {
  const { render, read } = folderWith({ "game.bin": demoRom() });
  for (const [suffix, query] of [
    ["GIF", "start=9&frames=4&scale=2&colors=linear&view=b&region=pal&press=5-10:right+a"],
    ["c", "frames=2&layout=b&name=sea"],
  ]) {
    const flags = query.replace(/^|&/g, " --").replace("=", " ");
    assertEnds(await render(`game.bin -o OUT.${suffix}${flags}`), 0, /^$/);
    assert.deepEqual(read(`OUT.${suffix}`), await served(`${suffix}?${query}`, demoRom()));
  }
});

test("- is standard input, and standard output", async () => {
  const { render } = folderWith({});
  for (const input of [wave(), demoRom()])
    for (const output of ["-", "/dev/fd/1"])
      assert.deepEqual((await render(`- -o ${output} --format png`, { input })).output, await served("png", input));
  assertEnds(await render("- -o a.gif"), 1, /standard input: The input is empty/);
});

test("files are found from the spec's folder, and in the store", async () => {
  const { render, read, cwd } = folderWith({
    "level/a.json": showing("../art/sky.png"),
    "level/b.json": showing("sky.png"),
    "art/sky.png": art("sun.png"),
    "sky.png": art("sun.png"),
  });
  const expected = await served("png", showing("builtin:sun"));
  const stored = showing(`stored:${await store(daemon, art("sun.png"))}`);
  for (const [words, input] of [
    ["level/a.json"],
    [`${cwd}/level/a.json`],
    ["-", showing("sky.png")],
    ["-", showing(`${cwd}/sky.png`)],
    [`- --data ${daemon.data}`, stored],
  ]) {
    assertEnds(await render(`${words} -o out.png`, { input }), 0, /^$/);
    assert.deepEqual(read("out.png"), expected);
  }
  assertEnds(await render("level/b.json -o b.png"), 1, /\/planes\/a\/image: .*level\/sky.png/);
});

test("refused input exits 1, wrong usage 2, and neither touches the output", async () => {
  const files = { "a.json": wave(), "bad.json": '{"frame\\u001b": 1}', "out.gif": "old" };
  const { render, read, cwd } = folderWith(files);
  for (const [line, status, message] of [
    ["bad.json -o out.gif", 1, /^scrolld: bad.json: \/frame\?: [ -~]*"frames"[ -~]*\n$/],
    ["none.json -o out.gif", 1, /none.json: No such file/],
    [". -o out.gif", 1, /Is a directory/],
    ["/dev/zero -o out.gif", 1, /--max-body/],
    ["a.json -o out.gif --frames 3601", 1, /3600/],
    ["a.json -o out.gif --max-answer 100", 1, /100/],
    ["a.json -o nowhere/out.gif", 1, /Cannot write nowhere/],
    ["a.json", 2, /-o effect.gif/],
    ["a.json a.json -o out.gif", 2, /one spec/],
    ["a.json -o out.gfi", 2, /Did you mean ".gif"/],
    ["a.json -o table.bin", 2, /Did you mean ".hscroll.bin"/],
    ["a.json -o -", 2, /--format/],
    ["a.json -o out.gif --frame 2", 2, /Did you mean --frames/],
    ["a.json -o out.gif --scale 9", 2, /1 to 4/],
    ["a.json -o out.gif --scale", 2, /needs a value/],
  ])
    assertEnds(await render(line), status, message);
  assert.equal(String(read("out.gif")), "old");
  assert.deepEqual(readdirSync(cwd).sort(), Object.keys(files));
});

test("a write that fails half way leaves the old file and no other", async () => {
  const { render, read, cwd } = folderWith({ "out.gif": "old" });
  const options = { input: wave(), wrapper: afterShell("ulimit -f 1") };
  for (const name of ["out.gif", "new.gif"]) assertEnds(await render(`- -o ${name}`, options), 1, /File too large/);
  assert.deepEqual([readdirSync(cwd), String(read("out.gif"))], [["out.gif"], "old"]);
});

test("an output keeps its mode, and a link stays a link", async () => {
  const { render, read, cwd } = folderWith({});
  writeFileSync(`${cwd}/real`, "old", { mode: 0o600 });
  symlinkSync("real", `${cwd}/link.png`);
  await render("- -o link.png", { input: wave() });
  assert.deepEqual(read("real"), await served("png", wave()));
  assert.ok(lstatSync(`${cwd}/link.png`).isSymbolicLink());
  assert.equal(statSync(`${cwd}/real`).mode & 0o777, 0o600);
  await render("- -o new.png", { input: wave(), wrapper: afterShell("umask 027") });
  assert.equal(statSync(`${cwd}/new.png`).mode & 0o777, 0o640);
});

test("warnings are printed, and with --strict nothing is written", async () => {
  const { render, cwd } = folderWith({});
  const input = wave(8, { hscroll: "tile" });
  assertEnds(await render("- -o a.gif", { input }), 0, /warning: .*\[[a-z-]+\]\n$/);
  assertEnds(await render("- -o b.gif --strict", { input }), 1, /warning: .*--strict/s);
  assertEnds(await render("- -o c.gif --strict", { input: wave() }), 0, /^$/);
  assert.deepEqual(readdirSync(cwd).sort(), ["a.gif", "c.gif"]);
});

test("--version and --help print, and a wrong command names the nearest", async () => {
  const { info } = JSON.parse(await fetchBytes(daemon, "/v1/openapi.json"));
  assert.equal(String((await run(["--version"])).output), `scrolld ${info.version}\n`);
  assert.match(String((await run(["--help"])).output), /serve.*render.*store/s);
  assertEnds(await run([]), 2, /serve, render, check or store/);
  assertEnds(await run(["rendr"]), 2, /Did you mean render/);
});

test("a file is read once, by however many paths the spec names it", async () => {
  const noise = readFileSync(new URL("../fuzz/corpus/art/many-colours", import.meta.url));
  const screens = Array.from({ length: 40 }, (_, k) => `${"./".repeat(k)}padded.png`);
  const { render } = folderWith({
    "a.json": JSON.stringify({ frames: 1, planes: { a: { screens } } }),
    "padded.png": Buffer.concat([noise, Buffer.alloc(8_000_000)]),
  });
  assertEnds(await render("a.json -o a.png --job-memory 64M"), 0, /image-grown/);
});

test("several -o give what each gives alone, and an option need suit only one", async () => {
  const cwd = scratchFolder();
  const input = demoRom();
  const flags = ["--start=20", "--frames=3", "--scale=2", "--layout=b"];
  const suffixes = ["gif", "png", "hscroll.csv", "report.json"];
  const outputs = suffixes.flatMap((suffix) => ["-o", `all.${suffix}`]);
  const together = await run(["render", "-", ...outputs, "-o", "-", "--format=crc", "--strict", ...flags], {
    input,
    cwd,
  });
  assert.equal(together.status, 0, together.errors);
  const alone = async (suffix) =>
    (await run(["render", "-", "-o", "-", "--format", suffix, ...flags], { input })).output;
  assert.deepEqual(together.output, await alone("crc"));
  for (const suffix of suffixes) assert.deepEqual(readFileSync(`${cwd}/all.${suffix}`), await alone(suffix));
});

test("where one of several outputs cannot be made, none is written", async () => {
  const cwd = scratchFolder();
  const { status } = await run(["render", "-", "-o", "a.png", "-o", "a.gen"], { input: demoRom(), cwd });
  assert.deepEqual([status, readdirSync(cwd)], [1, []]);
});
