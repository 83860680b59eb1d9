// What a user gets for a ROM: its frames, its report and its warnings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { testRom } from "../../http/samples.js";
import { attempt, hashes, render, report } from "./runs.js";

const codes = ({ warnings }) => warnings.map(({ code }) => code);

/** One of our ROMs with some text of its header replaced. */
function withHeader(name, offset, text) {
  const rom = testRom(name);
  rom.write(text, offset, "latin1");
  return rom;
}

test("the report has the modes, each frame's DMA and the log", async () => {
  const got = await report(testRom("demo"), "--start 10 --frames 3 --press 11:start --lift none");
  assert.deepEqual(got, {
    warnings: [],
    source: "rom",
    region: "ntsc",
    start: 10,
    frames: 3,
    origin: 0,
    screen: { width: 320, height: 224 },
    modes: {
      hscroll: "line",
      vscroll: "plane",
      changes: [{ frame: 10, width: 320, height: 224, hscroll: "line", vscroll: "plane" }],
    },
    budget: {
      dma_bytes: { ...got.budget.dma_bytes, used: 896, limit: 37 * 204, frame: 10 },
    },
    dma_bytes_per_frame: [896, 896, 896],
    cpu_percent_per_frame: got.cpu_percent_per_frame,
    lag_frames: [],
    findings: [],
    log: [
      { frame: 3, text: "demo ready" },
      { frame: 11, text: "start pressed" },
    ],
    log_lines_dropped: 0,
    fault: null,
  });
});

test("the report lists each change of the screen's width", async () => {
  const { screen, modes } = await report(testRom("width"), "--start 5 --frames 8");
  assert.equal(screen.width, 320);
  assert.deepEqual(
    modes.changes.map(({ frame, width }) => [frame, width]),
    [
      [5, 256],
      [9, 320],
    ],
  );
});

test("a run starts at the first picture unless it is told otherwise", async () => {
  const { start } = await report(testRom("demo"));
  const all = await hashes(testRom("demo"), `--start 0 --frames ${start + 240}`);
  assert.deepEqual(await hashes(testRom("demo")), all.slice(start));
  assert.notEqual(all[start], all[start - 1]);
  assert.ok(start > 0);
});

test("the table is what the ROM wrote, frame by frame", async () => {
  const table = await render(testRom("demo"), "hscroll.bin", "--start 4 --frames 70");
  const wanted = Buffer.alloc(70 * 224 * 4);
  for (let frame = 0; frame < 70; frame++)
    for (let y = 0; y < 224; y++) wanted.writeInt16BE(Math.abs(((frame + y) % 64) - 32), (frame * 224 + y) * 4 + 2);
  assert.deepEqual(table, wanted);
});

async function planeB(name, flags = "") {
  const table = await render(testRom(name), "hscroll.bin", `--start 5 --frames 1 ${flags}`);
  return [0, 99, 100, 223].map((y) => table.readInt16BE(4 * y + 2));
}

test("what an interrupt changes between lines is in the table", async () => {
  assert.deepEqual(await planeB("raster"), [0, 0, 5, 5]);
});

test("a line table that comes late is torn as it was used, or whole as it was written", async () => {
  const [, now] = await planeB("late_table");
  assert.deepEqual(await planeB("late_table"), [now - 1, now, now, now]);
  assert.deepEqual(await planeB("late_table", "--table used"), [now - 1, now, now, now]);
  assert.deepEqual(await planeB("late_table", "--table written"), [now, now, now, now]);
});

test("written tables are those of the frame's end, in any mode", async () => {
  assert.deepEqual(await planeB("raster", "--table written"), [5, 5, 5, 5]);
  const flags = "--start 5 --frames 1 --table written";
  const { file, errors } = await attempt(testRom("raster"), "vscroll.bin", flags);
  assert.deepEqual([...file], [0, 0, 0, 5]);
  assert.doesNotMatch(errors, /option-unused/);
});

test("log text is split into lines and stays valid JSON", async () => {
  const { log } = await report(testRom("chatter"), "--start 0 --frames 2");
  assert.deepEqual(
    log.slice(0, 5).map(({ text }) => text),
    ["two", "lines", '"caf?" \x1b[2J', "x".repeat(251), `${"x".repeat(49)}!`],
  );
});

test("a full log keeps the first lines of the frames asked for", async () => {
  const { log, log_lines_dropped } = await report(testRom("chatter"), "--start 500 --frames 200");
  assert.deepEqual([log.length, log[0].frame, log.at(-1).frame], [1000, 500, 599]);
  assert.equal(log_lines_dropped, 5 + 10 * (700 - 2) - 1000);
});

test("each fault is reported with its frame and its PC", async () => {
  for (const [button, code, pc, address] of [
    ["up", "address-error", "0x001000", "0xFF8001"],
    ["down", "illegal-instruction", "0x001010"],
    ["left", "divide-by-zero", "0x001020"],
    ["right", "privilege-violation", "0x001032"],
    ["b", "cpu-halted", "0x001044", "0xFFFE01"],
    ["c", "bus-frozen", "0x001050", "0x800000"],
  ]) {
    const got = await report(testRom("faults"), `--start 20 --frames 1 --press 9:${button}`);
    assert.deepEqual(got.fault, { code, frame: 9, line: -38, pc, ...(address && { address }) });
    assert.deepEqual(codes(got), [code]);
    assert.ok(got.warnings[0].detail.includes(`frame 9 at PC $${pc.slice(2)}`));
  }
});

test("a ROM that never draws is told where it spins, but not one that is only late", async () => {
  for (const flags of ["", "--start 5 --frames 1"]) {
    const got = await report(testRom("blank"), flags);
    assert.deepEqual(codes(got), ["never-draws"]);
    assert.match(got.warnings[0].detail, /spins at PC \$001000, with the display off/);
  }
  assert.deepEqual(codes(await report(testRom("demo"), "--start 0 --frames 1")), []);
});

test("a line table in plane mode is warned of, unless the mode soon follows", async () => {
  const got = await report(testRom("plane_mode"));
  assert.deepEqual(codes(got), ["hscroll-table-in-plane-mode"]);
  assert.match(got.warnings[0].detail, /In frame 2 .*VDP_setScrollingMode/);
  assert.deepEqual(codes(await report(testRom("plane_mode"), "--press 30:b")), []);
});

test("--strict fails on each kind of warning, and on none otherwise", async () => {
  for (const [name, flags, code] of [
    ["faults", "--press 9:up", "address-error"],
    ["blank", "", "never-draws"],
    ["plane_mode", "", "hscroll-table-in-plane-mode"],
  ]) {
    const lenient = await attempt(testRom(name), "crc", flags);
    const strict = await attempt(testRom(name), "crc", `${flags} --strict`);
    assert.deepEqual([lenient.status, strict.status], [0, 1]);
    for (const { errors } of [lenient, strict]) assert.ok(errors.includes(`[${code}]`), errors);
  }
  const { status, errors } = await attempt(testRom("faults"), "crc", "--strict");
  assert.deepEqual([status, errors], [0, ""]);
});

test("the header picks the region and the pad, and options overrule it", async () => {
  const region = async (field, flags) =>
    (await report(withHeader("pad", 0x1f0, field), `--start 0 --frames 1 ${flags}`)).region;
  assert.equal(await region("E  ", ""), "pal");
  assert.equal(await region("UE ", ""), "ntsc");
  assert.equal(await region("E  ", "--region ntsc"), "ntsc");
  assert.equal(await region("U  ", "--region pal"), "pal");

  const pad = async (devices, flags) =>
    (await report(withHeader("pad", 0x190, devices), `--start 3 --frames 1 ${flags}`)).log[0].text;
  assert.equal(await pad("J", ""), "3 buttons");
  assert.equal(await pad("J6", ""), "6 buttons");
  assert.equal(await pad("J", "--press 900:x"), "6 buttons");
});

test("padded, unpadded and swapped files show the same, and a zip is named", async () => {
  const rom = testRom("demo");
  const padded = Buffer.concat([rom], 0x20000);
  const wanted = await hashes(rom, "--frames 3");
  for (const file of [padded, Buffer.from(padded).swap16(), padded.subarray(0, rom.length + 1)])
    assert.deepEqual(await hashes(file, "--frames 3"), wanted);
  const { status, errors } = await attempt(await render(rom, "frames.zip", "--frames 1"), "gif");
  assert.equal(status, 1);
  assert.match(errors, /zip archive.*Unpack/);
});
