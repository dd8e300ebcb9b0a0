import assert from "node:assert/strict";
import { at, dump, load, NOW, stretches } from "../../../tests/support/records.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { query } from "../../operations/history/query.ts";
import { updateSettings } from "../../settings/file.ts";
import { renderImport } from "../../operations/text/import.ts";

const open = () => scratch({ now: () => NOW });

/** As the servers write it: newest first, with microseconds, and here with the events before the type. */
function bucket(type, hostname, samples) {
  const events = samples.map(([start, duration, data], id) => ({
    id,
    timestamp: at(start).replace("Z", "000+00:00"),
    duration,
    data,
  })).reverse();
  return { id: `${type}_${hostname}`, events, created: at(0), name: null, type, client: "aw-watcher", hostname };
}
const exported = (...buckets) => ({ buckets: Object.fromEntries(buckets.map((one) => [one.id, one])) });
const chrome = (page) => ({ app: "Google-chrome", title: `${page} - Google Chrome` });

const WINDOWS = bucket("currentwindow", "desk", [
  [0, 59, { app: "Code", title: "plan.md" }],
  [60, 240, { app: "Code", title: "● plan.md" }],
  [300, 100, chrome("Docs")],
  [400, 50, chrome("Gifts")],
  [450, 50, chrome("Unseen")],
  [900, 10, { app: "firefox", title: "News — Mozilla Firefox" }],
]);
const WHOLE = exported(
  WINDOWS,
  bucket("afkstatus", "desk", [[0, 110, { status: "not-afk" }], [100, 100, { status: "afk" }], [100, 50, {
    status: "afk",
  }]]),
  bucket("web.tab.current", "unknown", [
    [299, 30, { url: "https://a.example/1", title: "Docs", audible: false, incognito: false }],
    [350, 10, { url: "https://a.example/2", title: "Docs", incognito: false }],
    [400, 50, { url: "https://b.example/", title: "Gifts", incognito: true }],
  ]),
  bucket("app.editor.activity", "desk", [[0, 5, { file: "plan.md" }]]),
);

Deno.test("windows become visits with their tab's URL, less the time away and the private windows", async () => {
  for (const text of [JSON.stringify(WHOLE), `\ufeff${JSON.stringify(WHOLE, null, 2).replaceAll("\n", "\r\n")}`]) {
    await using box = open();
    const answer = await load(box, text);
    assert.deepEqual(answer.range, { since: at(0), until: at(910) });
    assert.deepEqual([answer.bad, answer.otherKinds, answer.withheld.unverified], [0, 1, 1]);
    assert.deepEqual(await stretches(box), [
      "0-110 Code plan.md",
      "110-200 idle",
      "200-300 Code ● plan.md",
      "300-350 Google-chrome Docs - Google Chrome https://a.example/1",
      "350-400 Google-chrome Docs - Google Chrome https://a.example/2",
      "400-450 excluded",
      "450-500 Google-chrome",
      "900-910 firefox News — Mozilla Firefox",
    ]);
    assert.equal((await query(box.context, { text: "a.example/2" })).count, 1);
    const before = await dump(box);
    await load(box, text);
    assert.deepEqual(await dump(box), before);
  }
});

Deno.test("one bucket alone, a list of buckets and times without a zone read the same", async () => {
  const forms = [exported(WINDOWS), { buckets: [WINDOWS] }, WINDOWS].map((form) => JSON.stringify(form));
  for (const text of [...forms, forms[0].replaceAll("+00:00", "")]) {
    await using box = open();
    await load(box, text, { browserTitles: true });
    const [first, second] = await stretches(box);
    assert.deepEqual([first, second], ["0-300 Code plan.md", "300-400 Google-chrome Docs - Google Chrome"]);
  }
});

Deno.test("macOS windows bring their own URL, and one computer's absence does not hide another's work", async () => {
  await using box = open();
  const page = (title, incognito) => ({ app: "Google Chrome", title, url: "https://a.example/", incognito });
  await load(
    box,
    JSON.stringify(exported(
      bucket("currentwindow", "desk", [[0, 100, { app: "Code", title: "left on" }]]),
      bucket("afkstatus", "desk", [[0, 100, { status: "afk" }]]),
      bucket("currentwindow", "mac", [[10, 20, page("Docs", false)], [200, 20, page("Gifts", true)]]),
    )),
  );
  const expected = ["0-10 idle", "10-30 Google Chrome Docs https://a.example/", "30-100 idle", "200-220 excluded"];
  assert.deepEqual(await stretches(box), expected);
});

Deno.test("a bad event is named by its number, and the others are kept", async () => {
  await using box = open();
  const answer = await load(box, JSON.stringify(exported(WINDOWS)).replace('"duration":10', '"duration":null'));
  assert.match(answer.problems.join(), /record 1: duration: must be a number of seconds$/);
  assert.equal((await stretches(box))[0], "0-300 Code plan.md");
});

/** The stretches that an import of `buckets` gives, with bank.example excluded, and what the user is told. */
async function imported(...buckets) {
  await using box = open();
  updateSettings(box.home, ({ rules }) => rules.list.push({ id: 2, kind: "domain", value: "bank.example" }));
  const answer = await load(box, JSON.stringify(exported(...buckets)));
  const found = await stretches(box);
  await load(box, JSON.stringify(exported(...buckets)));
  assert.deepEqual(await stretches(box), found);
  return { found, told: renderImport(answer) };
}
const windows = (...samples) => bucket("currentwindow", "desk", samples);
const tabs = (...samples) => bucket("web.tab.current", "desk", samples);

Deno.test("a browser of any name is known by its tabs", async () => {
  for (const app of ["Nightly", "firefox-aurora", "Chromium-browser-chromium", "Unheard"]) {
    const titles = ["Gifts", "Statement", "Docs"];
    const { found } = await imported(
      windows(...[...titles, "Unseen"].map((title, at) => [at * 10, 10, { app, title: `${title} - Browser` }])),
      tabs(
        [0, 10, { title: "Gifts", url: "https://a.example/", incognito: true }],
        [10, 10, { title: "Statement", url: "https://bank.example/", incognito: false }],
        [20, 10, { title: "Docs", url: "https://a.example/", incognito: false }],
      ),
    );
    assert.deepEqual(found, ["0-20 excluded", `20-30 ${app} Docs - Browser https://a.example/`, `30-40 ${app}`]);
  }
});

Deno.test("an app that shares one title with a tab is no browser, but the tab can exclude that window", async () => {
  const titles = ["Plan", "Statement", "a", "b", "c", "d", "e"];
  const { found } = await imported(
    windows(...titles.map((title, at) => [at * 10, 10, { app: "Notes", title }])),
    tabs([0, 1, { title: "Plan", url: "https://a.example/" }], [10, 1, {
      title: "Statement",
      url: "https://bank.example/",
    }]),
  );
  assert.deepEqual(found.slice(0, 3), ["0-10 Notes Plan", "10-20 excluded", "20-30 Notes a"]);
});

Deno.test("on a Mac, Chrome's URL shows an ordinary window and Safari's does not; an empty one is private", async () => {
  const page = { title: "Docs", url: "https://a.example/" };
  const { found } = await imported(windows(
    [0, 10, { app: "Google Chrome", ...page }],
    [10, 10, { app: "", title: "" }],
    [20, 10, { app: "Safari", ...page }],
  ));
  assert.deepEqual(found, ["0-10 Google Chrome Docs https://a.example/", "10-20 excluded", "20-30 Safari"]);
});

Deno.test("Edge's count of other pages is understood in any language", async () => {
  for (
    const more of [
      "and 3 more pages",
      "und 3 weitere Seiten",
      "et 1 page de plus",
      "および他 12 ページ",
      "외 페이지 3개",
    ]
  ) {
    const { found } = await imported(
      windows([0, 10, { app: "msedge.exe", title: `Plan ${more} - Privat – Microsoft\u200b Edge` }]),
      tabs([0, 10, { title: "Plan", url: "https://a.example/", incognito: false }]),
    );
    assert.match(found[0], /Plan .* https:\/\/a\.example\/$/, more);
  }
});

Deno.test("a window goes on after one inside it, and no further than now", async () => {
  const [editor, menu] = [{ app: "Code", title: "notes" }, { app: "Mail", title: "inbox" }];
  const { found } = await imported(windows([0, 3600, editor], [600, 0, menu], [900, 60, menu], [86_000, 9000, editor]));
  assert.deepEqual(found, ["0-900 Code notes", "900-960 Mail inbox", "960-3600 Code notes", "86000-86400 Code notes"]);
});

Deno.test("a second computer's window at the same time keeps its title, and the user is told", async () => {
  const { found, told } = await imported(
    windows([0, 3600, { app: "Code", title: "notes" }]),
    bucket("currentwindow", "tablet", [[600, 1200, { app: "Reader", title: "timetable" }]]),
  );
  assert.deepEqual(found, ["0-3600 Code notes", "600-600 Reader timetable"]);
  assert.match(told, /1 window that overlapped/);
});

Deno.test("a hostname that is padded with a NUL keeps its windows", async () => {
  const { found } = await imported(bucket("currentwindow", "desk\0", [[0, 60, { app: "Code", title: "notes" }]]));
  assert.deepEqual(found, ["0-60 Code notes"]);
});

Deno.test("a bucket that comes without the others says what to do", async () => {
  const away = bucket("afkstatus", "desk", [[0, 100, { status: "afk" }]]);
  assert.match((await imported(WINDOWS)).told, /counted as work.*Export all buckets/);
  assert.match((await imported(away)).told, /^ActivityWatch's buckets.*Export all buckets/);
  assert.doesNotMatch((await imported(WINDOWS, away)).told, /Export all buckets/);
});
