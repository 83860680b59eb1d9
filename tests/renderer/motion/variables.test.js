// Variables, spans that move, horizons and recorded tables, against their formulas.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startDaemon } from "../../http/daemon.js";

const daemon = await startDaemon();
after(() => daemon.stop());
const [FRAMES, LINES] = [12, 224];
const whole = (number) => Math.floor(number + 1e-6) + 0;
const sum = (count, term) => Array.from({ length: count }, (_, k) => term(k)).reduce((a, b) => a + b, 0);
const onA = (effects, rest) => ({ frames: FRAMES, planes: { a: { effects } }, ...rest });
const ask = (suffix, spec) =>
  fetch(`${daemon.url}/v1/render.${suffix}`, { method: "POST", body: JSON.stringify(spec) });

async function bytesOf(suffix, spec) {
  const reply = await ask(suffix, spec);
  const bytes = Buffer.from(await reply.arrayBuffer());
  assert.ok(reply.ok, String(bytes));
  return bytes;
}

const reportOf = async (spec, query = "") => JSON.parse(await bytesOf(`report.json${query}`, spec));

async function checkTable(spec, formula, suffix = "hscroll.bin") {
  const bytes = await bytesOf(suffix, spec);
  assert.equal(bytes.length, FRAMES * LINES * 4);
  for (let t = 0; t < FRAMES; t++)
    for (let y = 0; y < LINES; y++)
      assert.equal(bytes.readInt16BE((t * LINES + y) * 4), whole(formula(t, y)), `frame ${t}, line ${y}`);
}

async function checkRefused(spec, words, query = "") {
  const reply = await ask(`hscroll.bin${query}`, spec);
  assert.equal(reply.status, 422);
  assert.match((await reply.json()).detail, words);
}

test("variables may come in any order, and use the camera or the line", async () => {
  const vars = {
    slant: "ahead * i / n",
    ahead: "cam_x + wind",
    pace: 3,
    wind: { min: -2, max: 3, step: 0.5, value: "t * 0.75 - 4" },
  };
  const spec = onA([{ type: "scroll", offset: "slant" }], { vars, camera: { x: "pace * t" } });
  const wind = (t) => Math.floor(Math.min(Math.max(t * 0.75 - 4, -2), 3) * 2 + 0.5) / 2;
  await checkTable(spec, (t, y) => ((3 * t + wind(t)) * y) / LINES - 3 * t);
  await checkTable(spec, (t, y) => ((3 - t) * y) / LINES + t, "hscroll.bin?set=wind:9,+pace=-1");
  const report = await reportOf(spec, "?start=6");
  assert.deepEqual(report.inputs, [{ name: "wind", min: -2, max: 3, step: 0.5, value: 0.5, animated: true }]);
  assert.equal((await reportOf(spec, "?set=wind:9")).warnings[0].code, "input-clamped");
});

test("mistakes in variables and in set are named", async () => {
  await checkRefused({ vars: { a: "b", b: "c + 1e3", c: "b" } }, /circle: b needs c needs b/);
  await checkRefused({ vars: { a: "cam_y" }, camera: { x: "a" } }, /"a" depends on the camera/);
  await checkRefused({ vars: { a: "i" }, camera: { x: "a" } }, /"a" depends on its place/);
  await checkRefused({ vars: { wind: 1 }, camera: { x: "wnd" } }, /Did you mean "wind"/);
  await checkRefused({ vars: { noise: 1 } }, /already means/);
  await checkRefused({ vars: { "sea level": 1 } }, /a letter and then/);
  await checkRefused({ vars: { a: { min: 2, max: 1 } } }, /more than/);
  await checkRefused({ vars: { a: { min: 0, max: 0.4 } } }, /smaller "step"/);
  const doubling = Array.from({ length: 30 }, (_, k) => [`v${k}`, k ? `v${k - 1} + v${k - 1}` : "i"]);
  await checkRefused({ vars: Object.fromEntries(doubling) }, /over 2000 terms/);
  await checkRefused({ vars: { wind: 1 } }, /Did you mean "wind"/, "?set=wnd:1");
  await checkRefused({ vars: { wind: 1 } }, /twice/, "?set=wind:1,wind:2");
  for (const set of ["wind", "wind:", "wind:2,5", "wind:nan", "wind:1;a:2"])
    await checkRefused({ vars: { wind: 1 } }, /names and numbers/, `?set=${encodeURIComponent(set)}`);
});

test("keyframes follow their driver, and bounce and spring", async () => {
  const offset = (ease) => ({ keys: [[0, 0], [220, 1600, ease]], by: "y" }); // prettier-ignore
  const hop = (p, top, rest) => 7.5625 * (p - top / 2.75) ** 2 + rest;
  const bounce = (p) =>
    p < 1 / 2.75
      ? hop(p, 0, 0)
      : p < 2 / 2.75
        ? hop(p, 1.5, 0.75)
        : p < 2.5 / 2.75
          ? hop(p, 2.25, 0.9375)
          : hop(p, 2.625, 0.984375);
  const elastic = (p) => 1 + 2 ** (-10 * p) * Math.sin(((10 * p - 0.75) * 2 * Math.PI) / 3);
  for (const [name, ease] of Object.entries({ bounce, elastic }))
    await checkTable(onA([{ type: "scroll", offset: offset(name) }]), (t, y) => 1600 * (y < 220 ? ease(y / 220) : 1));
});

test("i and n count the lines that have left the screen", async () => {
  const lines = ["t * 40 - 150", "t * 30 + 20"];
  const within = (formula) => (t, y) => (y >= t * 40 - 150 && y <= t * 30 + 20 ? formula(t, y, y - t * 40 + 150) : 0);
  const check = (keys, formula) => checkTable(onA([{ type: "scroll", lines, ...keys }]), within(formula));
  await check({ offset: "1000 * i / n" }, (t, y, i) => (1000 * i) / (171 - 10 * t));
  await check({ speed: "t" }, (t) => sum(t, (k) => k));
  await check({ speed: "t * i / 8" }, (t, y, i) => sum(t, (k) => (k * i) / 8));
  await check({ speed: "t * y / 8" }, (t, y) => sum(t, (k) => (k * y) / 8));
  await checkTable(onA([{ type: "scroll", lines: ["9", "8"], offset: 5 }]), () => 0);
  await checkRefused(onA([{ type: "scroll", lines: [0, "t"], offset: [1] }]), /on frame 1 the effect covers 2/);
});

test("an effect on rows goes with them, however the lines are scrolled", async () => {
  const effects = [
    { type: "scroll", rows: [20, 199], speed: "t * i / 16", offset: "y" },
    { type: "skew", rows: [20, 199], slope: 2 },
    { type: "skew", axis: "y", slope: -0.25 },
  ];
  await checkTable(onA(effects, { camera: { y: "-37 * t" } }), (t, y) => {
    const row = (y + whole(-37 * t - y / 4) + 1024) % 256;
    return row >= 20 && row <= 199 ? y + 2 * row + sum(t, (k) => (k * (row - 20)) / 16) : 0;
  });
  await checkRefused(onA([{ type: "scroll", rows: [0, 256] }]), /0 to 255/);
  await checkRefused(onA([{ type: "scroll", rows: [0, 9], axis: "y" }]), /only move along x/);
});

test("a loop waits for variables, and for colours whose lines move", async () => {
  const vars = { tide: { keys: [[0, 0], [45, 90], [90, 0]] } }; // prettier-ignore
  const spec = { frames: "loop", vars, palette: [{ type: "fade", amount: 1, lines: ["tide", 223] }] };
  assert.equal((await reportOf(spec)).length, 90);
  assert.equal((await reportOf(spec, "?set=tide:5")).length, 1);
  assert.equal((await reportOf({ ...spec, vars: { tide: "t % 70" } })).length, 70);
});

test("horizons follow their formulas", async () => {
  const check = (effect, formula) =>
    checkTable(onA([{ lines: [24, 223], ...effect }]), (t, y) => (y < 24 ? 0 : formula(y)), "vscroll.bin");
  await check(
    { type: "perspective", far: 8, near: 0.5 },
    (y) => 223 - y - (0.5 * (223 - y)) / (1 - (0.75 * (223 - y)) / 199),
  );
  await check({ type: "roll", angle: 30 }, (y) => 398 * Math.asin((y - 223) / 398) - (y - 223));
  await check({ type: "roll", pivot: 100 }, (y) => 123 * Math.asin((y - 100) / 123) - (y - 100));
});

const uriOf = (bytes) => `data:;base64,${bytes.toString("base64")}`;

test("each kind of table plays back as it was recorded", async () => {
  const wave = { type: "wave", amplitude: 700, period: 7 };
  for (const [effect, axis, mode] of [
    [wave, "x", "line"],
    [{ type: "scroll", lines: [8, 39], speed: -3 }, "x", "tile"],
    [{ ...wave, axis: "y" }, "y", "line"],
    [{ ...wave, columns: [2, 9] }, "y", "column"],
    [{ type: "scroll", axis: "y", speed: -3 }, "y", "plane"],
  ]) {
    const suffix = axis === "x" ? "hscroll.bin" : "vscroll.bin";
    const onB = (effect) => ({ frames: FRAMES, planes: { b: { effects: [effect] } } });
    const [pairs, packed] = [await bytesOf(suffix, onB(effect)), await bytesOf(`${suffix}?layout=b`, onB(effect))];
    const table = { type: "table", axis, mode };
    assert.deepEqual(await bytesOf(suffix, onB({ ...table, file: uriOf(packed), packed: true })), pairs);
    assert.deepEqual(
      await bytesOf(suffix, onB({ ...table, file: uriOf(pairs), mode: axis === "x" ? "line" : mode })),
      pairs,
    );
  }
});

test("a table may cover a span, hold its frames or be stepped by a value", async () => {
  const file = uriOf(Buffer.from([0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 255, 250]));
  const table = { type: "table", file, packed: true, mode: "span", lines: [5, 6] };
  const at = (frame, y) => [[1, 2], [3, 4], [5, -6]][frame % 3][y - 5] ?? 0; // prettier-ignore
  await checkTable(onA([{ ...table, hold: 2 }]), (t, y) => at(t >> 1, y));
  await checkTable(onA([{ ...table, frame: "-t" }]), (t, y) => at(30 - t, y));
  assert.equal((await reportOf(onA([{ ...table, hold: 2 }], { frames: "loop" }))).length, 6);
  await checkRefused(onA([{ type: "table", file }]), /12 bytes.*896 bytes/);
  await checkRefused(onA([{ type: "table", file: "builtin:sun" }]), /PNG/);
});
