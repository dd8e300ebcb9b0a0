import assert from "node:assert/strict";
import { VIEWER_TITLE } from "../../core/privacy/rules/self.ts";
import { readInstance, stopViewer } from "../../core/app/viewer/instance.ts";
import { readSettings } from "../../core/settings/file.ts";
import { filesHolding } from "../support/canary.ts";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { viewer } from "./browser.ts";

Deno.test("the viewer on a real desktop", async (t) => {
  await using desk = await desktop({ accessibility: false });
  await using _recorder = { [Symbol.asyncDispose]: () => desk.run(["stop"]) };
  const state = async () => (await desk.json("status")).state;
  let editor;

  await t.step("the first run records nothing until the user turns it on", async (t) => {
    await using view = await viewer(desk);
    const { page, button, shows } = view;
    await page.getByText("can ask for the key").waitFor();
    await page.getByLabel("Banking").check();
    await page.getByLabel("Start at login").check();
    await page.getByRole("switch", { name: "Accessibility", checked: false }).waitFor();
    await view.checkAccessibility();
    assert.equal(await state(), "off");
    await button("Turn on recording").click();
    await shows(".state", ["Blocked"]);
    const values = readSettings(desk.home).rules.list.map(({ value }) => value);
    assert.ok(values.includes("paypal.com") && !values.includes("webmd.com"));
    await button("Allow access").click();
    await shows(".state", ["Recording"]);

    await t.step("what is typed in an app appears live", async () => {
      editor = await desk.mousepad("", { name: "minutes.txt" });
      await page.locator(".visit-title", { hasText: "minutes.txt" }).waitFor();
      await desk.type("agreed on wombats");
      await shows(".preview bdi", ["agreed on wombats"]);
    });

    await t.step(
      "a site that is excluded from a visit's menu is out at once, while a browser still shows it",
      async () => {
        const wiki = `<title>Wiki</title><p>numbat facts</p><input aria-label="Note" autofocus>`;
        const browser = await desk.chromium(desk.serve(wiki, { host: "wiki.example.com" }), { title: /Wiki/ });
        await desk.found("numbat");
        await button("Actions for Wiki").first().click();
        await page.getByRole("menuitem", { name: "Never record wiki.example.com" }).click();
        await page.getByLabel("Also delete its history").check();
        await button("Never record").click();
        await page.getByText("wiki.example.com is no longer recorded. Deleted").waitFor();
        // The visit went on while the question was open.
        await page.getByText("Also delete what was recorded of wiki.example.com just now?").waitFor();
        await button("Delete").click();
        await page.getByText(/^Deleted .*1 visit/).waitFor();
        await desk.type("bilby");
        await until("the recorder to pass it over", async () => (await desk.json("status")).front === "excluded");
        await browser.stop();
        await editor.activate();
        await desk.type(" and quolls");
        await desk.found("quolls");
        assert.doesNotMatch(JSON.stringify(await desk.exported()), /numbat|bilby|wiki/i);
        await page.locator(".visit-title", { hasText: "Wiki" }).waitFor({ state: "detached" });
      },
    );

    await t.step("the header pauses and resumes", async () => {
      await button("Pause").click();
      await page.getByRole("menuitem", { name: "For an hour" }).click();
      await page.getByText("Paused until").waitFor();
      assert.equal(await state(), "paused");
      await button("Resume").click();
      await shows(".state", ["Recording"]);
    });

    await t.step("the doctor knows the running app, and the settings know of the start at login", async () => {
      await button("Doctor").click();
      await page.locator(".row", { hasText: /mousepad/i }).getByLabel("In order").waitFor();
      await view.checkAccessibility();
      await button("Settings").click();
      await page.getByRole("switch", { name: "Start at login", checked: true }).waitFor();
    });
  });

  await t.step("in a browser, the viewer is not recorded", async () => {
    const { url } = await desk.json("open", "--print-url");
    const browser = await desk.chromium(url, { title: VIEWER_TITLE });
    await until("the recorder to pass it over", async () => (await desk.json("status")).front === "excluded");
    await browser.stop();
    await stopViewer(desk.home);
    const token = new URL(url).searchParams.get("token");
    assert.doesNotMatch(JSON.stringify(await desk.exported()), RegExp(`${token}|daybook ·|Search your history`));
  });

  const viewers = async () => (await desk.windows()).filter(({ title }) => title.includes(VIEWER_TITLE));
  let window;

  await t.step("open shows one window of class daybook, and a second open raises it", async () => {
    assert.deepEqual(await desk.json("open"), { shown: "window" });
    window = await until("the window", async () => (await viewers())[0]);
    assert.match(await desk.exec("wmctrl", "-lx"), /daybook\.Daybook/);
    assert.ok(!Deno.readTextFileSync(`/proc/${window.pid}/cmdline`).includes(readInstance(desk.home).secret));
    await editor.activate();
    await desk.json("open");
    await desk.titled(VIEWER_TITLE);
    assert.deepEqual((await viewers()).map(({ pid }) => pid), [window.pid]);
  });

  await t.step("in the web view, the keyboard alone finds a visit and deletes it from every file", async () => {
    await desk.found("wombats");
    // Nothing outside the web view tells when it has drawn, so the keys are tried until they have their effect.
    await until("the visit to go", async () => {
      await desk.key("Escape", "ctrl+k");
      await desk.type("wombats");
      for (const keys of [["Down", "Return"], ["Delete"], ["Tab", "Return"]]) {
        await desk.xdotool("sleep", "0.7");
        await desk.key(...keys);
      }
      await desk.xdotool("sleep", "0.7");
      return (await desk.json("query", "wombats")).count === 0;
    }, 60_000);
    await until("the files to be wiped", () => !filesHolding(desk.home, "wombats").length);
  });

  await t.step("closing the window ends the server, and it left no trace in history or on disk", async () => {
    const { secret } = readInstance(desk.home);
    await desk.exec("wmctrl", "-ic", window.id);
    await until("the server to end", () => !readInstance(desk.home));
    assert.doesNotMatch(JSON.stringify(await desk.exported()), /daybook ·|Search your history|"id":"(daybook|deno)"/i);
    for (const text of [secret, "Search your history"]) assert.deepEqual(filesHolding(desk.root, text), []);
  });

  await t.step("the web view does not leave its origin", async () => {
    const visited = [];
    const note = (request) => (visited.push(new URL(request.url).pathname), new Response(""));
    const [away, home] = [desk.serve(note, { host: "localhost", path: "/away" }), desk.serve(note, { path: "/home" })];
    const url = desk.serve(`<script>location = "${away}"; setTimeout(() => location = "${home}", 500)</script>`);
    const script = `(await import("${import.meta.resolve("../../ffi/linux/shell/webview.ts")}")).openWebView()
      .run({ url: "${url}", title: "Test", width: 300, height: 200, poll() {} })`;
    const shown = desk.launch([Deno.execPath(), "eval", "--no-config", script]);
    await until("the page of its own origin", () => visited.length);
    await shown.stop();
    assert.deepEqual(visited, ["/home"]);
  });

  await t.step("stopping the viewer closes its window", async () => {
    await desk.json("open");
    await until("the window", async () => (await viewers())[0]);
    await stopViewer(desk.home);
    await until("the window to close", async () => !(await viewers()).length);
  });
});
