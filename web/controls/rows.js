// The `rows` of an effect, as a band to drag on a picture of the plane's art from top to bottom.
import { render, report } from "../api.js";
import { element, fill } from "../dom.js";
import { partAt } from "../preview/probe.js";
import { listAt } from "../work/json.js";
import { bodyOf } from "../work/uploads.js";
import { zipEntries } from "../zip.js";
import { pairInputs } from "./inputs.js";

/** @import { Editor } from "../work/editor.js" */
/** @import { Json } from "../work/json.js" */
/** @import { Field } from "./fields.js" */
/** The art's height, and its left end, a screen at a time. @typedef {{rows: number, screens: ImageBitmap[]}} Art */

/** In CSS pixels: how near a neighbour's edge a band snaps to it, and how far a click may slip. */
const REACH = 3;
/** What a canvas can hold in every browser. Rows past it can still be typed. */
const MOST_ROWS = 16384;
/** Black would hide the outlines of a front plane's art. */
const BEHIND_THE_FRONT = "#6060a0";

/** The last that was asked for, by plane. @type {Map<string, {key: string, art: Promise<Art>}>} */
const known = new Map();

/**
 * The VDP's plane holds only a part of art that is streamed, so a camera is sent down the art itself.
 * @param {Editor} editor @param {string} plane
 */
function artOf({ spec, work }, plane) {
  const { width, height = 224, region, backdrop } = spec.screen ?? {};
  const bare = { ...spec.planes[plane], effects: undefined, x: undefined, y: undefined };
  const text = JSON.stringify({
    frames: 1,
    screen: { width, height, region, backdrop: plane === "a" && spec.planes.b ? BEHIND_THE_FRONT : backdrop },
    vars: bare.animations && spec.vars,
    camera: { y: `t * ${height}` },
    planes: { [plane]: bare },
  });
  async function load() {
    const body = await bodyOf({ ...work, text });
    const rows = Math.min((await report(body, {})).art?.rows[plane] ?? 0, MOST_ROWS);
    const archive = await (await render(body, "frames.zip", { frames: Math.ceil(rows / height) })).arrayBuffer();
    const screens = zipEntries(archive).map(({ bytes }) => createImageBitmap(new Blob([bytes])));
    return { rows, screens: await Promise.all(screens) };
  }
  const key = text + work.files.map((file) => file.key);
  const found = known.get(plane);
  if (found?.key === key) return found.art;
  const art = load();
  known.set(plane, { key, art });
  art.catch(() => known.delete(plane));
  return art;
}

/** @param {Json} rows */
const isBand = (rows) => Array.isArray(rows) && rows.length === 2 && rows.every(Number.isInteger);

/** @param {Field} field @param {(rows: number[]) => void} write */
function artPicture({ editor, path }, write) {
  const canvas = element("canvas", {
    role: "img",
    title: "Drag over the art to set the rows, or drag an edge.",
    "aria-label": "The plane’s art, with this effect’s rows",
  });
  const edges = ["top", "bottom"].map((side) => element("i", { class: `edge ${side}` }));
  const own = element("div", { class: "band selected" }, ...edges);
  const others = element("div");
  const sheet = element("div", { class: "art-sheet" }, canvas, others, own);
  const frame = element("div", { class: "art-rows wide", "aria-busy": "true" }, sheet);
  /** @returns {number[][]} */
  const neighbours = () =>
    listAt(editor.spec, path.slice(0, -2))
      .filter((effect, index) => index !== path.at(-2) && isBand(effect?.rows))
      .map(({ rows }) => rows);

  /** @param {HTMLElement} mark @param {number[]} band */
  function placed(mark, [first, last]) {
    mark.style.setProperty("--first", String(Math.min(first / canvas.height, 1)));
    mark.style.setProperty("--end", String(Math.min((last + 1) / canvas.height, 1)));
    return mark;
  }
  function mark() {
    if (!frame.isConnected) return editor.removeEventListener("change", mark);
    if (isBand(editor.get(path))) placed(own, editor.get(path));
    fill(others, ...neighbours().map((band) => placed(element("i", { class: "band" }), band)));
  }

  // Most cards are folded, and need no picture.
  const watcher = new IntersectionObserver(async (entries) => {
    if (!entries.some((entry) => entry.isIntersecting) || !editor.spec) return;
    watcher.disconnect();
    // Art that is refused has its message already.
    const art = await artOf(editor, String(path[1])).catch(() => undefined);
    if (!art) return frame.remove();
    Object.assign(canvas, { width: art.screens[0].width, height: art.rows });
    art.screens.forEach((screen, k) => canvas.getContext("2d")?.drawImage(screen, 0, k * screen.height));
    frame.ariaBusy = "false";
    editor.addEventListener("change", mark);
    mark();
    frame.scrollTop = own.offsetTop - frame.clientHeight / 4;
  });
  watcher.observe(frame);

  /** The edge between two rows that is nearest to the pointer. @param {number} clientY */
  function edgeAt(clientY) {
    const box = canvas.getBoundingClientRect();
    const perRow = box.height / canvas.height;
    const edge = partAt(clientY - box.top + perRow / 2, box.height + perRow, canvas.height + 1);
    const lures = [0, canvas.height, ...neighbours().flatMap(([first, last]) => [first, last + 1])];
    return lures.find((lure) => lure <= canvas.height && Math.abs(lure - edge) * perRow <= REACH) ?? edge;
  }
  /** `anchor` is the edge that stays, and `slip` how far from the other one it was grabbed. @type {{anchor: number, slip: number, y: number} | undefined} */
  let press;
  sheet.addEventListener("pointerdown", (event) => {
    const grabbed = edges.findIndex((edge) => edge === event.target);
    // A finger moves the edges, and elsewhere scrolls.
    if (event.button || frame.ariaBusy === "true" || (event.pointerType === "touch" && grabbed < 0)) return;
    const [first, last] = editor.get(path);
    const { top, bottom } = own.getBoundingClientRect();
    const y = event.clientY;
    press =
      grabbed < 0
        ? { anchor: edgeAt(y), slip: 0, y }
        : { anchor: [last + 1, first][grabbed], slip: y - [top, bottom][grabbed], y };
    sheet.setPointerCapture(event.pointerId);
  });
  sheet.addEventListener("pointermove", ({ clientY }) => {
    if (!press || Math.abs(clientY - press.y) <= REACH) return;
    press.y = Infinity;
    const [first, end] = [press.anchor, edgeAt(clientY - press.slip)].sort((a, b) => a - b);
    if (first < end && String([first, end - 1]) !== String(editor.get(path))) write([first, end - 1]);
  });
  sheet.addEventListener("lostpointercapture", () => (press = undefined));
  return frame;
}

/** @param {Field} field */
export function rowsInputs(field) {
  const { editor, path, schema, label, write } = field;
  const pair = pairInputs(label, schema.items, () => editor.get(path), write);
  const boxes = pair.filter((input) => input instanceof HTMLInputElement);
  const picture = artPicture(field, (rows) => {
    boxes.forEach((box, k) => (box.value = String(rows[k])));
    write(rows);
  });
  return [...pair, picture];
}
