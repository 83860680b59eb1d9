// The files of server/deploy: nginx's is run before two daemons, and the others are read.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse, parseAllDocuments } from "yaml";
import { ask, assertProblem, daemonFor, fetchBytes, metric, store, until } from "./client.js";
import { scratchFolder } from "./daemon.js";
import { startNginx } from "./nginx.js";
import { helpEntries } from "./program.js";
import { inline, wave } from "./samples.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const compose = parse(read("server/deploy/compose.yaml"));
const objects = parseAllDocuments(read("server/deploy/kubernetes.yaml")).map((one) => one.toJS());
const [container] = objects.find(({ kind }) => kind === "Deployment").spec.template.spec.containers;
const TOKEN = { Authorization: "Bearer t" };

async function startPair(t) {
  const data = scratchFolder();
  const flags = ["--token=t", "--proxies=127.0.0.1", "--job-seconds=300"];
  const daemons = await Promise.all([0, 1].map(() => daemonFor(t, flags, { data })));
  const nginx = await startNginx((address, folder) =>
    read("server/deploy/nginx.conf")
      .replace(/scrolld-(\d):8080/g, (_, number) => `127.0.0.1:${daemons[number - 1].port}`)
      .replace("listen 8080", `listen ${address}`)
      .replace("/var/cache/nginx/scrolld", `${folder}/cache`),
  );
  t.after(() => nginx.stop());
  return { daemons, nginx };
}

const jobs = (daemons) => Promise.all(daemons.map((one) => metric(one, "scrolld_jobs_started_total")));

test("through nginx", async (t) => {
  const { daemons, nginx } = await startPair(t);

  await t.test("what one daemon stored, the other renders", async () => {
    const expected = await fetchBytes(nginx, "/v1/render.gif", { body: wave() });
    const link = `/v1/stored/${await store(daemons[0], wave(), TOKEN)}.gif`;
    for (const server of [daemons[1], nginx]) assert.deepEqual(await fetchBytes(server, link), expected);
    await store(nginx, wave(1), TOKEN);
    assertProblem(await ask(nginx, "/v1/stored", { body: wave() }), 401);
  });

  await t.test("links are spread over both, each always to the same one, and cached", async () => {
    // A missing item is a job each time, since nobody caches an error.
    const chosen = new Set();
    for (let number = 0; chosen.size < 2; number++) {
      const before = await jobs(daemons);
      for (let again = 0; again < 4; again++) await ask(nginx, `/v1/stored/${number}`);
      const added = (await jobs(daemons)).map((count, k) => count - before[k]);
      assert.deepEqual([...added].sort(), [0, 4]);
      chosen.add(added.indexOf(4));
      assert.ok(number < 60);
    }
    const link = `${inline(wave(2))}.gif`;
    const { etag } = (await ask(nginx, link)).headers;
    await until(async () => (await ask(nginx, link)).headers["x-proxy-cache"] === "HIT");
    assert.equal((await ask(nginx, link, { headers: { "If-None-Match": etag } })).status, 304);
  });

  await t.test("what must be asked for again answers 304", async () => {
    for (const path of ["/", "/tutorial", "/v1/presets", "/v1/presets/split", "/v1/schema.json"]) {
      const headers = { "If-None-Match": (await ask(nginx, path)).headers.etag };
      assert.equal((await ask(nginx, path, { headers })).status, 304, path);
    }
  });

  await t.test("POSTs to one URL are spread over both", async () => {
    const before = await jobs(daemons);
    for (let k = 0; k < 40; k++) await ask(nginx, "/v1/render.gif", { body: "{" });
    for (const [k, count] of (await jobs(daemons)).entries()) assert.ok(count > before[k]);
  });

  await t.test("the daemons' limits, errors and log hold, and metrics are hidden", async () => {
    const link = (size) => "/v1/presets/split.png?start=".padEnd(size, "0");
    await fetchBytes(nginx, link(32 * 1024), { from: "127.0.0.5" });
    await until(() => daemons.some(({ log }) => log.includes(" 127.0.0.5 GET ")));
    assertProblem(await ask(nginx, link(32 * 1024 + 1)), 414);
    assertProblem(await ask(nginx, "/v1/render.png", { body: Buffer.alloc((16 << 20) + 1) }), 413);
    const picture = await ask(nginx, "/v1/inline/A.gif", { headers: { Accept: "image/*" } });
    assert.deepEqual([picture.status, picture.headers["content-type"]], [400, "image/png"]);
    assertProblem(await ask(nginx, "/v1/inline/A.gif"), 400);
    for (const path of ["/metrics", "/%6detrics"]) assert.equal((await ask(nginx, path)).status, 404);
  });

  await t.test("killing one under load fails no GET", async () => {
    let count = 0;
    const load = Array.from({ length: 6 }, async () => {
      while (count < 120) {
        if (++count === 40) daemons[0].stop("SIGKILL");
        await fetchBytes(nginx, `${inline(wave(count / 4 + 0.1))}.gif`);
      }
    });
    await Promise.all(load);
  });
});

test("the container files name real settings", async () => {
  const variables = (await helpEntries("serve", "Settings")).map(
    ([term]) => `SCROLLD_${/\w[\w-]*/.exec(term)[0].toUpperCase().replaceAll("-", "_")}`,
  );
  for (const name of [
    ...read("Dockerfile").match(/SCROLLD_\w+/g),
    ...Object.keys(compose.services["scrolld-1"].environment),
    ...container.env.map((variable) => variable.name),
  ])
    assert.ok(variables.includes(name), name);
  for (const [, host] of read("server/deploy/nginx.conf").matchAll(/server (\S+):8080/g))
    assert.ok(host in compose.services, host);
});

/** The Ingress that takes a route: the one with the longest matching path, an exact one first. */
function ingressFor(route) {
  const rank = ({ path, pathType }) =>
    pathType === "Exact" ? route === path && Infinity : `${route}/`.startsWith(`${path}/`) && path.length;
  return objects
    .filter(({ kind }) => kind === "Ingress")
    .flatMap(({ metadata, spec }) => spec.rules[0].http.paths.map((rule) => ({ ...metadata, ...rule })))
    .filter(rank)
    .sort((a, b) => rank(b) - rank(a))[0];
}

test("the ingresses hash links, spread POSTs and take the longest URL", async (t) => {
  const api = JSON.parse(await fetchBytes(await daemonFor(t), "/v1/openapi.json"));
  assert.equal(container.image, `scrolld:${api.info.version}`);
  const routes = Object.keys(api.paths);
  assert.deepEqual(
    routes.filter((route) => !ingressFor(route)),
    ["/healthz", "/metrics"],
  );
  for (const route of routes.filter((one) => api.paths[one].post || one.endsWith("{suffix}"))) {
    const { annotations, backend } = ingressFor(route);
    const hash = annotations["nginx.ingress.kubernetes.io/upstream-hash-by"];
    const expected = api.paths[route].post ? [undefined, "scrolld"] : ["$request_uri", "scrolld-links"];
    assert.deepEqual([hash, backend.service.name], expected, route);
  }
  const [, buffers] = /large_client_header_buffers (.*?);/.exec(read("server/deploy/nginx.conf"));
  assert.ok(read("server/deploy/kubernetes.yaml").includes(`"large-client-header-buffers": "${buffers}"`));
});

test("each container's memory limit is over the bound of its settings", async (t) => {
  const bytesOf = (text) => parseFloat(text) * 1024 ** ("KMG".indexOf(/[KMG]/i.exec(text)[0].toUpperCase()) + 1);
  const { limits } = container.resources;
  const valueOf = ({ value, valueFrom }) => value ?? (valueFrom.resourceFieldRef ? limits.cpu : "");
  for (const [env, limit] of [
    [Object.fromEntries(container.env.map((one) => [one.name, valueOf(one)])), limits.memory],
    ...["scrolld-1", "scrolld-2"].map((name) => [compose.services[name].environment, compose.services[name].mem_limit]),
  ]) {
    assert.ok(env.SCROLLD_THREADS, "else the bound depends on the machine");
    const bound = await metric(await daemonFor(t, [], { env }), "scrolld_memory_bound_bytes");
    assert.ok(bound > 0 && bound < bytesOf(limit), `${bound} bytes in ${limit}`);
  }
});
