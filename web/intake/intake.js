// Takes in a drop: reads all of it, decides, and only then changes the work and says what became of each file.
import { Problem } from "../api.js";
import { byId } from "../dom.js";
import { notify } from "../panels/notice.js";
import { explain } from "../work/uploads.js";
import { decide } from "./deciding.js";
import { about, namesOf } from "./decision.js";
import { readDrop } from "./reading.js";

/** @import { Editor } from "../work/editor.js" */
/** @import { Path } from "../work/json.js" */
/** @import { Projects } from "../work/projects.js" */
/** @import { Work } from "../work/work.js" */
/** @import { Decision, Waiting } from "./decision.js" */
/** @import { Dropped, LeftOut } from "./reading.js" */
/** @typedef {{target?: Path, isPasted?: boolean}} Manner */

/** One sentence for each reason. @param {LeftOut[]} leftOut */
const reasonsFor = (leftOut) =>
  [...new Set(leftOut.map(({ reason }) => reason))].flatMap((reason) =>
    about(
      leftOut.filter((file) => file.reason === reason),
      (names) => `Left out ${names}. ${reason}`,
    ),
  );

export class Intake {
  /** @type {Waiting} */
  #waiting = { files: [] };
  /** @type {HTMLElement | undefined} */
  #waitingNotice;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #editor;
  #projects;

  /** @param {Editor} editor @param {Projects} projects */
  constructor(editor, projects) {
    this.#editor = editor;
    this.#projects = projects;
    editor.addEventListener("change", () => editor.cause === "open" && this.#stopWaiting());
  }

  /** @param {Dropped[]} drop @param {Manner} manner */
  take(drop, manner) {
    this.#inTurn(async () => {
      const { files, leftOut } = await readDrop(drop);
      /** @type {Decision} */
      let decision = { said: [] };
      const editor = this.#editor;
      // The user may go on working while the daemon is asked.
      for (let work; files.length && work !== editor.work;) {
        work = editor.work;
        decision = await decide({ ...manner, work, files, waiting: this.#waiting, selection: editor.selection }).catch(
          (error) => ({ said: [`${namesOf(files)} could not be opened. ${explain(Problem.from(error), files)}`] }),
        );
      }
      await this.#carryOut({ ...decision, said: [...decision.said, ...reasonsFor(leftOut)] });
    });
  }

  /** Drops are taken in the order in which they came. @param {() => Promise<void>} task */
  #inTurn(task) {
    const area = byId("notices", HTMLElement);
    area.ariaBusy = "true";
    this.#queue = this.#queue.then(task).catch((error) => notify(Problem.from(error).message));
    const queue = this.#queue;
    queue.then(() => (area.ariaBusy = String(queue !== this.#queue)));
  }

  /** @param {Decision} decision */
  async #carryOut({ work, isNew, said, offers = {}, waiting }) {
    const editor = this.#editor;
    const before = editor.work;
    if (waiting) this.#stopWaiting();
    if (work && isNew) this.#projects.start(work);
    else if (work) editor.change(work, "art");
    await this.#projects.saved();

    if (waiting?.files.length) {
      this.#waiting = waiting;
      this.#waitingNotice = notify(said, { Cancel: () => this.#stopWaiting() }, { stays: true });
    } else if (work && Object.keys(offers).length) this.#offer(said, offers, before);
    else if (said.length) notify(said);
  }

  /**
   * An offer takes the place of the last step, so it ends with the next one.
   * @param {string[]} said @param {Record<string, () => Promise<Decision>>} offers @param {Work} before
   */
  #offer(said, offers, before) {
    const editor = this.#editor;
    const isLastStep = () => editor.past.at(-1) === before;
    /** @param {() => Promise<Decision>} redecide */
    const accept = async (redecide) => {
      const decision = await redecide();
      if (!isLastStep()) return;
      if (decision.work) editor.undo();
      await this.#carryOut(decision);
    };
    const actions = Object.entries(offers).map(([label, redecide]) => [
      label,
      () => this.#inTurn(() => accept(redecide)),
    ]);
    const notice = notify(said, Object.fromEntries(actions));
    editor.addEventListener("change", function withdraw() {
      if (isLastStep()) return;
      notice.remove();
      editor.removeEventListener("change", withdraw);
    });
  }

  #stopWaiting() {
    this.#waiting = { files: [] };
    this.#waitingNotice?.remove();
  }
}
