// The ways in for files: dropped, pasted or picked.
import { byId } from "../dom.js";
import { notify } from "./notice.js";

/** @import { Path } from "../work/json.js" */

const MOST_FILES = 2000;

/** @param {FileSystemEntry} entry @param {File[]} files takes what it holds */
async function gather(entry, files) {
  if (entry.name.startsWith(".") || files.length > MOST_FILES) return;
  if (entry.isFile)
    return void files.push(
      await new Promise((got, failed) => /** @type {FileSystemFileEntry} */ (entry).file(got, failed)),
    );
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (let batch; (batch = await new Promise((got, failed) => reader.readEntries(got, failed))).length;)
    for (const inner of batch) await gather(inner, files);
}

/** Gives a function that asks for files. @param {(files: File[], target?: Path) => unknown} take */
export function setUpDrop(take) {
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
    const files = hasFolder ? [] : [...transfer.files];
    if (hasFolder) for (const entry of entries) await gather(entry, files);
    if (files.length > MOST_FILES) notify(`That is over ${MOST_FILES} files. Drop only those that are needed.`);
    else take(files, target);
  });
  addEventListener("paste", ({ clipboardData }) => clipboardData?.files.length && take([...clipboardData.files]));

  const chooser = byId("chooser", HTMLInputElement);
  /** @type {Path | undefined} */
  let chosenFor;
  chooser.addEventListener("change", () => {
    take([...(chooser.files ?? [])], chosenFor);
    chooser.value = "";
    chosenFor = undefined;
  });
  /** @param {Path} [target] */
  return (target) => {
    chosenFor = target;
    chooser.click();
  };
}
