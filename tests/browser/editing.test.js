import { test } from "node:test";
import { fetchBytes } from "../http/client.js";
import { assertShows, daemon, openEditor, settled } from "./browser.js";

test("a preset picked in the gallery shows the API's pixels", async (t) => {
  const page = await openEditor(t);
  const { title } = JSON.parse(await fetchBytes(daemon, "/v1/presets/water"));
  await page.getByRole("button", { name: title }).click();
  await page.getByRole("heading", { name: title }).waitFor();
  await settled(page);
  await assertShows(page, await fetchBytes(daemon, "/v1/presets/water.png"));
});
