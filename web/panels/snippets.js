// Text to paste elsewhere: HTML, Markdown and a curl line.
import { apiUrl } from "../api.js";
import { formatFlat, parseObject } from "../work/json.js";
import { titleOf } from "../work/work.js";

/** @import { Options } from "../api.js" */
/** @import { Publication } from "../work/publisher.js" */
/** @import { Work } from "../work/work.js" */

/** @param {Work} work @param {string} suffix */
export function fileNameOf(work, suffix) {
  const title = work.rom ? titleOf(work).replace(/\.\w+$/, "") : titleOf(work);
  return `${
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "effect"
  }.${suffix}`;
}

/** @param {string} text */
const inAttribute = (text) =>
  text.replace(/[&"<>\n\r]/g, (letter) => `&#${letter.charCodeAt(0)};`).replaceAll("&#38;", "&amp;");

/** @param {string} url @param {string} title */
export const htmlEmbed = (url, title) =>
  `<img src="${inAttribute(url)}" alt="${inAttribute(title)}" style="image-rendering: pixelated">`;

/** @param {string} path after `/v1/` @param {Options} options those of an `.embed` link @param {string} title */
export function playerEmbed(path, { plot, slow, controls, ...run }, title) {
  const attributes = Object.entries({ src: apiUrl(path, run), plot, slow, controls })
    .filter(([name, value]) => value || name === "controls")
    .map(([name, value]) => (value ? `${name}="${inAttribute(String(value))}"` : name));
  return (
    `<script src="${inAttribute(apiUrl("player.js"))}" async></script> <scrolld-player ${attributes.join(" ")}>` +
    `<noscript>${htmlEmbed(apiUrl(`${path}.gif`, run), title)}</noscript></scrolld-player>`
  );
}

/** It has room for a usual screen at twice its size, and the controls. @param {string} url @param {Options} options @param {Work} work */
export function iframeEmbed(url, { plot }, work) {
  const inputs = Object.values(parseObject(work.text)?.vars ?? {}).filter((variable) => variable?.max !== undefined);
  const height = 486 + (work.rom ? 34 : inputs.length && 4 + 30 * inputs.length);
  return (
    `<iframe src="${inAttribute(url)}" title="${inAttribute(titleOf(work))}" width="${plot ? 976 : 640}" ` +
    `height="${height}" loading="lazy" allow="gamepad" style="border: 0; max-width: 100%"></iframe>`
  );
}

/** @param {string} url @param {string} title */
export function markdownEmbed(url, title) {
  const alt = title.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&|]/g, "\\$&");
  return `![${alt}](${url.replaceAll("(", "%28").replaceAll(")", "%29")})`;
}

/** @param {string} word */
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** The arguments that send the work from the folder that holds its files. @param {Work} work @param {{name: string}[]} files */
function uploadOf(work, files) {
  if (work.rom) return [`--data-binary ${quoted(`@./${files[0].name}`)}`];
  const spec = parseObject(work.text);
  return [
    `--form-string ${quoted(`spec=${spec ? formatFlat(spec) : work.text}`)}`,
    ...files.map(({ name }) => `-F ${quoted(`file=@"./${name}"${name.includes("/") ? `;filename="${name}"` : ""}`)}`),
  ];
}

/** @param {Work} work @param {Publication} publication @param {string} suffix @param {Options} options */
export function curlLine(work, { path, files }, suffix, options) {
  const url = apiUrl(`${path ?? "render"}.${suffix}`, options);
  return [
    "curl --fail -o",
    quoted(fileNameOf(work, suffix)),
    ...(path
      ? []
      : uploadOf(
          work,
          files.map(({ file }) => file),
        )),
    quoted(url),
  ].join(" ");
}
