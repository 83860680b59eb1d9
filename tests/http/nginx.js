// Runs nginx on a free loopback port, with all its files in a scratch folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { until } from "./client.js";
import { scratchFolder } from "./daemon.js";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** @param {(address: string, folder: string) => string} httpBlock */
export async function startNginx(httpBlock) {
  const folder = scratchFolder();
  chmodSync(folder, 0o755); // root's nginx works as nobody
  const port = await freePort();
  const temporaries = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; worker_processes auto; pid ${folder}/pid; events {}
     http {
       access_log ${folder}/access.log;
       ${temporaries.map((name) => `${name}_temp_path ${folder}/${name};`).join(" ")}
       ${httpBlock(`127.0.0.1:${port}`, folder)}
     }`,
  );
  const child = spawn("nginx", ["-e", "stderr", "-c", `${folder}/nginx.conf`], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  const closed = once(child, "close");
  process.on("exit", () => child.kill());
  const nginx = { url: `http://127.0.0.1:${port}`, port, folder, log: "" };
  child.stderr.on("data", (text) => (nginx.log += text));
  await until(() => {
    if (child.exitCode !== null) throw new Error(`nginx did not start: ${nginx.log}`);
    return fetch(nginx.url).then(
      (reply) => reply.arrayBuffer(),
      () => false,
    );
  });
  return Object.assign(nginx, { stop: () => (child.kill(), closed) });
}
