import assert from "node:assert/strict";
import { VIEWER_TITLE } from "../../core/privacy/rules/self.ts";
import { desktop } from "../support/desktop.ts";
import { afterFirstLook, assertNowhere, browse, frontIs, glance } from "./privacy.ts";

const TOKEN = ["ghp", "Zq7Lw2Xc9Vb4Nm1Kj8Hg5Fd3Sa6Po0IuYt2R"].join("_");
/** Longer than a field takes to settle, or a selection to stand. */
const SETTLED_MS = 1800;

const FORM = `<title>Checkout</title><style>input { display: block }</style>
  <input id=a type=password aria-label="Magic word" autofocus>
  <button onclick="a.type = 'text'; a.focus()">Show</button>
  <input id=b type=password>
  <button onclick="const c = document.createElement('input'); c.value = b.value; b.replaceWith(c); c.focus()">Show</button>
  <label>Bestätigungscode <input></label>
  <label>Card number <input size=4></label><input size=4><input size=4 aria-label="Part 3"><input size=4>
  <label>Order number <input></label>`;

/** The new-tab page shows the titles of the sites that were visited. */
async function openNewTab(desk) {
  await desk.key("ctrl+t");
  await frontIs(desk, "textless");
  await glance();
}

async function excludedSiteShowsNowhere(desk, historyKey) {
  const bank = desk.serve("<title>CanaryTitle</title>CanaryBody <input autofocus>", { host: "my.canarybank.example" });
  const host = `<title>Portal</title>portalbody <iframe src="${bank}" title=Frame></iframe>
    <iframe srcdoc="<iframe src='${bank}'></iframe>innerbody" height=250></iframe>`;
  await browse(desk, bank, "CanaryTitle");
  await frontIs(desk, "excluded");
  await desk.type("canarytyped");
  await openNewTab(desk);
  await browse(desk, desk.serve(host), "Portal");
  await desk.found("innerbody");
  await desk.key("ctrl+a");
  await glance(SETTLED_MS);
  // Each switch of tab puts one page's title over the other's content for a moment.
  for (let i = 0; i < 6; i++) await desk.key("ctrl+Tab").then(() => glance(150 * i));
  await openNewTab(desk);
  await browse(desk, `view-source:${bank}`, "canarybank");
  await glance();
  await desk.key("ctrl+l");
  await desk.type("http://canarybank.example:1/\n");
  await glance();
  await browse(desk, desk.serve(`<title>${VIEWER_TITLE}</title>CanaryViewer`), VIEWER_TITLE);
  await glance();
  await browse(desk, desk.serve("<title>End</title>lastbody"), "End");
  await desk.found("lastbody");
  await desk.key(historyKey);
  await glance(SETTLED_MS);
  assertNowhere(desk, [
    "CanaryTitle",
    "CanaryBody",
    "canarytyped",
    "my.canarybank",
    "canarybank.example:",
    "CanaryViewer",
  ], "portalbody");
}

async function secretFieldsShowNowhere(desk) {
  await browse(desk, desk.serve(FORM), "Checkout");
  await desk.found(["Order number", "--kind", "content.snapshot"]);
  for (const word of ["canaryshown", "canaryswapped"]) {
    await desk.type(`${word}\t\n`);
    await desk.key("End", "x", "ctrl+a");
    await glance(SETTLED_MS);
    await desk.key("Tab", "Tab");
  }
  await desk.type("canarycode\t4539\t1488\t0343\t6467\t482913");
  await desk.found(["482913", "--kind", "text.committed"]);
  await desk.found(["482913", "--kind", "content.snapshot"]);
  assertNowhere(desk, ["canaryshown", "canaryswapped", "canarycode"], "482913");
  // Four digits turn up in binary files by chance, so these are looked for in the text.
  assert.deepEqual((await desk.exported()).filter(({ text = "" }) => /\b(4539|1488|0343|6467)\b/.test(text)), []);
}

async function tokenShowsNowhere(desk) {
  const page = `<title>Key ${TOKEN}</title><p>tokenpage ${TOKEN}</p><input aria-label="Note on ${TOKEN}">`;
  await browse(desk, `${desk.serve(page)}?next=${TOKEN}`, "Key");
  await desk.found("tokenpage");
  await desk.key("ctrl+a");
  await desk.found(["tokenpage", "--kind", "selection.changed"]);
  await desk.type("\tnotetyped");
  await desk.found(["notetyped", "--kind", "text.committed"]);
  assertNowhere(desk, [TOKEN.slice(4, 20)], "REDACTED");
}

for (const [browser, historyKey] of [["chromium", "ctrl+h"], ["firefox", "ctrl+shift+h"]]) {
  Deno.test(`what ${browser} must not give away reaches no file`, async (t) => {
    await using desk = await desktop();
    await desk.json("rules", "add", "--domain", "CanaryBank.example");
    await desk.record();
    await desk[browser](desk.serve("<title>Start</title>startbody"), { title: /Start/ });
    await desk.found("startbody");
    await t.step("password, code and card fields, also when shown", () => secretFieldsShowNowhere(desk));
    await t.step("a token in a title, URL, label and selection", () => tokenShowsNowhere(desk));
    await t.step("an excluded site, and the viewer", () => excludedSiteShowsNowhere(desk, historyKey));
  });
}

for (const browser of ["chromium", "firefox"]) {
  Deno.test(`${browser}: what is typed into a web terminal's hidden input, or wraps in its rows, is not kept`, async () => {
    await using desk = await desktop();
    await desk.record();
    // Each is known in one way only: by its class, by being one cell in size, and by having no size.
    const shell = `<title>Shell</title>
    <div>DATABASE_URL=postgres://harbour:canaryhead</div><div>canarytail@db.example.com:5432</div>Password for ada:
    <style>textarea { position: absolute; opacity: 0; padding: 0; border: 0; overflow: hidden; resize: none }</style>
    <textarea class="xterm-helper-textarea" aria-label="Console" autofocus></textarea>
    <textarea aria-label="Eingabe" aria-multiline=false style="width: 9px; height: 17px"></textarea>
    <textarea aria-label="Saisie" style="left: -9999em; width: 0; height: 0"></textarea><input aria-label="Note">`;
    await desk[browser](desk.serve(shell), { title: /Shell/ });
    await desk.found("Password for ada");
    const canaries = ["canary classed", "canary cell", "canary sizeless"];
    for (const canary of canaries) {
      await desk.type(canary);
      await glance();
      await desk.key("Tab");
    }
    await desk.type("plain note");
    await desk.found(["plain note", "--kind", "text.committed"]);
    assertNowhere(desk, [...canaries, "canaryhead", "canarytail"], "plain note");
  });
}

for (const browser of ["chromium", "firefox"]) {
  Deno.test(`${browser}: what is run in a web terminal during a pause stays out`, async () => {
    await using desk = await desktop();
    await desk.record();
    const shell = `<title>Shell</title>
    <textarea class="xterm-helper-textarea" aria-label="Terminal input" autofocus></textarea>
    <div id=rows><div>ada@box:~$ echo before</div></div>
    <script>onkeyup = ({ key, target }) => {
      if (key !== "Enter") return;
      rows.appendChild(document.createElement("div")).textContent = "ada@box:~$ " + target.value.trim();
      document.title = "Shell " + "I".repeat(rows.children.length);
      target.value = "";
    }</script>`;
    await desk[browser](desk.serve(shell), { title: /Shell/ });
    await desk.found("echo before");
    await desk.run(["pause"]);
    await desk.type("echo canary\n");
    await desk.titled(/Shell II/);
    await afterFirstLook(desk, () => desk.run(["resume"]));
    await desk.type("echo resumed\n");
    await desk.found("echo resumed");
    assertNowhere(desk, ["canary"], "echo resumed");
  });
}
