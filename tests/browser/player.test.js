// <scrolld-player> in Chromium and in Firefox: on another origin, in an iframe, from a folder and from disk.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { fetchBytes, store } from "../http/client.js";
import { startDaemon } from "../http/daemon.js";
import { demoRom, filesInZip, folderOf, inline, wave } from "../http/samples.js";
import { startHost } from "./host.js";
import { PATIENCE_MS, launchChromium, launchFirefox } from "./puppets.js";

const daemon = await startDaemon();
const host = await startHost();
after(() => (host.stop(), daemon.stop()));

const SPEC = wave("size", { frames: 40, vars: { size: { min: 0, max: 12, step: 4, value: 4 } } });
const ROM = `/v1/stored/${await store(daemon, demoRom())}`;
/** The one of docs/embedding.md, on a site that allows nothing else. */
const POLICY = `default-src 'none'; script-src ${daemon.url} 'wasm-unsafe-eval'; connect-src ${daemon.url}`;

const tag = (link, attributes = "") => `<scrolld-player src="${daemon.url}${link}" ${attributes}></scrolld-player>`;
const embedding = (html, policy) =>
  host.publish(
    { "index.html": `<!doctype html>${html}<script async src="${daemon.url}/v1/player.js"></script>` },
    policy,
  );

const part = (page, selector) => page.waitForSelector(`scrolld-player >>> ${selector}`);
const labelled = (page, label) => part(page, `[aria-label="${label}"]`);
const property = (page, name) => page.$eval("scrolld-player", (player, name) => player[name], name);
const pastFrame = (page, frame) =>
  page.waitForFunction((frame) => document.querySelector("scrolld-player").frame > frame, {}, frame);

/** Waits until the player's pixels are those of a PNG from the API. */
async function shows(page, path) {
  const png = [...(await fetchBytes(daemon, path))];
  const isShowing = async (bytes) => {
    const canvas = document.querySelector("scrolld-player")?.shadowRoot?.querySelector("canvas");
    if (!canvas) return false;
    const wanted = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const [shown, expected] = [canvas, wanted].map((source) => {
      const context = new OffscreenCanvas(wanted.width, wanted.height).getContext("2d");
      context.imageSmoothingEnabled = false;
      context.drawImage(source, 0, 0, wanted.width, wanted.height);
      return context.getImageData(0, 0, wanted.width, wanted.height).data;
    });
    return shown.every((byte, k) => byte === expected[k]);
  };
  for (const deadline = Date.now() + PATIENCE_MS; !(await page.evaluate(isShowing, png));) {
    assert.ok(Date.now() < deadline, `never showed ${path}`);
    await new Promise((wake) => setTimeout(wake, 50));
  }
}

async function slideToEnd(page) {
  await (await labelled(page, "size")).focus();
  await page.keyboard.press("End");
}

for (const [name, launch] of Object.entries({ Chromium: launchChromium, Firefox: launchFirefox }))
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());

    async function visit(t, address) {
      const page = await browser.newPage();
      page.setDefaultTimeout(PATIENCE_MS);
      const faults = [];
      // Firefox counts what a policy blocks, which here is a favicon or is meant.
      page.on("pageerror", ({ message }) => /^Content-Security-Policy/.test(message) || faults.push(message));
      t.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
      });
      await page.setViewport({ width: 1000, height: 700 });
      await page.goto(address);
      return page;
    }

    test("on another origin under a strict policy, it plays, steps, and switches layers", async (t) => {
      const page = await visit(t, embedding(tag("/v1/presets/coast", "controls"), POLICY));
      await shows(page, "/v1/presets/coast.png");
      await (await labelled(page, "Play")).click();
      await pastFrame(page, 20);
      await page.keyboard.press(" ");
      const frame = await property(page, "frame");
      await (await labelled(page, "Previous frame")).click();
      await shows(page, `/v1/presets/coast.png?start=${frame - 1}`);
      await (await labelled(page, "Plane A")).click();
      await (await labelled(page, "Sprites")).click();
      await shows(page, `/v1/presets/coast.png?start=${frame - 1}&view=b`);
    });

    test("a slider takes effect without losing the frame", async (t) => {
      const page = await visit(t, embedding(tag(`${inline(SPEC)}.gif`, "controls"), POLICY));
      await shows(page, `${inline(SPEC)}.png`);
      await page.$eval("scrolld-player", (player) => (player.frame = 17));
      await slideToEnd(page);
      await shows(page, `${inline(SPEC)}.png?start=17&set=size:12`);
      await (await labelled(page, "Let the spec set size")).click();
      await shows(page, `${inline(SPEC)}.png?start=17`);
    });

    test("a ROM is played by keyboard and by the buttons on the screen", async (t) => {
      const page = await visit(t, embedding(tag(ROM, "controls"), POLICY));
      await shows(page, `${ROM}.png`);
      await (await part(page, "canvas")).click();
      await page.keyboard.down("ArrowRight");
      await pastFrame(page, (await property(page, "frame")) + 10);
      await page.keyboard.up("ArrowRight");
      await (await part(page, ".key.start")).click();
      await pastFrame(page, (await property(page, "frame")) + 3);
      await page.keyboard.press(" ");
      const [press, frame] = [await property(page, "press"), await property(page, "frame")];
      assert.match(press, /^\d+-\d+:right(,[\d-]+:|\+)start$/);
      await shows(page, `${ROM}.png?start=${frame}&press=${encodeURIComponent(press)}`);
    });

    test("a gamepad plays the ROM that has the focus", async (t) => {
      const page = await visit(t, embedding(tag(ROM, "controls"), POLICY));
      await shows(page, `${ROM}.png`);
      await page.evaluate(
        () => (navigator.getGamepads = () => [null, { axes: [-1, 0], buttons: [{ pressed: true }] }]),
      );
      await (await labelled(page, "Play")).click();
      await pastFrame(page, 10);
      assert.equal(await property(page, "press"), "");
      await (await part(page, "canvas")).click();
      await pastFrame(page, (await property(page, "frame")) + 3);
      assert.match(await property(page, "press"), /^\d+-\d+:left\+b$/);
    });

    test("properties that were set before its script came take effect", async (t) => {
      const early = `Object.assign(document.body.firstChild, { src: "${daemon.url}/v1/presets/coast", frame: 25 })`;
      const page = await visit(t, embedding(`<scrolld-player></scrolld-player><script>${early}</script>`));
      await shows(page, "/v1/presets/coast.png?start=25");
    });

    test("it loads when scrolled into view, and rests when out of it", async (t) => {
      const page = await visit(t, embedding(`<p style="height: 3000px"></p>${tag("/v1/presets/coast")}`));
      const refreshes = () =>
        page.evaluate(async () => {
          for (let k = 0; k < 10; k++) await new Promise(requestAnimationFrame);
        });
      await labelled(page, "Play");
      await refreshes();
      const asked = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
      assert.ok(!asked.some((address) => address.endsWith(".play")));
      await (await labelled(page, "Play")).click();
      await pastFrame(page, 5);
      await page.evaluate(() => scrollTo(0, 0));
      await refreshes();
      const frame = await property(page, "frame");
      await refreshes();
      assert.equal(await property(page, "frame"), frame);
    });

    test("errors appear in its place", async (t) => {
      for (const [address, message] of [
        [embedding(tag("/v1/presets/cost")), /Did you mean "coast"/],
        [embedding(tag(inline('{"frames": "<b>"}'))), /^\/frames: /],
        [embedding(tag("/v1/presets/coast"), POLICY.replace(" 'wasm-unsafe-eval'", "")), /wasm-unsafe-eval/],
        [embedding(tag("/v1/presets/coast"), POLICY.replace(/; connect.*/, "")), /connect-src/],
      ]) {
        const alert = await part(await visit(t, address), "[role=alert]:not(:empty)");
        assert.match(await alert.evaluate(({ textContent }) => textContent), message);
      }
    });

    test("the iframe address plays on a site that allows no scripts", async (t) => {
      const html = `<iframe src="${daemon.url}/v1/presets/coast.embed?start=30" width="640" height="486"></iframe>`;
      const page = await visit(t, host.publish({ "index.html": html }, `default-src 'none'; frame-src ${daemon.url}`));
      await shows(await (await page.$("iframe")).contentFrame(), "/v1/presets/coast.png?start=30");
    });

    test("an .html from disk and a folder on a static site need no daemon, sliders included", async (t) => {
      const file = folderOf({ "effect.html": await fetchBytes(daemon, `${inline(SPEC)}.html`) });
      const folder = filesInZip(await fetchBytes(daemon, `${inline(SPEC)}.site.zip`));
      for (const address of [`file://${file}/effect.html`, host.publish(folder, "connect-src 'self'")]) {
        const page = await visit(t, address);
        await shows(page, `${inline(SPEC)}.png`);
        await slideToEnd(page);
        await shows(page, `${inline(SPEC)}.png?set=size:12`);
      }
      const rom = folderOf({ "rom.html": await fetchBytes(daemon, `${ROM}.html?start=50`) });
      await shows(await visit(t, `file://${rom}/rom.html`), `${ROM}.png?start=50`);
    });
  });
