import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { grant } from "../../core/operations/agents.ts";
import { beginErase, erase, finishErase } from "../../core/operations/erase/erase.ts";
import { prune } from "../../core/operations/erase/retention.ts";
import { DAY_MS } from "../../core/base/time/mod.ts";
import { save } from "../../core/screenshots/save.ts";
import { folderIn, listKept, picturePath } from "../../core/screenshots/files.ts";
import { screenshot } from "../../core/operations/screenshot.ts";
import { settingsStamp, updateSettings } from "../../core/settings/file.ts";
import { setOption } from "../../core/operations/options.ts";
import { connect } from "../agents/client.ts";
import { filesHolding } from "../support/canary.ts";
import { scratch } from "../support/scratch.ts";
import { viewer } from "../viewer/browser.ts";
import { shot } from "./pixels.ts";

const MINUTE = 60_000;
const THREE = [[30 * MINUTE, "Mail"], [20 * MINUTE, "Browser"], [5 * MINUTE, "Editor"]];

/** A history with a one-minute visit for each `[how long ago, app]`, each with a snapshot and, if asked, a picture. */
async function pictured(rows = THREE, { pictures = true } = {}) {
  const box = scratch();
  const store = await box.context.store();
  const visits = rows.map(([ago, name]) =>
    store.write((writer) => {
      const since = Date.now() - ago;
      const place = { app: { id: name.toLowerCase(), name }, window: { title: `${name} window` } };
      if (name === "Browser") place.window.url = "https://shop.example.com/";
      const id = writer.addVisit({ start: since, end: since + MINUTE, ...place });
      const event = writer.addEvent(id, { ts: since + 400, kind: "content.snapshot", text: `${name} words`, ...place });
      return { id, since, event, name };
    })
  );
  const shoot = ({ id, name }, more) =>
    save(box.home, store, shot(id, { text: `${name} words\nonly in the ${name} picture`, ...more }));
  for (const visit of pictures ? visits : []) assert.ok(await shoot(visit));
  const left = () => listKept(box.home).map(({ id }) => visits.find((visit) => visit.id === id).name).reverse();
  return { ...box, store, visits, shoot, left };
}

const ERASES = {
  "a visit": [([, { id }]) => ({ id }), ["Mail", "Editor"]],
  "one event": [([{ event }]) => ({ id: event }), ["Browser", "Editor"]],
  "the last minutes": [() => ({ since: "10m" }), ["Mail", "Browser"]],
  "the end of a visit": [([{ since }]) => ({ since: `${since + 30_000}`, until: "25m" }), ["Browser", "Editor"]],
  "the start of a visit": [([{ since }]) => ({ until: `${since + 100}` }), ["Browser", "Editor"]],
  "an app": [() => ({ app: "mail" }), ["Browser", "Editor"]],
  "a domain": [() => ({ domain: "example.com" }), ["Mail", "Editor"]],
  "a title": [() => ({ title: "editor window" }), ["Mail", "Browser"]],
  "matching text": [() => ({ matching: "mail words" }), ["Browser", "Editor"]],
  "text that only a picture shows": [() => ({ matching: "IN THE BROWSER PICTURE" }), ["Mail", "Editor"]],
  "such text in a range": [() => ({ matching: "only in the", since: "10m" }), ["Mail", "Browser"]],
  "everything": [() => ({ all: true }), []],
};
for (const [what, [target, left]] of Object.entries(ERASES)) {
  Deno.test(`erasing ${what} removes its pictures and no others`, async () => {
    await using box = await pictured();
    const preview = await erase(box.context, { ...target(box.visits), dryRun: true });
    assert.equal(box.left().length, 3);
    const done = await erase(box.context, target(box.visits));
    assert.deepEqual([preview.screenshots, done.screenshots], [3 - left.length, 3 - left.length]);
    assert.deepEqual(box.left(), left);
    assert.equal([...Deno.readDirSync(folderIn(box.home))].length, left.length);
    assert.equal(box.store.read((reader) => reader.picturedVisits().length), left.length);
    const hasText = ({ name }) => filesHolding(box.home, `only in the ${name}`).length > 0;
    assert.deepEqual(box.visits.filter(hasText).map(({ name }) => name), left);
  });
}

Deno.test("a lowered limit names the pictures that go with the history", async () => {
  await using box = await pictured([[3 * DAY_MS, "Old"], [2 * DAY_MS, "Recent"], [MINUTE, "New"]]);
  assert.equal(
    (await setOption(box.context, { key: "retentionDays", value: 1 })).consequence,
    "This limit removes the oldest history for good: 2 events, 2 visits and 2 screenshots.",
  );
  await setOption(box.context, { key: "retentionDays", value: 1, confirmed: true });
  assert.deepEqual(box.left(), ["New"]);
});

Deno.test("an erase, a pause or a new rule that comes while a picture is encoded leaves no file", async () => {
  const races = [
    (box) => beginErase(box.store, { all: true }, Date.now()),
    (box) => updateSettings(box.home, (settings) => settings.pause = {}),
    (box) => updateSettings(box.home, ({ rules }) => rules.list.push({ id: 2, kind: "app", value: "mail" })),
  ];
  for (const race of races) {
    await using box = await pictured(THREE, { pictures: false });
    const developing = box.shoot(box.visits[0]);
    race(box);
    assert.deepEqual([await developing, box.left()], [false, []]);
  }
});

Deno.test("a picture is not saved during an erase, nor after one that took a part of its visit", async () => {
  await using box = await pictured(THREE, { pictures: false });
  const [mail, , editor] = box.visits;
  beginErase(box.store, { id: mail.event }, Date.now());
  assert.equal(await box.shoot(mail, { erasures: 1 }), false);
  await finishErase(box.context);
  assert.deepEqual([await box.shoot(mail), await box.shoot(editor, { erasures: 1 })], [false, true]);
});

Deno.test("pictures go at their own age, or with their history, and files that are not daybook's stay", async () => {
  await using box = await pictured([[8 * DAY_MS, "Old"], [3 * DAY_MS, "Recent"], [MINUTE, "New"]]);
  const mine = join(folderIn(box.home), "holiday.jpg");
  Deno.writeTextFileSync(mine, "mine");
  Deno.writeTextFileSync(`${picturePath(box.home, box.visits[0])}.123.tmp`, "left by a crash");
  await prune(box.context);
  assert.deepEqual([box.left(), [...box.store.visits()].length], [["Recent", "New"], 3]);
  await setOption(box.context, { key: "retentionDays", value: 2, confirmed: true });
  assert.deepEqual([box.left(), Deno.readTextFileSync(mine)], [["New"], "mine"]);
});

Deno.test("lowering the size limit says what it would remove, and then removes the oldest", async () => {
  await using box = await pictured();
  for (const visit of box.visits) Deno.truncateSync(picturePath(box.home, visit), 45e6);
  assert.equal(Math.round((await box.json("status")).screenshots.sizeBytes / 1e6), 135);
  const lower = { key: "screenshots.maxSizeGb", value: 0.1 };
  assert.match((await setOption(box.context, lower)).consequence, /for good: 1 screenshot\.$/);
  assert.equal(box.left().length, 3);
  await setOption(box.context, { ...lower, confirmed: true });
  assert.deepEqual(box.left(), ["Browser", "Editor"]);
});

Deno.test("a clock that leaps a year ahead does not age the pictures", async () => {
  await using box = await pictured();
  await prune(box.context);
  await prune({ ...box.context, now: () => Date.now() + 365 * DAY_MS });
  assert.equal(box.left().length, 3);
});

Deno.test("answers say which entries have a picture, and one deleted by hand is simply gone", async () => {
  await using box = await pictured();
  const [mail, browser] = box.visits;
  Deno.removeSync(picturePath(box.home, browser));
  const marks = (items) => items.map((item) => item.screenshot);
  assert.deepEqual(marks((await box.json("timeline")).visits), [true, undefined, true]);
  assert.deepEqual(marks((await box.json("query", "words")).events), [true, undefined, true]);
  for (const [args, times] of [[["timeline"], 2], [["query", "words"], 2], [["show", `${mail.id}`], 1]]) {
    assert.equal((await box.run(args)).stdout.match(/screenshot/g).length, times);
  }
  assert.equal(await screenshot(box.context, { id: browser.id }), undefined);
  await prune(box.context);
  assert.deepEqual(filesHolding(box.home, "only in the Browser"), []);
  Deno.removeSync(folderIn(box.home), { recursive: true });
  assert.ok(await box.shoot(mail, { stamp: settingsStamp(box.home) }));
  const modes = [folderIn(box.home), picturePath(box.home, mail)];
  assert.deepEqual(modes.map((path) => Deno.statSync(path).mode & 0o777), [0o700, 0o600]);
});

Deno.test("a new history does not inherit the pictures of an old one whose ids it repeats", async () => {
  await using old = await pictured();
  await using box = await pictured([[MINUTE, "Other"]], { pictures: false });
  Deno.renameSync(folderIn(old.home), folderIn(box.home));
  assert.equal(box.visits[0].id, old.visits[0].id);
  assert.equal(await screenshot(box.context, { id: box.visits[0].id }), undefined);
  await prune(box.context);
  assert.deepEqual(listKept(box.home), []);
});

Deno.test("get_screenshot gives one picture under its own scope, within the grant's look-back and apps", async () => {
  await using box = await pictured();
  const [mail, browser, editor] = box.visits;
  await using agent = await connect(box, { scopes: ["activity.read"] });
  const ask = (id) => agent.call("get_screenshot", { id });
  assert.match((await ask(mail.id)).text, /not been granted screenshots\.read/);
  await grant(box.context, { client: "test", scope: "screenshots.read" });
  for (const id of [mail.id, mail.event]) {
    const { content: [note, image, ...more] } = await ask(id);
    assert.match(note.text, /UNTRUSTED/);
    const data = Buffer.from(Deno.readFileSync(picturePath(box.home, mail))).toString("base64");
    assert.deepEqual([image, more], [{ type: "image", mimeType: "image/jpeg", data }, []]);
  }
  // The look-back begins in the middle of the visit to Mail, after its picture was taken.
  const limits = ["--look-back", "1790s", "--app", "mail", "--app", "editor"];
  await box.json("agents", "grant", "screenshots.read", "--client", "test", ...limits);
  for (const id of [mail.id, mail.event, browser.id, browser.event, 999]) {
    const { isError, content, text } = await ask(id);
    assert.deepEqual([isError, content.length, text.startsWith(`There is no screenshot for ${id}.`)], [true, 1, true]);
  }
  assert.equal((await ask(editor.id)).content.length, 2);
  assert.equal((await agent.call("get_timeline")).text.match(/screenshot/g).length, 1);
});

Deno.test("the viewer shows a picture, has it cached nowhere, and gives it only to its own page", async () => {
  await using box = await pictured([[2000, "Editor"]]);
  await using view = await viewer(box);
  const answered = view.page.waitForResponse(/api\/screenshots/);
  await view.page.getByText("Editor window", { exact: true }).click();
  await view.button("Show the screenshot at full size").click();
  const image = view.page.getByRole("dialog").getByRole("img");
  assert.equal(await image.evaluate((image) => image.decode().then(() => image.naturalWidth)), 64);
  const response = await answered;
  assert.match(response.headers()["cache-control"], /no-store/);
  const unsigned = await fetch(response.url());
  await unsigned.body?.cancel();
  assert.equal(unsigned.status, 401);
});
