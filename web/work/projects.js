// Keeps the open project in the browser as it changes, and opens others. Nothing that is opened replaces a project.
import { historyOf, listProjects, loadProject, saveProject, stepsOf } from "./database.js";
import { randomId } from "./files.js";
import { isSameWork } from "./work.js";

/** @import { Claim } from "./database.js" */
/** @import { Editor } from "./editor.js" */
/** @import { History, Work } from "./work.js" */
/** @typedef {Claim & {history: History}} Project */

/** A page that is closing cannot wait for IndexedDB, so what is unsaved then goes to localStorage under this prefix. */
const UNSAVED = "scrolld-unsaved-";

/** @param {Work} work @returns {Project} */
export const newProject = (work) => ({ id: randomId(), writer: randomId(), history: { work, past: [], future: [] } });

/** Sends `saved`; `forked` when another tab has changed the same project; and `error` when saving begins to fail. */
export class Projects extends EventTarget {
  current = newProject({ text: "", files: [] });
  hasFailed = false;
  /** @type {Set<Project>} */
  #unsaved = new Set();
  /** @type {Promise<void> | undefined} */
  #saving;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    super();
    this.#editor = editor;
    editor.addEventListener("change", () => {
      this.current.history = editor.history;
      if (editor.cause !== "open") this.keep();
    });
    addEventListener("pagehide", () => {
      for (const { history, ...claim } of this.#unsaved)
        localStorage.setItem(UNSAVED + claim.writer, JSON.stringify({ claim, steps: stepsOf(history) }));
    });
  }

  /** It is kept from its first change on, so presets that were only looked at leave no trace. @param {Project} project */
  open(project) {
    this.current = project;
    this.#editor.open(project.history);
  }

  /** Opens a work as a new project, and keeps that. @param {Work} work */
  start(work) {
    this.open(newProject(work));
    this.keep();
  }

  keep() {
    this.#unsaved.add(this.current);
    this.#saving ??= this.#save().finally(() => (this.#saving = undefined));
  }

  /** Resolves once every change so far is kept, or has failed to be. */
  async saved() {
    await this.#saving;
  }

  /** The latest first. */
  async list() {
    await this.saved();
    return listProjects().catch(() => []);
  }

  /** @param {string | undefined} id @returns {Promise<Project | undefined>} */
  async load(id) {
    await this.saved();
    const unsaved = [...this.#unsaved].find((project) => project.id === id);
    return unsaved ?? (id ? loadProject(id).catch(() => undefined) : undefined);
  }

  /** The project that is at this very work, so that a link makes only one. @param {Work} work */
  async holding(work) {
    return this.load((await this.list()).find((summary) => isSameWork(summary.work, work))?.id);
  }

  /** Saves what closing pages could not. */
  async recover() {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(UNSAVED))) {
      const { claim, steps } = JSON.parse(localStorage[key]);
      await saveProject(claim, await historyOf(claim.id, steps));
      localStorage.removeItem(key);
    }
  }

  async #save() {
    try {
      for (const project of this.#unsaved) {
        for (let saved; saved !== project.history;) {
          saved = project.history;
          const id = await saveProject(project, saved);
          if (id === project.id) continue;
          project.id = id;
          this.dispatchEvent(new Event("forked"));
        }
        this.#unsaved.delete(project);
        localStorage.removeItem(UNSAVED + project.writer);
      }
      this.hasFailed = false;
      this.dispatchEvent(new Event("saved"));
    } catch {
      if (!this.hasFailed) this.dispatchEvent(new Event("error"));
      this.hasFailed = true;
    }
  }
}
