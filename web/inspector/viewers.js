// What the VDP holds at the chosen line: palettes, tiles, sprites and registers.
import { element, select } from "../dom.js";
import { partAt } from "../preview/probe.js";
import { flagsOf } from "./pixel.js";
import { counted, hex, quiet, row, table, viewer } from "./section.js";

/** @import { Register, Sprite } from "./answers.js" */
/** @import { Inspector } from "./inspector.js" */

const TILE = 8;
const TILE_BYTES = 32;
const TILES = 2048;
const TILES_ACROSS = 32;

/** @param {Inspector} inspector */
const chosenPixel = async (inspector) => (await inspector.pixels(inspector.line))[inspector.x];

/** @param {number} tile */
const cornerOf = (tile) => ({ x: (tile % TILES_ACROSS) * TILE, y: Math.floor((tile % TILES) / TILES_ACROSS) * TILE });

/** @param {Inspector} inspector */
export function setUpPalettes(inspector) {
  viewer(inspector, "Palettes", true, async () => {
    const [{ palettes, line }, pixel] = await Promise.all([inspector.state(), chosenPixel(inspector)]);
    const readout = quiet();
    const swatches = palettes.flatMap((colors, palette) =>
      colors.map(({ word, color }, index) => {
        const label = `Palette ${palette}, colour ${index}: ${hex(word, 4)}, ${color}`;
        const say = () => (readout.textContent = label);
        const isChosen = palette === pixel?.palette && index === pixel.index;
        const swatch = element("i", {
          role: "img",
          "aria-label": label,
          "aria-current": isChosen && "true",
          pointerenter: say,
        });
        swatch.style.background = color;
        if (isChosen) say();
        return swatch;
      }),
    );
    return { note: `at line ${line}`, content: [element("div", { class: "cram" }, ...swatches), readout] };
  });
}

/** @param {Inspector} inspector */
export function setUpTiles(inspector) {
  const canvas = element("canvas", {
    width: TILES_ACROSS * TILE,
    height: (TILES / TILES_ACROSS) * TILE,
    role: "img",
    "aria-label": "The tiles in VRAM",
  });
  const cursor = element("i");
  const sheet = element("div", { class: "vram", tabindex: 0 }, element("div", {}, canvas, cursor));
  const readout = element("span", { class: "quiet" });
  /** @type {[string, string][]} */
  const choices = [
    ["auto", "Palette as used"],
    ["0", "Palette 0"],
    ["1", "Palette 1"],
    ["2", "Palette 2"],
    ["3", "Palette 3"],
  ];
  const palette = select(choices, "auto", () => refresh(), { "aria-label": "The tiles’ palette" });
  const heading = element("p", { class: "line" }, palette, readout);

  /** @param {number | null | undefined} tile */
  function pointAt(tile) {
    cursor.hidden = typeof tile !== "number";
    readout.textContent = typeof tile === "number" ? `Tile ${tile} at ${hex(tile * TILE_BYTES, 4)}` : "";
    const { x, y } = cornerOf(tile ?? 0);
    cursor.style.left = `${(100 * x) / canvas.width}%`;
    cursor.style.top = `${(100 * y) / canvas.height}%`;
  }
  /** @param {PointerEvent} event */
  const follow = ({ offsetX, offsetY }) =>
    pointAt(
      partAt(offsetY, canvas.clientHeight, TILES / TILES_ACROSS) * TILES_ACROSS +
        partAt(offsetX, canvas.clientWidth, TILES_ACROSS),
    );
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerdown", follow);

  /** @type {number | null | undefined} */
  let lastTile;
  const refresh = viewer(inspector, "Tiles", true, async () => {
    const { line } = inspector;
    const [tiles, pixel] = await Promise.all([inspector.tiles(palette.value), chosenPixel(inspector)]);
    const context = canvas.getContext("2d");
    context?.reset();
    context?.drawImage(tiles, 0, 0);
    pointAt(pixel?.tile);
    if (!cursor.hidden && pixel.tile !== lastTile) sheet.scrollTop = cursor.offsetTop - sheet.clientHeight / 2;
    lastTile = pixel?.tile;
    return { note: `at line ${line}`, content: [heading, sheet] };
  });
}

/** A sprite's tiles run down each column. @param {Sprite} sprite @param {ImageBitmap} tiles */
function thumbnail({ width, height, tile, flip_x, flip_y }, tiles) {
  const canvas = element("canvas", { width, height });
  const context = canvas.getContext("2d");
  context?.setTransform(flip_x ? -1 : 1, 0, 0, flip_y ? -1 : 1, flip_x ? width : 0, flip_y ? height : 0);
  for (let left = 0; left < width; left += TILE)
    for (let top = 0; top < height; top += TILE) {
      const { x, y } = cornerOf(tile++);
      context?.drawImage(tiles, x, y, TILE, TILE, left, top, TILE, TILE);
    }
  return canvas;
}

/** @param {Sprite} sprite @param {ImageBitmap} tiles @param {Inspector} inspector */
function spriteRow(sprite, tiles, inspector) {
  const { number, x, y, width, height, tile, palette, on_line, lines_lost } = sprite;
  const loss = lines_lost > 0 && element("span", { class: "lost" }, `loses ${counted(lines_lost, "line")} `);
  const here = on_line && on_line !== "drawn" && element("span", { class: "lost" }, `${on_line} here, `);
  const notes = element("span", {}, here || undefined, loss, flagsOf(sprite));
  return row(
    [String(number), thumbnail(sprite, tiles), `${x},${y}`, `${width}×${height}`, String(tile), String(palette), notes],
    {
      "aria-current": Boolean(on_line) && "true",
      pointerenter: () => inspector.pointOut(sprite),
      pointerleave: (event) => event.pointerType !== "touch" && inspector.pointOut(undefined),
    },
  );
}

/** @param {Inspector} inspector */
export function setUpSprites(inspector) {
  viewer(inspector, "Sprites", false, async () => {
    const { sprites, line } = await inspector.state();
    const sheets = await Promise.all(sprites.map(({ palette }) => inspector.tiles(palette)));
    const rows = sprites.map((sprite, k) => spriteRow(sprite, sheets[k], inspector));
    return {
      note: `${sprites.length} linked, ${sprites.filter(({ on_line }) => on_line).length} on line ${line}`,
      content: [table(["No.", "", "Place", "Size", "Tile", "Pal.", ""], rows)],
    };
  });
}

/** Of the switches, only those that are on are named, and the display. @param {Register["fields"]} fields */
const meaningOf = (fields) =>
  Object.entries(fields)
    .flatMap(([key, value]) => {
      const name = key.replaceAll("_", " ").replace(/\b(h|v|hv|dma)\b/, (letters) => letters.toUpperCase());
      if (key === "display") return `display ${value ? "on" : "off"}`;
      if (typeof value === "boolean") return value ? name : [];
      const shown = String(value).replace("0x", "$");
      if (key === "every_lines") return `every ${counted(Number(value), "line")}`;
      return key === "address" ? `at ${shown}` : `${name} ${shown}`;
    })
    .join(", ");

/** @param {Inspector} inspector */
export function setUpRegisters(inspector) {
  viewer(inspector, "Registers", false, async () => {
    const { registers, line } = await inspector.state();
    const rows = registers
      .filter(({ name }) => name !== "Unused")
      .map(({ number, name, value, fields }) =>
        row([String(number), hex(value, 2), element("span", {}, element("b", {}, name), ` ${meaningOf(fields)}`)]),
      );
    return { note: `at line ${line}`, content: [table(["No.", "Value", "Meaning"], rows)] };
  });
}
