// Moves the camera by dragging the picture or with the arrow keys, and keeps that run as keyframes.
import { byId, isInDialog } from "../dom.js";
import { notify } from "../panels/notice.js";
import { keyframesFor } from "../work/keyframes.js";
import { CameraRun } from "./camera-run.js";
import { loadInputs } from "./run.js";
import { withFloorsAnchored } from "./takeover.js";

/** @import { Editor } from "../work/editor.js" */
/** @import { Point } from "./camera-run.js" */
/** @import { Player } from "./player.js" */
/** @import { Preview } from "./preview.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In pixels a frame; the second is with Shift. */
const SPEEDS = [2, 6];
/** In CSS pixels, how far a click may slip. */
const SLIP = 5;
/** After a longer stall, as in a hidden tab, the run does not catch up. */
const MOST_FRAMES_AT_ONCE = 15;

export class HandCamera {
  #picture = byId("picture", HTMLCanvasElement);
  #stage = byId("stage", HTMLElement);
  /** Its `run` comes once the daemon has said where the camera is. @type {{run?: CameraRun, anchor: number} | undefined} */
  #hold;
  /** How far the picture has been dragged since the last frame. @type {Point} */
  #dragged = [0, 0];
  /** @type {Set<string>} */
  #down = new Set();
  /** A tap between two frames still counts. @type {Set<string>} */
  #tapped = new Set();
  #isFast = false;
  #parts;

  /** @param {{editor: Editor, preview: Preview, player: Player}} parts */
  constructor(parts) {
    const { editor, preview, player } = (this.#parts = parts);
    this.#heedPointer();
    this.#heedKeys();
    byId("keep-run", HTMLButtonElement).addEventListener("click", () => this.#keep());
    byId("drop-run", HTMLButtonElement).addEventListener("click", () => this.#letGo());
    preview.takeover.addEventListener("change", () => this.#hold?.run && !preview.takeover.camera && this.#letGo());
    editor.addEventListener("change", () => editor.cause === "open" && this.#letGo());
    player.addEventListener("animation", () => {
      const { facts, source } = player.animation ?? {};
      const hasCamera = facts?.source === "spec" && !source?.view.startsWith("plane-");
      this.#stage.classList.toggle("has-camera", hasCamera);
      this.#picture.tabIndex = hasCamera ? 0 : -1;
    });
  }

  get #isOffered() {
    const { editor, preview } = this.#parts;
    return Boolean(editor.spec) && preview.hasShownProject && this.#stage.matches(".has-camera");
  }

  #heedPointer() {
    const picture = this.#picture;
    /** @type {{x: number, y: number, isDrag: boolean} | undefined} */
    let last;
    picture.addEventListener("pointerdown", ({ button, pointerId, clientX: x, clientY: y, isPrimary }) => {
      if (button || !isPrimary || !this.#isOffered) return;
      picture.setPointerCapture(pointerId);
      last = { x, y, isDrag: false };
    });
    picture.addEventListener("pointermove", ({ clientX: x, clientY: y, pointerType, isPrimary }) => {
      // Escape ends a drag too.
      if (!last || !isPrimary || (last.isDrag && !this.#hold)) return;
      const way = [last.x - x, last.y - y];
      // Until the camera is held, a finger that goes up or down is scrolling the page.
      const isScroll = pointerType === "touch" && !this.#hold && Math.abs(way[1]) > Math.abs(way[0]);
      if (!last.isDrag && (Math.hypot(...way) < SLIP || isScroll)) return;
      if (!last.isDrag) this.#takeHold();
      last = { x, y, isDrag: true };
      const scale = picture.width / picture.clientWidth;
      this.#dragged = [this.#dragged[0] + way[0] * scale, this.#dragged[1] + way[1] * scale];
      this.#show();
    });
    picture.addEventListener("lostpointercapture", () => (last = undefined));
  }

  #heedKeys() {
    this.#picture.addEventListener("keydown", (event) => {
      this.#isFast = event.shiftKey;
      if (event.key === "Enter") this.#keep();
      if (!Object.hasOwn(ARROWS, event.key) || event.altKey || event.ctrlKey || event.metaKey || !this.#isOffered)
        return;
      event.preventDefault();
      this.#down.add(event.key);
      if (!event.repeat) this.#tapped.add(event.key);
      this.#takeHold();
      this.#show();
    });
    this.#picture.addEventListener("keyup", ({ key, shiftKey }) => {
      this.#isFast = shiftKey;
      this.#down.delete(key);
    });
    this.#picture.addEventListener("blur", () => this.#down.clear());
    addEventListener("keydown", ({ key }) => key === "Escape" && !isInDialog() && this.#letGo());
  }

  async #takeHold() {
    const { editor, player, preview } = this.#parts;
    const { animation, frame } = player;
    if (this.#hold || !animation) return;
    /** @type {{run?: CameraRun, anchor: number}} */
    const hold = (this.#hold = { anchor: 0 });
    const [[first], [now]] = await Promise.all([0, frame].map((at) => loadInputs(animation.source, at, 1))).catch(
      (error) => {
        this.#letGo();
        throw error;
      },
    );
    if (this.#hold !== hold) return;
    const world = editor.get(["camera", "world"]);
    const { width, height } = this.#picture;
    const run = new CameraRun([now.cam_x, now.cam_y], world && [world[0] - width, world[1] - height]);
    Object.assign(hold, { run, anchor: first.cam_x });

    const begun = performance.now();
    let stepped = -1;
    const tick = () => {
      if (this.#hold !== hold) return;
      requestAnimationFrame(tick);
      const due = Math.floor(((performance.now() - begun) / 1000) * animation.rate);
      this.#advance(run, Math.min(due - stepped, MOST_FRAMES_AT_ONCE));
      stepped = due;
      const [x, y] = run.position;
      const { camera } = preview.takeover;
      if (camera?.x !== x || camera.y !== y) preview.takeover.holdCamera({ x, y, anchor: hold.anchor });
      this.#show();
    };
    tick();
  }

  /** @param {CameraRun} run @param {number} frames */
  #advance(run, frames) {
    if (!frames) return;
    /** @type {Point} */
    const dragged = [this.#dragged[0] / frames, this.#dragged[1] / frames];
    this.#dragged = [0, 0];
    for (let frame = 0; frame < frames; frame++) {
      const arrows = [...new Set([...this.#down, ...this.#tapped])].map((key) => ARROWS[key]);
      const [x, y] = [0, 1].map((axis) => arrows.reduce((sum, way) => sum + way[axis], 0) * SPEEDS[+this.#isFast]);
      this.#tapped.clear();
      run.lead(dragged);
      run.step([x, y]);
    }
  }

  #show() {
    const run = this.#hold?.run;
    const bar = byId("hand", HTMLElement);
    bar.hidden = !run;
    bar.ariaBusy = String(
      Boolean(run?.isMoving || this.#down.size || this.#tapped.size || this.#dragged.some(Boolean)),
    );
    this.#stage.classList.toggle("by-hand", Boolean(run));
    const place = byId("hand-place", HTMLElement);
    const text = run ? `x ${run.position[0]}, y ${run.position[1]}` : "";
    if (place.textContent !== text) place.textContent = text;
  }

  #letGo() {
    const { takeover } = this.#parts.preview;
    if (byId("hand", HTMLElement).contains(document.activeElement)) this.#picture.focus({ preventScroll: true });
    this.#hold = undefined;
    this.#dragged = [0, 0];
    this.#tapped.clear();
    if (takeover.camera) takeover.holdCamera(undefined);
    this.#show();
  }

  #keep() {
    const { editor, player } = this.#parts;
    const { run, anchor = 0 } = this.#hold ?? {};
    if (!run || !editor.spec) return;
    const [x, y] = [0, 1].map((axis) => keyframesFor(run.path.map((place) => place[axis])));
    const spec = run.path[0][0] === anchor ? editor.spec : withFloorsAnchored(editor.spec, anchor);
    const { isPlaying } = player;
    player.pause(0);
    if (isPlaying) player.play();
    editor.setSpec({ ...spec, frames: run.length, camera: { ...(x !== 0 && { x }), ...(y !== 0 && { y }) } });
    this.#letGo();
    const count = [x, y].flatMap((value) => (typeof value === "number" ? [] : value.keys)).length;
    notify(`The camera now has ${count} keyframes, and the animation is ${run.length} frames long.`);
  }
}
