// The OpenAPI document is valid, and the daemon does what it says.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import { ask, assertProblem, fetchBytes, form } from "./client.js";
import { startDaemon } from "./daemon.js";
import { helpEntries } from "./program.js";
import { demoRom, inline, wave } from "./samples.js";

const daemon = await startDaemon();
after(() => daemon.stop());
const document = async (name) => JSON.parse(await fetchBytes(daemon, `/v1/${name}.json`));
const api = await document("openapi");
const ajv = new Ajv({ strict: false, formats: { "json-pointer": /^\// } });
ajv.addSchema(await document("schema"), "schema.json");
const resolved = (node) => api.components.responses[node.$ref?.split("/").pop()] ?? node;
const { parameters } = api.paths["/v1/render.{suffix}"].post;

function assertDescribed(reply, response) {
  const { content, headers = {} } = resolved(response);
  const { schema = {} } = content[reply.headers["content-type"]] ?? content["*/*"];
  if (Object.keys(schema).length) assert.ok(ajv.validate(schema, reply.json()), ajv.errorsText());
  const known = ["x-content-type-options", ...Object.keys(headers).map((name) => name.toLowerCase())];
  for (const name in reply.headers) assert.ok(!name.startsWith("x-") || known.includes(name), name);
}

test("it is valid OpenAPI 3.1", async () => {
  const validator = new Validator();
  await validator.addSpecRef(await document("schema"), "schema.json");
  assert.deepEqual(await validator.validate(await document("openapi")), { valid: true });
  assert.equal(validator.version, "3.1");
});

test("each operation answers as described, and takes no other method", async () => {
  const stored = await ask(daemon, "/v1/stored", await form(["spec", wave()], ["note", "text"]));
  const page = String((await ask(daemon, "/")).bytes);
  const values = { encoded: inline(wave()).split("/").pop(), id: stored.json().id };
  Object.assign(values, { preset: "split", suffix: "png", file: "note" });
  for (const [template, item] of Object.entries(api.paths)) {
    if (/^\/(tutorial|web.*)?$/.test(template)) continue; // the page's own tests load these
    const [[method, operation]] = Object.entries(item);
    const declared = operation.parameters.filter((one) => one.in === "path").map(({ name }) => name);
    assert.deepEqual(declared, template.match(/(?<=\{)\w+/g) ?? []);
    const path = template.startsWith("/web/")
      ? /\/web\/[\w./-]+/.exec(page)[0]
      : template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
    const reply = await ask(daemon, path, { body: method === "post" ? wave() : undefined });
    assert.ok(reply.status in operation.responses, `${path}: ${reply.status}`);
    assertDescribed(reply, operation.responses[reply.status]);
    assert.equal("etag" in reply.headers, 304 in operation.responses, path);
    const wrong = await ask(daemon, path, { method: method === "post" ? "GET" : "POST" });
    assertProblem(wrong, 405);
    assertDescribed(wrong, operation.responses.default);
  }
});

test("its suffixes and options are those of the command line", async () => {
  const terms = async (heading) => (await helpEntries("render", heading)).map(([term]) => /[\w][\w.]*/.exec(term)[0]);
  const [suffix, ...options] = parameters;
  assert.deepEqual(suffix.schema.enum, await terms("Outputs"));
  assert.deepEqual(
    options.map(({ name }) => name),
    await terms("Options"),
  );
  for (const name of suffix.schema.enum) {
    const body = name.startsWith("spec.") ? demoRom() : wave();
    assertDescribed(await ask(daemon, `/v1/render.${name}`, { body }), api.components.responses.Rendered);
  }
});

test("the option parser takes the values that it allows, and no others", async () => {
  for (const { name, schema } of parameters.slice(1)) {
    const { minimum, maximum } = schema;
    const tried = schema.enum ? [...schema.enum, "other"] : [minimum - 1, minimum, maximum, maximum + 1, 1.5];
    for (const value of schema.type === "integer" || schema.enum ? tried : []) {
      const reply = await ask(daemon, `/v1/render.png?${name}=${value}`, { body: demoRom() });
      const taken = !String(reply.bytes).includes(`The option \\"${name}\\" takes`);
      assert.equal(taken, ajv.validate(schema, value), `${name}=${value}`);
    }
  }
});
