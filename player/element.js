// <scrolld-player>, as docs/embedding.md describes it.
/// <reference path="assets.d.ts" />
import packedConsole from "console.wasm.gz";
import css from "player.css.txt";
import { Bar, LAYERS } from "./bar.js";
import { Clock } from "./clock.js";
import { element } from "./dom.js";
import { newMachine } from "./machine.js";
import { PAD_HELP, Pad } from "./pad.js";
import { fromBase64, gunzip, readPlayFile } from "./play-file.js";
import { Playback } from "./playback.js";
import { Screen } from "./screen.js";
import { Sliders } from "./sliders.js";
import { Source } from "./source.js";

/** @import { Machine } from "./machine.js" */
/** @import { PlayFile } from "./play-file.js" */

/** The longest that a seek holds up the page before it lets it draw. */
const SEEK_MS = 12;
/** Only to keep its place on the page until there is a picture. */
const [USUAL_WIDTH, USUAL_HEIGHT, PLOT_WIDTH] = [320, 224, 168];

const styles = new CSSStyleSheet();
styles.replaceSync(css);
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function startMachine() {
  compiled ??= gunzip(fromBase64(packedConsole)).then(WebAssembly.compile);
  const module = await compiled.catch(() => {
    throw new Error("WebAssembly cannot run here. A content security policy needs 'wasm-unsafe-eval' in script-src.");
  });
  return newMachine(module);
}

/** @param {string | null} text */
const wordsOf = (text) => /** @type {string[]} */ (text?.toLowerCase().match(/[a-z]+/g) ?? []);

export class PlayerElement extends HTMLElement {
  static observedAttributes = ["src", "controls", "paused", "slow", "layers", "plot", "alt"];

  #screen = new Screen(() => this.#redraw());
  #bar = new Bar(this);
  #sliders = new Sliders();
  #pad = new Pad(this.#screen.stage, () => (this.paused = false));
  #problem = element("p", { role: "alert" });
  #body = element("div", { class: "player", role: "group" });
  #clock = new Clock();
  #watcher = new IntersectionObserver((entries) => this.#setInView(Boolean(entries.at(-1)?.isIntersecting)), {
    rootMargin: "100px",
  });
  /** @type {Promise<Machine> | undefined} */
  #starting;
  /** @type {Machine | undefined} */
  #machine;
  /** @type {Playback | undefined} */
  #playback;
  /** Counts the files asked for, so that only the latest shows. */
  #turn = 0;
  #isInView = false;
  #needsLoading = false;
  #needsDrawing = false;
  #isScheduled = false;
  #isVarying = false;
  #wasPressed = false;
  /** @type {number | undefined} */
  #wantedFrame;

  constructor() {
    super();
    const { stage } = this.#screen;
    this.#body.append(stage, this.#problem, this.#bar.panel, this.#sliders.panel, this.#pad.panel);
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.append(this.#body);
    stage.addEventListener("click", () => (this.paused = this.#pad.panel.hidden && !this.paused));
    this.#body.addEventListener("keydown", (event) => this.#heedKey(event));
  }

  connectedCallback() {
    // A page may have set properties before this script came, and those would hide the accessors.
    for (const [name, value] of Object.entries(this))
      if (name in PlayerElement.prototype && Reflect.deleteProperty(this, name)) Reflect.set(this, name, value);
    if (lessMotion.matches) this.paused = true;
    lessMotion.addEventListener("change", this.#heedMotion);
    this.#watcher.observe(this);
    this.#showSettings();
  }

  disconnectedCallback() {
    lessMotion.removeEventListener("change", this.#heedMotion);
    this.#watcher.disconnect();
    this.#isInView = false;
  }

  /** @param {string} name @param {string | null} before @param {string | null} after */
  attributeChangedCallback(name, before, after) {
    if (before === after) return;
    if (name === "src") this.#needsLoading = after !== null;
    if (name === "plot") this.#resetPlot();
    if (name === "paused") this.#tellOfPresses();
    this.#showSettings();
    this.#setInView(this.#isInView);
  }

  get src() {
    return this.getAttribute("src") ?? "";
  }
  set src(link) {
    this.setAttribute("src", link);
  }

  get paused() {
    return this.hasAttribute("paused");
  }
  set paused(isPaused) {
    this.toggleAttribute("paused", Boolean(isPaused));
  }

  get frame() {
    return this.#playback?.frame ?? this.#wantedFrame ?? 0;
  }
  set frame(frame) {
    const whole = Math.floor(frame) || 0;
    if (!this.#playback) this.#wantedFrame = whole;
    this.#playback?.seek(whole);
    this.#redraw();
  }

  /** How many times slower than the console it plays. */
  get slow() {
    return Math.max(1, Number(this.getAttribute("slow")) || 1);
  }
  set slow(times) {
    this.setAttribute("slow", String(times));
  }

  /** Those that show. @returns {string[]} */
  get layers() {
    return this.hasAttribute("layers") ? wordsOf(this.getAttribute("layers")) : LAYERS;
  }
  /** @param {string[] | string} names */
  set layers(names) {
    this.setAttribute("layers", String(names));
  }

  /** What has been pressed on a ROM's pad, as the option `press` takes it. */
  get press() {
    return String(this.#playback?.padLog ?? "");
  }

  /** @param {string} control */
  offers(control) {
    const named = wordsOf(this.getAttribute("controls"));
    const isAll = !named.length || named.includes("all") || named.includes("controls") || named.includes("true");
    return this.hasAttribute("controls") && (isAll || named.includes(control));
  }

  /** Pauses, and goes on or back by some frames. @param {number} count */
  step(count) {
    this.paused = true;
    this.frame += count;
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    (this.#pad.panel.hidden ? this.#bar.toggle : this.#screen.stage).focus(options);
  }

  /** Plays a .play file that the page has got by itself. @param {BlobPart} bytes */
  open(bytes) {
    this.#needsLoading = false;
    return this.#load(() => readPlayFile(bytes));
  }

  #heedMotion = () => lessMotion.matches && (this.paused = true);

  /** @param {KeyboardEvent} event */
  #heedKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "," || event.key === ".") this.step(event.key === "," ? -1 : 1);
    else if (
      event.key === " " &&
      !(event.target instanceof HTMLButtonElement || event.target instanceof HTMLSelectElement)
    )
      this.paused = !this.paused;
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {boolean} isInView */
  #setInView(isInView) {
    this.#isInView = isInView;
    if (isInView && this.#needsLoading) this.#loadSource();
    this.#redraw();
  }

  #loadSource() {
    this.#needsLoading = false;
    /** @type {Source} */
    let source;
    this.#load(
      () => (source = new Source(this.src, this)).open(),
      () => this.#sliders.offer(source.inputs, () => this.#vary(source)),
    );
  }

  /** @param {() => Promise<PlayFile>} read */
  async #load(read, offerSliders = () => this.#sliders.offer([], () => {})) {
    const turn = ++this.#turn;
    this.#playback = undefined;
    this.#problem.textContent = "";
    this.#body.ariaBusy = "true";
    try {
      const [file, machine] = await Promise.all([read(), (this.#starting ??= startMachine())]);
      if (turn !== this.#turn) return;
      this.#machine = machine;
      this.#playback = new Playback(machine, file);
      this.frame = this.#wantedFrame ?? file.first;
      this.#wantedFrame = undefined;
      offerSliders();
      this.#resetPlot();
      this.#showSettings();
      this.dispatchEvent(new Event("load"));
    } catch (error) {
      if (turn === this.#turn) this.#fail(error);
    }
  }

  /** Asks for one file at a time, each with the sliders as they are by then. @param {Source} source */
  async #vary(source) {
    if (this.#isVarying) return;
    this.#isVarying = true;
    const turn = this.#turn;
    const { settings } = this.#sliders;
    const now = () => JSON.stringify(source.inputs.map((input) => settings.get(input)));
    for (let shown; turn === this.#turn && shown !== now();) {
      shown = now();
      const file = await source.vary(settings).catch((error) => void (turn === this.#turn && this.#fail(error)));
      if (!file || !this.#machine || turn !== this.#turn) continue;
      const { frame } = this;
      this.#playback = new Playback(this.#machine, file);
      this.#problem.textContent = "";
      this.#body.ariaBusy = "true";
      this.frame = frame;
    }
    this.#isVarying = false;
  }

  /** @param {unknown} error */
  #fail(error) {
    const { message } = /** @type {Error} */ (error);
    this.#problem.textContent = message;
    this.#body.ariaBusy = "false";
    this.#showSettings();
    this.dispatchEvent(new ErrorEvent("error", { message }));
  }

  get #plotAxis() {
    const axis = this.getAttribute("plot");
    return axis === null || axis === "off" ? 0 : axis === "y" ? 2 : 1;
  }

  #resetPlot() {
    this.#machine?.setPlot(this.#plotAxis, Boolean(this.#playback?.loops));
  }

  #showSettings() {
    const file = this.#playback?.file;
    const { stage, canvas } = this.#screen;
    const hasPad = Boolean(file?.rom) && this.offers("pad");
    const title = file?.title ?? (file?.rom ? "A Mega Drive ROM" : "A scroll effect");
    this.#body.ariaLabel = title;
    this.#body.classList.toggle("empty", !file);
    canvas.ariaLabel = this.getAttribute("alt") ?? file?.description ?? title;
    if (!file) this.#screen.setShape(USUAL_WIDTH + (this.#plotAxis && PLOT_WIDTH), USUAL_HEIGHT);
    Object.assign(stage, { tabIndex: hasPad ? 0 : -1, role: hasPad ? "application" : null });
    stage.ariaLabel = hasPad ? PAD_HELP : null;
    this.#pad.panel.hidden = !hasPad;
    this.#pad.panel.classList.toggle("six", Boolean(file?.six_buttons));
    this.#sliders.panel.hidden = !file || !this.offers("sliders");
    this.#bar.showSettings();
  }

  #redraw() {
    this.#needsDrawing = true;
    this.#schedule();
  }

  #schedule() {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame((now) => {
      this.#isScheduled = false;
      const playback = this.#isInView ? this.#playback : undefined;
      try {
        if (playback) this.#refresh(playback, now);
      } catch (error) {
        this.#playback = this.#starting = undefined;
        return this.#fail(error);
      }
      if (playback && (!this.paused || this.#needsDrawing)) this.#schedule();
      else this.#clock.rest();
    });
  }

  /** @param {Playback} playback @param {number} now */
  #refresh(playback, now) {
    const isSeeking = this.#body.ariaBusy === "true";
    const due = this.paused ? 0 : this.#clock.framesDue(now, playback.file.rate / this.slow);
    if (due && !isSeeking) {
      const buttons = this.#pad.read();
      for (let k = 0; k < due; k++) playback.step(buttons);
      if (buttons) this.#wasPressed = true;
      else this.#tellOfPresses();
      this.#needsDrawing = true;
    }
    if (!this.#needsDrawing) return;
    const { layers } = this;
    playback.hidden = LAYERS.reduce((bits, name, k) => bits | (Number(!layers.includes(name)) << k), 0);
    const picture = playback.draw(SEEK_MS);
    this.#needsDrawing = !picture;
    if (isSeeking !== !picture) this.#body.ariaBusy = String(!picture);
    this.#bar.showFrame(playback);
    if (!picture) return;
    this.#screen.show(picture);
    this.#sliders.show(playback.file, playback.frame);
    this.dispatchEvent(new Event("frame"));
  }

  #tellOfPresses() {
    if (!this.#wasPressed) return;
    this.#wasPressed = false;
    this.dispatchEvent(new Event("press"));
  }
}
