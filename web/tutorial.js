// Makes each figure's spec the address of its image. A figure's slider sets the <var> in its spec.
import { apiUrl } from "./api.js";
import { byId, element, prefersReducedMotion } from "./dom.js";
import { encodeSpec } from "./inline-spec.js";
import { htmlEmbed } from "./panels/snippets.js";
import { linkTo } from "./work/link.js";

/** Late enough for a camera to have moved. */
const POSTER_FRAME = 30;

let isMoving = !prefersReducedMotion();

/** Gives a function that brings the figure up to date. @param {HTMLElement} figure @param {boolean} isLast */
function setUpFigure(figure, isLast) {
  const [picture, slider, spec, variable] =
    /** @type {[HTMLImageElement, HTMLInputElement, HTMLElement, HTMLElement]} */ (
      ["img", "input", "pre", "var"].map((tag) => figure.querySelector(tag))
    );
  const link = element("a", {}, "Open in the editor");
  figure.append(link);

  async function show() {
    const text = spec.textContent;
    const [encoded, href] = await Promise.all([encodeSpec(text), linkTo({ text })]);
    if (text !== spec.textContent) return;
    const moving = apiUrl(`inline/${encoded}.gif`);
    picture.src = isMoving ? moving : apiUrl(`inline/${encoded}.png`, { start: POSTER_FRAME });
    link.href = href;
    if (isLast) byId("tag", HTMLElement).textContent = htmlEmbed(moving, picture.alt);
  }

  slider.defaultValue = variable.textContent;
  slider.addEventListener("input", () => {
    variable.textContent = slider.value;
    show();
  });
  return show;
}

const figures = [...document.querySelectorAll("figure")];
const updates = figures.map((figure) => setUpFigure(figure, figure === figures.at(-1)));
const motion = byId("motion", HTMLButtonElement);

function showAll() {
  motion.textContent = isMoving ? "Pause previews" : "Play previews";
  for (const update of updates) update();
}

motion.addEventListener("click", () => {
  isMoving = !isMoving;
  showAll();
});
showAll();
