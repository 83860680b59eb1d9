// Plays .play files on the WebAssembly console, with the player's own modules.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { newMachine } from "../../player/machine.js";
import { readPlayFile } from "../../player/play-file.js";
import { Playback } from "../../player/playback.js";
import { PROGRAM } from "../http/daemon.js";

const LEVELS = [0, 29, 52, 70, 87, 101, 116, 130, 144, 158, 172, 187, 206, 228, 255];
const STEPS = Uint8Array.from({ length: 256 }, (_, level) => LEVELS.indexOf(level));

const wasm = readFileSync(`${process.env.PLAYER_BUILD ?? dirname(PROGRAM)}/player/console.wasm`);
const machine = await newMachine(await WebAssembly.compile(wasm));

/** It takes the one machine from the playback before. */
export const playbackOf = async (file) => new Playback(machine, await readPlayFile(file));

/** A frame's hash as .crc gives it, from the pixels that the player would show. */
export function hashAt(playback, frame) {
  playback.seek(frame);
  const { pixels } = playback.draw(Infinity);
  const steps = new Uint16Array(pixels.length / 4);
  for (let k = 0; k < steps.length; k++)
    steps[k] = (STEPS[pixels[4 * k]] << 8) | (STEPS[pixels[4 * k + 1]] << 4) | STEPS[pixels[4 * k + 2]];
  // gzip's trailer is the CRC-32 that Node.js 18 has no other way to give.
  const packed = gzipSync(steps, { level: 0 });
  return packed
    .readUInt32LE(packed.length - 8)
    .toString(16)
    .padStart(8, "0");
}
