import assert from "node:assert/strict";
import { stopViewer } from "../../core/app/viewer/instance.ts";
import { VIEWER_TITLE } from "../../core/privacy/rules/self.ts";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { addVisits, fakeOpener, zoneAtNoon } from "./history.ts";

const SCREEN = "first line\nsecond line, with a wombat";
const ADDRESS = "https://docs.example.org/a?b=c";

/** Runs in the page. Nothing outside a web view can tell what it shows, so the page says so itself. */
function report() {
  const focused = document.activeElement;
  const state = {
    text: document.body.innerText,
    focus: focused.ariaLabel ?? focused.innerText.trim(),
    value: focused.value,
  };
  fetch("/report", { method: "POST", body: JSON.stringify(state) }).finally(() => setTimeout(report, 30));
}

/** Shows the viewer in the product's web view, through a relay that adds `report`. Returns its latest report. */
async function showWindow(desk) {
  const { origin, search } = new URL((await desk.json("open", "--print-url", "--page", "timeline")).url);
  const latest = { text: "", focus: "" };
  async function relay(request) {
    const { pathname } = new URL(request.url);
    if (pathname === "/report") return Response.json(Object.assign(latest, { value: "" }, await request.json()));
    const { method, body } = request;
    const headers = { Authorization: request.headers.get("Authorization") ?? "" };
    const answer = await fetch(origin + pathname, { method, headers, body: body && await request.bytes() });
    if (pathname !== "/app.js") return answer;
    return new Response(`${await answer.text()};(${report})()`, { headers: { "Content-Type": "text/javascript" } });
  }
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, relay);
  const options = {
    url: `http://127.0.0.1:${server.addr.port}/${search}`,
    title: VIEWER_TITLE,
    width: 1180,
    height: 760,
  };
  const script = `(await import("${import.meta.resolve("../../ffi/linux/shell/webview.ts")}")).openWebView()
    .run({ ...${JSON.stringify(options)}, poll() {} })`;
  const window = await desk.open([Deno.execPath(), "eval", "--no-config", script], { title: VIEWER_TITLE });
  async function close() {
    await window.stop();
    await server.shutdown();
    await stopViewer(desk.home);
  }
  return { latest, [Symbol.asyncDispose]: close };
}

Deno.test("the viewer in its WebKitGTK window", async (t) => {
  await using desk = await desktop({ env: { TZ: zoneAtNoon() } });
  const opened = fakeOpener(desk);
  await addVisits(desk, [
    { at: "2020-02-02T12:00:00Z", title: "Palindrome day" },
    { ago: 10, app: "Chromium", title: "Handbook", url: ADDRESS, screens: ["first line", SCREEN] },
  ]);
  await using window = await showWindow(desk);
  const { latest } = window;
  const shows = (text) => until(text, () => latest.text.includes(text));
  /** Presses `key` until the control with this name has the focus. Each press must move it to another control. */
  async function tabTo(name, key = "Tab") {
    while (latest.focus !== name) {
      const before = latest.focus;
      await desk.key(key);
      await until(`the focus to leave ${before}`, () => latest.focus !== before);
    }
  }

  await t.step("Back, Forward and Esc move between a search and its result", async () => {
    await shows("Handbook");
    await desk.key("ctrl+k");
    await desk.type("wombat");
    await shows("1 result");
    await desk.key("Down", "Return");
    await shows("Back to results");
    await until("the visit", () => latest.text.includes("new line"));
    for (const [back, forward] of [["alt+Left", "alt+Right"], ["XF86Back", "XF86Forward"], ["Escape", "alt+Right"]]) {
      await desk.key(back);
      await shows("1 result");
      await desk.key(forward);
      await shows("Back to results");
    }
  });

  await t.step("an address opens in the default browser", async () => {
    await shows("second line");
    await until("the focus to be on the visit", () => latest.focus.includes("Handbook"));
    await tabTo(ADDRESS);
    await desk.key("Return");
    assert.equal(await until("the browser", () => opened()[0]), ADDRESS);
  });

  await t.step("Copy puts the whole screen on the desktop's clipboard", async () => {
    await tabTo("Copy this text");
    await desk.key("Return");
    await shows("Copied.");
    // Another program takes the text from the clipboard, and saves it.
    const editor = await desk.mousepad("", { name: "pasted.txt" });
    await desk.key("ctrl+v");
    await desk.titled(/^\*/);
    await desk.key("ctrl+s");
    assert.equal(await until("the file", () => Deno.readTextFileSync(`${desk.root}/pasted.txt`)), SCREEN);
    await editor.stop();
    await desk.titled(VIEWER_TITLE);
  });

  await t.step("a date can be typed, and one in the future is refused in words", async () => {
    await desk.key("1", "ctrl+k");
    await until("the search box", () => latest.focus === "Search your history" && !latest.value);
    await tabTo("Go to a day");
    await desk.type("02\t02\t2999");
    await shows("That day has not come yet.");
    await desk.key("shift+Tab", "Tab");
    await desk.type("2020");
    await shows("Palindrome day");
  });
});
