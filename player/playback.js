// A .play file in a machine: which frame it is at, and the way to any other.
import { PadLog } from "./pad-log.js";

/** @import { Machine } from "./machine.js" */
/** @import { PlayFile } from "./play-file.js" */

const SNAPSHOT_FRAMES = 120;
const MOST_SNAPSHOTS = 24;
const THREE_BUTTONS = 0xff;

export class Playback {
  /** The frame to show, counted as the option `start` counts. */
  frame;
  /** The last frame of a loop; or the latest so far of a ROM that runs on. */
  last;
  loops;
  /** A bit each for plane A, plane B and the sprites. */
  hidden = 0;
  file;
  padLog;
  #machine;
  /** The frame that the machine would play next. */
  #next = Infinity;
  /** The states before some frames, in order. A spec needs none, as it replays in a moment. @type {{frame: number, state: Uint8Array}[]} */
  #snapshots = [];

  /** @param {Machine} machine @param {PlayFile} file */
  constructor(machine, file) {
    const { content, pal, japanese = false, six_buttons = false } = file;
    const room = machine.insert(content.length, pal, japanese, six_buttons);
    new Uint8Array(machine.memory.buffer).set(content, room);
    machine.setColors(file.colors);
    this.#machine = machine;
    this.file = file;
    this.frame = file.first;
    this.last = file.first + (file.frames ?? 1) - 1;
    this.loops = Boolean(file.frames);
    this.padLog = new PadLog(file.press ?? []);
  }

  /** @param {number} frame beyond either end of a loop, it comes round */
  seek(frame) {
    const { first } = this.file;
    const length = this.last + 1 - first;
    this.frame = this.loops ? first + ((((frame - first) % length) + length) % length) : Math.max(first, frame);
    this.last = Math.max(this.last, this.frame);
  }

  /** Goes on a frame. With a button held, the ROM's run takes a new course from there. @param {number} buttons */
  step(buttons) {
    if (!this.file.six_buttons) buttons &= THREE_BUTTONS;
    if (!buttons) return this.seek(this.frame + 1);
    this.loops = false;
    this.last = ++this.frame;
    this.padLog.record(this.frame, buttons);
    while ((this.#snapshots.at(-1)?.frame ?? -Infinity) > this.frame) this.#snapshots.pop();
    if (this.#next > this.frame) this.#next = Infinity;
  }

  get #state() {
    return new Uint8Array(this.#machine.memory.buffer, this.#machine.state(), this.#machine.stateBytes());
  }

  #keepSnapshot() {
    const frame = this.#next;
    const kept = this.#snapshots;
    const sinceFirst = frame - this.file.first;
    if (sinceFirst < 0 || sinceFirst % SNAPSHOT_FRAMES) return;
    const place = kept.findLastIndex((snapshot) => snapshot.frame <= frame);
    if (kept[place]?.frame === frame) return;
    kept.splice(place + 1, 0, { frame, state: this.#state.slice() });
    if (kept.length <= MOST_SNAPSHOTS) return;
    // The one goes that leaves the smallest gap for how far away it is.
    const losses = kept
      .slice(1, -1)
      .map((middle, k) => (kept[k + 2].frame - kept[k].frame) / Math.abs(middle.frame - frame));
    kept.splice(1 + losses.indexOf(Math.min(...losses)), 1);
  }

  #startNearby() {
    const snapshot = this.#snapshots.findLast(({ frame }) => frame <= this.frame);
    if (this.#next <= this.frame && this.#next >= (snapshot?.frame ?? -Infinity)) return;
    if (snapshot) {
      this.#state.set(snapshot.state);
      this.#machine.resume();
    } else {
      this.#machine.powerOn(this.file.rom);
    }
    this.#next = snapshot?.frame ?? (this.file.rom ? -(this.file.origin ?? 0) : this.file.first);
  }

  /**
   * Plays up to `frame`, and gives its pixels, which are good until the next call. Where that would take longer than
   * `milliseconds` it gives nothing, and the next call goes on from there.
   * @param {number} milliseconds
   */
  draw(milliseconds) {
    const machine = this.#machine;
    const deadline = performance.now() + milliseconds;
    this.#startNearby();
    while (this.#next <= this.frame) {
      if (this.file.rom) this.#keepSnapshot();
      machine.play(this.padLog.at(this.#next), this.#next === this.frame, this.hidden);
      if (++this.#next < this.frame && performance.now() > deadline) return undefined;
    }
    const [width, height] = [machine.width(), machine.height()];
    const buffer = /** @type {ArrayBuffer} */ (machine.memory.buffer);
    return { width, height, pixels: new Uint8ClampedArray(buffer, machine.paint(), 4 * width * height) };
  }
}
