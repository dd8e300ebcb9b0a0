import assert from "node:assert/strict";
import { scratch, until } from "../support/scratch.ts";
import { viewer } from "./browser.ts";
import { addVisits, zoneAtNoon } from "./history.ts";

Deno.test("keeping the user's place", async (t) => {
  await using box = scratch({ env: { TZ: zoneAtNoon() } });
  const visit = (_, n) => ({ ago: 600 - 2 * n, title: `Page ${n}.`, typed: `reply number ${n}.` });
  await addVisits(box, Array.from({ length: 280 }, visit));
  await using view = await viewer(box);
  const { page, button, shows } = view;
  const row = (kind, n) => page.locator(kind, { hasText: `Page ${n}.` });

  /** Scrolls down to a row and focuses it. Returns a function that waits for the page to be like that again. */
  async function settleOn(kind, n) {
    // Rows far from the screen are dropped, so the row is found and focused in one frame, which keeps it drawn.
    await page.waitForFunction(
      ([kind, title]) => {
        const found = [...document.querySelectorAll(kind)].find((element) => element.textContent.includes(title));
        if (!found) return void scrollBy(0, 400);
        found.focus({ preventScroll: true });
        found.scrollIntoView({ block: "center" });
        return true;
      },
      [kind, `Page ${n}.`],
      { polling: "raf" },
    );
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const { y } = await row(kind, n).boundingBox();
    return async () => {
      await shows(":focus .visit-title", [`Page ${n}.`]);
      await until("the row to be where it was", async () => Math.abs((await row(kind, n).boundingBox()).y - y) < 3);
    };
  }

  await t.step("Esc from a search returns to the row far down the timeline", async () => {
    const restored = await settleOn(".visit-head", 60);
    await page.keyboard.press("/");
    await page.keyboard.type("reply");
    await page.locator(".hit").first().waitFor();
    await page.keyboard.press("Escape");
    await restored();
  });

  await t.step("deleting by keyboard goes on with the next row, where the deleted one was", async () => {
    const { y } = await row(".visit-head", 60).boundingBox();
    await page.keyboard.press("Delete");
    await button("Delete").press("Enter");
    await shows(":focus .visit-title", ["Page 59."]);
    await until("the list to stay", async () => Math.abs((await row(".visit-head", 59).boundingBox()).y - y) < 100);
  });

  await t.step("Back and Forward find long results, and the visit, as they were", async () => {
    await page.getByRole("searchbox").fill("reply");
    const results = await settleOn(".hit", 170);
    await page.keyboard.press("Enter");
    await page.locator(".found mark").waitFor();
    const timeline = await settleOn(".visit-head", 150);
    await page.goBack();
    await results();
    await page.keyboard.press("Alt+ArrowRight");
    await timeline();
    await page.keyboard.press("Alt+ArrowLeft");
    await results();
    await page.goBack();
    await shows(":focus .visit-title", ["Page 59."]);
    await page.goForward();
    await results();
  });

  await t.step("in a narrow window Back to results covers nothing, and Earlier stays put", async () => {
    await page.setViewportSize({ width: 700, height: 700 });
    // The strip may load in the very frame in which the page looks for the match. This makes it grow just then.
    await page.evaluate(() =>
      new MutationObserver((_, observer) => {
        if (!document.querySelector(".found mark")) return;
        observer.disconnect();
        document.querySelector(".strip").style.marginTop = "600px";
      }).observe(document.body, { childList: true, subtree: true })
    );
    await page.keyboard.press("Enter");
    await page.locator(".found mark").waitFor();
    const back = await button("Back to results").boundingBox();
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const { y } = await page.locator(".found").boundingBox();
    assert.ok(y >= back.y + back.height && y < 400, `the visit is ${y} px down the window`);
    await button("Timeline").click();
    await button("7 days").click();
    const place = await button("Earlier").boundingBox();
    await button("Earlier").click();
    await button("Back to now").waitFor();
    assert.deepEqual(await button("Earlier").boundingBox(), place);
    await button("Back to now").click();
  });

  await t.step("1 hour shows the hour of the selected bar", async () => {
    await button("Day").click();
    await until("the day's bars", async () => await page.locator(".bar").count() === 72);
    await page.locator(".bar:has(.stack i)").first().click();
    await button("1 hour").click();
    await until("the hour's bars", async () => await page.locator(".bar").count() === 60);
    await row(".visit-head", 0).waitFor();
  });

  await t.step("a day in the future is refused in words", async () => {
    const field = page.getByLabel("Go to a day");
    const shown = await field.inputValue();
    await field.fill("2999-01-01");
    await shows(".stepper [role=alert]", ["That day has not come yet."]);
    await field.blur();
    await shows(".stepper [role=alert]", []);
    assert.equal(await field.inputValue(), shown);
  });
});
