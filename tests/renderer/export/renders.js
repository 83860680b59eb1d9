// One daemon for a test file, and short ways to ask it for exports.
import { after } from "node:test";
import { inflateRawSync } from "node:zlib";
import { ask, fetchBytes } from "../../http/client.js";
import { startDaemon } from "../../http/daemon.js";

export const daemon = await startDaemon(["--job-seconds=300"]);
after(() => daemon.stop());

const posting = (input) => ({ body: Buffer.isBuffer(input) ? input : JSON.stringify(input) });

/** `output` is a suffix with any query; `input` is a spec or a ROM's bytes. */
export const attempt = (output, input) => ask(daemon, `/v1/render.${output}`, posting(input));
export const render = (output, input) => fetchBytes(daemon, `/v1/render.${output}`, posting(input));
export const report = async (spec, query = "") =>
  JSON.parse(await render(`report.json?${query}`, spec));

/** The details of a spec's warnings with that code, as one text. */
export async function warning(spec, code) {
  const { warnings } = await report(spec);
  return warnings.flatMap((one) => (one.code === code ? [one.detail] : [])).join("\n");
}

/** A spec's SGDK project, as each file's bytes by its path. */
export async function project(spec) {
  const zip = await render("sgdk.zip", spec);
  const files = {};
  for (let at = 0; zip.toString("latin1", at, at + 4) === "PK\x03\x04"; ) {
    const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
    const start = nameEnd + zip.readUInt16LE(at + 28);
    const data = zip.subarray(start, start + zip.readUInt32LE(at + 18));
    const deflated = zip.readUInt16LE(at + 8);
    files[zip.toString("utf8", at + 30, nameEnd)] = deflated ? inflateRawSync(data) : data;
    at = start + data.length;
  }
  return files;
}
