// The player's sizes, and the frames a second of ten players that are all in view.
import { after, test } from "node:test";
import { fetchBytes, store } from "../http/client.js";
import { daemon, visit } from "./browser.js";
import { startHost } from "./host.js";

const SECONDS = 5;
const host = await startHost();
after(() => host.stop());
const presets = JSON.parse(await fetchBytes(daemon, "/v1/presets")).map(({ name }) => `/v1/presets/${name}`);
const sentBytes = async (path) => (await fetchBytes(daemon, path, { headers: { "Accept-Encoding": "gzip" } })).length;

function spread(numbers, digits = 0) {
  const sorted = numbers.toSorted((a, b) => a - b).map((number) => number.toFixed(digits));
  return `least ${sorted[0]}, median ${sorted[sorted.length >> 1]}, most ${sorted.at(-1)}`;
}

test("the player's sizes, as sent", async (t) => {
  const sizes = [];
  for (const link of presets) sizes.push([await sentBytes(`${link}.play`), await sentBytes(`${link}.gif`)]);
  t.diagnostic(`Script and console: ${await sentBytes("/v1/player.js")} bytes (goal: at most 110000)`);
  t.diagnostic(`A preset's data: ${spread(sizes.map(([play]) => play))} bytes`);
  t.diagnostic(`Its GIF: ${spread(sizes.map(([, gif]) => gif))} bytes`);
  t.diagnostic(
    `Times smaller: ${spread(
      sizes.map(([play, gif]) => gif / play),
      1,
    )} (goal: a median of 30)`,
  );
});

/** Runs in the page. Counts the frames that each player draws. */
async function measure(seconds) {
  const players = [...document.querySelectorAll("scrolld-player")];
  const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
  await Promise.all(players.map((player) => new Promise((done) => player.addEventListener("frame", done))));
  await sleep(1500);
  const counts = players.map(() => 0);
  players.forEach((player, k) => player.addEventListener("frame", () => counts[k]++));
  const begun = performance.now();
  await sleep(1000 * seconds);
  return counts.map((count) => (1000 * count) / (performance.now() - begun));
}

const ten = Array.from({ length: 10 }, (_, k) => presets[Math.floor((k * presets.length) / 10)]);
const cartridges = [];
for (const link of ten) cartridges.push(`/v1/stored/${await store(daemon, await fetchBytes(daemon, `${link}.gen`))}`);

for (const [name, links, attributes, width] of [
  ["presets", ten, "", 320],
  ["presets at an uneven size", ten, "", 370],
  ["presets with all controls and the plot", ten, "controls plot", 488],
  ["ROMs", cartridges, "", 320],
])
  test(`ten ${name}`, async (t) => {
    const tags = links.map((link) => `<scrolld-player src="${daemon.url}${link}" ${attributes}></scrolld-player>`);
    const html = `<!doctype html><style>body { display: flex; flex-wrap: wrap; align-items: start }
      scrolld-player { width: ${width}px }</style><script src="${daemon.url}/v1/player.js"></script>${tags.join("")}`;
    const options = { viewport: { width: 2000, height: 1080 }, reducedMotion: "no-preference" };
    const page = await visit(t, host.publish({ "index.html": html }), options);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const rates = await page.evaluate(measure, SECONDS);
    const read = async () => (await session.send("Performance.getMetrics")).metrics;
    const busy = async () => (await read()).find((metric) => metric.name === "TaskDuration").value;
    const before = await busy();
    await page.waitForTimeout(2000);
    const share = (100 * ((await busy()) - before)) / 2;
    t.diagnostic(`Frames a second: ${spread(rates, 1)} (goal: 59.9). The page's thread is ${share.toFixed(0)}% busy.`);
  });
