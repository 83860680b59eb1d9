// Plays a ROM live in a dialog, and makes what is pressed its `press` script.
import { apiUrl, render } from "../api.js";
import { byId, fill } from "../dom.js";
import { bodyOf } from "../work/uploads.js";

/** @import { PlayerElement } from "../../player/element.js" */
/** @import { Player } from "../preview/player.js" */
/** @import { Editor } from "../work/editor.js" */

/** The daemon's default limit on one answer. */
const MOST_FRAMES = 3600;
/** How long the preview goes on after the last press. */
const TAIL_FRAMES = 60;

/** @param {Editor} editor @param {Player} preview */
export async function playAndRecord(editor, preview) {
  const dialog = byId("recorder", HTMLDialogElement);
  const place = byId("recorder-player", HTMLElement);
  const recorded = byId("recorded", HTMLElement);
  const { work } = editor;
  const { rom } = work;
  if (!rom) return;
  const [answer] = await Promise.all([
    render(await bodyOf(work), "play", { ...rom.options, frames: undefined }),
    import(apiUrl("player.js")),
  ]);
  const file = await answer.blob();
  if (dialog.open || editor.work !== work) return;

  const player = /** @type {PlayerElement} */ (document.createElement("scrolld-player"));
  const wasPlaying = preview.isPlaying;
  preview.pause();
  player.setAttribute("controls", "scrub slow pad");
  player.paused = true;
  if (!wasPlaying) player.frame = preview.frame;
  fill(place, player);
  dialog.returnValue = "";
  dialog.showModal();
  const closed = new Promise((done) => dialog.addEventListener("close", done, { once: true }));
  await player.open(file);
  player.focus();
  const before = (recorded.textContent = player.press);
  player.addEventListener("press", () => {
    recorded.textContent = player.press;
    recorded.scrollTop = recorded.scrollHeight;
  });

  await closed;
  const { press } = player;
  fill(place);
  if (wasPlaying) preview.play();
  // Escape keeps it, since that can be undone and a lost recording cannot.
  const now = editor.work;
  if (dialog.returnValue === "discard" || press === before || !now.rom) return;
  const { first = 0, count = 0 } = preview.animation ?? {};
  const last = (press.match(/\d+/g) ?? []).reduce((most, frame) => Math.max(most, Number(frame)), 0);
  const needed = Math.min(MOST_FRAMES, last + TAIL_FRAMES - first);
  const options = { ...now.rom.options, press, ...(needed > count && { frames: String(needed) }) };
  editor.change({ ...now, rom: { ...now.rom, options } }, "edit");
  document.querySelector("#rom .record")?.closest("button")?.focus();
}
