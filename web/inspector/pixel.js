// Where a pixel comes from: in short for the pointer, and layer by layer for the chosen one.
import { element } from "../dom.js";
import { chip, hex, row, table, viewer } from "./section.js";

/** @import { Attributes, Layer, Pixel } from "./answers.js" */
/** @import { Inspector } from "./inspector.js" */

const NAMES = { a: "Plane A", b: "Plane B", window: "Window", sprite: "Sprite", backdrop: "Backdrop" };

/** @param {Layer} layer */
const nameOf = ({ layer, number }) => (layer === "sprite" ? `Sprite ${number}` : NAMES[layer]);

/** @param {Attributes} attributes */
export const flagsOf = ({ priority, flip_x, flip_y }) =>
  [priority && "priority", flip_x && "flip x", flip_y && "flip y"].filter(Boolean).join(", ");

/** @param {Layer} layer */
const scrollOf = ({ layer, hscroll, vscroll }) => (layer === "a" || layer === "b" ? `x ${hscroll} y ${vscroll}` : "");

/** Lines of text, the first as a heading. @param {Pixel} pixel @param {number} line */
export function describePixel({ x, layer, tile, palette, index, shade, color, layers }, line) {
  const front = layers.find((one) => one.layer === layer);
  return [
    element("b", {}, chip(color), front ? `${nameOf(front)}, tile ${tile}` : NAMES.backdrop),
    element("span", {}, `Palette ${palette}, colour ${index}${shade === "normal" ? "" : `, in ${shade}`}`),
    ...(front && scrollOf(front) ? [element("span", {}, `Scroll ${scrollOf(front)}`)] : []),
    element("span", { class: "quiet" }, `Line ${line}, x ${x}`),
  ];
}

/** @param {Layer} layer @param {Pixel} pixel */
function layerRow(layer, pixel) {
  const { address, column, row: cellRow, palette, index } = layer;
  const cell = address ? `cell ${column},${cellRow} at ${hex(address, 4)}` : "";
  const name = element("span", { class: `tinted plane-${layer.layer}` }, nameOf(layer));
  const more = [cell, flagsOf(layer)].filter(Boolean).join(", ");
  return row([name, String(layer.tile), index ? `${palette}:${index}` : "clear", scrollOf(layer), more], {
    "aria-current": layer.layer === pixel.layer && "true",
  });
}

/** @param {Inspector} inspector */
export function setUpPixel(inspector) {
  viewer(inspector, "Pixel", true, async () => {
    const { line, x } = inspector;
    const pixels = await inspector.pixels(line);
    const pixel = pixels[Math.min(x, pixels.length - 1)];
    const [name, color] = describePixel(pixel, line);
    const rows = pixel.layers.map((layer) => layerRow(layer, pixel));
    return {
      note: `line ${line}, x ${pixel.x}`,
      content: [element("p", { class: "line" }, name, color), table(["Layer", "Tile", "Colour", "Scroll", ""], rows)],
    };
  });
}
