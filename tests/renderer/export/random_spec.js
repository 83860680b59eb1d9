// Seeded specs that mix every source and effect, from the built-in art; and random art.
import { pngOf } from "../../http/samples.js";

const PICTURES = ["alps", "chasm", "coast", "deep", "dreadnought", "girders", "lake", "palms"];
const SHEETS = [
  { sheet: "builtin:ember", size: [8, 8] },
  { sheet: "builtin:fish", size: [16, 16] },
  { sheet: "builtin:steam", size: [24, 24] },
];

export class Dice {
  constructor(seed) {
    this.state = seed;
  }

  /** A whole number from 0 up to `count`, by a Weyl sequence and a multiplying mixer. */
  below(count) {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % count;
  }

  oneIn = (count) => this.below(count) === 0;
  pick = (items) => items[this.below(items.length)];
  signed = (size) => (this.below(200 * size) - 100 * size) / 100;
  list = (length, make) => Array.from({ length }, (_, index) => make(index));
  color = () =>
    `#${this.below(1 << 24)
      .toString(16)
      .padStart(6, "0")}`;
  picture = () => `builtin:${this.pick(PICTURES)}`;

  span(count) {
    const first = this.oneIn(2) ? 0 : this.below(count - 2);
    return [first, this.oneIn(2) ? count - 1 : first + 1 + this.below(count - first - 1)];
  }
}

/** Animated blocks on two layers, before a repeating image. */
function tiledMap(dice) {
  const frame = () => `<frame tileid="${dice.below(60)}" duration="${dice.pick([17, 50, 100])}"/>`;
  const animated = dice.list(3, (id) => `<tile id="${id}"><animation>${frame()}${frame()}</animation></tile>`);
  const ids = (share) => dice.list(40 * 16, () => (dice.oneIn(share) ? 1 + dice.below(12) : 0));
  const layer = (name, share) =>
    `<layer name="${name}" width="40" height="16"><data encoding="csv">${ids(share)}</data></layer>`;
  const map = `<map width="40" height="16" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="builtin:overworld"/>${animated.join("")}</tileset>
    <imagelayer name="sky" repeatx="1" offsety="160"><image source="builtin:hud"/></imagelayer>
    ${layer("ground", 3)}${layer("things", 200)}</map>`;
  return {
    tiled: `data:;base64,${btoa(map)}`,
    layers: dice.pick([["sky", "ground"], ["things"], ["ground", "things"]]),
    still: dice.oneIn(4),
    ...(dice.oneIn(3) && { left: -16, top: 8, size: [512, 256] }),
  };
}

function source(dice, upright) {
  const rows = (tiles) => dice.list(20, () => dice.list(45, () => dice.below(tiles) - 1));
  const sources = [
    () => ({}),
    () => ({ image: dice.picture(), wrap: dice.pick(["both", "both", "x", "none"]) }),
    () => ({ screens: dice.list(3, (k) => `builtin:trail-${k + 1}`), loop: true }),
    () => ({ tilemap: { tileset: "builtin:dungeon", tile_size: 32, rows: rows(17) } }),
    () => ({ tilemap: { tileset: "builtin:lake", tile_size: 16, rows: rows(200) } }),
    () => ({ lanes: { chart: "builtin:demo.bms", speed: 1 + dice.below(4) } }),
  ];
  const road = () => ({ road: { curve: `${dice.signed(99)} + t`, hill: dice.signed(40) } });
  return dice.pick(upright === "lines" ? [...sources, road, road] : sources)();
}

/** Each has its own row of cells, within the smallest picture. */
function animations(dice) {
  const stepping = () => ({
    image: "builtin:fish",
    size: [16, 16],
    ...dice.pick([{ hold: 1 + dice.below(4) }, { frames: [1, 0, 1], frame: "t / 2 + cam_y" }]),
  });
  const sliding = () => ({
    image: "builtin:ember",
    shift: `cam_x / 2 + t * ${dice.signed(2)}`,
    axis: dice.pick(["x", "y"]),
    cylinder: dice.oneIn(3),
  });
  return dice.list(1 + dice.below(2), (k) => ({
    ...dice.pick([stepping, sliding])(),
    x: dice.below(90),
    y: 32 * k + dice.below(8),
    fill: [8 + dice.below(70), 8 + dice.below(16)],
    behind: dice.oneIn(3),
  }));
}

function text(dice) {
  const look = dice.pick([
    { color: dice.color(), shadow: dice.color() },
    { font: "builtin:ember", size: [4, 8], characters: "0GO" },
  ]);
  const align = dice.pick(["left", "center", "right"]);
  return { text: "GO 0", x: 64 + dice.below(9), y: dice.below(9), align, scale: 1 + dice.below(2), ...look };
}

const overlays = (dice, isAnimated) => ({
  ...(dice.oneIn(3) && !isAnimated && { animations: animations(dice) }),
  ...(dice.oneIn(4) && { texts: [text(dice)] }),
  ...(dice.oneIn(5) && { x: dice.below(99) - 30, y: dice.below(99) - 30 }),
});

const EASES = ["linear", "in-out", "bounce", "elastic"];

const variables = (dice) => ({
  gust: "wind * noise(t / 4, 7, 8) + sign(wind) * log(2 + exp(-t)) + atan2(t, 9) + asin(0.5) - acos(0) + atan(t)",
  wind: { min: -2, max: 3, step: dice.pick([1, 0.25]), value: "4 * random(t) - 2", description: "Blows." },
  tide: { keys: [[0, dice.below(260) - 20], [20, dice.below(260) - 20, dice.pick(EASES)]], ...(dice.oneIn(2) && { by: "t + cam_y / 9" }) }, // prettier-ignore
  share: "i / n",
});

/** Two frames of `entries` pairs. */
function recording(dice, entries) {
  const words = Buffer.alloc(8 * entries);
  for (let at = 0; at < words.length; at += 2) words.writeInt16BE(dice.below(17) - 8, at);
  return `data:;base64,${words.toString("base64")}`;
}

/** Effects that use the variables, or whose values come from a file. */
function drivenEffects(dice, screen, upright) {
  const lines = () => dice.pick([["tide", 223], ["tide - 30", "tide"]]); // prettier-ignore
  const table = (entries, keys) => ({ type: "table", file: recording(dice, entries), ...keys });
  const choices = [
    { type: "wave", lines: lines(), amplitude: "3 + gust", wavelength: 20 },
    { type: "scroll", rows: [dice.below(30), 31 + dice.below(30)], speed: "wind * share" },
    table(screen.height, { lines: lines(), plane: "b", hold: 2 }),
    table(16, { mode: "span", lines: [40, 55], packed: true, frame: "wind" }),
  ];
  if (upright === "columns") choices.push(table(screen.width / 16, { mode: "column", lines: lines() }));
  if (upright === "lines")
    choices.push(
      { type: "roll", lines: lines(), angle: "60 + gust", ...(dice.oneIn(2) && { pivot: "tide" }) },
      { type: "perspective", lines: [150, 223], far: 2 + dice.below(3), near: 0.75 },
    );
  return dice.list(dice.below(3), () => dice.pick(choices));
}

/** A PNG of the console's 512 colours, each with the bits of `flipped` turned over. */
function everyColor(flipped) {
  const levels = (k) => [0, 3, 6].map((shift) => (((k ^ flipped) >> shift) & 7) << 5);
  const row = Buffer.from([0, ...Array.from({ length: 512 }, (_, k) => levels(k)).flat()]);
  return `data:image/png;base64,${pngOf(512, 1, row, { type: "rgb" }).toString("base64")}`;
}

function waterLine(dice) {
  const look = dice.pick([
    { type: "tint", by: dice.color() },
    { type: "fade", to: dice.color(), amount: 0.5 },
    { type: "swap", colors: [0, 1, 2, 17, 18], to: dice.list(5, dice.color), amount: "0.5 + wind / 4" },
    { type: "swap", original: everyColor(0), image: everyColor(1 + dice.below(511)) },
  ]);
  return dice.oneIn(3) ? [{ ...look, lines: ["tide", 239] }] : [];
}

function plane(dice, screen, upright) {
  const others = new Dice(~dice.state);
  const art = source(dice, upright);
  if (art.tilemap && others.oneIn(2)) art.tilemap = tiledMap(others);
  if (art.road || art.lanes) return art;
  const lines = () => dice.span(screen.height);
  const wave = (keys) => ({ type: "wave", period: 9, amplitude: dice.signed(12), ...keys });
  const effects = dice.list(dice.below(3), () =>
    dice.pick([
      { type: "scroll", speed: dice.signed(4) },
      { type: "scroll", lines: lines(), speed: `${dice.signed(2)} + i / 64` },
      { type: "parallax", lines: lines(), depth: 2 + dice.below(3) },
      wave({ lines: lines() }),
    ]),
  );
  if (upright === "columns") effects.push(wave({ columns: dice.span(screen.width / 16) }));
  if (upright === "columns" && dice.oneIn(2))
    effects.push({ type: "tilt", angle: `${dice.signed(5)} + t / 4`, lines: lines() });
  if (upright === "lines" && !dice.oneIn(4)) effects.push(wave({ axis: "y", wavelength: 23, lines: lines() }));
  effects.push(...drivenEffects(new Dice(dice.state ^ 0x5555), screen, upright));
  return { ...art, ...overlays(others, art.tilemap?.tiled), priority: dice.oneIn(3), effects };
}

function camera(dice) {
  const jump = () => (dice.oneIn(5) ? ` + (t > 3) * ${dice.signed(900)}` : "");
  return { x: `t * ${dice.signed(9)}${jump()}`, y: `t * ${dice.signed(4)}${jump()}` };
}

/** Gradients, some changing on every line, and sometimes more than a line has room for. */
function palette(dice, screen) {
  const gradients = dice.oneIn(2) ? 0 : 1 + dice.below(6);
  const effects = dice.list(gradients, (k) => ({
    type: "gradient",
    color: k * k,
    offset: "t * 3",
    lines: dice.span(screen.height),
    stops: dice.list(dice.pick([2, 3, 16]), dice.color),
  }));
  if (dice.oneIn(2)) effects.push({ type: "cycle", colors: [5, 6, 7], hold: 2 });
  if (dice.oneIn(3)) effects.push({ type: "fade", to: dice.color(), amount: "t % 8 / 10" });
  return [...effects, ...waterLine(new Dice(~dice.state))];
}

/** Aseprite's JSON for builtin:steam, trimmed at random. */
function aseprite(dice) {
  const frames = dice.list(8, (k) => {
    const [x, y] = dice.list(2, () => dice.below(8));
    const frame = { x: k * 24 + x, y, w: 14, h: 15 };
    return { frame, spriteSourceSize: { x, y }, sourceSize: { w: 22, h: 23 }, duration: 10 + dice.below(60) };
  });
  const direction = dice.pick(["forward", "reverse", "pingpong", "pingpong_reverse"]);
  const meta = { frameTags: [{ name: "puff", from: 1, to: 5, direction }] };
  const text = JSON.stringify({ frames: dice.oneIn(2) ? frames : { ...frames }, meta });
  return { sheet: "builtin:steam", aseprite: `data:application/json;base64,${btoa(text)}`, tag: "puff" };
}

function onRoad(dice, plane) {
  const far = { [dice.pick(["distance", "ahead"])]: "i * 900 + 1500 - t * 30" };
  const road = { ...far, plane, side: `(i % 3 - 1) * ${dice.below(2000)}`, every: 9000, height: 900 };
  return { sheet: "builtin:cactus", size: [32, 64], count: 1 + dice.below(9), anchor_y: 62, road };
}

function sprite(dice, planes) {
  const plane = dice.pick(Object.keys(planes).filter((name) => name !== "window"));
  if (planes[plane].road) return onRoad(dice, plane);
  const place = dice.pick([{ space: "screen" }, { space: "world" }, { ride: plane, anchor_x: dice.below(9) }]);
  const moving = { ...place, priority: dice.oneIn(2), x: "i * 11 + t * 3 - 20", y: `i * ${dice.below(9)} - t * 2` };
  // More pictures than VRAM holds.
  if (dice.oneIn(6)) return { sheet: "builtin:coast", size: [128, 64], hold: 1, ...moving };
  const sheet = dice.oneIn(3) ? aseprite(dice) : { ...dice.pick(SHEETS), hold: 2 };
  return { ...sheet, count: 1 + dice.below(30), ...moving };
}

/** A spec of 6 to 25 frames, the same for the same seed. A few ask too much of a console. */
export function randomSpec(seed) {
  const dice = new Dice(seed);
  const pal = dice.oneIn(3);
  const screen = {
    width: dice.pick([256, 320]),
    height: pal ? dice.pick([224, 240]) : 224,
    region: pal ? "pal" : "ntsc",
    shadow_highlight: dice.oneIn(5),
    backdrop: dice.color(),
  };
  const upright = dice.pick(["plane", "columns", "lines"]);
  const planes = { a: plane(dice, screen, upright) };
  if (!dice.oneIn(4)) planes.b = plane(dice, screen, upright);
  if (dice.oneIn(4)) {
    const edge = dice.pick(["top", "bottom", "left", "right"]);
    planes.window = { image: "builtin:hud", edge, size: 32 };
    if (seed % 2) Object.assign(planes.window, { x: 8, y: 8, texts: [text(new Dice(seed))] });
  }
  return {
    frames: 6 + dice.below(20),
    screen,
    vars: variables(new Dice(~seed)),
    camera: camera(dice),
    planes,
    sprites: dice.list(dice.below(3), () => sprite(dice, planes)),
    palette: palette(dice, screen),
  };
}

/** The data: URI of an opaque picture in which every tile differs. */
export function noise(width, height) {
  const dice = new Dice(width);
  const stride = 1 + width;
  const rows = Buffer.alloc(stride * height).map((_, at) => at % stride && dice.below(256));
  return `data:image/png;base64,${pngOf(width, height, rows).toString("base64")}`;
}
