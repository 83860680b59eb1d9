// Makes each figure's spec the link of its player. A figure's slider sets the <var> in its spec.
import { Problem, apiUrl, render, report, request } from "./api.js";
import { byId, element, fill, prefersReducedMotion } from "./dom.js";
import { encodeSpec } from "./inline-spec.js";
import { playerEmbed } from "./panels/snippets.js";
import { linkTo } from "./work/link.js";

/** @import { PlayerElement } from "../player/element.js" */

/** Late enough for a camera to have moved. */
const POSTER_FRAME = 30;

/** @param {HTMLElement} figure @param {boolean} isLast */
function setUpFigure(figure, isLast) {
  const [player, slider, spec, variable] = /** @type {[PlayerElement, HTMLInputElement, HTMLElement, HTMLElement]} */ (
    ["scrolld-player", "input", "pre", "var"].map((tag) => figure.querySelector(tag))
  );
  const link = element("a", {}, "Open in the editor");
  figure.append(link);

  async function show() {
    const text = spec.textContent;
    const [encoded, href] = await Promise.all([encodeSpec(text), linkTo({ text })]);
    if (text !== spec.textContent) return;
    const { frame } = player;
    player.src = apiUrl(`inline/${encoded}`);
    player.frame = frame;
    link.href = href;
    const options = { plot: player.getAttribute("plot") ?? undefined };
    if (isLast)
      byId("tag", HTMLElement).textContent = playerEmbed(
        `inline/${encoded}`,
        options,
        player.getAttribute("alt") ?? "",
      );
  }

  if (prefersReducedMotion()) player.frame = POSTER_FRAME;
  slider.defaultValue = variable.textContent;
  slider.addEventListener("input", () => {
    variable.textContent = slider.value;
    show();
  });
  show();
}

/** What the daemon finds in a preset's ROM, which is all that it is given. */
async function liftedLesson() {
  const rom = await (await request(apiUrl("presets/coast.gen"))).blob();
  const [{ lift }, text] = await Promise.all([
    report(rom, { lift: "motion" }),
    render(rom, "spec.json", {}).then((spec) => spec.text()),
  ]);
  return [
    element("ul", {}, ...(lift?.explained ?? []).map((band) => element("li", {}, band.text))),
    element("pre", {}, text),
    element("p", {}, element("a", { href: await linkTo({ text }) }, "Open this motion in the editor")),
  ];
}

byId("lift-it", HTMLButtonElement).addEventListener("click", async () => {
  const parts = await liftedLesson().catch((error) => [element("p", {}, Problem.from(error).message)]);
  fill(byId("lifted", HTMLElement), ...parts);
});

const figures = [...document.querySelectorAll("figure")];
for (const figure of figures) setUpFigure(figure, figure === figures.at(-1));
const players = /** @type {PlayerElement[]} */ ([...document.querySelectorAll("scrolld-player")]);
const motion = byId("motion", HTMLButtonElement);
let isMoving = !prefersReducedMotion();
const showMotion = () => (motion.textContent = isMoving ? "Pause previews" : "Play previews");

motion.addEventListener("click", () => {
  isMoving = !isMoving;
  for (const player of players) player.paused = !isMoving;
  showMotion();
});
showMotion();
