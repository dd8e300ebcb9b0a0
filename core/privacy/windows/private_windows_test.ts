import assert from "node:assert/strict";
import titles from "../../../tests/fixtures/privacy/window_titles.json" with { type: "json" };
import { privacyOf } from "./private_windows.ts";

const judge = (family, name, { title = "Recipes", ...rest } = {}) =>
  privacyOf(family, { name, marks: [], document: { url: "https://example.com/", title }, ...rest });
const fill = (format, ...values) => format.replace(/\$(\d)/g, (_, n) => values[n - 1]);

Deno.test("Chromium's incognito and guest windows are private in every language, and its others are not", () => {
  for (const [locale, { incognito, guest, window, profile }] of Object.entries(titles.chromium)) {
    const ordinary = fill(window, "Recipes");
    assert.equal(judge("chromium", ordinary), "ordinary", locale);
    assert.equal(judge("chromium", fill(profile, ordinary, "Work")), "ordinary", locale);
    for (const format of [incognito, guest]) {
      assert.equal(judge("chromium", fill(format, ordinary)), "private", locale);
      assert.equal(judge("chromium", fill(format, "Recipes")), "private", `${locale}, an app window`);
      assert.equal(judge("chromium", `\u202b${fill(format, ordinary)}\u202c\u200f`), "private", locale);
      assert.equal(judge("chromium", ordinary, { rootName: fill(format, ordinary) }), "private", locale);
      const title = fill(format, "Recipes");
      assert.equal(judge("chromium", fill(window, title), { title }), "ordinary", `${locale}, a page named so`);
    }
  }
});

Deno.test("Firefox's private windows are private in every language, with the brand or without", () => {
  for (const [locale, { titles: formats, suffix }] of Object.entries(titles.firefox)) {
    // Czech puts the brand last, after a dash, only for brands that have no cases; the indicator covers those.
    for (const format of formats.filter((format) => !format.endsWith(" — §"))) {
      for (const brand of ["Mozilla Firefox", "Mozilla Firefoxu", "Firefox Developer Edition", "LibreWolf"]) {
        const name = format.replaceAll("§", brand);
        assert.equal(judge("firefox", name), "private", `${locale}: ${name}`);
        assert.equal(judge("firefox", `Recipes — ${name}`), "private", `${locale}: ${name}`);
      }
    }
    if (!suffix) continue;
    assert.equal(judge("firefox", `Recipes — ${suffix}`), "private", locale);
    assert.equal(judge("firefox", `${suffix} — Mozilla Firefox`), "ordinary", locale);
  }
});

Deno.test("counts, and the markers of Edge, Brave and Arc", () => {
  for (
    const name of [
      "Recipes - Chromium (Incognito (2))",
      "Recipes - Chromium (Incognito) (2)",
      "Recipes - [InPrivate] - Microsoft\u200b Edge",
      "Recipes - Microsoft Edge (InPrivate)",
      "Recipes - Brave (Private)",
      "Recipes – Brave (Yksityinen)",
    ]
  ) assert.equal(judge("chromium", name), "private", name);
  assert.equal(judge("arc", "Recipes", { marks: ["bigIncognitoBrowserWindow-1F"] }), "private");
  assert.equal(judge("arc", "Recipes", { marks: ["bigBrowserWindow-1F"] }), "ordinary");
  assert.equal(judge("arc", "Recipes"), "unknown");
});

Deno.test("a page about private windows is ordinary", () => {
  for (
    const title of ["Incognito mode explained", "Why [InPrivate] is not", "Private Browsing in Firefox", "(Guest) list"]
  ) {
    assert.equal(judge("chromium", `${title} - Google Chrome - Kim (Work)`, { title }), "ordinary", title);
    assert.equal(judge("firefox", `${title} — Mozilla Firefox`, { title }), "ordinary", title);
    assert.equal(judge("firefox", title, { title }), "ordinary", `${title}, on macOS`);
  }
});

Deno.test("a name that is missing, or is that of a dialog, proves nothing", () => {
  assert.equal(judge("chromium", ""), "unknown");
  assert.equal(judge("firefox", ""), "unknown");
  assert.equal(judge("chromium", "example.com says", { title: "example.com" }), "unknown");
  assert.equal(judge("chromium", "Leave site?", { title: "" }), "unknown");
  assert.equal(judge("opaque", "Recipes"), "unknown");
});
