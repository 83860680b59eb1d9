// One daemon for a test file, and short ways to ask it for exports.
import { after } from "node:test";
import { ask, fetchBytes } from "../../http/client.js";
import { startDaemon } from "../../http/daemon.js";
import { filesInZip } from "../../http/samples.js";

export const daemon = await startDaemon(["--job-seconds=300"]);
after(() => daemon.stop());

const posting = (input) => ({ body: Buffer.isBuffer(input) ? input : JSON.stringify(input) });

/** `output` is a suffix with any query; `input` is a spec or a ROM's bytes. */
export const attempt = (output, input) => ask(daemon, `/v1/render.${output}`, posting(input));
export const render = (output, input) => fetchBytes(daemon, `/v1/render.${output}`, posting(input));
export const report = async (spec, query = "") => JSON.parse(await render(`report.json?${query}`, spec));

/** The details of a spec's warnings with that code, as one text. */
export async function warning(spec, code) {
  const { warnings } = await report(spec);
  return warnings.flatMap((one) => (one.code === code ? [one.detail] : [])).join("\n");
}

/** A spec's SGDK project, as each file's bytes by its path. */
export const project = async (spec) => filesInZip(await render("sgdk.zip", spec));
