// What a frame costs in the slowest stress ROM of each family, as hashes on one thread.
import { stressRoms } from "../renderer/rom/stress.js";
import { best, render, scratchFile } from "./measure.js";

const FRAMES = 120;
const worst = new Map();
for (const [name, rom] of stressRoms()) {
  const path = scratchFile("stress.bin", rom);
  const { ms } = best(2, () => render(path, "crc", { start: 0, frames: FRAMES, threads: 1 }));
  const [family] = name.split(":");
  if (ms > (worst.get(family)?.ms ?? 0)) worst.set(family, { name, ms });
}
for (const { name, ms } of worst.values()) console.log(`${(ms / FRAMES).toFixed(2)} ms  ${name}`);
