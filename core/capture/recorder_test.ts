import assert from "node:assert/strict";
import { UserError } from "../base/errors.ts";
import { recorderWithFakeDesktop } from "../../tests/support/fake_desktop.ts";
import { connectTo } from "../../tests/support/stored.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

Deno.test("nothing is read until recording is enabled", async () => {
  await using rig = recorderWithFakeDesktop({ enabled: false });
  rig.desktop.open("editor", { text: "words" });
  rig.clock.advance(MINUTE);
  assert.equal(rig.desktop.reads, 0);
  assert.deepEqual(rig.finish(), [["(off)", 60]]);
});

Deno.test("a spinner or unread count is one visit; a settled title or a new URL starts another", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("mail", { title: "Inbox", url: "https://mail.example/inbox" });
  for (const title of ["Inbox", "(1) Inbox", "⠋ Inbox (12)", "● Inbox", "Inbox"]) {
    rig.desktop.change({ title });
    rig.clock.advance(4000);
  }
  rig.desktop.change({ title: "Invoice 1001" });
  rig.clock.advance(10_000);
  rig.desktop.change({ title: "Invoice 1002" });
  rig.clock.advance(10_000);
  rig.desktop.change({ url: "https://mail.example/other" });
  rig.clock.advance(5000);
  assert.deepEqual(rig.finish(), [["Inbox", 20], ["Invoice 1001", 10], ["Invoice 1002", 10], ["Invoice 1002", 5]]);
  assert.equal(rig.events("app.activated").length, 1);
});

Deno.test("a title that never settles is announced at most once a second, and the latest wins", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("terminal");
  for (let i = 0; i < 100; i++) {
    rig.clock.advance(100);
    rig.desktop.change({ title: `step ${i}` });
  }
  rig.clock.advance(5000);
  const changes = rig.events("window.changed");
  assert.ok(changes.slice(1).every(({ ts }, i) => Date.parse(ts) - Date.parse(changes[i].ts) >= 1000));
  assert.equal(changes.at(-1).window.title, "step 99");
  assert.deepEqual(rig.finish(), [["terminal", 10], ["step 99", 5]]);
});

Deno.test("an excluded window is a gap that names no app, and no window in front is not work", async () => {
  await using rig = recorderWithFakeDesktop();
  for (const key of ["editor", "keepassxc", undefined, "editor"]) {
    rig.desktop.open(key, { text: `text of ${key}` });
    rig.clock.advance(10_000);
  }
  assert.deepEqual(rig.finish(), [["editor", 10], ["(excluded)", 10], ["(unseen)", 10], ["editor", 10]]);
  assert.doesNotMatch(JSON.stringify(rig.events()), /keepass/);
});

Deno.test("a moment in the shell is a part of the visit before it, a long stay is a gap, and neither is read", async () => {
  await using rig = recorderWithFakeDesktop();
  const activeVisit = (key, seconds, options) => {
    rig.desktop.open(key, options);
    rig.clock.advance(seconds * 1000);
  };
  activeVisit("editor", 10, { text: "words" });
  activeVisit("gnome-shell", 5, { title: "canary", text: "canary" });
  assert.deepEqual([rig.recorder.condition.front, rig.recorder.condition.app.id], ["recorded", "editor"]);
  activeVisit("editor", 10);
  activeVisit("some-panel", 3, { shell: true, title: "canary", text: "canary" });
  activeVisit("mail", 10);
  activeVisit("some-panel", 60);
  activeVisit("mail", 10);
  assert.deepEqual(rig.finish(), [["editor", 28], ["mail", 10], ["(excluded)", 60], ["mail", 10]]);
  assert.doesNotMatch(JSON.stringify(rig.events()), /canary|shell|panel/);
});

Deno.test("input with no window in sight is not idleness", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.clock.advance(MINUTE);
  assert.equal(rig.recorder.condition.front, "unseen");
  rig.clock.advance(10 * MINUTE, { idle: true });
  assert.equal(rig.recorder.condition.front, "away");
  assert.deepEqual(rig.finish(), [["(unseen)", 60], ["(idle)", 600]]);
});

Deno.test("an app that exposes nothing, or hangs, keeps its time under its own name", async () => {
  await using rig = recorderWithFakeDesktop();
  for (
    const [key, options] of [["game", { accessible: false }], ["stuck", { hung: true }], ["editor", { text: "words" }]]
  ) {
    rig.desktop.open(key, options);
    rig.clock.advance(10_000);
  }
  assert.deepEqual(rig.finish(), [["game", 10], ["stuck", 10], ["editor", 10]]);
  assert.deepEqual([...rig.store.visits()].map(({ textless }) => textless), [true, true, undefined]);
  assert.deepEqual(rig.snapshots(), ["words"]);
});

Deno.test("a locked night is not work, and even a short lock ends the visit", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("editor");
  for (
    const [locked, ms] of [[false, 10 * MINUTE], [true, HOUR], [false, 5 * MINUTE], [true, 20_000], [false, MINUTE]]
  ) {
    rig.desktop.system({ locked });
    rig.clock.advance(ms, { idle: locked });
    rig.desktop.presence.idleMs = 0;
  }
  assert.deepEqual(rig.finish(), [["editor", 600], ["(locked)", 3600], ["editor", 300], ["(locked)", 20], [
    "editor",
    60,
  ]]);
});

Deno.test("idle time is taken back to the last input, while a changing window is still captured", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("build", { text: "running" });
  rig.clock.advance(MINUTE);
  rig.clock.advance(10 * MINUTE, { idle: true });
  rig.desktop.change({ text: "failed" });
  rig.clock.advance(10 * MINUTE - 1000, { idle: true });
  rig.clock.advance(MINUTE + 1000);
  const [before, idle, aside, after] = rig.finish();
  assert.deepEqual([before, idle[0], aside, after[0]], [["build", 60], "(idle)", ["build", 0], "build"]);
  assert.ok(Math.abs(idle[1] - 1200) <= 2 && idle[1] + after[1] === 1260);
  assert.deepEqual(rig.snapshots(), ["running", "failed"]);
});

Deno.test("a playing video is not away, and the absence after it starts at its end", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("player");
  rig.desktop.system({ inhibited: true });
  rig.clock.advance(30 * MINUTE + 100, { idle: true });
  rig.desktop.system({ inhibited: false });
  rig.clock.advance(10 * MINUTE, { idle: true });
  assert.deepEqual(rig.finish(), [["player", 1800], ["(idle)", 600]]);
});

Deno.test("sleep and a clock that is set make no negative or giant visit", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("editor");
  for (const jump of [0, 16 * HOUR, -HOUR, 365 * 24 * HOUR]) {
    rig.clock.jump(jump);
    rig.clock.advance(MINUTE);
  }
  const stretches = rig.finish();
  assert.deepEqual(stretches.filter(([what]) => what === "editor").map(([, seconds]) => seconds), [60, 60, 60, 60]);
  assert.deepEqual(stretches[1], ["(asleep)", 16 * 3600]);
});

Deno.test("a withdrawn permission, unreadable settings and a timed pause each show, leave a gap and pass", async () => {
  await using rig = recorderWithFakeDesktop();
  const states = [];
  const then = (change) => {
    change();
    rig.desktop.system({});
    rig.clock.advance(10_000);
    states.push([rig.recorder.condition.state, rig.recorder.condition.problem?.cause]);
  };
  then(() => rig.desktop.open("editor"));
  then(() => rig.desktop.blocked = { cause: "no permission", remedy: "give it" });
  then(() => rig.desktop.blocked = undefined);
  then(() => rig.configure(new UserError("broken")));
  then(() => rig.configure({ pause: { until: new Date(rig.context.now() + 4000).toISOString() } }));
  const fine = ["recording", undefined];
  assert.deepEqual(states, [fine, ["blocked", "no permission"], fine, ["failed", "broken"], fine]);
  assert.deepEqual(rig.finish(), [
    ["editor", 10],
    ["(blocked)", 10],
    ["editor", 10],
    ["(stopped)", 10],
    ["(paused)", 4],
    ["editor", 6],
  ]);
});

Deno.test("capture queues while another process holds the store, and a rule added meanwhile still applies", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("editor", { text: "first" });
  rig.clock.advance(1000);
  const other = connectTo(rig.home);
  other.exec("BEGIN IMMEDIATE");
  for (const key of ["diary", "mail"]) {
    rig.desktop.open(key, { text: `text of ${key}` });
    rig.clock.advance(5000);
  }
  rig.configure({ rules: { list: [{ id: 1, kind: "app", value: "diary" }] } });
  other.close();
  rig.clock.advance(2000);
  assert.deepEqual(rig.snapshots(), ["first", "text of mail"]);
  assert.deepEqual(rig.finish(), [["editor", 1], ["(excluded)", 5], ["mail", 7]]);
});

Deno.test("a window that moves on by itself while the user is away leaves no hole in the idle time", async () => {
  await using rig = recorderWithFakeDesktop({ idleMinutes: 1 });
  rig.desktop.open("player");
  rig.clock.advance(10_000);
  rig.clock.advance(30_000, { idle: true });
  rig.desktop.change({ title: "next song" });
  rig.clock.advance(90_000, { idle: true });
  assert.deepEqual(rig.finish().filter(([, seconds]) => seconds), [["player", 10], ["(idle)", 120]]);
});

Deno.test("a number that keeps changing in a title does not keep starting visits", async () => {
  for (const [title, visits] of [[(i) => `$${67_000 + i}.50 BTC`, 1], [(i) => `BTC ${67_000 + i}`, 3]]) {
    await using rig = recorderWithFakeDesktop();
    for (let i = 0; i < 60; i++) {
      rig.desktop.open("ticker", { title: title(i) });
      rig.clock.advance(5000);
    }
    assert.equal(rig.events("window.changed").length, visits);
    assert.equal(rig.finish().length, visits);
  }
});

Deno.test("documents whose titles differ in a number are visits of their own", async () => {
  await using rig = recorderWithFakeDesktop();
  for (let i = 0; i < 6; i++) {
    rig.desktop.open("ledger", { title: `Invoice ${1000 + i}` });
    rig.clock.advance(30_000);
  }
  assert.equal(rig.finish().length, 6);
});
