import assert from "node:assert/strict";
import { ReadError } from "../../ports/observer.ts";
import { settingsSchema } from "../../settings/schema.ts";
import { browserLimit } from "./browsers.ts";
import { createGate } from "./gate.ts";
import { compileRules } from "../rules/mod.ts";
import { VIEWER_TITLE } from "../rules/self.ts";

const SITE = "https://news.example/";
const BANK = "https://www.bank.example/";

/** A gate on a desktop where each call of `see` puts another window in front. */
function bench(rules = { list: [{ id: 1, kind: "domain", value: "bank.example" }] }) {
  const compiled = compileRules(settingsSchema.parse({ rules }).rules);
  const reads = [];
  let facts;
  const gate = createGate({
    page(_key, { marks }) {
      reads.push(marks ? "marks" : "page");
      if (facts.fails) throw new ReadError("no answer");
      return { ...facts, marks: marks ? facts.marks : [] };
    },
  });
  function see(
    { id = "chromium", page = "News", url = SITE, title = `${page} - Chromium`, name = title, ...rest } = {},
  ) {
    const { marks = [], fails, ...front } = rest;
    facts = { name, marks, fails, document: url === null ? undefined : { url, title: page } };
    const usual = { key: "w1", pid: 1, app: { id, name: id }, aliases: [], accessible: true, title };
    return gate.judge({ ...usual, ...front }, compiled);
  }
  return { see, reads };
}

const INCOGNITO = { name: "News - Chromium (Incognito)" };
const field = (more) => ({
  key: "f",
  role: "text_field",
  label: "Name",
  hints: [],
  editable: true,
  secure: false,
  frames: [SITE],
  ...more,
});

Deno.test("an excluded app is not read at all, and neither are its dialogs", () => {
  const { see, reads } = bench();
  assert.equal(see({ id: "keepassxc" }).kind, "excluded");
  assert.equal(see({ id: "xdg-desktop-portal-gtk", key: "d", owner: "w1", pid: 2 }).kind, "excluded");
  assert.deepEqual(reads, []);
});

Deno.test("marks are read only until a window's verdict is known", () => {
  const { see, reads } = bench();
  for (let i = 0; i < 3; i++) assert.equal(see().kind, "open");
  for (let i = 0; i < 3; i++) assert.equal(see({ key: "w2", ...INCOGNITO }).kind, "excluded");
  assert.deepEqual(reads, ["marks", "page", "page", "marks"]);
});

Deno.test("a private verdict lasts, passes to dialogs, and outlives 20,000 other windows", () => {
  const { see } = bench();
  see(INCOGNITO);
  assert.equal(see({ key: "d1", owner: "w1" }).kind, "excluded");
  assert.equal(see({ key: "d2", owner: "d1", id: "portal", pid: 2, url: null }).kind, "excluded");
  for (let i = 0; i < 20_000; i++) see({ key: `other${i}`, ...i % 2 ? INCOGNITO : {} });
  for (const key of ["w1", "d1", "other1", "other19999"]) assert.equal(see({ key }).kind, "excluded", key);
  assert.equal(see({ key: "new" }).kind, "open");
});

Deno.test("a browser window that cannot be read gives no title by any path", () => {
  for (
    const trouble of [{ fails: true }, { accessible: false }, { name: "" }, { url: null }, { url: "" }, {
      owner: "unseen",
    }]
  ) {
    const verdict = bench().see({ page: "Canary", ...trouble });
    assert.equal(verdict.kind, "bare", JSON.stringify(trouble));
    assert.doesNotMatch(JSON.stringify(verdict), /Canary/);
  }
  const { see } = bench();
  assert.equal(see().kind, "open");
  assert.equal(see({ fails: true }).kind, "bare");
  assert.equal(
    see({ key: "w2", id: "firefox", title: "A — Mozilla Firefox Private Browsing", accessible: false }).kind,
    "excluded",
  );
});

Deno.test("Firefox set never to remember history has only private windows", () => {
  const { see } = bench();
  const firefox = { id: "firefox-esr", title: "News — Mozilla Firefox" };
  assert.equal(
    see({ ...firefox, marks: ["reset-pbm-toolbar-button", "private-browsing-indicator-icon"] }).kind,
    "excluded",
  );
  assert.equal(see({ ...firefox, key: "w2" }).kind, "open");
  assert.equal(see({ ...firefox, key: "w3", pid: 2, marks: ["reset-pbm-toolbar-button"] }).kind, "excluded");
  assert.equal(see({ ...firefox, key: "pop-up", pid: 2 }).kind, "excluded");
});

Deno.test("browsers of all three systems are known, and those with no sure sign keep only their time", () => {
  const known =
    `chrome.exe google-chrome-stable com.google.Chrome.canary com.google.Chrome.app.abc msedge.exe brave-browser
    com.microsoft.edgemac.Beta crx_abcdef chrome-abcdef-Default org.chromium.Chromium firefox.exe org.mozilla.firefox librewolf`;
  for (const id of known.split(/\s+/)) {
    assert.equal(bench().see({ id }).browser, true, id);
    assert.equal(browserLimit({ app: { id, name: id } }), undefined, id);
  }
  for (
    const id of [
      "com.apple.Safari",
      "vivaldi-stable",
      "opera.exe",
      "org.gnome.Epiphany",
      "org.kde.falkon",
      "qutebrowser",
    ]
  ) {
    assert.equal(bench().see({ id }).kind, "bare", id);
    assert.equal(bench().see({ id, url: BANK }).kind, "excluded", id);
    assert.match(browserLimit({ app: { id, name: id } }), /only its time/);
  }
  for (const id of ["org.torproject.torbrowser", "mullvadbrowser.exe"]) {
    assert.equal(bench().see({ id }).kind, "excluded", id);
  }
});

Deno.test("an unlisted browser is noticed, and a chat app made of web content is not taken for one", () => {
  const kind = (window) => bench().see({ id: "comet9", title: "News", ...window }).kind;
  assert.equal(kind({ marks: ["OmniboxViewViews"] }), "bare");
  assert.equal(kind({ name: "News (Incognito)" }), "excluded");
  assert.equal(kind({ title: "News — Comet9 Private Browsing", accessible: false }), "bare");
  assert.equal(kind({ id: "Acme Browser" }), "bare");
  assert.equal(kind({ title: "Kim (Guest)", marks: ["RootView"] }), "open");
  assert.equal(kind({ url: BANK }), "excluded");
});

Deno.test("a title that is ahead of its URL, or behind it, is never given", () => {
  const verdict = bench().see({ title: "Your balance - Chromium" });
  assert.deepEqual([verdict.title, verdict.url, verdict.reader().withheld()], ["News", SITE, true]);
  assert.equal(bench().see({ title: "News - Chromium", page: "Your balance", url: BANK }).kind, "excluded");
  assert.equal(bench().see({ title: "News - Chromium", page: VIEWER_TITLE }).kind, "excluded");
});

Deno.test("the browser's own pages and dialogs, which list other sites, keep only their time", () => {
  const pages =
    `chrome://history/ chrome://downloads/ chrome://new-tab-page/ edge://history about:newtab about:firefoxview
    about:blank devtools://devtools/bundled/devtools_app.html chrome-error://chromewebdata/ moz-extension://0a1b/tabs.html`;
  for (const url of pages.split(/\s+/)) assert.equal(bench().see({ url }).kind, "bare", url);
  const { see } = bench();
  see();
  assert.equal(see({ id: "portal", key: "d", owner: "w1", pid: 2, url: null, title: "Save As" }).kind, "bare");
  assert.equal(see({ url: "data:text/html,<input type=password value=canary>" }).url, "data:text/html");
});

Deno.test("the address bar and excluded frames are not read", () => {
  const verdict = bench().see();
  const { filter, withheld } = verdict.reader();
  assert.deepEqual([filter.webOnly, filter.frame("about:srcdoc"), filter.frame(SITE), withheld()], [
    true,
    true,
    true,
    false,
  ]);
  assert.deepEqual([filter.frame(BANK), withheld(), verdict.reader().withheld()], [false, true, false]);
  assert.equal(filter.frame("chrome-extension://nngceckbapebfimnlniiiahkandclblb/overlay/list.html"), false);
  assert.ok(verdict.mayRead(field()));
  for (const frames of [[], [BANK, SITE], ["about:blank", BANK, SITE], ["about:blank"], ["chrome://omnibox-popup/"]]) {
    assert.ok(!verdict.mayRead(field({ frames })), frames.join());
  }
});

Deno.test("a frame with no URL is read only as the document in Chromium's PDF viewer", () => {
  const { filter } = bench().see().reader();
  const frames = ["", "chrome-extension://mhjfbmdgcfjbbpaeojofohoefgiehjai/index.html", ""];
  assert.deepEqual(frames.map((url) => filter.frame(url)), [false, true, true]);
});

Deno.test("a secret's field is never read, and forbids a picture", () => {
  const { see } = bench();
  const { filter, withheld } = see().reader();
  assert.equal(filter.field(field(), () => "Kim"), "Kim");
  assert.equal(withheld(), false);
  assert.equal(filter.field(field({ key: "p", label: "Word", secure: true }), assert.fail), "");
  assert.equal(withheld(), true);
  assert.equal(see().mayRead(field({ key: "p", label: "Word" })), false);
});

Deno.test("a code split over boxes forbids a picture, and a lone page number does not", () => {
  const withheld = (values) => {
    const { filter, withheld } = bench().see().reader();
    values.forEach((value, key) => assert.equal(filter.field(field({ key, label: "" }), () => value), ""));
    return withheld();
  };
  assert.deepEqual([["12"], [..."4821"], ["4539", "1488"]].map(withheld), [false, true, true]);
});

Deno.test("a terminal's title that shows one of our commands is not given", () => {
  const title = (title) => bench().see({ id: "kitty", url: null, title }).title;
  assert.equal(title("daybook query canary ~/src"), "kitty");
  assert.equal(title("kim@box: ~/src/daybook"), "kim@box: ~/src/daybook");
});
