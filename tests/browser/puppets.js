// Either browser under Puppeteer. Playwright drives only its own build of Firefox.
import { execSync } from "node:child_process";
import puppeteer from "puppeteer-core";

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

const onPath = (name) => String(execSync(`command -v ${name}`)).trim();

/** Its visitor asks for no motion, so that frames hold still. */
export const launchFirefox = () =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    timeout: PATIENCE_MS,
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
  });

/** Likewise. */
export const launchChromium = () =>
  puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    timeout: PATIENCE_MS,
    args: ["--no-sandbox", "--disable-gpu", "--force-prefers-reduced-motion"],
  });
