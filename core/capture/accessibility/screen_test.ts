import assert from "node:assert/strict";
import { fence } from "../../base/fence.ts";
import { query } from "../../operations/history/query.ts";
import { recorderWithFakeDesktop } from "../../../tests/support/fake_desktop.ts";

Deno.test("a snapshot comes 400 ms after a switch, and not again while nothing changes", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("editor", { text: "first" });
  rig.clock.advance(390);
  assert.deepEqual(rig.snapshots(), []);
  rig.clock.advance(20);
  assert.deepEqual(rig.snapshots(), ["first"]);
  rig.clock.advance(120_000);
  assert.deepEqual(rig.snapshots(), ["first"]);
});

Deno.test("content that never settles is stored every 5 s and no more often", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("log");
  for (let i = 0; i < 300; i++) {
    rig.desktop.change({ text: `tick ${i}` });
    rig.clock.advance(100);
  }
  const times = rig.events("content.snapshot").map(({ ts }) => Date.parse(ts));
  assert.deepEqual(times.slice(1).map((time, i) => time - times[i]), [5000, 5000, 5000, 5000, 5000]);
});

Deno.test("what was seen just before leaving is kept", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("chat", { text: "question" });
  rig.clock.advance(1000);
  rig.desktop.change({ text: "question\nanswer" });
  rig.clock.advance(1000);
  rig.desktop.open("editor");
  rig.clock.advance(100);
  assert.deepEqual(rig.snapshots(), ["question", "question\nanswer"]);
});

Deno.test("a change that sends no signal is found by the safety poll", async () => {
  await using rig = recorderWithFakeDesktop({ sampleSeconds: 7 });
  rig.desktop.open("editor", { text: "first" });
  rig.clock.advance(1000);
  rig.desktop.observer.watch(null);
  rig.desktop.change({ text: "second" });
  rig.clock.advance(7000);
  assert.deepEqual(rig.snapshots(), ["first", "second"]);
});

Deno.test("a selection is kept once it has stood for a second, unless its context shows it to be secret", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("editor", { text: `some words\npassword: Zebra7731x\n${fence("an old answer")}` });
  for (const [selection, ms] of [["some", 500], ["some words", 1100], ["Zebra7731x", 1100], ["old answer", 1100]]) {
    rig.clock.advance(10);
    rig.desktop.change({ selection });
    rig.clock.advance(ms);
  }
  assert.deepEqual(rig.events("selection.changed").map(({ text }) => text), ["some words"]);
});

Deno.test("a terminal keeps the command and a bounded part of what scrolled past", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("terminal");
  rig.desktop.focus("Terminal", { role: "terminal", value: "$ " });
  rig.clock.advance(1000);
  for (const character of "make all") {
    rig.desktop.type("Terminal", character);
    rig.clock.advance(20);
  }
  for (let top = 0; top < 10_000; top += 100) {
    rig.desktop.set(
      "Terminal",
      Array.from({ length: 24 }, (_, i) => `compiling unit number ${top + i} of the tree`).join("\n"),
    );
    rig.clock.advance(20);
  }
  rig.desktop.set("Terminal", "error: no such rule\n$ ");
  rig.clock.advance(600);
  rig.desktop.open("browser");
  rig.clock.advance(100);
  const all = rig.snapshots().join("\n");
  assert.match(all, /^\$ make all\ncompiling unit number 0 /m);
  assert.match(all, /error: no such rule/);
  assert.doesNotMatch(all, /make al$/m);
  assert.ok(all.length < 15_000);
  assert.deepEqual(rig.typed(), []);
});

Deno.test("the settings snapshots and content each leave out their part", async () => {
  const kinds = async (settings) => {
    await using rig = recorderWithFakeDesktop(settings);
    rig.desktop.open("notes", { text: "on screen", url: "https://notes.example/1" });
    rig.clock.advance(500);
    rig.desktop.type("Note", "typed");
    rig.desktop.change({ selection: "screen" });
    rig.clock.advance(3000);
    return [rig.events()[0].window.url, ...rig.events().map(({ kind }) => kind.split(".")[0])];
  };
  assert.deepEqual(await kinds({ snapshots: false }), [
    "https://notes.example/1",
    "app",
    "window",
    "selection",
    "text",
  ]);
  assert.deepEqual(await kinds({ content: false }), [undefined, "app", "window"]);
});

Deno.test("a draft that is deleted just before leaving does not seem to have been sent", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("chat", { text: "question" });
  rig.clock.advance(500);
  rig.desktop.type("Message", "second thoughts");
  rig.desktop.change({ text: "question\nreply" });
  rig.clock.advance(2000);
  rig.desktop.clear("Message");
  rig.clock.advance(300);
  rig.desktop.open("editor");
  rig.clock.advance(5000);
  assert.equal(rig.snapshots().at(-1), "question\nreply\nsecond thoughts");
  const { events } = await query(rig.context, { kind: "text.committed" });
  assert.deepEqual(events.map(({ reason, sent }) => [reason, sent]), [["cleared", false]]);
});

/** The snapshots of a terminal that shows each of `screens` for 300 ms. */
async function terminalSnapshots(screens) {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("terminal");
  rig.desktop.focus("Terminal", { role: "terminal", value: "$ " });
  rig.clock.advance(1000);
  for (const screen of screens) {
    rig.desktop.set("Terminal", screen);
    rig.clock.advance(300);
  }
  rig.clock.advance(6000);
  return rig.snapshots().slice(1).join("\n");
}

Deno.test("a command on the top row outlives `clear`, and what was half typed does not", async () => {
  const screens = ["$ dat", "$ datw", "$ dat", "$ date\nSaturday\n$ cl", "$ date\nSaturday\n$ clear", "$ "];
  assert.equal(await terminalSnapshots(screens), "$ date\nSaturday\n$ clear\n$ ");
  assert.doesNotMatch(await terminalSnapshots(["$ pay 4111 1111 11", "$ pay 4111 1111 1111 1111"]), /4111/);
});

Deno.test("lines that scroll past are kept when others repeat, or begin as they do", async () => {
  const rows = Array.from({ length: 30 }, (_, i) => [`t${i}`, "ok"]).flat();
  const kept = await terminalSnapshots([0, 10, 20, 30, 40, 48].map((top) => rows.slice(top, top + 12).join("\n")));
  assert.deepEqual(kept.match(/t\d+/g), rows.filter((row) => row !== "ok"));
});

Deno.test("the last of a run of messages counts as sent when the user leaves half a second after it", async () => {
  await using rig = recorderWithFakeDesktop();
  let text = "question";
  rig.desktop.open("chat", { text });
  for (const message of ["one", "two", "three", "four"]) {
    rig.clock.advance(500);
    rig.desktop.type("Message", message);
    rig.desktop.clear("Message");
    rig.clock.advance(100);
    rig.desktop.change({ text: text += `\nme: ${message}` });
    rig.clock.advance(400);
  }
  rig.desktop.open("editor");
  rig.clock.advance(1000);
  const { events } = await query(rig.context, { kind: "text.committed" });
  assert.deepEqual(events.map(({ sent }) => sent), [true, true, true, true]);
});

Deno.test("with snapshots off, a new URL that comes with no new title is still noticed soon", async () => {
  await using rig = recorderWithFakeDesktop({ snapshots: false });
  rig.desktop.open("app", { url: "https://app.example/1", text: "one" });
  rig.clock.advance(2000);
  rig.desktop.change({ url: "https://app.example/2", text: "two" });
  rig.clock.advance(2000);
  assert.equal(rig.events("window.changed").at(-1).window.url, "https://app.example/2");
});

Deno.test("a snapshot is taken as soon as snapshots are turned on", async () => {
  await using rig = recorderWithFakeDesktop({ snapshots: false });
  rig.desktop.open("editor", { text: "words" });
  rig.clock.advance(2000);
  rig.configure({});
  rig.clock.advance(500);
  assert.deepEqual(rig.snapshots(), ["words"]);
});

Deno.test("the characters of icon fonts are not stored", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("editor", { text: "\uea60\n\ueab6 src\n\n\uea87 0 \uea6c 2\nmain\u{f062c}dev \ue0b0\n  indented" });
  rig.clock.advance(1000);
  assert.deepEqual(rig.snapshots(), ["src\n\n0 2\nmain dev\n  indented"]);
});

Deno.test("the screen is not read in the middle of typing, but as soon as that pauses", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("editor", { text: "notes" });
  rig.desktop.focus("Note");
  rig.clock.advance(1000);
  for (let key = 0; key < 40; key++) {
    rig.desktop.type("Note", "x");
    rig.clock.advance(300);
  }
  assert.deepEqual(rig.snapshots(), ["notes"]);
  rig.clock.advance(700);
  assert.deepEqual(rig.snapshots(), ["notes", `notes\n${"x".repeat(40)}`]);
});

Deno.test("each of a run of mails under one title is kept, if it stood for two seconds", async () => {
  for (const ms of [2000, 2500, 3000, 4000]) {
    await using rig = recorderWithFakeDesktop();
    const mails = Array.from({ length: 12 }, (_, number) => `from${number} about${number} says${number}`);
    rig.desktop.open("mail");
    for (const text of mails) {
      rig.desktop.change({ text });
      rig.clock.advance(ms);
    }
    rig.finish();
    assert.deepEqual(rig.snapshots(), mails);
  }
});
