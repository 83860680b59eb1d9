// Makes each figure's spec the link of its player. A figure's slider sets the <var> in its spec.
import { apiUrl } from "./api.js";
import { byId, element, prefersReducedMotion } from "./dom.js";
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
  return player;
}

const figures = [...document.querySelectorAll("figure")];
const players = figures.map((figure) => setUpFigure(figure, figure === figures.at(-1)));
const motion = byId("motion", HTMLButtonElement);
let isMoving = !prefersReducedMotion();
const showMotion = () => (motion.textContent = isMoving ? "Pause previews" : "Play previews");

motion.addEventListener("click", () => {
  isMoving = !isMoving;
  for (const player of players) player.paused = !isMoving;
  showMotion();
});
showMotion();
