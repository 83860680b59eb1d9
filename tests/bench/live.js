// Builds each preset's live code into a bare game, and prints its worst frame as docs/performance.md has it.
import { fetchBytes } from "../http/client.js";
import { startDaemon } from "../http/daemon.js";
import { Trial } from "../renderer/export/live/trial.js";

const FRAME_CYCLES = 128006;
const LINE_CYCLES = 488;

const daemon = await startDaemon();
console.log(
  "| Preset | Step | Send | Interrupts | Of a frame | Blank lines | ROM | RAM |\n|---|--:|--:|--:|--:|--:|--:|--:|",
);
for (const { name } of JSON.parse(await fetchBytes(daemon, "/v1/presets"))) {
  const trial = new Trial(daemon, JSON.parse(await fetchBytes(daemon, `/v1/presets/${name}`)));
  if ((await trial.json("report.json", trial.spec)).live.refused) continue;
  const cost = await trial.measure();
  const cycles = [cost.step_cycles, cost.send_cycles, cost.interrupt_cycles];
  const share = `${((100 * cycles.reduce((sum, part) => sum + part)) / FRAME_CYCLES).toFixed(1)}%`;
  const cells = [name, ...cycles, share, (cost.send_cycles / LINE_CYCLES).toFixed(1), cost.rom_bytes, cost.ram_bytes];
  console.log(`| ${cells.map((cell) => cell.toLocaleString("en")).join(" | ")} |`);
}
await daemon.stop();
