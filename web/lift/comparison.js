// "Edit as a spec": opens a ROM's effect as a new project, and plays the ROM beside it, frame for frame.
import { Problem, render } from "../api.js";
import { byId } from "../dom.js";
import { notify } from "../panels/notice.js";
import { fileNameOf } from "../panels/snippets.js";
import { Animation } from "../preview/animation.js";
import { liftOptions } from "./explanation.js";

/** @import { Intake } from "../intake/intake.js" */
/** @import { Player } from "../preview/player.js" */
/** @import { Editor } from "../work/editor.js" */

/** @param {{editor: Editor, player: Player, intake: Intake, fitScreen: () => void}} parts */
export function setUpComparison({ editor, player, intake, fitScreen }) {
  const editButton = byId("edit-as-spec", HTMLButtonElement);
  const canvas = byId("original", HTMLCanvasElement);
  /** The ROM beside the picture. @type {Animation | undefined} */
  let original;
  /** The one whose spec is about to open. @type {Animation | undefined} */
  let coming;
  let draws = 0;

  async function draw() {
    if (!original || player.animation?.facts.source !== "spec") return;
    const frame = original.wrap(original.first + player.frame);
    original.want(frame);
    const turn = ++draws;
    const picture = await original.runWith(frame)?.decode(frame);
    // While it plays, a picture that is a little late is better than none.
    if (picture && (turn === draws || player.isPlaying)) {
      canvas.width = picture.width;
      canvas.height = picture.height;
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
      canvas.dataset.frame = String(frame);
    }
    picture?.close();
  }

  /** @param {Animation | undefined} rom */
  function compareWith(rom) {
    original?.hold(true);
    original = rom;
    original?.addEventListener("load", draw);
    original?.hold(false);
    byId("stage", HTMLElement).classList.toggle("compared", Boolean(rom));
    fitScreen();
  }

  editButton.addEventListener("click", async () => {
    const { animation } = player;
    const { work } = editor;
    if (animation?.facts.source !== "rom") return;
    editButton.disabled = true;
    const blob = await render(animation.source.body, "spec.zip", liftOptions(player))
      .then((answer) => answer.blob())
      .catch(Problem.from);
    editButton.disabled = false;
    if (blob instanceof Problem) return void notify(blob.message);
    if (editor.work !== work) return;
    coming = new Animation({ ...animation.source, view: "screen" }, animation.facts);
    coming.want(coming.first);
    intake.take([{ name: fileNameOf(work, "spec.zip"), blob }], {});
  });
  editor.addEventListener("change", () => {
    if (editor.cause !== "open") return;
    compareWith(coming);
    coming = undefined;
  });
  byId("end-comparison", HTMLButtonElement).addEventListener("click", () => compareWith(undefined));
  player.addEventListener("frame", draw);
}
