// For each preset while it plays: the frames shown a second, and how long a slider's step takes to show.
import { test } from "node:test";
import { fetchBytes } from "../http/client.js";
import { daemon, openEditor, opened } from "./browser.js";

const GOAL_MS = 150;

/** Runs in the page. A delay ends at the refresh after the changed picture is drawn. */
async function measure() {
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
  const [stage, picture] = ["stage", "picture"].map((id) => document.getElementById(id));
  const watch = (element, attribute, heed) => {
    const observer = new MutationObserver(heed);
    observer.observe(element, { attributeFilter: [attribute] });
    return observer;
  };

  let shown = 0;
  const counter = watch(picture, "data-frame", () => shown++);
  const counted = performance.now();
  await sleep(2000);
  const rate = (shown * 1000) / (performance.now() - counted);
  counter.disconnect();

  const delays = [];
  while (delays.length < 5) {
    const slider = document.querySelector("#sections [type=range]");
    const begun = performance.now();
    slider.stepUp();
    slider.dispatchEvent(new Event("input"));
    await new Promise((done) => watch(stage, "aria-busy", () => stage.ariaBusy === "false" && done()));
    await new Promise(requestAnimationFrame);
    delays.push(Math.round(performance.now() - begun));
    await sleep(300);
  }
  return { rate: Number(rate.toFixed(1)), delays };
}

function spread(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return `least ${sorted[0]}, median ${sorted[sorted.length >> 1]}, most ${sorted.at(-1)}`;
}

test("the preview's speed", async (t) => {
  const page = await openEditor(t, "/", { reducedMotion: "no-preference" });
  const results = [];
  for (const { name, title } of JSON.parse(await fetchBytes(daemon, "/v1/presets")).reverse()) {
    await page.getByRole("button", { name: title, exact: true }).dispatchEvent("click");
    await opened(page, title);
    const { rate, delays } = await page.evaluate(measure);
    results.push({ rate, delays });
    t.diagnostic(`${name}: ${rate} frames a second; ${delays.join(" ")} ms`);
  }
  const delays = results.flatMap((result) => result.delays);
  t.diagnostic(`Frames a second: ${spread(results.map(({ rate }) => rate))}`);
  t.diagnostic(`Milliseconds to show a change: ${spread(delays)}`);
  t.diagnostic(`${delays.filter((delay) => delay > GOAL_MS).length} of ${delays.length} took over ${GOAL_MS} ms`);
});
