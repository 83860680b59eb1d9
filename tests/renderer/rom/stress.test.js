// No ROM can make a frame cost more than a console's worth of work, or outlast its job.
import assert from "node:assert/strict";
import { test } from "node:test";
import { attempt, report } from "./runs.js";
import { stressRoms, transferRom } from "./stress.js";

const LONG = { target: "VRAM", step: 1, length: 0x10000, display: false };

test("a fill or copy that is started again and again moves no more than the VDP can", async () => {
  for (const [kind, perLine] of [
    ["fill", 204],
    ["copy", 102],
  ]) {
    for (const routine of ["await", "restart"]) {
      const rom = transferRom({ ...LONG, kind, routine });
      const { dma_bytes_per_frame: bytes } = await report(rom, "--start 5 --frames 10");
      const lines = bytes.map((count) => count / perLine);
      assert.ok(Math.min(...lines) > 250 && Math.max(...lines) <= 262, `${kind}: ${lines}`);
    }
  }
});

test("each family of stress ROMs stops within a second of its deadline", async () => {
  const oneOfEach = new Map(stressRoms().map(([name, rom]) => [name.split(":")[0], rom]));
  for (const [family, rom] of oneOfEach) {
    const begun = performance.now();
    const { status, errors } = await attempt(rom, "png", "--start 35999 --job-seconds 0.05");
    assert.equal(status, 1, family);
    assert.match(errors, /seconds/);
    assert.ok(performance.now() - begun < 1050, family);
  }
});

test("a ROM's run answers to the job's memory", async () => {
  const rom = Buffer.concat([transferRom({ ...LONG, kind: "bus", routine: "await" })], 6 << 20);
  const flags = "--start 0 --frames 2 --job-memory 4M";
  assert.equal((await attempt(rom, "report.json", flags)).status, 0);
  const { status, errors } = await attempt(rom.swap16(), "report.json", flags);
  assert.equal(status, 1);
  assert.match(errors, /memory/);
});
