import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "../../http/program.js";
import { demoRom } from "../../http/samples.js";
import { compile } from "./m68k.js";
import { randomSpec } from "./random_spec.js";
import { render, report } from "./renders.js";

// SGDK runs the preprocessor over assembler too.
const LANGUAGES = [
  ["c", "c"],
  ["s", "assembler"],
  ["s", "assembler-with-cpp"],
];

async function assertCompilesToTables(input, query, name) {
  const tables = [`hscroll.bin?${query}`, `vscroll.bin?${query}`];
  const bytes = Buffer.concat(await Promise.all(tables.map((table) => render(table, input))));
  for (const [suffix, language] of LANGUAGES)
    assert.deepEqual(compile(await render(`${suffix}?${query}`, input), language), {
      symbols: [`${name}_hscroll`, `${name}_vscroll`],
      bytes,
    });
}

test("C and assembler build without warnings to the tables' bytes, in every mode", async () => {
  const modes = new Set();
  for (let seed = 1; seed <= 12; seed++) {
    const spec = randomSpec(seed);
    for (const mode of Object.entries((await report(spec)).modes)) modes.add(String(mode));
    await assertCompilesToTables(spec, `layout=${["lines", "a", "b"][seed % 3]}`, "effect");
  }
  assert.ok(modes.size >= 5);
});

test("a ROM's tables become source too", async () => {
  await assertCompilesToTables(demoRom(), "frames=3", "effect");
});

const TEXTS = {
  water: "water",
  int: "int",
  "2 fast": "effect_2_fast",
  __LINE__: "effect__LINE__",
  "a[1]; int b": "a_1_int_b",
  "*/ int escaped; /*": "int_escaped_",
  'a\n#error "b"\r\n.globl c': "a_error_b_globl_c",
  "a*\\\n/ b *??/\n/ c\\": "a_b_c_",
  "%n%s${frames}\n@end": "n_s_frames_end",
  "\u202eñ\u2028": "effect",
  ["n".repeat(100)]: "n".repeat(56),
};

test("a name stays an identifier and a title a comment", async () => {
  for (const [text, identifier] of Object.entries(TEXTS))
    await assertCompilesToTables({ name: text, title: text, frames: 1 }, "", identifier);
});

test("the name option wins over the spec's, and a changed name is a warning", async () => {
  const words = ["render", "-", "-o", "-", "--format=c", "--name=my lake"];
  const { output, errors } = await run(words, { input: '{"name": "other", "frames": 1}' });
  assert.deepEqual(compile(output, "c").symbols, ["my_lake_hscroll", "my_lake_vscroll"]);
  assert.match(errors, /called my_lake\..*\[name-changed\]/);
});

test("comments give the modes and the SGDK call", async () => {
  const effects = [
    { type: "scroll", lines: [0, 7], speed: 1 },
    { type: "scroll", columns: [0, 3], speed: 1 },
  ];
  const source = String(await render("c?layout=b&name=sky", { planes: { b: { effects } } }));
  for (const call of [
    "VDP_setScrollingMode(HSCROLL_TILE, VSCROLL_COLUMN);",
    "VDP_setHorizontalScrollTile(BG_B, 0, (s16 *) sky_hscroll[frame], 28, DMA_QUEUE_COPY);",
    "VDP_setVerticalScrollTile(BG_B, 0, (s16 *) sky_vscroll[frame], 20, DMA_QUEUE_COPY);",
  ])
    assert.ok(source.includes(call), call);
});

test("tables and exports have the same bytes on any number of threads", async () => {
  const spec = { ...randomSpec(17), frames: 100 };
  for (const suffix of ["hscroll.bin", "vscroll.bin", "c", "s", "gen", "sgdk.zip"])
    for (const threads of [1, 2, 7]) {
      const words = ["render", "-", "-o", "-", `--format=${suffix}`, `--threads=${threads}`];
      const { output } = await run(words, { input: JSON.stringify(spec) });
      assert.ok(output.equals(await render(suffix, spec)), `${suffix} on ${threads}`);
    }
});
