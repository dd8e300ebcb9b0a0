import assert from "node:assert/strict";
import { DAY, iso, ms, seen, spelled, stored, typed } from "../../../tests/support/stored.ts";
import { query } from "./query.ts";
import { show } from "./show.ts";
import { timeline } from "./timeline.ts";
import { activity, apps } from "./usage.ts";

const found = async (box, input) => (await query(box.context, input)).events.map(({ text }) => text);
const numbered = (from, to) => Array.from({ length: to - from }, (_, at) => `line ${from + at}`);

Deno.test("text is looked for literally, in sealed and open blocks", async () => {
  await using box = await stored();
  box.clock.now = 2 * DAY;
  const wanted = ["zoom.us", "C++", "a/b.ts", "100%", "AND", '"', "'", "onnecti", "語", "東京", "\\d", "x_y"];
  const decoys = "zoomxus C a b.ts 100 京東 xzy";
  for (const day of [0, DAY]) {
    box.visit(
      day,
      day + 9,
      {},
      seen(day, decoys),
      ...wanted.map((text) => seen(day + 1, `<${text}>`)),
    );
  }
  for (const text of wanted) assert.deepEqual(await found(box, { text }), [`<${text}>`, `<${text}>`]);
});

Deno.test("text that stood through many snapshots is one hit, with context and its sightings", async () => {
  await using box = await stored();
  const lines = numbered(0, 40).with(20, "Error: refused");
  box.visit(
    0,
    100,
    { app: "Terminal" },
    ...[5, 10, 15, 25].map((top) => seen(top, lines.slice(top, top + 20).join("\n"))),
  );
  box.visit(100, 200, { app: "Browser" }, seen(100, "Error: refused"));
  const { events } = await query(box.context, { text: "ERROR" });
  assert.deepEqual(events.map(({ app, seen }) => [app.name, seen]), [
    ["Browser", undefined],
    ["Terminal", { first: iso(5), last: iso(15), times: 3 }],
  ]);
  assert.deepEqual([events[1].text, events[1].excerpt], [lines.slice(18, 24).join("\n"), true]);
});

Deno.test("a match far into a long line is shown, also under a small budget", async () => {
  await using box = await stored();
  box.visit(0, 9, { title: "t".repeat(2000) }, seen(1, `${"Straße ".repeat(3000)}needle${" after".repeat(1000)}`));
  for (const input of [{ text: "needle" }, { regex: "ne+dle" }]) {
    const answer = await query(box.context, { ...input, maxChars: 700 });
    assert.match(answer.events[0].text, /^….*needle.*…$/);
    assert.ok(JSON.stringify(answer).length <= 700);
  }
});

Deno.test("titles, URLs and labels are searched, and an app's name where it came to the front", async () => {
  await using box = await stored();
  const place = { app: "Browser", title: "Vendor chat", url: "https://example.com/c/7" };
  box.visit(0, 9, place, { at: 0, kind: "app.activated" }, seen(1, "a"), seen(2, "b"), typed(3, "c", "blur", "Reply"));
  assert.deepEqual(await found(box, { text: "vendor" }), ["c", "b", undefined]);
  assert.deepEqual(await found(box, { regex: "/c/\\d", kind: "text.committed" }), ["c"]);
  assert.deepEqual(await found(box, { text: "reply" }), ["c"]);
  assert.deepEqual(await found(box, { text: "browser" }), [undefined]);
});

Deno.test("drafts read back as the final text, but distinct messages and passages stay", async () => {
  await using box = await stored();
  const document = numbered(0, 900).join("\n");
  const passage = (at, from, to) => ({ ...typed(at, document.slice(from, to), "idle", "Body"), truncated: true });
  const commits = [typed(1, "We"), typed(2, "We accept teh"), typed(3, "We accept the offer", "cleared")];
  commits.push(typed(4, "ok", "cleared"), typed(5, "ok", "cleared"), typed(6, "note 1"), typed(7, "note 2"));
  const ids = box.visit(0, 20, {}, ...commits, passage(8, 0, 2000), passage(9, 30, 2030), passage(10, 5000, 7000));
  const { events } = await query(box.context, {});
  assert.deepEqual(events.map(({ id }) => ids.indexOf(id)), [10, 9, 7, 6, 5, 4, 3]);
  assert.deepEqual(await found(box, { text: "we" }), ["We accept the offer"]);
  assert.deepEqual(await found(box, { text: "teh" }), ["We accept teh"]);
});

Deno.test("a cleared text counts as sent only if it then appeared", async () => {
  await using box = await stored();
  box.visit(
    0,
    900,
    {},
    seen(0, "Bo: ok"),
    seen(5, "Bo: ok\nSee *you* soon"),
    typed(6, "See *you* soon", "cleared"),
    seen(8, "Bo: ok\nMe: See you\nsoon"),
    typed(200, "ok", "cleared"),
    seen(202, "Bo: ok\nMe: See you\nsoon\nBo is typing"),
    typed(600, "never mind", "cleared"),
  );
  const { events } = await query(box.context, { kind: "text.committed" });
  assert.deepEqual(events.map(({ text, sent }) => [text, sent]), [["never mind", false], ["ok", false], [
    "See *you* soon",
    true,
  ]]);
});

Deno.test("a listing covers the last hour and shows only new lines; show has the rest", async () => {
  await using box = await stored();
  box.visit(-50, -40, { title: "old" }, seen(-50, "too old"));
  const [visit, , second] = box.visit(0, 9, {}, seen(1, "a\nb"), seen(2, "a\nb\nc"), seen(3, "b\nc"));
  assert.deepEqual(await found(box, {}), ["c", "a\nb"]);
  assert.deepEqual((await show(box.context, { id: visit })).events.map(({ text }) => text), ["a\nb", "c"]);
  assert.equal((await show(box.context, { id: second })).event.text, "a\nb\nc");
  await assert.rejects(show(box.context, { id: 999 }), /no event or visit 999/);
});

Deno.test("a long event is shown in pages", async () => {
  await using box = await stored();
  const text = '😀 "quoted"\n'.repeat(300);
  const [, id] = box.visit(0, 9, {}, seen(1, text));
  let read = "";
  for (let page = { next: undefined }; !page.event || page.next; read += page.event.text) {
    page = await show(box.context, { id, maxChars: 800, cursor: page.next });
    assert.ok(JSON.stringify(page).length <= 800 && page.event.text.isWellFormed());
  }
  assert.equal(read, text);
});

Deno.test("an app is chosen by id or name, and by a part of one only if none is exact", async () => {
  await using box = await stored();
  for (const app of ["Code", "Code Insiders", "Xfce Terminal"]) box.visit(0, 9, { app }, seen(1, app));
  assert.deepEqual(await found(box, { app: "CODE" }), ["Code"]);
  assert.deepEqual(await found(box, { app: "terminal" }), ["Xfce Terminal"]);
  assert.match((await query(box.context, { app: "mail" })).empty.message, /no such app/);
});

Deno.test("an empty answer says why", async () => {
  await using box = await stored();
  const why = async (from, to) => (await query(box.context, { text: "zebra", since: iso(from), until: iso(to) })).empty;
  assert.equal((await why(0, 100)).reason, "not_recorded");
  box.visit(0, 100, {}, seen(1, "hello"));
  box.gap(100, 200, "paused");
  box.visit(200, 300, { app: "Game", textless: true });
  assert.equal((await why(0, 300)).reason, "no_match");
  assert.match((await why(0, 300)).message, /Some of this time .* expose no text: Game\./);
  assert.equal((await why(0, 99)).unread, undefined);
  assert.match((await why(100, 200)).message, /Nothing was being recorded.*paused/);
  assert.match((await why(200, 300)).message, /expose no text: Game/);
});

Deno.test("events from before the clock was set back can still be found", async () => {
  await using box = await stored();
  box.visit(7000, 7001, {}, seen(7000, "ahead"));
  assert.deepEqual(await found(box, { text: "ahead" }), ["ahead"]);
});

Deno.test("bad input is refused with its cause, and a runaway expression is stopped", async () => {
  await using box = await stored();
  box.visit(0, 9, {}, seen(1, `${"a".repeat(50)}!`), seen(2, "x-y"));
  await assert.rejects(query(box.context, { regex: "C++" }), /not valid: nothing to repeat.*as text/);
  await assert.rejects(query(box.context, { regex: "a\\nb" }), /one line at a time/);
  await assert.rejects(query(box.context, { text: "a", regex: "a" }), /not both/);
  await assert.rejects(query(box.context, { cursor: "nonsense" }), /cursor/);
  await assert.rejects(query(box.context, { regex: "^(a+)+$" }), /took too long/);
  assert.deepEqual(await found(box, { regex: "(?i)X\\-Y" }), ["x-y"]);
});

Deno.test("nothing outside a grant shows in any read", async () => {
  await using box = await stored();
  const [visit, early] = box.visit(0, 200, {}, seen(10, "word\nhidden early"), seen(150, "word"));
  const others = box.visit(200, 300, { app: "Hidden" }, seen(210, "hidden word"));
  const [old] = box.visit(-20, -10, { title: "hidden title" });
  const context = { ...box.context, view: { since: ms(100), apps: ["EDITOR"] } };
  const range = { since: "1d" };
  const answers = await Promise.all([
    ...[{ text: "word" }, { text: "hidden" }, range, { app: "hid" }].map((input) => query(context, input)),
    ...[timeline, apps, activity].map((read) => read(context, range)),
    show(context, { id: visit }),
  ]);
  assert.doesNotMatch(JSON.stringify(answers), /hidden|T09:00:/i);
  assert.deepEqual(answers[0].events.map(({ text, seen }) => [text, seen]), [["word", undefined]]);
  assert.deepEqual([spelled(answers[4].visits), answers[4].visits[0].counts.snapshots], [["100-200 notes"], 1]);
  for (const id of [early, old, ...others]) await assert.rejects(show(context, { id }), /no event or visit/);
});

Deno.test("of many gaps the newest are given whole, and the rest are counted", async () => {
  await using box = await stored();
  const store = await box.context.store();
  const addGaps = (first, count, reason) =>
    store.write((writer) => {
      for (let at = first; at < first + count; at++) {
        writer.addGap({ start: ms(10 * at), end: ms(10 * at + 10), reason: reason(at) });
      }
    });
  const newest = async (seconds) => {
    box.clock.now = seconds;
    const { gaps, moreGaps } = await query(box.context, { text: "absent", since: iso(0) });
    return [gaps.length, moreGaps, gaps.at(-1)];
  };
  addGaps(0, 300, (at) => at % 2 ? "idle" : "locked");
  addGaps(310, 300, (at) => at % 2 ? "idle" : "locked");
  assert.deepEqual(await newest(6100), [20, 581, { start: iso(6090), end: iso(6100), reason: "idle" }]);
  addGaps(610, 100, () => "paused");
  assert.deepEqual(await newest(7100), [20, 582, { start: iso(6100), end: iso(7100), reason: "paused" }]);
});

Deno.test("an app's events are found in whichever sealed blocks hold them", async () => {
  await using box = await stored();
  box.clock.now = 9 * DAY;
  const names = ["Éditeur Ü", "日本語", "x", "org.gnome.Terminal"];
  for (let day = 0; day < 9; day++) {
    box.visit(day * DAY, day * DAY + 1, { app: names[day % 4] }, seen(day * DAY, `day ${day}`));
  }
  for (const asked of [{ text: "day" }, { since: "10d" }]) {
    const lists = [];
    for (const app of [...names, "absent"]) lists.push((await found(box, { ...asked, app })).join());
    assert.deepEqual(lists, ["day 8,day 4,day 0", "day 5,day 1", "day 6,day 2", "day 7,day 3", ""]);
  }
});

Deno.test("a page ends at 5,000 events whatever the limit, and the next has the rest", async () => {
  await using box = await stored();
  box.visit(0, 3000, {}, ...Array.from({ length: 5003 }, (_, at) => seen(at / 4, `note ${at}`)));
  const asked = { text: "note", limit: 100_000 };
  const { count, limited, next } = await query(box.context, asked);
  assert.deepEqual([count, limited], [5000, true]);
  assert.deepEqual(await found(box, { ...asked, cursor: next }), ["note 2", "note 1", "note 0"]);
});

Deno.test("a site takes in its subdomains, however it is typed, and no other host", async () => {
  await using box = await stored();
  const urls = [
    "https://www.example.com/a",
    "https://docs.example.com/",
    "https://notexample.com/example.com",
    undefined,
  ];
  urls.forEach((url, at) => box.visit(at * 10, at * 10 + 10, { title: `page ${at}`, url }, seen(at * 10, "tulip")));
  const titles = (rows) => rows.map(({ window }) => window.title);
  for (const site of ["example.com", "WWW.Example.com", "https://example.com/x"]) {
    assert.deepEqual(titles((await query(box.context, { text: "tulip", site })).events), ["page 1", "page 0"]);
    assert.deepEqual(titles((await query(box.context, { site })).events), ["page 1", "page 0"]);
    assert.deepEqual(titles((await timeline(box.context, { site })).visits), ["page 1", "page 0"]);
  }
  await assert.rejects(query(box.context, { site: "two words" }), /is not a domain/);
});

Deno.test("a search that finds something only counts the gaps of a few seconds", async () => {
  await using box = await stored();
  box.clock.now = 100;
  box.visit(0, 10, {}, seen(1, "tulip"));
  box.gap(10, 14, "excluded");
  box.gap(14, 100, "paused");
  const gapsOf = async (text) => {
    const { gaps, moreGaps } = await query(box.context, { text, since: "100s" });
    return [gaps.map(({ reason }) => reason), moreGaps];
  };
  assert.deepEqual(await gapsOf("tulip"), [["paused"], 1]);
  assert.deepEqual(await gapsOf("rose"), [["excluded", "paused"], undefined]);
});
