// Puts the editor together.
import { Problem, getJson } from "./api.js";
import { Controls } from "./controls/controls.js";
import { learnRules } from "./controls/rules.js";
import { resolved } from "./controls/schema.js";
import { byId, prefersReducedMotion } from "./dom.js";
import { showBudget } from "./panels/budget.js";
import { setUpDrop } from "./panels/drop.js";
import { setUpGallery } from "./panels/gallery.js";
import { JsonEditor } from "./panels/json-editor.js";
import { setUpMasthead } from "./panels/masthead.js";
import { notify } from "./panels/notice.js";
import { Outputs } from "./panels/outputs.js";
import { setUpProblem } from "./panels/problem.js";
import { setUpRomControls, showLog } from "./panels/rom.js";
import { Share } from "./panels/share.js";
import { setUpTabs, showTab } from "./panels/tabs.js";
import { setUpBands } from "./preview/bands.js";
import { Player } from "./preview/player.js";
import { Plot } from "./preview/plot.js";
import { Preview } from "./preview/preview.js";
import { setUpProbe } from "./preview/probe.js";
import { setUpScreen } from "./preview/screen.js";
import { setUpTransport } from "./preview/transport.js";
import { setUpViews, setView } from "./preview/views.js";
import { Editor } from "./work/editor.js";
import { takeFiles } from "./work/intake.js";
import { addressKeeper, presetText, readAddress } from "./work/link.js";
import { DAEMON_IS_LOCAL, Publisher } from "./work/publisher.js";
import { usedFiles } from "./work/work.js";

const FIRST_PRESET = "arena";

addEventListener("unhandledrejection", ({ reason }) => notify(Problem.from(reason).message));
const [schema, openapi] = await Promise.all([getJson("schema.json"), getJson("openapi.json")]);

const editor = new Editor();
const player = new Player();
const preview = new Preview(editor, player);
const publisher = new Publisher();

setUpScreen(player);
setUpTransport(player);
const plot = new Plot(player);
setUpProbe(player, plot);
setUpViews({ editor, preview, player, plot });

const browse = setUpDrop((files, target) => takeFiles(editor, files, target));
const palette = () => player.animation?.facts.art?.palette ?? [];
const controls = new Controls(
  { editor, browse, palette, length: () => player.animation?.count ?? 1 },
  learnRules(resolved(schema)),
);
setUpBands(editor, plot, () => controls.showSelection());
setUpRomControls(editor, player);
setUpProblem({ editor, preview, controls, jsonEditor: new JsonEditor(editor) });
new Share({ editor, publisher, outputs: new Outputs(editor, player, openapi) });
setUpMasthead(editor);
setUpTabs();

byId("open", HTMLButtonElement).addEventListener("click", () => browse());
for (const [shortcut, panel] of [
  ["skip", "controls"],
  ["take-away", "export"],
])
  byId(shortcut, HTMLButtonElement).addEventListener("click", () => {
    showTab(panel);
    byId(`${panel}-tab`, HTMLElement).focus();
  });
preview.addEventListener("report", () => {
  if (!preview.report) return;
  showBudget(preview.report);
  showLog(preview.report, player);
  // Where that is refused, the Export tab says why and what to do instead.
  if (DAEMON_IS_LOCAL) publisher.storeFiles(usedFiles(editor.work)).catch(() => {});
});

/** An address that could not be opened whole stays as it is until the user changes the work. */
let mayWriteAddress = false;
const writeAddress = addressKeeper(() => [
  editor.work,
  { view: preview.view, frame: player.isPlaying ? undefined : player.frame },
]);
const keepAddress = () => mayWriteAddress && writeAddress();
editor.addEventListener("change", () => {
  mayWriteAddress ||= !isOpeningAddress;
  keepAddress();
});
player.addEventListener("transport", keepAddress);
player.addEventListener("animation", keepAddress);
publisher.addEventListener("stored", keepAddress);

let isOpeningAddress = false;
async function openAddress() {
  mayWriteAddress = false;
  const read = await readAddress(FIRST_PRESET).catch(() => undefined);
  const { work, viewpoint, missing } = read ?? {
    work: { text: await presetText(FIRST_PRESET), files: [] },
    viewpoint: {},
    missing: [],
  };
  if (!read) notify("This link cannot be read. Was it cut short? Here is a preset instead.");
  if (missing.length)
    notify(
      `This link came without ${missing.join(", ")}. Drop the files here, or ask for a link from the sender’s Export tab.`,
    );
  setView(preview, viewpoint.view ?? "screen");
  preview.openAt(viewpoint.frame ?? 0);
  if (viewpoint.frame === undefined && !prefersReducedMotion()) player.play();
  else player.pause();
  isOpeningAddress = true;
  editor.change(work, "open");
  isOpeningAddress = false;
  mayWriteAddress = Boolean(read) && !missing.length;
}
addEventListener("hashchange", openAddress);
await openAddress();

await setUpGallery(editor, (text) => {
  editor.change({ text, files: editor.work.rom ? [] : editor.work.files }, "open");
  byId("title", HTMLElement).scrollIntoView({ block: "nearest" });
});
