// What a developer is told of a ROM: findings, load, symbols, the trace, and a start in the log.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { daemonFor } from "../../http/client.js";
import { PROGRAM, scratchFolder } from "../../http/daemon.js";
import { testRom } from "../../http/samples.js";
import { attempt, hashes, render, report } from "./runs.js";

const ROM = testRom("mishaps");
const ELF = `${dirname(PROGRAM)}/tests/roms/mishaps.o`;
const SYMBOLS = `00000200 T _stext
00000200 T start
00001000 t think.constprop.0\tsrc/main.c:12
00001004 t .L4
00001100 00000020 T send_too_much
00001002 A NOT_AN_ADDRESS
         U elsewhere
e0ff0000 B table
`;

const held = (button, flags = "") => report(ROM, `--start 30 --frames 20 --press 5-99:${button} ${flags}`);
const trace = async (input, flags) => JSON.parse(String(await render(input, "trace.json", flags)));

function saved(bytes) {
  const path = `${scratchFolder()}/symbol.txt`;
  writeFileSync(path, bytes);
  return path;
}

test("each finding names its frame, its line and its code, in any output", async () => {
  for (const [button, code, line, name, frames] of [
    ["up", "lag", -38, "think", 10],
    ["down", "dma-overrun", 86, "send_too_much", 20],
    ["left", "sprites-dropped", 50, "hide", 20],
    ["right", "cram-dots", 80, "recolor", 20],
    ["b", "table-torn", 121, "scroll_late", 20],
  ]) {
    const { warnings, findings } = await held(button, `--symbols ${ELF}`);
    assert.deepEqual(findings, [{ code, frame: 30, line, pc: findings[0]?.pc, function: name, frames }]);
    assert.equal(warnings.length, 1);
    assert.match(warnings[0].detail, new RegExp(`^In frame 30, .*line ${line}\\b.*\\(${name}\\)`));
    const { status, errors } = await attempt(ROM, "png", `--start 30 --press 5-99:${button} --strict`);
    assert.deepEqual([status, errors.includes(`[${code}]`)], [1, true]);
  }
});

test("a line table is torn where its writes pass the beam", async () => {
  const { findings } = await report(testRom("late_table"), "--start 20 --frames 1");
  const table = await render(testRom("late_table"), "hscroll.bin", "--start 20 --frames 1");
  const [{ code, line }] = findings;
  assert.equal(code, "table-torn");
  assert.notEqual(table.readInt16BE(4 * line), table.readInt16BE(4 * line - 4));
});

test("masking, loading with the display off and scrolling from an interrupt are no faults", async () => {
  assert.deepEqual((await held("a")).warnings, []);
  assert.deepEqual((await held("start")).warnings, []);
  const { findings } = await report(testRom("raster"), "--start 20 --frames 20");
  assert.ok(!findings.some(({ code }) => code === "table-torn"));
});

test("a lone fault counts in a calm game, but not in a load or outside the frames asked for", async () => {
  const found = async (flags) => (await report(ROM, `--frames 30 ${flags}`)).findings.map(({ frame }) => frame);
  assert.deepEqual(await found("--start 30 --press 40:down"), [40]);
  assert.deepEqual(await found("--start 41 --press 40:down"), []);
  assert.deepEqual(await found("--start 30 --press 38:up,40:down"), []);
  assert.deepEqual(await found("--start 30 --press 40:down,42-47:up"), []);
});

test("reading the data port while a write is set up freezes the console", async () => {
  const { fault } = await held("c");
  assert.deepEqual(fault, { code: "vdp-read-freeze", frame: 5, line: -38, pc: "0x001500" });
});

test("the load is the work of each frame, and lag the blanks that it missed", async () => {
  const got = await report(ROM, "--start 30 --frames 4 --press 31:up");
  const wanted = [0, 100, (100 * (400 - 262)) / 262, 0];
  got.cpu_percent_per_frame.forEach((percent, k) => assert.ok(Math.abs(percent - wanted[k]) < 1.5, `${percent}`));
  assert.deepEqual([got.lag_frames, got.warnings], [[32], []]);
  const [sending] = (await held("down")).cpu_percent_per_frame;
  assert.ok(Math.abs(sending - (100 * (38 + 86)) / 262) < 1.5, `${sending}`);
});

test("a task that takes the main loop's spare time is no load", async () => {
  const got = await report(testRom("spare_time"), "--start 10 --frames 2");
  assert.deepEqual(got.lag_frames, []);
  assert.ok(Math.abs(got.cpu_percent_per_frame[0] - 100 / 7) < 1.5, `${got.cpu_percent_per_frame}`);
});

test("symbols give the same profile however they were saved", async () => {
  const windows = `\ufeff${SYMBOLS.replaceAll("\n", "\r\n")}`;
  for (const bytes of [SYMBOLS, windows, Buffer.from(windows, "utf16le"), readFileSync(ELF)]) {
    const { profile } = await held("up", `--symbols ${saved(bytes)}`);
    assert.equal(profile[0].name, "think");
    assert.ok(Math.abs(profile[0].percent - (100 * 400) / 524) < 1, `${profile[0].percent}`);
  }
});

test("symbols of another build are warned of, and a file with none is refused", async () => {
  const { warnings } = await report(testRom("demo"), `--symbols ${ELF}`);
  assert.equal(warnings[0].code, "symbols-stale");
  for (const bytes of ["", "hello", readFileSync(ELF).subarray(0, 200)])
    assert.match((await attempt(ROM, "crc", `--symbols ${saved(bytes)}`)).errors, /symbols name nothing/);
  assert.match((await attempt(ROM, "crc", "--symbols nowhere")).errors, /symbols, nowhere: No such file/);
});

test("a form's symbols part does the same", async (t) => {
  const { url } = await daemonFor(t);
  const body = new FormData();
  body.append("symbols", new Blob([SYMBOLS]), "symbol.txt");
  body.append("rom", new Blob([ROM]), "rom.bin");
  const reply = await fetch(`${url}/v1/render.report.json?start=log:ready&press=5-99:up`, { method: "POST", body });
  assert.equal((await reply.json()).profile[0].name, "think");
});

test("a start in the log is frame 0, for presses and for the report", async () => {
  const { origin, start, log, lag_frames } = await report(ROM, "--start log:ready --frames 20 --press 10:up");
  assert.deepEqual([start, log, lag_frames], [0, [{ frame: 0, text: "ready" }], [11]]);
  assert.ok(origin > 0);
  assert.deepEqual(
    await hashes(ROM, "--start log:ready --frames 9 --press 3-5:left"),
    await hashes(ROM, `--start ${origin} --frames 9 --press ${origin + 3}-${origin + 5}:left`),
  );
  const { errors } = await attempt(ROM, "crc", "--start log:Ready --max-last-frame 300");
  assert.match(errors, /in its first 301 frames\. Did you mean "ready"\?/);
  assert.match((await attempt("{}", "crc", "--start log:ready")).errors, /is for a ROM/);
});

test("a trace has each event where it happened, and spans that cover the frame", async () => {
  const { events, cpu, rasters } = await trace(ROM, `--start 30 --press 30:down --symbols ${ELF}`);
  assert.deepEqual(rasters, [{ frame: 30, first_line: -38, width: 320, height: 224 }]);
  assert.deepEqual(
    events.map(({ kind }) => kind),
    ["vram", "vram", ...Array(5).fill("register"), "dma"],
  );
  const dma = events.at(-1);
  assert.deepEqual(
    [dma.function, dma.memory, dma.address, dma.bytes, dma.source, dma.end_line],
    ["send_too_much", "vram", 0x1000, 9000, "0x000000", 85],
  );
  const starts = cpu.map(({ line, tick }) => [line, tick]);
  assert.deepEqual([...starts, [224, 0]], [[-38, 0], ...cpu.map(({ end_line, end_tick }) => [end_line, end_tick])]);
  assert.equal(cpu.find(({ kind, line }) => kind === "wait" && line > 0).line, 85);
  const hints = (await trace(testRom("raster"), "--start 9")).events.filter(({ kind }) => kind === "hint");
  assert.equal(hints[0].line, 99);
});

test("a trace past its limit is refused with the frames that fit", async () => {
  const { errors } = await attempt(testRom("late_table"), "trace.json", "--start 9 --frames 3000");
  const [, fit] = /at most 100000 events.* Ask for at most (\d+) frames/.exec(errors);
  assert.equal((await attempt(testRom("late_table"), "trace.json", `--start 9 --frames ${fit}`)).status, 0);
});

test("a spec's trace has what each frame changes", async () => {
  const spec = JSON.stringify({ frames: 8, planes: { a: { effects: [{ type: "wave", amplitude: 16 }] } } });
  const { events, cpu, source } = await trace(spec, "--frames 3");
  assert.deepEqual([source, cpu, [...new Set(events.map(({ frame }) => frame))]], ["spec", [], [0, 1, 2]]);
  assert.ok(events.every(({ kind, pc, end_line }) => kind === "dma" && pc === null && end_line < 0));
  assert.deepEqual(
    (await trace(spec, "--start 2")).events,
    events.filter(({ frame }) => frame === 2),
  );
});
