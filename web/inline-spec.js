// A spec as it stands in a URL: zlib, then base64url.
import { inflate } from "./zip.js";

const MOST_BYTES = 16 << 20;

/** @param {string} text */
export async function encodeSpec(text) {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} encoded */
export async function decodeSpec(encoded) {
  const binary = atob(encoded.replaceAll("-", "+").replaceAll("_", "/"));
  const deflated = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  return new TextDecoder().decode(await inflate(deflated, "deflate", MOST_BYTES));
}
