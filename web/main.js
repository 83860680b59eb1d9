// Puts the editor together.
import { Problem, getJson } from "./api.js";
import { Controls } from "./controls/controls.js";
import { learnRules } from "./controls/rules.js";
import { resolved } from "./controls/schema.js";
import { byId } from "./dom.js";
import { setUpInspector } from "./inspector/panel.js";
import { Intake } from "./intake/intake.js";
import { setUpComparison } from "./lift/comparison.js";
import { setUpExplanation } from "./lift/explanation.js";
import { showBudget } from "./panels/budget.js";
import { setUpDrop } from "./panels/drop.js";
import { setUpFigure } from "./panels/figure.js";
import { setUpGallery } from "./panels/gallery.js";
import { setUpGame } from "./panels/game.js";
import { setUpInputSliders } from "./panels/input-sliders.js";
import { JsonEditor } from "./panels/json-editor.js";
import { setUpLoopAdvice } from "./panels/loop-advice.js";
import { setUpMasthead } from "./panels/masthead.js";
import { notify } from "./panels/notice.js";
import { Outputs } from "./panels/outputs.js";
import { setUpProblem } from "./panels/problem.js";
import { setUpProjectList } from "./panels/project-list.js";
import { setUpRomControls, showLog } from "./panels/rom.js";
import { Share } from "./panels/share.js";
import { setUpTabs, showTab } from "./panels/tabs.js";
import { setUpBands } from "./preview/bands.js";
import { HandCamera } from "./preview/hand-camera.js";
import { Player } from "./preview/player.js";
import { Plot } from "./preview/plot.js";
import { Preview } from "./preview/preview.js";
import { setUpProbe } from "./preview/probe.js";
import { setUpScreen } from "./preview/screen.js";
import { setUpTransport } from "./preview/transport.js";
import { setUpViews } from "./preview/views.js";
import { Address } from "./work/address.js";
import { Editor, SCROLL_PLANES } from "./work/editor.js";
import { Projects, newProject } from "./work/projects.js";
import { Publisher } from "./work/publisher.js";

addEventListener("unhandledrejection", ({ reason }) => notify(Problem.from(reason).message));
const [schema, openapi] = await Promise.all([getJson("schema.json"), getJson("openapi.json")]);

const editor = new Editor();
const projects = new Projects(editor);
const player = new Player();
const preview = new Preview(editor, player);
const publisher = new Publisher();

const fitScreen = setUpScreen(player);
setUpTransport(player);
const plot = new Plot(player);
setUpProbe(player, plot);
setUpViews({ editor, preview, player, plot });
setUpInspector(player, preview);

const intake = new Intake(editor, projects);
const browse = setUpDrop(intake);
const palette = () => player.animation?.facts.art?.palette ?? [];
/** @param {string} plane */
const art = (plane) => ({
  rows: player.animation?.facts.art?.rows[plane] || 256,
  top: player.shown?.scroll.y(Math.max(0, SCROLL_PLANES.indexOf(plane)), 0) ?? 0,
});
const controls = new Controls(
  { editor, browse, palette, art, length: () => player.animation?.count ?? 1 },
  learnRules(resolved(schema)),
);
/** @param {string} pointer */
function showKey(pointer) {
  const show = controls.wayTo(pointer);
  showTab(show ? "controls" : "json");
  show?.();
}
setUpBands(editor, player, plot, () => controls.showSelection());
setUpInputSliders({ editor, takeover: preview.takeover, player, showKey });
new HandCamera({ editor, preview, player });
setUpRomControls(editor, player);
setUpExplanation({ editor, preview, player, plot });
setUpComparison({ editor, player, intake, fitScreen });
setUpProblem({ editor, preview, controls, jsonEditor: new JsonEditor(editor) });
setUpLoopAdvice({ editor, preview, player });
const outputs = new Outputs({ editor, player, preview }, openapi);
setUpGame({ editor, outputs, preview, showKey });
new Share({ editor, publisher, preview, player, outputs });
setUpFigure({ editor, outputs, player });
setUpProjectList(editor, projects);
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
  showBudget(preview.report, showKey);
  showLog(preview.report, player);
});

// What cannot be recovered now stays for the next visit.
await projects.recover().catch(() => {});
await new Address({ editor, projects, publisher, preview, player }).open();

await setUpGallery(editor, (text) => {
  projects.open(newProject({ text, files: [] }));
  byId("title", HTMLElement).scrollIntoView({ block: "nearest" });
});
