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

test("the container files name real settings and routes", async (t) => {
  const variables = (await helpEntries("serve", "Settings")).map(
    ([term]) => `SCROLLD_${/\w[\w-]*/.exec(term)[0].toUpperCase().replaceAll("-", "_")}`,
  );
  const compose = parse(read("server/deploy/compose.yaml"));
  const objects = parseAllDocuments(read("server/deploy/kubernetes.yaml")).map((one) => one.toJS());
  const specOf = (wanted) => objects.find(({ kind }) => kind === wanted).spec;
  const [container] = specOf("Deployment").template.spec.containers;
  for (const name of [
    ...read("Dockerfile").match(/SCROLLD_\w+/g),
    ...Object.keys(compose.services["scrolld-1"].environment),
    ...container.env.map((variable) => variable.name),
  ])
    assert.ok(variables.includes(name), name);
  for (const [, host] of read("server/deploy/nginx.conf").matchAll(/server (\S+):8080/g))
    assert.ok(host in compose.services, host);

  const api = JSON.parse(await fetchBytes(await daemonFor(t), "/v1/openapi.json"));
  assert.equal(container.image, `scrolld:${api.info.version}`);
  const exposed = (route) =>
    specOf("Ingress").rules[0].http.paths.some(({ path, pathType }) =>
      pathType === "Exact" ? route === path : route.startsWith(`${path}/`),
    );
  assert.deepEqual(Object.keys(api.paths).filter((route) => !exposed(route)), ["/healthz", "/metrics"]);
});
