import assert from "node:assert/strict";
import { beginErase, erase, finishErase } from "../operations/erase/erase.ts";
import { prune } from "../operations/erase/retention.ts";
import { filesHolding } from "../../tests/support/canary.ts";
import { recorderWithFakeDesktop } from "../../tests/support/fake_desktop.ts";
import { withSql } from "../../tests/support/stored.ts";

const MINUTE = 60_000;
const stored = (rig) => JSON.stringify([rig.events(), [...rig.store.visits()]]);

/** Mail with a canary on screen and in a field has been in front for 10 s, and then an editor. */
function afterMail() {
  const rig = recorderWithFakeDesktop();
  rig.desktop.open("mail", { text: "Inbox\ncanary on screen", url: "https://mail.example/" });
  rig.clock.advance(1000);
  rig.desktop.type("Reply", "canary typed");
  rig.clock.advance(9000);
  rig.desktop.open("editor", { text: "my notes" });
  rig.clock.advance(10_000);
  return rig;
}

Deno.test("after an erase the unchanged window and unsettled text do not come back, but new work does", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("editor", { title: "canary title", text: "canary on screen" });
  rig.clock.advance(20_000);
  rig.desktop.type("Note", "canary typed");
  rig.clock.advance(100);
  await erase(rig.context, { all: true });
  rig.clock.advance(60_000);
  assert.deepEqual([rig.events(), [...rig.store.visits()]], [[], []]);
  rig.desktop.type("Note", " fresh");
  rig.clock.advance(7000);
  assert.deepEqual(rig.typed(), [["fresh", "idle"]]);
  assert.deepEqual(rig.snapshots(), ["fresh"]);
});

Deno.test("erasing an earlier visit does not disturb the present one", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("mail");
  rig.clock.advance(5000);
  rig.desktop.open("chat");
  rig.clock.advance(5000);
  rig.desktop.open("editor");
  rig.clock.advance(5000);
  await erase(rig.context, { id: [...rig.store.visits()][0].id });
  rig.clock.advance(5000);
  assert.deepEqual(rig.finish(), [["(erased)", 5], ["chat", 5], ["editor", 10]]);
});

for (const asked of [{ app: "mail" }, { domain: "mail.example" }, { title: "mail" }, { matching: "canary" }]) {
  Deno.test(`erasing by ${Object.keys(asked)} leaves the work in another window alone`, async () => {
    await using rig = afterMail();
    rig.desktop.type("Note", "first");
    rig.clock.advance(2000);
    await erase(rig.context, asked);
    rig.desktop.type("Note", " second");
    rig.clock.advance(8000);
    assert.deepEqual(rig.typed().at(-1), ["first second", "idle"]);
    assert.equal(rig.snapshots().at(-1), "my notes\nfirst second");
    assert.deepEqual(rig.finish().slice(1), [["editor", 20]]);
  });
}

for (const asked of [{ all: true }, { since: "10m" }, { app: "mail" }, { matching: "canary" }]) {
  Deno.test(`what is erased by ${Object.keys(asked)} does not come back from a window that was behind`, async () => {
    await using rig = afterMail();
    await erase(rig.context, asked);
    rig.clock.advance(60 * MINUTE);
    rig.desktop.open("mail");
    rig.clock.advance(1000);
    rig.desktop.change({ selection: "canary on screen" });
    rig.desktop.type("Reply", " and new words");
    rig.clock.advance(7000);
    assert.doesNotMatch(stored(rig), /canary/);
    assert.deepEqual(rig.typed(), [["and new words", "idle"]]);
    assert.equal(rig.snapshots().at(-1), asked.matching ? "Inbox\nand new words" : "and new words");
  });
}

Deno.test("a text to match also goes from what has been seen and not yet stored", async () => {
  await using rig = afterMail();
  rig.desktop.change({ text: "my notes\nthe heron" });
  rig.desktop.type("Note", "a heron");
  rig.clock.advance(100);
  await erase(rig.context, { matching: "heron" });
  rig.clock.advance(100);
  rig.desktop.type("Note", " flew");
  rig.clock.advance(8000);
  assert.doesNotMatch(stored(rig), /heron/);
  assert.equal(rig.snapshots().at(-1), "my notes\nthe\na flew");
});

Deno.test("what appears straight after an erase is kept", async () => {
  await using rig = afterMail();
  await erase(rig.context, { all: true });
  rig.desktop.change({ text: "my notes\nnews" });
  rig.clock.advance(6000);
  assert.deepEqual(rig.snapshots(), ["news"]);
});

Deno.test("deleting one message keeps the visit, and the message out of its snapshots", async () => {
  await using rig = afterMail();
  rig.desktop.type("Note", "canary sent");
  rig.desktop.clear("Note");
  rig.desktop.change({ text: "my notes\nme: canary sent" });
  rig.clock.advance(6000);
  await erase(rig.context, { id: rig.events("text.committed").at(-1).id });
  rig.desktop.change({ text: "my notes\nme: canary sent\nyou: fine" });
  rig.clock.advance(6000);
  assert.doesNotMatch(stored(rig), /canary sent/);
  assert.equal(rig.snapshots().at(-1), "my notes\nyou: fine");
  assert.deepEqual(rig.finish(), [["mail", 10], ["editor", 22]]);
});

Deno.test("erasing the last seconds, or an early part, takes just that from a long visit", async () => {
  await using rig = recorderWithFakeDesktop({ content: false });
  rig.desktop.open("editor");
  rig.clock.advance(10 * MINUTE);
  await erase(rig.context, { since: "9m", until: "8m" });
  rig.clock.advance(10_000);
  await erase(rig.context, { since: "5s" });
  rig.clock.advance(MINUTE);
  const seconds = (name) => rig.finish().filter(([what]) => what === name).reduce((sum, [, each]) => sum + each, 0);
  // With no text to show it, the user's input 4 s later is the sign that work goes on.
  assert.deepEqual([seconds("editor"), seconds("(erased)")], [601, 69]);
});

Deno.test("an erase that is slow, or killed, lets nothing back and does not stop the recording", async () => {
  for (const delay of [2000, 20_000]) {
    await using rig = afterMail();
    rig.desktop.open("mail");
    rig.clock.advance(1000);
    beginErase(rig.store, { matching: "canary" }, rig.context.now());
    rig.desktop.change({ text: "Inbox\ncanary on screen\nmore" });
    rig.clock.advance(delay);
    await finishErase(rig.context);
    rig.desktop.change({ text: "Inbox\ncanary on screen\nmore\nthe latest" });
    rig.clock.advance(6000);
    assert.doesNotMatch(stored(rig), /canary/);
    assert.match(rig.snapshots().at(-1), /the latest/);
  }
});

const ERASES = [{ matching: "Zanzibar" }, { all: true }, { since: "10m" }, { app: "chat" }, { domain: "chat.example" }];
const PAGE = { title: "Zanzibar plans", url: "https://chat.example/find?q=to+Zanzibar" };

for (const asked of ERASES) {
  Deno.test(`what is erased by ${Object.keys(asked)} stays out however it shows again, for a day`, async () => {
    await using rig = recorderWithFakeDesktop();
    const show = (change) => {
      rig.desktop.change(change);
      rig.clock.advance(7000);
    };
    rig.desktop.open("chat", { ...PAGE, text: "Zanzibar 2 min ago\nAnn: we fly to Zanzibar on Monday, seen by 2" });
    rig.clock.advance(1000);
    rig.desktop.type("Reply", "Zanzibar!");
    rig.clock.advance(7000);
    rig.desktop.focus("Other");
    show({ text: "further down" });
    rig.desktop.open("editor", { text: "my notes" });
    rig.clock.advance(7000);
    await erase(rig.context, asked);
    rig.clock.advance(MINUTE);

    for (const news of ["first news", "second news"]) {
      rig.desktop.open("chat");
      show({ text: `Zanzibar 3 min ago\nAnn: we fly to Zanzibar on Monday, seen by 3\n${news}` });
      show({ selection: "Zanzibar" });
      rig.desktop.type("Reply", " yes");
      rig.clock.advance(7000);
      assert.match(rig.snapshots().at(-1), new RegExp(news));
      assert.match(rig.typed().at(-1)[0], /yes$/);
      assert.doesNotMatch(stored(rig), /zanzibar|Monday/i);
      assert.equal([...rig.store.visits()].at(-1).window.url, "https://chat.example/");
      rig.crash();
    }
    assert.deepEqual(["Zanzibar", "zanzibar"].flatMap((word) => filesHolding(rig.home, word)), []);

    rig.desktop.open("browser", { text: "Zanzibar is an island" });
    rig.clock.advance(7000);
    assert.equal(rig.snapshots().at(-1), "Zanzibar is an island");

    rig.clock.jump(24 * 60 * MINUTE);
    rig.desktop.open("chat");
    rig.clock.advance(7000);
    assert.match(rig.snapshots().at(-1), /we fly to Zanzibar/);
    await prune(rig.context);
    assert.equal(withSql(rig, (db) => db.value("SELECT count(*) FROM erased_text")), 0);
  });
}

Deno.test("what an erase leaves in history is still recorded, and so is the window's title", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("editor", { title: "notes.txt", text: "File Edit View Help" });
  rig.clock.advance(2 * MINUTE);
  rig.desktop.change({ text: "File Edit View Help\ncanary on screen" });
  rig.clock.advance(20_000);
  await erase(rig.context, { since: "1m" });
  rig.clock.advance(1000);
  rig.desktop.change({ text: "File Edit View Help\ncanary on screen\nnews" });
  rig.clock.advance(7000);
  assert.partialDeepStrictEqual(rig.events().at(-1), {
    text: "File Edit View Help\nnews",
    window: { title: "notes.txt" },
  });
});

Deno.test("a backup has neither the hashes of erased text nor their key", async () => {
  await using rig = afterMail();
  await erase(rig.context, { matching: "canary" });
  const key = withSql(rig, (db) => db.value("SELECT key FROM erased_text"));
  const copies = ["first.db", "second.db"].map((name) => `${rig.root}/${name}`);
  for (const path of copies) {
    rig.store.backup(path);
    assert.equal(Deno.readTextFileSync(path).includes(key), false);
  }
  assert.notDeepEqual(filesHolding(rig.home, key), []);
});
