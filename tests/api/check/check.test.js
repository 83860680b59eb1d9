// scrolld check, as a developer meets it: accept, break something, read why.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { scratchFolder } from "../../http/daemon.js";
import { run } from "../../http/program.js";
import { testRom } from "../../http/samples.js";

const SPEC = {
  camera: { x: "2 * t" },
  planes: { b: { image: "a.png" } },
  sprites: [{ sheet: "coin.png", x: 40, y: 40 }],
};

function project(plan) {
  const cwd = scratchFolder();
  const write = (name, value) =>
    writeFileSync(`${cwd}/${name}`, Buffer.isBuffer(value) ? value : JSON.stringify(value));
  const art = (name, as) => copyFileSync(new URL(`../../../examples/art/${name}`, import.meta.url), `${cwd}/${as}`);
  const check = async (...words) => {
    const { status, output, errors } = await run(["check", "scenes.json", ...words], { cwd });
    return { status, said: output + errors };
  };
  art("logo.png", "a.png");
  art("coin.png", "coin.png");
  write("spec.json", SPEC);
  write("rom.bin", testRom("demo"));
  write("scenes.json", plan);
  return { cwd, write, check, read: (name) => readFileSync(`${cwd}/${name}`) };
}

async function accepted(plan) {
  const made = project(plan);
  const { status, said } = await made.check("--accept");
  assert.equal(status, 0, said);
  return made;
}

const PAN = { spec: "spec.json", frames: 12, scenes: { pan: { expect: ["pictures", "hscroll"] } } };

test("a scene fails until it is accepted, and then passes, also with Windows line endings", async () => {
  const { check, write, read } = project({ rom: "rom.bin", frames: 5, scenes: { one: {}, two: { start: 30 } } });
  assert.match((await check()).said, /FAILED +one\n.*one.hashes.csv.*--accept records it/);
  assert.deepEqual(await check("two", "--accept"), { status: 0, said: "accepted two\n1 passed, 0 failed\n" });
  assert.equal((await check()).status, 1);
  const name = "scenes.expected/two.hashes.csv";
  write(name, Buffer.from(String(read(name)).replaceAll("\n", "\r\n")));
  assert.deepEqual(await check("two"), { status: 0, said: "ok       two\n1 passed, 0 failed\n" });
});

for (const [changed, edit] of Object.entries({
  scroll: { camera: { x: "2 * t + (t >= 7)" } },
  colours: { screen: { backdrop: "#ff0000" } },
  tiles: { planes: { b: { image: "a.png", priority: true } }, sprites: [] },
  sprites: { sprites: [{ sheet: "coin.png", x: 41, y: 40 }] },
}))
  test(`a failure says that the ${changed} changed`, async () => {
    const { check, write } = await accepted(PAN);
    write("spec.json", { ...SPEC, ...edit });
    const { status, said } = await check();
    assert.equal(status, 1);
    const list = /Changed: (.*?)\./.exec(said)?.[1];
    assert.ok(changed === "tiles" ? /tiles/.test(list) && !/scroll/.test(list) : list === changed, said);
  });

test("a failure leaves the first frame that differs, and JUnit XML; accepting clears it", async () => {
  const { cwd, check, write, read } = await accepted(PAN);
  write("spec.json", { ...SPEC, sprites: [{ sheet: "coin.png", x: "40 + 100 * (t >= 7)", y: 40 }] });
  const { said } = await check("--junit", "out.xml");
  assert.match(said, /5 of 12 differ, first in frame 7\./);
  const [, left, right, top] = /within x (\d+) to (\d+) and lines (\d+)/.exec(said).map(Number);
  assert.ok(left >= 40 && left < 48 && right > 196 && right < 204 && top >= 40 && top < 48, said);
  assert.deepEqual(readdirSync(`${cwd}/scenes.failed`), ["pan.difference.png", "pan.expected.png", "pan.got.png"]);
  assert.notDeepEqual(read("scenes.failed/pan.got.png"), read("scenes.failed/pan.expected.png"));
  assert.match(
    String(read("out.xml")),
    /tests="1" failures="1" errors="0".*name="pan".*<failure message="pictures: 5 of/s,
  );
  assert.equal((await check("--accept")).status, 0);
  assert.deepEqual([(await check()).status, existsSync(`${cwd}/scenes.failed`)], [0, false]);
});

test("a table names its first wrong entry, and pictures that only come late are called so", async () => {
  const { check, write } = await accepted(PAN);
  write("spec.json", { ...SPEC, camera: { x: "2 * (t - 1)" } });
  const { said } = await check();
  assert.match(
    said,
    /hscroll: 2688 of 2688 entries differ, first in frame 0\. Expected line 0, a 0, b 0; got line 0, a -?\d, b 2\./,
  );
  assert.match(said, /come 1 frame late/);
});

test("a warning fails a scene and cannot be accepted, unless it is allowed", async () => {
  const plan = { rom: "rom.bin", scenes: { blank: { frames: 2 } } };
  const { cwd, check, write } = project(plan);
  write("rom.bin", testRom("blank"));
  assert.match((await check("--accept")).said, /\[never-draws\]\n +Nothing was accepted/);
  assert.ok(!existsSync(`${cwd}/scenes.expected`));
  write("scenes.json", { ...plan, allow: ["never-draws"] });
  assert.equal((await check("--accept")).status, 0);
});

test("a scene over a limit fails, and may lift the file's", async () => {
  const scenes = { over: {}, free: { max_dma_bytes: null } };
  const { check } = project({ rom: "rom.bin", start: 20, frames: 3, expect: [], max_dma_bytes: 10, scenes });
  assert.match(
    (await check()).said,
    /FAILED +over\n +Frame 20 sends \d+ bytes by DMA, and max_dma_bytes is 10\.\nok +free/,
  );
});

test("a ROM that lags or works too hard fails, with its busiest function", async () => {
  const scenes = { slow: { max_lag_frames: 0, max_cpu_percent: 5 } };
  const { check, write } = project({
    rom: "rom.bin",
    symbols: "symbol.txt",
    start: 20,
    frames: 20,
    expect: [],
    scenes,
  });
  write("rom.bin", testRom("waits"));
  write("symbol.txt", Buffer.from("00000200 T everything\n"));
  const { said } = await check();
  assert.match(said, /It lags in \d+ frames, and max_lag_frames is 0: 2\d, /);
  assert.match(said, /works for 100% of frame 2\d, and max_cpu_percent is 5\..*busiest function is everything/);
});

test("limits skip the frames in which a game settles, and a failure there says so", async () => {
  const plan = { rom: "rom.bin", start: 0, frames: 40, expect: [], max_cpu_percent: 90, scenes: { boot: {} } };
  const { check, write } = project(plan);
  const settle = Number(/give "settle": (\d+)/.exec((await check()).said)[1]);
  for (const [frames, status] of [
    [settle - 1, 1],
    [settle, 0],
    [40, 1],
  ]) {
    write("scenes.json", { ...plan, settle: frames });
    assert.equal((await check()).status, status);
  }
});

test("a missing ROM is an error of its scene, and a damaged animation is named", async () => {
  const { check, write, read } = await accepted(PAN);
  write("spec.json", { ...SPEC, screen: { backdrop: "#ff0000" } });
  write("scenes.expected/pan.png", read("scenes.expected/pan.png").subarray(0, 100));
  assert.match((await check()).said, /pan.png: It is not the animation that scrolld wrote/);
  write("scenes.json", { scenes: { gone: { rom: "<a&b>\uffff.bin" } } });
  await check("--junit=out.xml");
  assert.match(String(read("out.xml")), /errors="1".*<error message="&#60;a&#38;b&#62;\?.bin: No such file/s);
});

test("mistakes in the file are named with their place", async () => {
  const { check, write } = project({});
  for (const [scenes, message] of [
    [{}, /needs "scenes"/],
    [{ a: { max_lag: 0 } }, /\/scenes\/a\/max_lag: There is no key "max_lag"/],
    [{ a: { frames: "many" } }, /\/scenes\/a\/frames: .*whole number/],
    [{ a: { expect: ["picture"] } }, /Did you mean "pictures"/],
    [{ a: { max_cpu_percent: "80%" } }, /takes a number/],
    [{ "../a": {} }, /goes into file names/],
    [{ a: {}, A: {} }, /cannot tell this name from "a"/],
  ]) {
    write("scenes.json", { rom: "rom.bin", scenes });
    const { status, said } = await check();
    assert.match(said, message);
    assert.equal(status, 1);
  }
  write("scenes.json", PAN);
  assert.match((await check("pam")).said, /no scene "pam". Did you mean "pan"/);
});
