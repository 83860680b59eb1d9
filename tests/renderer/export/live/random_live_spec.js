// Seeded specs of the kind that a game would have: effects of every type, driven by inputs, the camera and time.
import { Dice } from "../random_spec.js";

/** A formula that stays within about `size` of 0. */
function driver(dice, size) {
  const scaled = (formula) => `${dice.signed(size)} * (${formula})`;
  const period = 20 + dice.below(200);
  const ease = dice.pick(["linear", "in-out", "step", "bounce"]);
  return dice.pick([
    dice.signed(size),
    dice.signed(size),
    scaled("wind / 4"),
    scaled("gust"),
    scaled(`sin(2 * pi * t / ${period})`),
    scaled(`cos(t / ${period / 10})`),
    scaled(`t % ${period} / ${period}`),
    scaled(`abs(t % ${period} - 30) / 200`),
    scaled(`floor(t / ${1 + dice.below(9)}) % 3 - 1`),
    scaled(`min(t / ${period}, 1)`),
    scaled(`exp(-t / ${period / 4}) * sin(t / 2)`),
    scaled(`t > ${dice.below(99)} ? wind / 4 : -1`),
    scaled("clamp(cam_y / 900, -1, 1)"),
    scaled(`sin(cam_x / ${period})`),
    scaled(`noise(t / ${period / 8}, ${dice.below(99)})`),
    scaled("random(t / 3) - sqrt(tide / 240)"),
    { keys: [[dice.below(30), dice.signed(size)], [60 + dice.below(50), dice.signed(size), ease]] }, // prettier-ignore
  ]);
}

/** The same, and it may differ along the span. */
function parameter(dice, size) {
  const base = driver(dice, size);
  const shape = dice.pick(["i / n", "1 - (i / n) ^ 2", "floor(i / 12) / 16", "sin(i / 9)", "sqrt(i) / 15"]);
  return typeof base === "object" || !dice.oneIn(3) ? base : `(${base}) * (${shape})`;
}

function effect(dice, span) {
  const kinds = [
    () => ({
      type: "scroll",
      speed: span.lines?.[0] === "tide" ? driver(dice, 4) : parameter(dice, 4),
      ...(dice.oneIn(2) && { offset: parameter(dice, 90) }),
    }),
    () => ({
      type: "wave",
      amplitude: parameter(dice, 12),
      wavelength: 5 + dice.below(150),
      period: dice.pick([24, -60, 77]),
    }),
    () => ({ type: "skew", slope: driver(dice, 1), pivot: dice.below(224) }),
    () => ({ type: "split", distance: driver(dice, 80), thickness: 1 + dice.below(4) }),
    () => ({ type: "parallax", factor: dice.pick([dice.signed(2), "0.25 + i / 160", "wind / 8", "(i / n) ^ 2"]) }),
    () => ({ type: "parallax", depth: 1 + dice.below(7) }),
  ];
  const floor = () => ({
    type: "floor",
    far: dice.signed(1),
    near: dice.signed(2),
    ...(dice.oneIn(2) && { anchor: 40 }),
  });
  return { ...dice.pick(span.columns || span.axis ? kinds : [...kinds, floor])(), ...span };
}

function plane(dice, screen, upright) {
  const short = (count, most) => {
    const first = dice.below(count - 4);
    return [first, Math.min(first + 3 + dice.below(most), count - 1)];
  };
  const moving = () => dice.pick([["tide", 223], ["tide - 40", "tide"], ["150 - cam_y", "200 - cam_y"]]); // prettier-ignore
  const across = () =>
    dice.pick([
      { lines: short(screen.height, 150) },
      { lines: short(screen.height, 60) },
      { lines: moving() },
      { rows: short(256, 90) },
    ]);
  const effects = dice.list(dice.below(3), () => effect(dice, across()));
  if (dice.oneIn(3)) effects.push({ type: "parallax", axis: "y", factor: dice.signed(1) });
  if (upright === "columns") effects.push(effect(dice, { columns: short(screen.width / 16, 20) }));
  if (upright === "columns" && dice.oneIn(2)) effects.push({ type: "tilt", angle: driver(dice, 9) });
  if (upright === "lines" && dice.oneIn(2)) effects.push(effect(dice, { axis: "y", lines: short(screen.height, 70) }));
  return { effects };
}

function palette(dice, screen) {
  const gradient = { type: "gradient", color: 0, stops: dice.list(3, dice.color) };
  return dice.list(dice.below(3), (k) =>
    dice.pick([
      { type: "cycle", colors: [5 + 3 * k, 6 + 3 * k, 7 + 3 * k], hold: 1 + dice.below(9) },
      { type: "fade", colors: [1 + k], to: dice.color(), amount: driver(dice, 1) },
      ...(k
        ? []
        : [
            { ...gradient, lines: dice.span(screen.height) },
            { ...gradient, lines: [90, 120], offset: "t / 2" },
            { ...gradient, lines: ["tide", "tide + 9"] },
            { type: "tint", colors: [0, 3], by: dice.color(), lines: ["tide - cam_y", 239] },
          ]),
    ]),
  );
}

export function randomLiveSpec(seed) {
  const dice = new Dice(seed);
  const pal = dice.oneIn(5);
  const screen = {
    width: dice.pick([256, 320, 320]),
    height: pal ? 240 : 224,
    region: pal ? "pal" : "ntsc",
    backdrop: dice.color(),
  };
  const upright = dice.pick(["plane", "plane", "columns", "lines"]);
  const road = {
    x: "wind * 90",
    curve: dice.pick(["tide - 120", 40]),
    hill: dice.pick([0, -30, "wind * 10"]),
    speed: "tide / 2",
  };
  const a = upright === "lines" && dice.oneIn(3) ? { road } : plane(dice, screen, upright);
  return {
    screen,
    ...(dice.oneIn(12) && { math: "fix16" }),
    vars: {
      wind: { min: -4, max: 4, step: dice.pick([1, 0.25, 0.1]) },
      tide: { min: 0, max: 240 },
      gust: "wind / 8 + sin(t / 13) / 2",
    },
    planes: { a, b: plane(dice, screen, a.road ? "plane" : upright) },
    palette: palette(dice, screen),
  };
}
