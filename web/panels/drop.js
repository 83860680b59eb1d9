// The ways in for files: dropped, pasted or picked.
import { byId } from "../dom.js";
import { MOST_FILES } from "../intake/reading.js";
import { notify } from "./notice.js";

/** @import { Intake } from "../intake/intake.js" */
/** @import { Dropped } from "../intake/reading.js" */
/** @import { Path } from "../work/json.js" */

/** @param {FileList | null} files @returns {Dropped[]} */
const listed = (files) => [...(files ?? [])].map((blob) => ({ name: blob.name, blob }));

/** @param {FileSystemEntry} entry @param {Dropped[]} files takes what it holds */
async function gather(entry, files) {
  if (entry.name.startsWith(".") || files.length > MOST_FILES) return;
  if (entry.isFile) {
    const blob = await new Promise((got, failed) => /** @type {FileSystemFileEntry} */ (entry).file(got, failed));
    return void files.push({ name: entry.fullPath.slice(1), blob });
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (let batch; (batch = await new Promise((got, failed) => reader.readEntries(got, failed))).length;)
    for (const inner of batch) await gather(inner, files);
}

/** Gives a function that asks for files. @param {Intake} intake */
export function setUpDrop(intake) {
  /** @type {Intake["take"]} */
  const take = (files, manner) => {
    // What a picker offers was worked out for the work as it is now.
    byId("picker", HTMLDialogElement).close();
    intake.take(files, manner);
  };
  /** @param {DragEvent} event */
  const aimOf = ({ target }) => (target instanceof Element ? target.closest("[data-takes]") : null);
  /** @param {DragEvent} [event] */
  const highlight = (event) => {
    document.body.classList.toggle("dropping", Boolean(event));
    document.querySelector(".aimed")?.classList.remove("aimed");
    if (event) aimOf(event)?.classList.add("aimed");
  };

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(event);
  });
  addEventListener("dragleave", () => highlight());
  addEventListener("drop", async (event) => {
    highlight();
    const transfer = event.dataTransfer;
    if (!transfer?.files.length) return;
    event.preventDefault();
    const target = JSON.parse(aimOf(event)?.getAttribute("data-takes") ?? "null") ?? undefined;
    const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const hasFolder = entries.some((entry) => entry.isDirectory);
    const files = hasFolder ? [] : listed(transfer.files);
    if (hasFolder) for (const entry of entries) await gather(entry, files);
    if (files.length > MOST_FILES) notify(`That is over ${MOST_FILES} files. Drop only those that are needed.`);
    else take(files, { target });
  });
  addEventListener(
    "paste",
    ({ clipboardData }) => clipboardData?.files.length && take(listed(clipboardData.files), { isPasted: true }),
  );

  const chooser = byId("chooser", HTMLInputElement);
  /** @type {Path | undefined} */
  let chosenFor;
  chooser.addEventListener("change", () => {
    take(listed(chooser.files), { target: chosenFor });
    chooser.value = "";
    chosenFor = undefined;
  });
  /** @param {Path} [target] */
  return (target) => {
    chosenFor = target;
    chooser.click();
  };
}
