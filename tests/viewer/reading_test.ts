import assert from "node:assert/strict";
import { join } from "node:path";
import { assetPath } from "../../core/base/install.ts";
import { scratch, until } from "../support/scratch.ts";
import { viewer } from "./browser.ts";
import { addVisits, fakeOpener, zoneAtNoon } from "./history.ts";

const TITLES = ".visit .visit-title";
const traceback = (line, error) =>
  `$ python app.py\nTraceback (most recent call last):\n  File "app.py", line ${line}\n    main()\n  in main\n${error}`;

Deno.test("reading", async (t) => {
  await using box = scratch({ env: { TZ: zoneAtNoon() } });
  const opened = fakeOpener(box);
  const share = join(box.root, ".local/share");
  Deno.mkdirSync(join(share, "applications"), { recursive: true });
  Deno.mkdirSync(join(share, "icons/hicolor/48x48/apps"), { recursive: true });
  Deno.writeTextFileSync(
    join(share, "applications/org.test.Shop.desktop"),
    "Name=Shop\nExec=shop %U\nIcon=shop-icon\n",
  );
  Deno.copyFileSync(assetPath("icons/daybook.png"), join(share, "icons/hicolor/48x48/apps/shop-icon.png"));
  const second = traceback(9, "KeyError: 'wombat'");
  const drafts = [
    "Dear Ann, thank you for the offer of a quokka",
    "Dear Ann, thank you for the offer of a lift to town",
  ];
  const [, , mail] = await addVisits(box, [
    { ago: 14 * 60, minutes: 180, title: "Late" },
    { ago: 200, app: "Tally", title: "bash", screens: [traceback(3, "ValueError: x"), second] },
    { ago: 190, app: "Tinymail", title: "Mail", drafts },
    { ago: 180, app: "Shop", title: "Books", url: "https://xn--bcher-kva.example/a?b=c" },
    ...[0, 1, 2, 3].map((n) => ({ ago: 170 - n / 10, minutes: 0.03, title: `Flip ${n}` })),
    { ago: 165, app: "Shop", id: "shop-server", title: "Helper" },
    { ago: 160, app: "Old Fox", id: "fox", title: "By id" },
    { ago: 150, app: "Fox", id: "org.fox", title: "By name" },
  ]);
  await using view = await viewer(box, { permissions: ["clipboard-read", "clipboard-write"] });
  const { page, button, shows } = view;
  async function openHit(text) {
    await page.getByRole("searchbox").fill(text);
    await page.locator(".hit", { hasText: text }).click();
  }

  await t.step("a visit that began before midnight is under the day on which it did", async () => {
    await shows(".day:last-of-type .visit-title", ["Late"]);
    assert.match(await page.locator(".day h2").last().textContent(), /^Yesterday/);
  });

  await t.step("a run of very short visits is one row, which opens", async () => {
    await shows(TITLES, ["By name", "By id", "Helper", "Books", "Mail", "bash", "Late"]);
    await page.getByRole("button", { name: "4 short visits" }).click();
    await shows(".run .visit-title", ["Flip 3", "Flip 2", "Flip 1", "Flip 0"]);
    await view.checkAccessibility();
  });

  await t.step("an installed app has its icon, and others differ by their letters", async () => {
    const badge = (title) => page.locator(".visit", { hasText: title }).locator(".badge");
    await page.locator(".visit img.badge").nth(1).waitFor();
    assert.ok(await badge("Helper").getAttribute("src"));
    assert.ok(await badge("Books").evaluate((image) => image.decode().then(() => image.naturalWidth)));
    assert.equal(await badge("By id").getAttribute("data-letters"), "OF");
    assert.equal(await badge("bash").getAttribute("data-letters"), "Ta");
  });

  await t.step("a web address is readable and opens in the default browser; no other kind does", async () => {
    await page.locator(".visit-head", { hasText: "bücher.example" }).click();
    await page.getByRole("link", { name: "https://bücher.example/a?b=c" }).click();
    await until("the browser", () => opened().length);
    const { origin, searchParams } = new URL(view.url);
    const headers = { Authorization: `Bearer ${searchParams.get("token")}` };
    for (const url of ["file:///etc", "javascript:1", "--help", "mailto:a@example.com"]) {
      const answer = await fetch(`${origin}/api/openAddress`, {
        method: "POST",
        headers,
        body: JSON.stringify({ url }),
      });
      assert.match((await answer.json()).error, /http and https/);
    }
    assert.deepEqual(opened(), ["https://xn--bcher-kva.example/a?b=c"]);
  });

  await t.step("a hit shows and copies the whole screen, with the new lines marked", async () => {
    await openHit("wombat");
    await shows("details[open] pre", [second]);
    await shows(".fresh", ['  File "app.py", line 9\n', "KeyError: 'wombat'"]);
    await page.locator("details[open]").getByRole("button", { name: "Copy this text" }).click();
    await page.getByText("Copied.").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), second);
    await view.checkAccessibility();
  });

  await t.step("a hit on a draft shows the draft, and the visit counts its text once", async () => {
    await openHit("quokka");
    await shows(".found .entry pre", drafts);
    await shows(".found .entry b", ["Draft", "Typed"]);
    const { visits } = await box.json("timeline", "--since", "1d");
    assert.equal(visits.find(({ id }) => id === mail).counts.typed, 1);
  });

  await t.step("an app whose id is another's name is listed and deleted alone", async () => {
    await page.locator(".app-list button", { hasText: "Old Fox" }).click();
    await shows(TITLES, ["By id"]);
    await button("Delete this range…").click();
    await button("Delete").click();
    await page.getByText("Deleted 1 visit and 1 record.").waitFor();
    assert.equal((await box.json("query", "By name")).count, 1);
  });
});
