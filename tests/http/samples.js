// Specs, images and ROMs for the tests to send.
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { deflateSync, gzipSync, inflateRawSync, inflateSync } from "node:zlib";
import { PROGRAM, scratchFolder } from "./daemon.js";

/** A small moving spec that needs no art; each `amplitude` gives another. */
export const wave = (amplitude = 8, more = {}) =>
  JSON.stringify({ frames: 8, planes: { a: { effects: [{ type: "wave", amplitude }] } }, ...more });

export const showing = (image) => JSON.stringify({ frames: 2, planes: { a: { image } } });

export const inline = (text) => `/v1/inline/${deflateSync(text).toString("base64url")}`;

/** A spec that costs much time and little memory: to be waited on or cancelled, not finished. */
export function slowSpec(seed = 0) {
  const offset = Array(70).fill(`(2 + sin(t * y + ${seed}))^1.5`).join(" + ");
  const effects = Array(30).fill({ type: "scroll", offset });
  return JSON.stringify({ frames: 3600, planes: { a: { effects } } });
}

export const art = (name) => readFileSync(new URL(`../../examples/art/${name}`, import.meta.url));

/** tests/roms/NAME.s as it was assembled. */
export const testRom = (name) => readFileSync(`${dirname(PROGRAM)}/tests/roms/${name}.bin`);

export const demoRom = () => testRom("demo");

function chunk(type, data) {
  const named = Buffer.concat([Buffer.from(type), data]);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(data.length);
  const crc = gzipSync(named).subarray(-8, -4).reverse(); // gzip's trailer has the same CRC
  return Buffer.concat([length, named, crc]);
}

const COLOR_TYPES = { grey: 0, rgb: 2, indexed: 3 };

/** Each of `rows` starts with its filter byte. */
export function pngOf(width, height, rows, { type = "grey", depth = 8, palette } = {}) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, COLOR_TYPES[type], 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", header),
    ...(palette ? [chunk("PLTE", palette)] : []),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

export const blackPng = (width, height) =>
  pngOf(width, height, Buffer.alloc((1 + Math.ceil(width / 8)) * height), { depth: 1 });

export const pngSize = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];

/** Each file's bytes by its path. */
export function filesInZip(zip) {
  const files = {};
  for (let at = 0; zip.toString("latin1", at, at + 4) === "PK\x03\x04";) {
    const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
    const start = nameEnd + zip.readUInt16LE(at + 28);
    const data = zip.subarray(start, start + zip.readUInt32LE(at + 18));
    const deflated = zip.readUInt16LE(at + 8);
    files[zip.toString("utf8", at + 30, nameEnd)] = deflated ? inflateRawSync(data) : data;
    at = start + data.length;
  }
  return files;
}

/** A new folder with these files, given as bytes by their paths. */
export function folderOf(files) {
  const folder = scratchFolder();
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, bytes);
  }
  return folder;
}

/** As Info-ZIP's zip packs them. */
export function zipOf(files, flags = "") {
  const path = `${scratchFolder()}/made.zip`;
  execSync(`zip -qr ${flags} '${path}' .`, { cwd: folderOf(files) });
  return readFileSync(path);
}

/** A .tmx of 16-pixel tiles, which shows the first tile of its first `used` tilesets. */
export function tiledMap(tilesets, used = tilesets.length, [width, height] = [20, 14]) {
  const ids = Array.from({ length: width * height }, (_, k) => 1 + (k % used) * 1000);
  const sets = tilesets.map((source, k) => `<tileset firstgid="${1 + k * 1000}" source="${source}"/>`);
  const size = `width="${width}" height="${height}"`;
  return `<map orientation="orthogonal" ${size} tilewidth="16" tileheight="16">${sets.join("")}<layer ${size}><data encoding="csv">${ids}</data></layer></map>`;
}

export const tiledTileset = (image) => `<tileset tilewidth="16" tileheight="16"><image source="${image}"/></tileset>`;

/** The hashes of a .crc, without their frame numbers. */
export const hashesIn = (crc) => String(crc).match(/[0-9a-f]{8}$/gm);

/** Each output's suffix, media type and, read as Latin-1, what its bytes look like. */
export const OUTPUTS = [
  ["gif", "image/gif", /^GIF89a/],
  ["apng", "image/apng", /^.PNG.*acTL/s],
  ["png", "image/png", /^.PNG/],
  ["frames.zip", "application/zip", /^PK.*\.png/s],
  ["html", "text/html; charset=utf-8", /^<!doctype html>.*data-file="effect\.play"/s],
  ["site.zip", "application/zip", /^PK.*effect\.play.*index\.html/s],
  ["hscroll.bin", "application/octet-stream", /^(.{896})+$/s],
  ["vscroll.bin", "application/octet-stream", /^(.{4})+$/s],
  ["c", "text/plain; charset=utf-8", /const /],
  ["s", "text/plain; charset=utf-8", /\.globa?l/],
  ["sgdk.zip", "application/zip", /^PK.*main\.c/s],
  ["gen", "application/octet-stream", /^.{256}SEGA/s],
  ["crc", "text/plain; charset=utf-8", /^(\d+ [0-9a-f]{8}\n)+$/],
  ["report.json", "application/json", /"warnings": \[/],
  ["files.json", "application/json", /"files": \[/],
];

/** An indexed PNG of ours, with `at(x, y)` as #rrggbb, or null where it is transparent. */
export function readPng(png) {
  const chunks = {};
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at))
    chunks[png.toString("latin1", at + 4, at + 8)] = png.subarray(at + 8, at + 8 + png.readUInt32BE(at));
  const [width, height, depth] = [chunks.IHDR.readUInt32BE(0), chunks.IHDR.readUInt32BE(4), chunks.IHDR[8]];
  const rows = inflateSync(chunks.IDAT);
  const index = (x, y) => {
    const byte = rows[(y * rows.length) / height + 1 + ((x * depth) >> 3)];
    return depth === 8 ? byte : (byte >> (x % 2 ? 0 : 4)) & 15;
  };
  const color = (k) => (chunks.tRNS?.[k] === 0 ? null : `#${chunks.PLTE.toString("hex", 3 * k, 3 * k + 3)}`);
  return { width, height, index, at: (x, y) => color(index(x, y)) };
}
