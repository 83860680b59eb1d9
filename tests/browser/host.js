// Someone else's site, on another origin than the daemon's.
import { once } from "node:events";
import { createServer } from "node:http";

/** `publish` serves some files, by name, in a folder of their own, and gives the address of its index.html. */
export async function startHost() {
  const folders = [];
  const server = createServer((request, answer) => {
    const [, number, name] = request.url.split("/");
    const { files, policy } = folders[number] ?? {};
    const type = { html: "text/html; charset=utf-8", js: "text/javascript" }[name?.split(".").pop()];
    const headers = { ...(type && { "Content-Type": type }), ...(policy && { "Content-Security-Policy": policy }) };
    answer.writeHead(files?.[name] ? 200 : 404, headers).end(files?.[name]);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    publish: (files, policy) =>
      `http://127.0.0.1:${server.address().port}/${folders.push({ files, policy }) - 1}/index.html`,
    stop: () => server.close().closeAllConnections(),
  };
}
