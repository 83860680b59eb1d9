// What the browser keeps, in IndexedDB: projects with their histories and files, and the ids that the daemon gave.
import { isLocalKey, randomId } from "./files.js";

/** @import { OwnFile } from "./files.js" */
/** @import { History, Work } from "./work.js" */
/** A work without its files' bytes. @typedef {Omit<Work, "files"> & {files: Omit<OwnFile, "blob">[]}} Step */
/** @typedef {{work: Step, past: Step[], future: Step[]}} Steps */
/** `writer` is new each time that a project is opened, and `revision` is the one that it had then. */
/** @typedef {{id: string, writer: string, revision?: string}} Claim */
/** @typedef {Claim & {changed: number, work: Step}} Summary */

/** @template Result @param {IDBRequest<Result>} asked @returns {Promise<Result>} */
const outcome = (asked) =>
  new Promise((resolve, reject) => {
    asked.onsuccess = () => resolve(asked.result);
    asked.onerror = () => reject(asked.error);
  });

/** @param {string} name @param {(database: IDBDatabase) => void} create */
function connect(name, create) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => create(opening.result);
  return outcome(opening);
}

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @param {IDBTransactionMode} [mode] */
async function begin(mode) {
  connection ??= connect("scrolld-projects", (database) => {
    database.createObjectStore("projects", { keyPath: "id" });
    database.createObjectStore("histories");
    database.createObjectStore("files", { keyPath: ["project", "key"] }).createIndex("key", "key");
    database.createObjectStore("ids", { keyPath: "key" }).createIndex("id", "id");
  });
  const names = ["projects", "histories", "files", "ids"];
  const transaction = (await connection).transaction(names, mode);
  const [projects, histories, files, ids] = names.map((name) => transaction.objectStore(name));
  const committed = () =>
    new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  return { projects, histories, files, ids, committed };
}

/** An array sorts after every string. @param {string} id */
const filesOfProject = (id) => IDBKeyRange.bound([id], [id, []]);

/** @param {History} history @returns {Steps} */
export function stepsOf({ work, past, future }) {
  /** @param {Work} whole */
  const step = (whole) => ({ ...whole, files: whole.files.map(({ name, key, kind }) => ({ name, key, kind })) });
  return { work: step(work), past: past.map(step), future: future.map(step) };
}

/** @param {History} history */
const blobsOf = ({ work, past, future }) =>
  new Map([work, ...past, ...future].flatMap(({ files }) => files.map(({ key, blob }) => [key, blob])));

/** Gives the steps their files back. @param {string} id @param {Steps} steps @returns {Promise<History>} */
export async function historyOf(id, { work, past, future }) {
  const kept = await outcome((await begin()).files.getAll(filesOfProject(id)));
  const blobs = new Map(kept.map(({ key, blob }) => [key, blob]));
  /** @param {Step} step */
  const whole = (step) => ({
    ...step,
    files: step.files.map((file) => ({ ...file, blob: blobs.get(file.key) })).filter(({ blob }) => blob),
  });
  return { work: whole(work), past: past.map(whole), future: future.map(whole) };
}

/** The latest first. @returns {Promise<Summary[]>} */
export const listProjects = async () =>
  (await outcome((await begin()).projects.getAll())).sort((a, b) => b.changed - a.changed);

/** @param {string} id @returns {Promise<Claim & {history: History} | undefined>} */
export async function loadProject(id) {
  const { projects, histories } = await begin();
  const [summary, steps] = await Promise.all([outcome(projects.get(id)), outcome(histories.get(id))]);
  if (!summary) return undefined;
  const history = await historyOf(id, { ...steps, work: summary.work });
  return { id, writer: randomId(), revision: summary.revision, history };
}

/** Gives its id, which is a new one where another tab has changed the project meanwhile. @param {Claim} claim @param {History} history */
export async function saveProject({ id, writer, revision }, history) {
  const { projects, histories, files, committed } = await begin("readwrite");
  const kept = await outcome(projects.get(id));
  if (kept && kept.writer !== writer && kept.revision !== revision) id = randomId();
  const { work, past, future } = stepsOf(history);
  const blobs = blobsOf(history);
  for (const path of await outcome(files.getAllKeys(filesOfProject(id))))
    if (!blobs.delete(/** @type {string[]} */ (path)[1])) files.delete(path);
  for (const [key, blob] of blobs) files.put({ project: id, key, blob });
  projects.put({ id, writer, revision: randomId(), changed: Date.now(), work });
  histories.put({ past, future }, id);
  await committed();
  return id;
}

/** @param {string} id */
export async function deleteProject(id) {
  const { projects, histories, files, committed } = await begin("readwrite");
  projects.delete(id);
  histories.delete(id);
  files.delete(filesOfProject(id));
  await committed();
}

/** Release 0.1.0 kept files by their keys alone, and links from then still name them. @param {string} key */
async function findLooseFile(key) {
  const database = await connect("scrolld", (made) => made.createObjectStore("files"));
  const bytes = await outcome(database.transaction("files").objectStore("files").get(key));
  database.close();
  return bytes && { key, blob: new Blob([bytes]) };
}

/** In whichever project has it. @param {string} keyOrId @returns {Promise<{key: string, blob: Blob} | undefined>} */
export async function findFile(keyOrId) {
  const { files, ids } = await begin();
  const keys = (await outcome(ids.index("id").getAll(keyOrId))).map(({ key }) => key);
  for (const key of [...keys, keyOrId]) {
    const file = await outcome(files.index("key").get(key));
    if (file) return { key, blob: file.blob };
  }
  return isLocalKey(keyOrId) ? findLooseFile(keyOrId) : undefined;
}

/** @param {string} key @returns {Promise<string | undefined>} */
export const loadStoredId = async (key) => (await outcome((await begin()).ids.get(key)))?.id;

/** @param {string} key @param {string} id */
export async function saveStoredId(key, id) {
  const { ids, committed } = await begin("readwrite");
  ids.put({ key, id });
  await committed();
}
