// Other people's ROMs against what other emulators show. HOMEBREW names the folder that holds them.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { hashes, render } from "./runs.js";

const DATA = "../shared/data";
const FOLDER = process.env.HOMEBREW;
const skip = !(FOLDER && existsSync(DATA)) && `needs HOMEBREW and ${DATA}`;

test("the table that the lesson writes is the captured one, within 2 frames", { skip }, async () => {
  const wanted = readFileSync(`${DATA}/lesson/example1.hscroll.bin`);
  const rom = readFileSync(`${FOLDER}/lesson-line-scroll.bin`);
  const table = await render(rom, "hscroll.bin", "--start 56 --frames 304 --table written");
  assert.ok([0, 1, 2, 3, 4].includes(table.indexOf(wanted) / (224 * 4)));
});

test("at least 270 of the listed pictures appear within 8 frames", { skip }, async (t) => {
  let found = 0;
  for (const { file, press, frames } of JSON.parse(readFileSync(`${DATA}/roms.json`, "utf8"))) {
    const flags = `--start 0 --frames 620 --region ntsc ${press && `--press ${press}`}`;
    const got = await hashes(readFileSync(`${FOLDER}/${file}`), flags);
    for (const [frame, hash] of Object.entries(frames))
      if (got.slice(Number(frame) - 8, Number(frame) + 9).includes(hash)) found++;
      else t.diagnostic(`missed ${file}, frame ${frame}`);
  }
  assert.ok(found >= 270, `only ${found}`);
});
