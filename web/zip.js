// Reads and writes ZIP archives. The offsets are those of PKWARE's APPNOTE, 4.3.

/** `size` is that of the file, and `bytes` are as they stand in the archive. */
/** @typedef {{name: string, method: number, isLocked: boolean, size: number, crc: number, bytes: Uint8Array<ArrayBuffer>}} ZipEntry */

const HEADER = { signature: 0x04034b50, bytes: 30 };
const ENTRY = { signature: 0x02014b50, bytes: 46 };
const END = { signature: 0x06054b50, bytes: 22 };
const STORED = 0;
const DEFLATED = 8;
const LONGEST_COMMENT = 0xffff;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Uint8Array} bytes */
export const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8), ~0) >>> 0;

/** Throws a RangeError where the archive is cut short. @param {ArrayBuffer} archive @returns {ZipEntry[]} */
export function zipEntries(archive) {
  const data = new DataView(archive);
  const word = (/** @type {number} */ at) => data.getUint16(at, true);
  const long = (/** @type {number} */ at) => data.getUint32(at, true);
  const last = archive.byteLength - END.bytes;
  let end = last;
  while (long(end) !== END.signature) if (last - --end > LONGEST_COMMENT) throw new RangeError("It has no directory.");
  let next = long(end + 16);
  return Array.from({ length: word(end + 10) }, () => {
    const at = next;
    const header = long(at + 42);
    next += ENTRY.bytes + word(at + 28) + word(at + 30) + word(at + 32);
    return {
      name: new TextDecoder().decode(new Uint8Array(archive, at + ENTRY.bytes, word(at + 28))),
      method: word(at + 10),
      isLocked: Boolean(word(at + 8) & 1),
      crc: long(at + 16),
      size: long(at + 24),
      bytes: new Uint8Array(archive, header + HEADER.bytes + word(header + 26) + word(header + 28), long(at + 20)),
    };
  });
}

/** Throws where that gives more than `most` bytes. @param {BlobPart} bytes @param {CompressionFormat} format @param {number} most */
export async function inflate(bytes, format, most) {
  let size = 0;
  const limit = new TransformStream({
    transform(piece, output) {
      size += piece.length;
      if (size > most) throw new RangeError("It is too large.");
      output.enqueue(piece);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)).pipeThrough(limit);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Throws where it is locked or damaged, or has another method than deflate. @param {ZipEntry} entry */
export async function extract({ method, isLocked, size, crc, bytes }) {
  if (isLocked || (method !== STORED && method !== DEFLATED)) throw new RangeError("It cannot be extracted.");
  const file = method === DEFLATED ? await inflate(bytes, "deflate-raw", size) : bytes;
  if (crc32(file) !== crc) throw new RangeError("It is damaged.");
  return file;
}

/** Little-endian 16-bit words. @param {number[]} values */
const words = (...values) => Uint8Array.from(values.flatMap((value) => [value, value >> 8]));

/** @param {number} value as two words */
const halves = (value) => [value & 0xffff, value >>> 16];

/** Nothing is compressed, since a work is mostly PNGs. @param {{name: string, blob: Blob}[]} files */
export async function zipOf(files) {
  const [VERSION, UTF8_NAMES, JANUARY_1980] = [20, 0x800, 0x21];
  const body = [];
  const directory = [];
  let offset = 0;
  for (const { name, blob } of files) {
    const path = new TextEncoder().encode(name);
    const crc = crc32(new Uint8Array(await blob.arrayBuffer()));
    const sizes = [crc, blob.size, blob.size].flatMap(halves);
    const shared = [VERSION, UTF8_NAMES, STORED, 0, JANUARY_1980, ...sizes, path.length, 0];
    body.push(words(...halves(HEADER.signature), ...shared), path, blob);
    directory.push(words(...halves(ENTRY.signature), VERSION, ...shared, 0, 0, 0, 0, 0, ...halves(offset)), path);
    offset += HEADER.bytes + path.length + blob.size;
  }
  const place = [new Blob(directory).size, offset].flatMap(halves);
  const end = words(...halves(END.signature), 0, 0, files.length, files.length, ...place, 0);
  return new Blob([...body, ...directory, end], { type: "application/zip" });
}
