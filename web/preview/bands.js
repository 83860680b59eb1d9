// Marks the lines of each effect on the plot. A click there selects an effect, and a drag sets its lines.
import { byId, element, fill } from "../dom.js";
import { SCROLL_PLANES, effectPath } from "../work/editor.js";
import { format, listAt, pointerOf, withValue } from "../work/json.js";
import { partAt } from "./probe.js";

/** @import { Editor } from "../work/editor.js" */
/** @import { Json } from "../work/json.js" */
/** @import { Player } from "./player.js" */
/** @import { Plot } from "./plot.js" */

/** In CSS pixels: how near its end a band is grabbed, and how far a click may slip. */
const REACH = 6;

/** A drag would overwrite such an effect's formulas, or clash with its rows. @param {Json} effect */
const isDraggable = ({ rows, lines }) => !rows && (!Array.isArray(lines) || lines.every(Number.isInteger));

/** @param {Editor} editor @param {Player} player @param {Plot} plot @param {() => void} showSelection */
export function setUpBands(editor, player, plot, showSelection) {
  const stage = byId("stage", HTMLElement);
  const bands = byId("bands", HTMLElement);
  const hint = byId("plot-hint", HTMLElement);
  const { canvas } = plot;

  /** Empty where only the daemon knows them. @param {Json} effect @returns {number[]} */
  function linesOf({ rows, lines }) {
    if (rows) return [];
    if (!Array.isArray(lines) || lines.length !== 2) return [0, plot.lines - 1];
    const ends = lines.map((end) => (typeof end === "string" ? player.shown?.inputs?.[end] : end));
    return ends.every(Number.isFinite) ? ends.map(Math.floor) : [];
  }
  const onLines = () => editor.effects().filter(({ effect }) => !effect.columns);
  const selected = () =>
    onLines().find(({ plane, index }) => plane === editor.selection?.plane && index === editor.selection.index);
  /** @param {PointerEvent} event */
  function spotOf({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    const line = partAt(clientY - box.top, box.height, plot.lines);
    const plane = SCROLL_PLANES[partAt(clientX - box.left, box.width, SCROLL_PLANES.length)];
    const ends = linesOf(selected()?.effect ?? {});
    const grabbed =
      selected()?.plane === plane && selected()?.effect.lines && isDraggable(selected()?.effect)
        ? ends.findIndex((end) => (Math.abs(end - line) * box.height) / plot.lines <= REACH)
        : -1;
    return { line, plane, otherEnd: grabbed < 0 ? undefined : ends[1 - grabbed] };
  }

  function show() {
    const chosen = selected();
    const marks = onLines()
      .filter(({ effect }) => linesOf(effect).length)
      .map(({ plane, index, effect }) => {
        const isChosen = plane === chosen?.plane && index === chosen.index;
        const mark = element("i", { class: `band plane-${plane}${isChosen ? " selected" : ""}` });
        const [first, last] = linesOf(effect);
        for (const { style } of isChosen ? [mark, stage] : [mark]) {
          style.setProperty("--first", String(first / plot.lines));
          style.setProperty("--end", String((last + 1) / plot.lines));
        }
        return mark;
      });
    fill(bands, ...marks);
    if (!editor.spec) hint.textContent = "Point at a line to read its scroll values.";
    else if (matchMedia("(pointer: coarse)").matches) hint.textContent = "Tap the plot to select the effect there.";
    else if (chosen && !isDraggable(chosen.effect))
      hint.textContent = `Set this ${chosen.effect.type}’s ${chosen.effect.rows ? "rows" : "moving lines"} on its card.`;
    else if (!chosen) hint.textContent = "Drag down the plot to put a wave on those lines.";
    else
      hint.textContent = `Drag down plot ${chosen.plane.toUpperCase()} to set the lines of its ${chosen.effect.type}.`;
  }

  /** @param {string} plane @param {number[]} lines */
  function setLines(plane, lines) {
    const chosen = selected();
    if (chosen?.plane === plane) {
      if (isDraggable(chosen.effect) && String(lines) !== String(chosen.effect.lines))
        editor.set([...effectPath(chosen), "lines"], lines, "drag");
      return;
    }
    const selection = { plane, index: listAt(editor.spec, ["planes", plane, "effects"]).length };
    const text = format(withValue(editor.spec, effectPath(selection), { type: "wave", lines, amplitude: 8 }));
    editor.change({ ...editor.work, text }, "drag", pointerOf([...effectPath(selection), "lines"]));
    editor.select(selection);
  }

  /** The narrowest effect there; or the one after it, where that is selected. @param {{plane: string, line: number}} spot */
  function selectAt({ plane, line }) {
    const under = onLines()
      .map((found) => ({ ...found, lines: linesOf(found.effect) }))
      .filter((found) => found.plane === plane && found.lines[0] <= line && line <= found.lines[1])
      .sort((a, b) => a.lines[1] - a.lines[0] - (b.lines[1] - b.lines[0]));
    const current = under.findIndex(
      ({ index }) => plane === editor.selection?.plane && index === editor.selection.index,
    );
    if (under.length) editor.select(under[(current + 1) % under.length]);
  }

  /** @type {ReturnType<typeof spotOf> & {y: number} | undefined} */
  let press;
  canvas.addEventListener("pointerdown", (event) => {
    if (!editor.spec || event.button) return;
    canvas.setPointerCapture(event.pointerId);
    press = { ...spotOf(event), y: event.clientY };
  });
  canvas.addEventListener("pointermove", (event) => {
    const { line, otherEnd } = spotOf(event);
    if (!press) return void canvas.classList.toggle("at-end", otherEnd !== undefined);
    // A finger that moves is scrolling the page.
    if (event.pointerType === "touch") return;
    if (!stage.matches(".dragged")) {
      if (Math.abs(event.clientY - press.y) <= REACH / 2) return;
      stage.classList.add("dragged");
      if (selected()?.plane !== press.plane) selectAt(press);
    }
    const anchor = press.otherEnd ?? press.line;
    setLines(press.plane, [Math.min(anchor, line), Math.max(anchor, line)]);
  });
  canvas.addEventListener("pointercancel", () => (press = undefined));
  canvas.addEventListener("lostpointercapture", () => {
    if (press && !stage.matches(".dragged")) selectAt(press);
    if (press) showSelection();
    stage.classList.remove("dragged");
    press = undefined;
  });
  editor.addEventListener("change", show);
  editor.addEventListener("select", show);
  player.addEventListener(
    "frame",
    () => onLines().some(({ effect }) => effect.lines && !isDraggable(effect)) && show(),
  );
  new ResizeObserver(show).observe(canvas);
}
