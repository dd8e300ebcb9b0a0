import assert from "node:assert/strict";
import { join } from "node:path";
import { browserLimit } from "../../core/privacy/windows/browsers.ts";
import { createGate } from "../../core/privacy/windows/gate.ts";
import { compileRules } from "../../core/privacy/rules/mod.ts";
import { readSettings } from "../../core/settings/file.ts";
import { scratch } from "../support/scratch.ts";
import { area, element, field, group, label, page } from "./fake/elements.ts";
import { fakeMac } from "./fake/mac.ts";

const [CHROME, FIREFOX, ARC, SAFARI] = [
  "com.google.Chrome",
  "org.mozilla.firefox",
  "company.thebrowser.Browser",
  "com.apple.Safari",
];

/** Windows as public sources and reports describe them, each with what the gate must say. */
const WINDOWS = [
  ["open", CHROME, "News - Google Chrome"],
  ["excluded", CHROME, "News - Google Chrome (Incognito)"],
  ["excluded", CHROME, "News", { root: "News – Google Chrome (Inkognito)" }],
  ["open", FIREFOX, "News"],
  ["excluded", FIREFOX, "News — Private Browsing"],
  ["excluded", FIREFOX, "News", { button: "reset-pbm-toolbar-button" }],
  ["open", ARC, "News", { id: "bigBrowserWindow-1" }],
  ["excluded", ARC, "News", { id: "bigIncognitoBrowserWindow-1" }],
  ["bare", SAFARI, "News"],
  ["bare", SAFARI, "News, „Privates Surfen“"],
];

function browserWindow(mac, bundleId, title, { root = title, button, id } = {}) {
  const toolbar = element("AXToolbar", {}, [field("news.example"), element("AXButton", { AXDOMIdentifier: button })]);
  const tools = page("devtools://devtools/", { frame: [600, 0, 200, 600], AXTitle: "DevTools" });
  const text = label("story", { AXDOMIdentifier: "reset-pbm-toolbar-button" });
  const news = page("https://news.example/", { frame: [0, 0, 600, 600], AXTitle: "News" }, text);
  mac.open(mac.launch("Some name", { bundleId }), title, [group({ AXTitle: root }, toolbar, tools, news)], {
    AXIdentifier: id,
  });
}

Deno.test("the gate tells private windows from what macOS browsers expose, and keeps only the time of Safari", async () => {
  await using box = scratch();
  const rules = compileRules(readSettings(box.home).rules);
  for (const [kind, ...window] of WINDOWS) {
    using mac = fakeMac();
    browserWindow(mac, ...window);
    const verdict = createGate(mac.observe()).judge(mac.observe().front(), rules);
    assert.equal(verdict.kind, kind, JSON.stringify(window));
    if (kind === "open") assert.deepEqual([verdict.title, verdict.url], ["News", "https://news.example/"]);
    if (kind === "bare") assert.match(browserLimit(mac.observe().apps()[0]), /only its time is kept/);
    assert.equal(mac.textRead.size, 0);
  }
});

Deno.test("a window with no web document is not searched again at once, but its name is always fresh", () => {
  using mac = fakeMac();
  const window = mac.open(mac.launch("App"), "one", Array.from({ length: 20 }, () => group({}, label("x"))));
  const { key } = mac.observe().front();
  mac.observe().page(key, { marks: false });
  [mac.messages, window.AXTitle] = [0, "two"];
  assert.equal(mac.observe().page(key, { marks: false }).name, "two");
  assert.ok(mac.messages <= 2);
});

Deno.test("a Firefox whose profile never remembers history is excluded, though no button says so", async () => {
  await using box = scratch();
  const rules = compileRules(readSettings(box.home).rules);
  const lock = join(box.root, ".parentlock");
  for (const [kind, setting, files] of [["excluded", true, [lock]], ["open", false, [lock]], ["bare", false, null]]) {
    Deno.writeTextFileSync(join(box.root, "prefs.js"), `user_pref("browser.privatebrowsing.autostart", ${setting});`);
    using mac = fakeMac();
    browserWindow(mac, FIREFOX, "News");
    mac.active.files = files && ["/dev/null", ...files];
    assert.equal(createGate(mac.observe()).judge(mac.observe().front(), rules).kind, kind);
  }
});

Deno.test("a web terminal's input is refused in Electron's basic mode, which sends no classes", async () => {
  await using box = scratch();
  using mac = fakeMac();
  const keyboard = area("", { AXDescription: "终端 1，zsh", frame: [90, 400, 8, 17] });
  const note = area("", { AXDescription: "Note", frame: [0, 0, 400, 60] });
  mac.open(mac.launch("Code"), "Code", [
    page("vscode-file://vscode-app/", { frame: [0, 0, 800, 600] }, keyboard, note),
  ]);
  const front = mac.observe().front();
  const verdict = createGate(mac.observe()).judge(front, compileRules(readSettings(box.home).rules));
  for (const [control, readable] of [[keyboard, false], [note, true]]) {
    mac.focus(control);
    assert.equal(verdict.mayRead(mac.observe().focus(front.key)), readable);
  }
});
