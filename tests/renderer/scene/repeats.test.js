import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fetchBytes } from "../../http/client.js";
import { startDaemon } from "../../http/daemon.js";
import { hashesIn, pngOf } from "../../http/samples.js";

const daemon = await startDaemon();
after(() => daemon.stop());

/** A 480x240 picture, white where `isLit(x, y)`. */
function image(isLit) {
  const rows = Buffer.alloc(481 * 240).map((_, k) => (k % 481 && isLit((k % 481) - 1, Math.floor(k / 481)) ? 255 : 0));
  return `data:image/png;base64,${pngOf(480, 240, rows).toString("base64")}`;
}

const BANDS = image((x, y) => (y < 100 ? x === 5 : y < 200 && x % 12 < 5));
const CHECKS = image((x, y) => x % 20 < 3 || y % 30 < 3);

for (const [what, art, effects, length] of [
  ["art with no repeat takes its width", BANDS, [{ speed: 2 }], 240],
  ["a band goes by its own rows", BANDS, [{ lines: [100, 199], speed: -0.3 }], 40],
  [
    "flat rows never hold a loop up",
    BANDS,
    [
      { lines: [100, 199], speed: 1 },
      { lines: [200, 223], speed: 0.123 },
    ],
    12,
  ],
  [
    "a line goes by the row that it shows",
    BANDS,
    [
      { lines: [0, 50], speed: 1 },
      { axis: "y", offset: 120 },
    ],
    12,
  ],
  ["both axes repeat", CHECKS, [{ speed: 1 }, { axis: "y", speed: 1 }], 60],
  ["columns keep their 16 pixels", CHECKS, [{ speed: 1 }, { columns: [2, 5], offset: 7 }], 80],
  ["a lower band's columns count too", CHECKS, [{ lines: [100, 199], columns: [2, 5], speed: 2 }], 15],
])
  test(`a loop: ${what}`, async () => {
    const body = JSON.stringify({
      frames: "loop",
      planes: { a: { image: art, effects: effects.map((effect) => ({ type: "scroll", ...effect })) } },
    });
    const render = (output) => fetchBytes(daemon, `/v1/render.${output}`, { body });
    const lap = hashesIn(await render("crc"));
    assert.equal(lap.length, length);
    assert.deepEqual(hashesIn(await render(`crc?start=${length}&frames=${length}`)), lap);
    assert.equal((await render("hscroll.bin")).length, length * 896);
  });

test("effects, sprites and colour effects take a name and a comment, which change nothing", async () => {
  const crc = (notes) => {
    const spec = {
      frames: 2,
      planes: { a: { effects: [{ type: "wave", amplitude: 4, ...notes }] } },
      sprites: [{ sheet: "builtin:balloon", ...notes }],
      palette: [{ type: "fade", amount: 0.3, ...notes }],
    };
    return fetchBytes(daemon, "/v1/render.crc", { body: JSON.stringify(spec) });
  };
  assert.deepEqual(await crc({ name: "Sea", comment: "Calm." }), await crc({}));
});
