// Figures, against the plain pictures and tables that they are made of.
import assert from "node:assert/strict";
import { test } from "node:test";
import { demoRom, pngSize, readPng, wave } from "../../http/samples.js";
import { attempt, render } from "../rom/runs.js";

const [TRACE_A, TRACE_B, TEXT] = ["#ffac46", "#57ceff", "#ffffff"];
const LANE = 80;

const specOf = (effects, more = {}) =>
  JSON.stringify({
    frames: 12,
    planes: { a: { image: "builtin:palms" }, b: { image: "builtin:coast", effects } },
    ...more,
  });
const SPEC = specOf([{ type: "skew", lines: [100, 139], slope: "t / 10", pivot: 100 }]);
const picture = async (input, flags) => readPng(await render(input, "png", flags));
const range = (count, first = 0) => Array.from({ length: count }, (_, k) => first + k);
const part = ({ at }, x, y, width, height) => range(height, y).flatMap((row) => range(width, x).map((k) => at(k, row)));

/** The first and last rows that have that colour, right of `left`. */
function rowsWith({ at, width, height }, color, left, right = width) {
  const rows = range(height).filter((y) => range(right - left, left).some((x) => at(x, y) === color));
  return [rows[0], rows.at(-1)];
}

test("a crop is that part of the picture, of any view and at any size", async () => {
  for (const [input, flags] of [
    [SPEC, "--start 7"],
    [SPEC, "--view plane-b"],
    [demoRom(), ""],
  ]) {
    const whole = await picture(input, flags);
    for (const [x, y, width, height] of [
      [3, 97, 101, 33],
      [319, 223, 1, 1],
    ]) {
      const cropped = await picture(input, `${flags} --crop ${[x, y, width, height]}`);
      assert.deepEqual([cropped.width, cropped.height], [width, height]);
      assert.deepEqual(part(cropped, 0, 0, width, height), part(whole, x, y, width, height));
    }
  }
  assert.deepEqual(pngSize(await render(SPEC, "png", "--crop 300,200,999,999 --scale 2")), [40, 48]);
});

test("the plot has each line's value beside that line", async () => {
  const [plain, figure] = [
    await picture(SPEC, "--start 10"),
    await picture(SPEC, "--start 10 --plot x --crop 0,90,320,70"),
  ];
  assert.deepEqual(part(figure, 0, 0, 320, 70), part(plain, 0, 90, 320, 70));
  const table = await render(SPEC, "hscroll.bin", "--start 10 --frames 1 --layout b");
  const place = (y) => range(LANE, figure.width - LANE).findIndex((x) => figure.at(x, y) === TRACE_B);
  // Values 39 apart need a lane that spans 64.
  for (const y of range(44, 12))
    assert.ok(Math.abs(place(y) - place(55) - (table.readInt16BE(2 * (90 + y)) * LANE) / 64) <= 1, `line ${90 + y}`);
  assert.ok(place(49) > place(55) + 40);
});

test("planes apart are each layer's own view, and then the screen", async () => {
  const flags = "--start 5 --background transparent";
  const figure = await picture(SPEC, `${flags} --planes apart`);
  assert.deepEqual([figure.width, figure.height], [968, 236]);
  for (const [k, view] of ["b", "a", "screen"].entries())
    assert.deepEqual(
      part(figure, 324 * k, 12, 320, 224),
      part(await picture(SPEC, `${flags} --view ${view}`), 0, 0, 320, 224),
    );
  const checked = await picture(SPEC, "--planes apart");
  assert.ok(checked.at(324, 12) && checked.at(324, 12) !== checked.at(332, 12));
  assert.deepEqual(pngSize(await render(demoRom(), "png", "--planes apart --plot y")), [812, 472]);
});

test("the largest figure fits", async () => {
  const bands = range(24).map(() => `0-239:${"W".repeat(20)}`);
  const spec = specOf([], { screen: { region: "pal", height: 240 }, sprites: [{ sheet: "builtin:sun", x: 9, y: 9 }] });
  assert.deepEqual(pngSize(await render(spec, "png", `--planes apart --plot x --bands ${bands}`)), [1014, 504]);
});

test("brackets lie beside their lines, and move with an effect's", async () => {
  assert.deepEqual(rowsWith(await picture(demoRom(), "--bands 40-99:Sky"), TEXT, 320), [40, 98]);
  const moving = specOf([{ type: "wave", amplitude: 2, lines: ["20 + 5 * t", 150] }]);
  assert.deepEqual(rowsWith(await picture(moving, "--bands auto --start 6"), TRACE_B, 320), [50, 149]);
  const riding = specOf([{ type: "wave", amplitude: 2, rows: [100, 139] }], { camera: { y: "4 * t" } });
  const figure = await picture(riding, "--bands auto --start 5");
  assert.deepEqual([rowsWith(figure, TRACE_B, 320), rowsWith(figure, TRACE_A, 320)[0]], [[80, 118], undefined]);
});

const delaysOf = (gif) =>
  [...gif.toString("hex").matchAll(/21f904..(..)00..002c/g)].map(([, delay]) => parseInt(delay, 16));

test("a GIF's figure shows the frames that its picture would", async () => {
  const spec = specOf([{ type: "scroll", lines: [100, 223], speed: "-1 - i / 8" }], { frames: 60 });
  assert.deepEqual(delaysOf(await render(spec, "gif", "--plot x")), delaysOf(await render(spec, "gif")));
});

test("slow motion shows every frame for longer", async () => {
  const spec = wave(20, { frames: 12 }).replace('"wave"', '"wave","period":12');
  assert.deepEqual(delaysOf(await render(spec, "gif", "--slow 3 --crop 1,1,33,33")), Array(12).fill(5));
  const apng = await render(spec, "apng", "--slow 3 --plot x");
  const control = apng.indexOf("fcTL") + 24;
  assert.deepEqual([apng.readUInt16BE(control), apng.readUInt16BE(control + 2)], [3000, 59923]);
});

test("mistakes are named", async () => {
  for (const [input, flags, message] of [
    [SPEC, "--crop 320x100", /left, top, width and height/],
    [SPEC, "--crop 0,0,0,10", /left, top, width and height/],
    [SPEC, "--crop 400,0,10,10", /outside the picture of 320x224/],
    [SPEC, "--bands Sky:0-63", /cannot read "Sky:0-63"/],
    [SPEC, "--bands 63-0:Sky", /must go downward/],
    [SPEC, `--bands 0-9:${"x".repeat(21)}`, /limit of 20/],
    [SPEC, "--plot x --view plane-a", /view=plane-a does not show/],
    [SPEC, "--planes apart --view a", /Leave out view=a/],
    [demoRom(), "--bands auto", /this is a ROM/],
  ])
    assert.match((await attempt(input, "gif", flags)).errors, message);
});
