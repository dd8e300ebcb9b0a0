import assert from "node:assert/strict";
import { dump, event, load, NOW, stretches, texts, visit } from "../../tests/support/records.ts";
import { scratch } from "../../tests/support/scratch.ts";
import { fence } from "../base/fence.ts";
import { MAX_FIELD_BYTES, MAX_SNAPSHOT_BYTES } from "../model.ts";
import { updateSettings } from "../settings/file.ts";

const open = () => scratch({ now: () => NOW });
const SECRET = ["ghp", "R8kq2Lw9Zt4Xv7Bn1Mc5Hs3Jd6Fg0Py2Ae4U"].join("_");
const typed = (element) => ({ kind: "text.committed", reason: "idle", element });

Deno.test("what the rules exclude becomes a gap that names nothing", async () => {
  await using box = open();
  updateSettings(
    box.home,
    ({ rules }) =>
      rules.list.push({ id: 2, kind: "app", value: "Signal" }, { id: 3, kind: "domain", value: "bank.example" }),
  );
  const answer = await load(box, [
    event(0, "Editor", "notes", "kept"),
    event(10, "Signal", "HIDDEN", "HIDDEN"),
    event(20, "KeePassXC", "HIDDEN", "HIDDEN"),
    event(30, "Firefox", "HIDDEN", "HIDDEN", { url: "https://www.bank.example/" }),
    event(40, "Firefox", "HIDDEN — Mozilla Firefox Privater Modus", "HIDDEN", { url: "https://a.example/" }),
    event(50, "Chromium", "HIDDEN - Chromium (Incognito)", "HIDDEN", { url: "https://a.example/" }),
    event(60, "Mail", "HIDDEN: reset your password", "HIDDEN"),
    event(70, "Firefox", "HIDDEN, as it has no URL", "HIDDEN"),
    event(80, "Editor", "Incognito mode explained", "also kept"),
    visit(9, 90, 100, "Firefox", "HIDDEN", { url: "https://bank.example/" }),
    event(95, "Firefox", "HIDDEN", "HIDDEN by its visit", { visit: 9, url: "https://a.example/" }),
  ]);
  assert.deepEqual([answer.withheld.excluded, answer.withheld.withoutUrl], [7, 1]);
  assert.deepEqual(await stretches(box), [
    "0-10 Editor notes",
    "10-70 excluded",
    "70-80 Firefox",
    "80-80 Editor Incognito mode explained",
    "90-100 excluded",
  ]);
  assert.doesNotMatch(JSON.stringify(await dump(box)), /HIDDEN|signal|keepass/i);
});

Deno.test("secrets, secrets' fields and daybook's own answers are not stored", async () => {
  await using box = open();
  await load(box, [
    event(0, `App ${SECRET}`, `t ${SECRET}`, `x ${SECRET}`, {
      url: `https://a.example/?q=${SECRET}`,
      ...typed({ role: `r ${SECRET}`, label: `l ${SECRET}` }),
      app: { id: `id ${SECRET}`, name: `name ${SECRET}` },
    }),
    event(1, "Bank", "Sign in", "HIDDEN", typed({ role: "text_field", label: "PIN" })),
    event(2, "Bank", "Sign in", "HIDDEN", typed({ role: "password_text" })),
    event(3, "Terminal", "bash", `make\n${fence("HIDDEN")}`),
  ]);
  const stored = JSON.stringify(await dump(box));
  assert.ok(!stored.includes(SECRET.slice(4, 20)) && !stored.includes("HIDDEN"), stored);
  assert.match((await texts(box)).join("|"), /^x \[REDACTED\w+\]\|make\s*$/);
});

Deno.test("long text is cut to the caps and marked", async () => {
  await using box = open();
  const text = `first\n${"語 word\n".repeat(10_000)}last`;
  await load(box, [event(0, "Editor", "a", text), event(1, "Editor", "a", text, typed())]);
  const [snapshot, field] = (await dump(box)).filter((line) => line.text);
  assert.ok(snapshot.truncated && snapshot.text.startsWith("first") && field.truncated && field.text.endsWith("last"));
  assert.ok(new Blob([snapshot.text]).size <= MAX_SNAPSHOT_BYTES && new Blob([field.text]).size <= MAX_FIELD_BYTES);
});

Deno.test("the settings snapshots and content leave text out but keep the time", async () => {
  const url = "https://mail.example/";
  const lines = [event(0, "Mail", "Inbox", "seen", { url }), event(9, "Mail", "Inbox", "typed", { url, ...typed() })];
  for (const [setting, expected, place] of [["snapshots", ["typed"], `Inbox ${url}`], ["content", [], "Inbox"]]) {
    await using box = open();
    updateSettings(box.home, (settings) => settings[setting] = false);
    await load(box, lines);
    assert.deepEqual([await texts(box), await stretches(box)], [expected, [`0-9 Mail ${place}`]]);
  }
});

Deno.test("settings that cannot be read stop an import", async () => {
  await using box = open();
  Deno.mkdirSync(box.home);
  Deno.writeTextFileSync(`${box.home}/config.json`, "{");
  await assert.rejects(load(box, [event(0, "Mail", "Inbox", "seen")]), /config\.json cannot be read/);
});

Deno.test("what capture keeps no page of, import keeps none of", async () => {
  await using box = open();
  const { withheld } = await load(box, [
    event(0, "Chromium", "HIDDEN", "HIDDEN", { url: "chrome://history/" }),
    event(10, "Unheard", "HIDDEN", "HIDDEN", { url: "moz-extension://1f2e/popup.html" }),
    event(20, "Safari", "HIDDEN", "HIDDEN", { url: "https://a.example/" }),
    event(30, "Firefox", "data:text/html,HIDDEN", "shown", { url: "data:text/html,<p hidden>HIDDEN" }),
    event(40, "Chromium", "Source", "also shown", { url: "view-source:data:text/html,HIDDEN" }),
  ]);
  assert.deepEqual([withheld.browserPages, withheld.unverified], [2, 1]);
  assert.deepEqual(await texts(box), ["shown", "also shown"]);
  assert.doesNotMatch(JSON.stringify(await dump(box)), /HIDDEN/);
});
