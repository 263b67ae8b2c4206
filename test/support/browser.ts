import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

export const PHONE = { width: 390, height: 844 };
export const TABLET = { width: 1024, height: 768 };

function launchChromium() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!executablePath) throw new Error("The browser tests need chromium on the PATH.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Gives `openPage(contextOptions)`, each call a new device. A test fails if its pages threw, broke the content security
 * policy or asked another server for anything.
 */
export function useBrowser(world) {
  let browser = null;
  const faults = [];

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser.close());

  return async (options = {}) => {
    const context = await browser.newContext({
      baseURL: world.url,
      viewport: PHONE,
      locale: "en-US",
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(20_000);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
    const isOurs = (url) => url.replace("//localhost:", "//127.0.0.1:").startsWith(world.url);
    context.on("request", (request) => isOurs(request.url()) || faults.push(request.url()));
    return context.newPage();
  };
}

/** axe finds nothing serious, and nothing sticks out of the screen. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect(serious, page.url()).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth"), page.url()).toBeLessThanOrEqual(0);
}
