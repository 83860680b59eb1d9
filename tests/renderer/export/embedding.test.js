// Runs the recipes of docs/embedding.md as they are written.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import { PROGRAM, scratchFolder } from "../../http/daemon.js";
import { wave } from "../../http/samples.js";
import { daemon, render } from "./renders.js";

const PAGE = readFileSync(new URL("../../../docs/embedding.md", import.meta.url), "utf8");
const PATH = `${dirname(PROGRAM)}:${process.env.PATH}`;
const TABLE = "res/water.hscroll.bin";

const blocks = (language) =>
  Array.from(PAGE.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), (m) => m[1]);

const byMake = (makefile) => ({
  command: ["make", "-f", "-", TABLE],
  input: makefile,
  env: { SCROLLD_URL: daemon.url },
});

/** As a runner starts a step that names no shell. */
function byActions(steps) {
  const [{ run, env }] = parse(steps.replace("${{ vars.SCROLLD_URL }}", daemon.url));
  return { command: ["bash", "-e", "-c", run], env: { ...env, RUNNER_TEMP: scratchFolder() } };
}

const RECIPES = { make: byMake, yaml: byActions };

for (const [language, recipeOf] of Object.entries(RECIPES))
  for (const [index, tool] of ["scrolld render", "curl"].entries())
    test(`the ${language} recipe with ${tool} keeps the table on a bad spec`, async () => {
      const block = blocks(language)[index];
      assert.ok(block.includes(tool));
      const { command, input, env } = recipeOf(block);
      const cwd = scratchFolder();
      mkdirSync(join(cwd, "res"));
      const build = (spec) => {
        writeFileSync(join(cwd, "res/water.json"), spec);
        return spawnSync(command[0], command.slice(1), { cwd, input, env: { PATH, ...env } });
      };
      const good = { planes: { b: JSON.parse(wave()).planes.a } };
      const table = await render("hscroll.bin?layout=b", good);
      assert.equal(build(JSON.stringify(good)).status, 0);
      assert.deepEqual(readFileSync(join(cwd, TABLE)), table);

      utimesSync(join(cwd, TABLE), 0, 0);
      const failsLate = JSON.stringify(good).replace("8", '"1 / (t - 100)"');
      for (const [spec, why] of [
        ['{"frame": 8}', /frames/],
        [failsLate, /frame 100/],
      ]) {
        const { status, stdout, stderr } = build(spec);
        assert.notEqual(status, 0);
        assert.match(`${stdout}${stderr}`, why);
        assert.deepEqual(readFileSync(join(cwd, TABLE)), table);
        assert.deepEqual(readdirSync(join(cwd, "res")), ["water.hscroll.bin", "water.json"]);
      }
    });
