// `make bench`: runs the parts that the command line names, or all. See bench.mk for its settings.
import { readFileSync, readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename } from "node:path";
import { startDaemon } from "../http/daemon.js";
import { filesInZip, pngSize } from "../http/samples.js";
import { SEED, chart, movingScene, painting, world } from "./inputs.js";
import { answer, atLeast, atMost, best, figure, post, render, run } from "./measure.js";
import { scratchFile, table } from "./measure.js";

const { PACKERS, ROM, PEER, ONLY = "" } = process.env;
const FRAMES = 240;
/** Each is a suffix, and perhaps an option after a `?`. */
const OUTPUTS = [
  "gif apng png frames.zip gif?plot=x gif?planes=apart html play",
  "hscroll.bin hscroll.csv c s live.h sgdk.zip gen",
  "crc hashes.csv report.json state.json trace.json spec.json spec.zip",
].map((group) => group.split(" "));

const seeded = [movingScene("seeded-calm", 8), movingScene("seeded-noisy", 2)];
const presets = readdirSync("examples").filter((name) => name.endsWith(".json"));
const nameOf = (path) => basename(path, ".json");
const sources = [...presets.map((name) => `examples/${name}`), ...seeded, ROM].filter((path) =>
  nameOf(path).includes(ONLY),
);

/** With the caches off, every request does all of its work. */
const daemon = await startDaemon(["--quiet", "--cache-size=0", "--art-cache-size=0", "--snapshot-cache-size=0"]);
const packers = (path, frames = FRAMES, ...words) => JSON.parse(run(PACKERS, [path, frames, ...words]).body);

function frames() {
  const row = table("One core, microseconds a frame, two planes scrolled by line", [
    ...["giflib", "drawing", "our LZW", "giflib / drawing (15x)", "LZW / giflib (0.4x)"],
  ]);
  for (const path of ["examples/coast.json", ...seeded]) {
    const { giflib, draw, lzw, gifFrames } = packers(path);
    const each = [giflib / gifFrames, draw / FRAMES, lzw / gifFrames].map((ms) => ms * 1000);
    row(nameOf(path), ...each.map(figure), atLeast(each[0] / each[1], 15), atMost(lzw / giflib, 0.4));
  }
}

function outputs() {
  const ways = { HTTP: (...words) => post(daemon, ...words), "Command line": render };
  for (const [way, ask] of Object.entries(ways))
    for (const frames of [FRAMES, 10 * FRAMES])
      for (const group of OUTPUTS) {
        const row = table(`${way}, ${frames} frames, milliseconds (-: refused)`, group);
        for (const path of sources) {
          const times = group.map((output) => {
            const [suffix, query] = output.split("?");
            const options = { frames, ...Object.fromEntries(new URLSearchParams(query)) };
            return best(2, () => ask(path, suffix, options)).ms;
          });
          row(nameOf(path), ...times.map(figure));
        }
      }
}

/** By turns, and the median of the turns, since a machine's speed drifts within a second. */
function againstGiflib(path, frames) {
  const turns = Array.from({ length: 5 }, () => {
    const { giflib } = packers(path, frames, "gif");
    const { ms } = best(3, () => post(daemon, path, "gif", { frames }));
    return { ms, ratio: giflib / ms };
  });
  const { ms, ratio } = turns.sort((a, b) => a.ratio - b.ratio)[2];
  return [figure(ms), atLeast(ratio, 4)];
}

async function gifs() {
  const row = table("A whole request for a GIF, against giflib only packing the finished frames. Goal: 4x", [
    ...["frames", "ms", "speed", `${FRAMES} frames, ms`, "speed"],
  ]);
  for (const path of sources) {
    const frames = String(await answer(daemon, path, "crc")).match(/\n/g).length;
    row(nameOf(path), frames, ...againstGiflib(path, frames), ...againstGiflib(path, FRAMES));
  }
}

async function rivals() {
  const row = table(
    `A whole request for ${FRAMES} frames, against a library only packing the finished frames.\n` +
      "Goals: 3x libpng's speed, and 1.1x the size after gifsicle -O3 or libpng",
    ["gif size", "zip ms", "speed", "size", "apng ms", "speed", "size"],
  );
  for (const path of sources) {
    const { libpng, libpngBytes } = packers(path);
    const ask = async (suffix) => ({
      ...best(5, () => post(daemon, path, suffix, { frames: FRAMES })),
      body: await answer(daemon, path, suffix, { frames: FRAMES }),
    });
    const [zip, apng] = [await ask("frames.zip"), await ask("apng")];
    const gif = await answer(daemon, path, "gif", { frames: FRAMES });
    const against = ({ ms }, bytes) => [figure(ms), atLeast(libpng / ms, 3), atMost(bytes / libpngBytes, 1.1)];
    row(
      nameOf(path),
      atMost(gif.length / run("gifsicle", ["-O3"], { input: gif }).body.length, 1.1),
      ...against(zip, bytesInArchive(zip.body)),
      ...against(apng, apng.body.length),
    );
  }
}

/** Of the files alone, without the archive's headers. */
const bytesInArchive = (zip) => Object.values(filesInZip(zip)).reduce((sum, file) => sum + file.length, 0);

async function tables() {
  const row = table("A 3,600-frame hscroll table, milliseconds. Goal: 2x", [
    ...["request", "numpy's formulas", "ratio", "command", "numpy's script", "ratio"],
  ]);
  for (const [name, spec] of Object.entries(JSON.parse(readFileSync("tests/bench/tables.json")))) {
    const path = scratchFile("table.json", JSON.stringify(spec));
    const numpy = (...words) => run("/usr/bin/python3", ["tests/bench/tables.py", name, ...words]);
    const [ours, script] = [await answer(daemon, path, "hscroll.bin"), best(5, () => numpy())];
    const differs = (byte, k) => (byte ^ ours[k]) & (k % 2 ? 255 : 3);
    if (script.body.length !== ours.length || script.body.some(differs))
      throw new Error(`numpy's ${name} table is not ours`);
    const cells = (ms, rivalMs) => [figure(ms), figure(rivalMs), atLeast(rivalMs / ms, 2)];
    row(
      name,
      ...cells(best(9, () => post(daemon, path, "hscroll.bin")).ms, Number(numpy("time").body)),
      ...cells(best(5, () => render(path, "hscroll.bin")).ms, script.ms),
    );
  }
}

async function art() {
  const { file, spec } = painting();
  const ours = best(3, () => render(spec(1), "png"));
  const convert = run("convert", [file, "-colors", "60", scratchFile("reduced.png")]);
  let row = table("Importing a 1920x1280 RGB picture, milliseconds", ["render", "convert", "goal 1x"]);
  row("painting", figure(ours.ms), figure(convert.ms), atLeast(convert.ms / ours.ms, 1));

  const caching = await startDaemon(["--quiet"]);
  const first = post(caching, spec(1), "png", {}, [file]);
  const changed = post(caching, spec(2), "png", {}, [file]);
  await caching.stop();
  row = table("The same art with one number changed, milliseconds", ["first", "changed", "ratio"]);
  row("painting", figure(first.ms), figure(changed.ms), atLeast(first.ms / changed.ms, 1));
}

function growth() {
  const row = table("Ten times the size: import in milliseconds, a frame in microseconds", [
    ...["import", "at 10x", "about 10x", "a frame", "at 10x", "about 1x"],
  ]);
  function costs(path) {
    const ask = (frames) => best(5, () => post(daemon, path, "crc", { frames }));
    const [one, many] = [ask(1), ask(3001)];
    return [one.ms, (many.ms - one.ms) / 3];
  }
  for (const make of [world, chart]) {
    const [small, large] = [costs(make(1)), costs(make(10))];
    const cells = (k, goal) => [figure(small[k]), figure(large[k]), atMost(large[k] / small[k], goal)];
    row(make.name, ...cells(0, 11), ...cells(1, 1.1));
  }
}

async function peer() {
  if (!PEER) return console.log("\nNo PEER is given, so no other emulator is timed.");
  const size = pngSize(await answer(daemon, ROM, "png", { start: 120 })).join("x");
  const filters =
    "trim=start_frame=120:end_frame=360,setpts=PTS-STARTPTS,fps=30," +
    "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none";
  const pipe =
    `${PEER} | ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s ${size} -r 60 -i - ` +
    `-vf '${filters}' '${scratchFile("peer.gif")}'`;
  const theirs = best(9, () => run("sh", ["-c", pipe]));
  const range = { start: 120, frames: 240 };
  const ours = [best(9, () => post(daemon, ROM, "gif", range)), best(9, () => render(ROM, "gif", range))];
  const row = table("ROM to GIF, 240 frames from frame 120, milliseconds. Goal: 15x", [
    ...["peer and ffmpeg", "request", "ratio", "command", "ratio"],
  ]);
  row(nameOf(ROM), figure(theirs.ms), ...ours.flatMap(({ ms }) => [figure(ms), atLeast(theirs.ms / ms, 15)]));
}

const PARTS = { frames, outputs, gifs, rivals, tables, art, growth, peer };
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
console.log(`${availableParallelism()} x ${cpus()[0].model}, SEED=${SEED}. ! marks a missed goal.`);
for (const name of chosen) {
  if (!Object.hasOwn(PARTS, name)) throw new Error(`The parts are ${Object.keys(PARTS).join(" ")}.`);
  await PARTS[name]();
}
await daemon.stop();
