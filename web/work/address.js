// Keeps the address and the open project in step. The address is a link to the work, for anyone. Which project
// that is stands in the history entry's state, so a reload or Back finds it and a copied address does not tell it.
import { prefersReducedMotion } from "../dom.js";
import { notify } from "../panels/notice.js";
import { linkTo, presetText, readLink, viewpointOf } from "./link.js";
import { newProject } from "./projects.js";

/** @import { Player } from "../preview/player.js" */
/** @import { Preview } from "../preview/preview.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Project, Projects } from "./projects.js" */
/** @import { Publisher } from "./publisher.js" */

const FIRST_PRESET = "arena";
/** Chromium and Safari stop heeding a page that changes its address much more often. */
const WRITE_EVERY_MS = 350;
const LAST_SHOWN = "scrolld-last-shown";

/** Chromium forgets an entry's state where the address is written while a reload is under way. */
function projectBeforeReload() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    const id = sessionStorage.getItem(LAST_SHOWN);
    sessionStorage.removeItem(LAST_SHOWN);
    return navigation?.type === "reload" && id ? id : undefined;
  } catch {
    // The browser blocks storage, and so has no projects either.
    return undefined;
  }
}

export class Address {
  /** A link that could not be opened whole stays as it is until the user changes the work. */
  #mayWrite = false;
  #isBehind = false;
  #isWriting = false;
  #isFollowing = false;
  /** Counts what was opened, so that a slow link gives way to whatever came after it. */
  #turn = 0;
  #parts;

  /** @param {{editor: Editor, projects: Projects, publisher: Publisher, preview: Preview, player: Player}} parts */
  constructor(parts) {
    const { editor, projects, publisher, preview, player } = (this.#parts = parts);
    const write = () => this.#write();
    editor.addEventListener("change", () => {
      if (this.#isFollowing) return;
      if (editor.cause === "open") {
        this.#turn++;
        history.pushState({ project: projects.current.id }, "", "#");
      } else if (!this.#mayWrite) this.#claimEntry();
      this.#mayWrite = true;
      write();
    });
    projects.addEventListener("forked", () => this.#claimEntry());
    player.addEventListener("transport", write);
    player.addEventListener("animation", write);
    preview.addEventListener("view", write);
    publisher.addEventListener("stored", write);
    addEventListener("popstate", () => this.#follow(history.state?.project));
    addEventListener("pagehide", () => this.#mayWrite && sessionStorage.setItem(LAST_SHOWN, projects.current.id));
  }

  /** Opens what the address names, as the page loads. */
  open() {
    const reloaded = projectBeforeReload();
    return this.#follow(history.state?.project ?? reloaded);
  }

  /** @param {string | undefined} visited the project that this entry of the history showed */
  async #follow(visited) {
    const { projects, preview, player } = this.#parts;
    const turn = ++this.#turn;
    this.#mayWrite = false;
    const fragment = new URLSearchParams(location.hash.slice(1));
    const { project, isNew, fault } = await this.#find(fragment, visited);
    if (turn !== this.#turn) return;

    const viewpoint = viewpointOf(fragment);
    if (viewpoint.frame === undefined && !prefersReducedMotion()) player.play();
    else player.pause();
    preview.openAt(viewpoint);
    this.#isFollowing = true;
    projects.open(project);
    this.#isFollowing = false;
    if (fault) return void notify(fault);
    if (isNew) projects.keep();
    this.#claimEntry();
    this.#mayWrite = true;
    this.#write();
  }

  /** @param {URLSearchParams} fragment @param {string | undefined} visited @returns {Promise<{project: Project, isNew?: boolean, fault?: string}>} */
  async #find(fragment, visited) {
    const { projects } = this.#parts;
    const kept = await projects.load(visited ?? (fragment.size ? undefined : (await projects.list())[0]?.id));
    if (kept) return { project: kept };

    const read = await readLink(fragment, FIRST_PRESET).catch(() => undefined);
    const project = newProject(read?.work ?? { text: await presetText(FIRST_PRESET), files: [] });
    if (!read) return { project, fault: "This link cannot be read. Was it cut short? Here is a preset instead." };
    const remedy = "Drop the files here, or ask for a link from the sender’s Export tab.";
    if (read.lost.length) return { project, fault: `This link came without ${read.lost.join(", ")}. ${remedy}` };
    if (visited || !["spec", "json", "rom"].some((key) => fragment.has(key))) return { project };
    const same = await projects.holding(read.work);
    return { project: same ?? project, isNew: !same };
  }

  #claimEntry() {
    history.replaceState({ project: this.#parts.projects.current.id }, "");
  }

  async #write() {
    const { editor, publisher, preview } = this.#parts;
    this.#isBehind = true;
    if (this.#isWriting) return;
    this.#isWriting = true;
    while (this.#isBehind && this.#mayWrite) {
      this.#isBehind = false;
      const { work } = editor;
      const turn = this.#turn;
      // Without the daemon there is no telling which files count, but the project has them all.
      const files = await publisher.linkedFiles(work).catch(() => []);
      const link = await linkTo(work, files, preview.viewpoint);
      if (turn === this.#turn) history.replaceState(history.state, "", new URL(link).hash);
      await new Promise((wake) => setTimeout(wake, WRITE_EVERY_MS));
    }
    this.#isWriting = false;
  }
}
