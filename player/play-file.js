// Reads a .play file, as api/render/play_file.h describes it.

/**
 * @typedef {object} Input
 * @property {string} name
 * @property {string} [description]
 * @property {number} min
 * @property {number} max
 * @property {number} step
 * @property {number[]} values on each frame; the last holds from there on
 * @property {number[]} [stops] the values for which files lie beside this one
 */
/**
 * @typedef {object} PlayFile
 * @property {boolean} rom
 * @property {string} [title]
 * @property {string} [description]
 * @property {number} [origin] how many frames a ROM runs before its frame 0
 * @property {number} first
 * @property {number} [frames] without, a ROM runs on
 * @property {number} rate
 * @property {number} colors
 * @property {boolean} pal
 * @property {boolean} [japanese]
 * @property {boolean} [six_buttons]
 * @property {[frame: number, buttons: number][]} [press]
 * @property {Input[]} [inputs]
 * @property {Uint8Array} content
 */

const FORMAT = 1;

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {BlobPart} bytes */
export const gunzip = (bytes) =>
  new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** @param {BlobPart} packed @returns {Promise<PlayFile>} */
export async function readPlayFile(packed) {
  let header, content;
  try {
    const bytes = new Uint8Array(await gunzip(packed));
    const end = bytes.indexOf(0);
    header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    content = bytes.subarray(end + 1);
  } catch {
    throw new Error("This is not a .play file. The src should be a scrolld link without a suffix.");
  }
  if (header.format !== FORMAT) throw new Error("This .play file and player.js are of different releases of scrolld.");
  return { ...header, content };
}
