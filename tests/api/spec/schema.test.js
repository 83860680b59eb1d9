// Tries every key of the published schema with many values, on both Ajv and the daemon.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { startDaemon } from "../../http/daemon.js";

const daemon = await startDaemon();
after(() => daemon.stop());
const get = async (path) => (await fetch(daemon.url + path)).json();
const schema = await get("/v1/schema.json");
// Stricter than its defaults: what they only warn of is an error too.
const isValid = new Ajv({ strict: true }).compile(schema);

// The parser's words for a value of the wrong form. Rules that span keys are worded otherwise.
const WRONG_FORM = /^This must be|is not one of|There is no key|is missing from/;
const ANY_VALUES = [
  ...[null, true, 0, 1, 8, 2.5, -1, "", "t", "#204060", "builtin:sun", {}, { nonsense: 1 }],
  ...[[], [8], [8, 16], [8, 16, 24], [[0]], ["#204060", "#604020"], ["builtin:sun"]],
  ...[{ keys: [[0, 1]] }, { keys: [[0, 1, "step"]] }, { keys: [[0, 1, "jump"]] }, { keys: [] }],
];

const resolve = (node) => (node.$ref ? schema.$defs[node.$ref.split("/").pop()] : node);

function valuesFor(node) {
  const { minimum, maximum, multipleOf = 1, enum: choices = [], examples = [] } = node;
  const ends = minimum === undefined ? [] : [minimum, maximum];
  const near = ends.flatMap((end) => [end, end - multipleOf, end + multipleOf]);
  return [...ANY_VALUES, ...near, ...choices, ...examples, node.default, undefined];
}

/** Each kind of object that the schema has, as its node and a function that makes a spec of it. */
function* objects(node, wrap) {
  node = resolve(node);
  for (const kind of node.oneOf ?? []) yield* objects(kind, wrap);
  if (node.items) yield* objects(node.items, (item) => wrap([item]));
  if (!node.properties) return;
  const complete = (members) => wrap({ ...leastOf(node), ...members });
  yield { node, complete };
  for (const [key, member] of Object.entries(node.properties))
    if (key !== "b") yield* objects(member, (value) => complete({ [key]: value }));
}

function leastOf({ properties, required }) {
  const example = (key) =>
    properties[key].const ??
    properties[key].examples?.[0] ??
    { chart: "builtin:demo.bms", sheet: "builtin:sun" }[key] ?? ["#204060", "#604020"];
  return Object.fromEntries(required.map((key) => [key, example(key)]));
}

async function checkAgreement(spec) {
  const body = JSON.stringify(spec);
  const reply = await fetch(`${daemon.url}/v1/render.hscroll.bin?frames=1`, {
    method: "POST",
    body,
  });
  const text = await reply.text();
  if (!isValid(JSON.parse(body))) assert.equal(reply.status, 422, `only the parser takes ${body}`);
  else if (!reply.ok) assert.doesNotMatch(JSON.parse(text).detail, WRONG_FORM, `${body}: ${text}`);
  return reply.ok;
}

test("the parser refuses what the schema does, and takes each form that it allows", async () => {
  const keys = new Set();
  for (const { node, complete } of objects(schema, (spec) => spec)) {
    assert.equal(await checkAgreement(complete({ nonsense: 1 })), false);
    for (const [key, member] of Object.entries(node.properties)) {
      const specs = valuesFor(member).map((value) => complete({ [key]: value }));
      for (const spec of specs) await checkAgreement(spec);
      keys.add(key);
    }
  }
  assert.ok(keys.size > 70, `only ${keys.size} keys were tried`);
});

test("every preset is valid by the schema", async () => {
  for (const { name } of await get("/v1/presets"))
    assert.ok(isValid(await get(`/v1/presets/${name}`)), JSON.stringify([name, isValid.errors]));
});

test("the schema and the parser agree on which keys go together", async () => {
  const plane = (a) => ({ planes: { a } });
  const effect = (keys) => plane({ effects: [{ type: "parallax", ...keys }] });
  for (const [spec, isTaken] of [
    [effect({ factor: 1, lines: [0, 99], columns: [0, 3], axis: "y" }), true],
    [effect({ factor: 1, columns: [0, 3], axis: "x" }), false],
    [effect({ factor: 1, depth: 1 }), false],
    [effect({}), false],
    [effect({ type: "tilt", angle: 1, axis: "x" }), false],
    [plane({ image: "builtin:sun", road: {} }), false],
    [plane({ road: {}, wrap: "x" }), false],
    [plane({ image: "builtin:sun", loop: true }), false],
    [plane({ screens: ["builtin:sun"], loop: true }), true],
    [plane({ tilemap: { tileset: "builtin:dungeon" } }), false],
    [{ camera: { follow: {}, y: 1 } }, false],
    [{ camera: { follow: {}, world: [999, 999] } }, true],
  ])
    assert.deepEqual([isValid(spec), await checkAgreement(spec)], [isTaken, isTaken], JSON.stringify(spec));
});
