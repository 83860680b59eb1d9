// The man page and the docs' tables say what --help says, which is made from the program's tables.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PROGRAM } from "./daemon.js";
import { helpEntries } from "./program.js";

const page = (name) => readFileSync(new URL(`../../docs/${name}`, import.meta.url), "utf8");

test("the man page has every output, option and setting of --help, and no other", async () => {
  const lists = await Promise.all([
    ...["Outputs", "Options", "Settings"].map((heading) => helpEntries("render", heading)),
    helpEntries("serve", "Settings"),
    helpEntries("check", "Settings"),
    helpEntries("store", "Settings"),
  ]);
  const roff = page("scrolld.1").replaceAll("\\-", "-");
  const entries = [...roff.matchAll(/^\.TP\n\.BI? ([-.]\S+)(?: "(.*)")?\n(.*)/gm)];
  assert.deepEqual(
    Object.fromEntries(entries.map(([, name, value = "", text]) => [name + value, text])),
    Object.fromEntries(lists.flat()),
  );
});

test("the man page, the changelog and the Kubernetes image have the program's version", () => {
  const [, version] = execFileSync(PROGRAM, ["--version"], { encoding: "utf8" }).trim().split(" ");
  assert.equal(/^\.TH .*"scrolld (\S+)"/.exec(page("scrolld.1"))[1], version);
  assert.equal(/^## (\d\S*)/m.exec(page("../CHANGELOG.md"))[1], version);
  assert.equal(/image: scrolld:(\S+)/.exec(page("../server/deploy/kubernetes.yaml"))[1], version);
});
