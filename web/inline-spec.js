// A spec as it stands in a URL: zlib, then base64url.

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
  let size = 0;
  const limit = new TransformStream({
    transform(piece, output) {
      size += piece.length;
      if (size > MOST_BYTES) throw new RangeError("The spec is too large.");
      output.enqueue(piece);
    },
  });
  const deflated = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
  const text = deflated.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return new Response(text).text();
}
