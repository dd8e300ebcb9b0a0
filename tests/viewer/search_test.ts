import assert from "node:assert/strict";
import { VIEWER_TITLE } from "../../core/privacy/rules/self.ts";
import { stopViewer } from "../../core/app/viewer/instance.ts";
import { scratch } from "../support/scratch.ts";
import { viewer } from "./browser.ts";
import { addVisits } from "./history.ts";

const MARKUP = `<img src=x onerror="document.title='ran'"><script>document.title='ran'</script>`;
const HITS = ".hit .visit-title";

Deno.test("search", async (t) => {
  await using box = scratch();
  const old = Date.parse("2026-03-10T09:00:00Z");
  const filler = (n) => ({
    at: new Date(old + (n + 1) * 60_000).toISOString(),
    title: `Ticket ${n}`,
    typed: `reply ${n}`,
  });
  await addVisits(box, [
    {
      at: new Date(old).toISOString(),
      app: "Terminal",
      title: "build",
      screens: ["$ make\nerror 42: C++ (quokka) refused"],
    },
    ...Array.from({ length: 150 }, (_, n) => filler(n)),
    { ago: 9, app: MARKUP, title: MARKUP, url: "javascript:alert(1)", typed: MARKUP, screens: [MARKUP] },
    { ago: 5, title: "Notes", typed: "ask about the Quokka, error 7" },
  ]);
  await using view = await viewer(box);
  const { page, button, shows } = view;
  const input = page.getByRole("searchbox");

  await t.step("results come as the user types, over all history, with highlights", async () => {
    await input.waitFor();
    await page.keyboard.press("/");
    await page.keyboard.type("quokka");
    await shows(HITS, ["Notes", "build"]);
    await shows("mark", ["Quokka", "quokka"]);
    await view.checkAccessibility();
  });

  await t.step("a hit opens in its place, far down an old day, and Back returns to it", async () => {
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await shows(".visit.found details[open] mark", ["quokka"]);
    assert.match(await page.locator("h1").textContent(), /10 March 2026/);
    const { y } = await page.locator(".visit.found mark").boundingBox();
    assert.ok(y > 0 && y < page.viewportSize().height, `the match is at ${y}`);
    await page.goBack();
    await shows(HITS, ["Notes", "build"]);
    await shows(".hit:focus .visit-title", ["build"]);
  });

  await t.step("the browser keeps no search term, and stores nothing", async () => {
    const kept = await page.evaluate(async () => ({
      place: JSON.stringify([location.href, history.state, navigation.entries().map(({ url }) => url)]),
      stored: localStorage.length + sessionStorage.length + (await indexedDB.databases()).length +
        (await caches.keys()).length,
    }));
    assert.doesNotMatch(kept.place, /quokka|token=/i);
    assert.equal(kept.stored, 0);
    assert.equal(await page.title(), VIEWER_TITLE);
  });

  await t.step("words are found in any order and spelling, and can be narrowed and put in order of time", async () => {
    await input.fill("refusing quoka xylophone");
    await shows(HITS, ["build", "Notes"]);
    await shows("mark", ["quokka", "refused", "Quokka"]);
    await page.getByText("“quoka” was read as “quokka”. “xylophone” was not found.").waitFor();
    await input.fill("eror");
    await button("Newest").click();
    await page.getByText("newest first").waitFor();
    await page.getByLabel("App", { exact: true }).selectOption({ label: "Terminal" });
    await shows(HITS, ["build"]);
    await page.getByLabel("Site").fill("example.com");
    await page.keyboard.press("Enter");
    await page.getByText("No results").waitFor();
    await page.getByLabel("Site").fill("");
    await page.keyboard.press("Enter");
    await page.getByLabel("App", { exact: true }).selectOption("");
    await button("Best").click();
  });

  await t.step("exact text and regular expressions are one click away", async () => {
    await button("Exact text").click();
    await input.fill("c++ (");
    await shows("mark", ["C++ ("]);
    await button("Regular expression").click();
    await page.getByText("regular expression is not valid").waitFor();
    await input.fill("error \\d+");
    await shows("mark", ["error 7", "error 42"]);
    await button("Typed").click();
    await shows("mark", ["error 7"]);
    await button("Everything").click();
    await button("Exact text").click();
    await page.getByText("Nothing that was recorded matches").waitFor();
    await button("Exact text").click();
  });

  await t.step("more results load on scrolling", async () => {
    await input.fill("reply");
    await page.getByText("More than").waitFor();
    while (await page.locator(".more").count()) await page.evaluate(() => scrollTo(0, 1e9));
    await shows(HITS, Array.from({ length: 150 }, (_, n) => `Ticket ${149 - n}`));
  });

  await t.step("markup in an app's name, a title, an address or a text stays text", async () => {
    await input.fill("onerror");
    await page.locator(".hit", { hasText: MARKUP }).first().click();
    await page.locator("summary").click();
    await shows(".entry pre", [MARKUP, MARKUP]);
    await shows(".address bdi", ["javascript:alert(1)"]);
    assert.equal(await page.locator("main :is(img, script, a)").count(), 0);
    assert.equal(await page.title(), VIEWER_TITLE);
  });

  await t.step("what matches can be deleted", async () => {
    await input.fill("quokka");
    await shows(HITS, ["Notes", "build"]);
    await button("Delete what matches…").click();
    await button("Delete").click();
    await page.getByText("No results").waitFor();
    assert.equal((await box.json("query", "quokka")).count, 0);
  });

  await t.step("a reload stays signed in, and once the server is gone no history is on screen", async () => {
    await page.reload();
    await input.fill("reply 14");
    await page.locator(".hit").first().waitFor();
    await stopViewer(box.home);
    await page.getByText("This viewer is closed").waitFor();
    assert.doesNotMatch(await page.content(), /Ticket/);
  });
});
