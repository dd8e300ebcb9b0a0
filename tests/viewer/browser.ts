/**
 * The viewer in a real browser.
 *
 * ```ts
 * await using box = scratch();
 * await addVisits(box, [{ ago: 5, title: "Notes", typed: "hello" }]);
 * await using view = await viewer(box, { page: "settings" });
 * await view.page.getByRole("switch", { name: "Text on screen" }).click();
 * await view.checkAccessibility();
 * ```
 */

import assert from "node:assert/strict";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { stopViewer } from "../../core/app/viewer/instance.ts";

const TIMEOUT_MS = 30_000;

/** Debian's Chromium, headless, with no way to any host but this one. */
export function launchBrowser(env) {
  return chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
    env: { PATH: env.PATH, HOME: env.HOME },
  });
}

/**
 * Opens the viewer of a `scratch()` or `desktop()`. Other options are those of a Playwright context. Disposing of it
 * fails the test if the page threw, broke its CSP or asked anything of another origin.
 */
export async function viewer(box, { page: name = undefined, browser: shared = undefined, ...options } = {}) {
  const { url } = await box.json("open", "--print-url", ...name ? ["--page", name] : []);
  const browser = shared ?? await launchBrowser(box.env);
  const context = await browser.newContext({
    viewport: { width: 1180, height: 780 },
    locale: "en-GB",
    timezoneId: box.env.TZ,
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(TIMEOUT_MS);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
  page.on("request", (sent) => new URL(sent.url()).origin === new URL(url).origin || faults.push(sent.url()));
  await page.goto(url);

  /** Fails on any serious or critical finding of axe, in the light look or the dark. */
  async function checkAccessibility() {
    await page.evaluate(`window.axe || (() => { ${axe.source} })()`);
    for (const [colorScheme, rules] of [["dark", { runOnly: ["color-contrast"] }], ["light", {}]]) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(
        (rules) => globalThis.axe.run({ ...rules, preload: false, resultTypes: ["violations"] }),
        rules,
      );
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`), []);
    }
  }

  return {
    url,
    page,
    checkAccessibility,
    button: (name) => page.getByRole("button", { name, exact: true }),
    /** Waits until the texts of the elements that `selector` finds are `expected`. */
    async shows(selector, expected) {
      const probe = ([selector, expected]) =>
        JSON.stringify([...document.querySelectorAll(selector)].map((found) => found.textContent)) === expected;
      for (const deadline = performance.now() + TIMEOUT_MS; performance.now() < deadline;) {
        if (await page.evaluate(probe, [selector, JSON.stringify(expected)])) return;
        await page.waitForTimeout(25);
      }
      assert.deepEqual(await page.locator(selector).allTextContents(), expected);
    },
    async [Symbol.asyncDispose]() {
      await (shared ? context : browser).close();
      await stopViewer(box.home);
      assert.deepEqual(faults, []);
    },
  };
}
