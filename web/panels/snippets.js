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
