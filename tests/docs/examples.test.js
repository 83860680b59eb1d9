// Runs the manual: each `sh` block as a script, and each `json` block as a spec.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { ENVIRONMENT, PROGRAM, scratchFolder, startDaemon } from "../http/daemon.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const DOCS = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", "CHANGELOG.md", ...DOCS.map((name) => `docs/${name}`)];

const daemon = await startDaemon(["--job-seconds=300"]);
after(() => daemon.stop());

/** What a reader of the page has at hand. A page's blocks share one folder, in their order. */
function readersFolder() {
  const folder = scratchFolder();
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  cpSync(join(ROOT, "examples/split.json"), join(folder, "spec.json"));
  cpSync(join(dirname(PROGRAM), "tests/roms/demo.bin"), join(folder, "rom.bin"));
  // So that a refusal fails the example even where it does not say --fail.
  writeFileSync(join(folder, ".curlrc"), "fail\nsilent\nshow-error\nnoproxy = *\n");
  return folder;
}

function runScript(script, folder) {
  const env = {
    ...ENVIRONMENT,
    PATH: `${dirname(PROGRAM)}:${ENVIRONMENT.PATH}`,
    CURL_HOME: folder,
    SCROLLD_DATA: daemon.data,
    SCROLLD_JOB_SECONDS: "300",
  };
  const local = script.replaceAll("http://127.0.0.1:8080", daemon.url);
  return promisify(execFile)("bash", ["-euo", "pipefail", "-c", local], { cwd: folder, env });
}

async function renderSpec(body) {
  const reply = await fetch(`${daemon.url}/v1/render.report.json`, { method: "POST", body });
  assert.equal(reply.status, 200, await reply.text());
}

const anchors = (text) =>
  Array.from(text.matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

for (const page of PAGES) {
  const text = readFileSync(join(ROOT, page), "utf8");
  const folder = readersFolder();
  for (const { 1: language, 2: code, index } of text.matchAll(/^```(sh|json)\n(.*?)^```$/gms))
    test(`${page}:${text.slice(0, index).split("\n").length} works`, () =>
      language === "sh" ? runScript(code, folder) : renderSpec(code));

  const prose = text.replace(/^```.*?^```$|`[^`]*`/gms, "");
  const links = Array.from(prose.matchAll(/\]\(([^):]+)\)/g), ([, link]) => link.split("#"));
  if (links.length)
    test(`the links of ${page} lead somewhere`, () => {
      for (const [file, anchor] of links) {
        const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
        assert.ok(existsSync(path), file);
        if (anchor) assert.ok(anchors(readFileSync(path, "utf8")).includes(anchor), anchor);
      }
    });
}
