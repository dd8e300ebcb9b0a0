import assert from "node:assert/strict";
import * as fc from "fast-check";
import { query } from "../../../operations/history/query.ts";
import { recorderWithFakeDesktop } from "../../../../tests/support/fake_desktop.ts";

function inChat(settings) {
  const rig = recorderWithFakeDesktop(settings);
  rig.desktop.open("chat");
  rig.clock.advance(1000);
  return rig;
}

Deno.test("a message sent before the field settles is kept", async () => {
  await using rig = inChat();
  rig.desktop.type("Message", "We accept");
  rig.desktop.clear("Message");
  rig.clock.advance(1);
  assert.deepEqual(rig.typed(), [["We accept", "cleared"]]);
  assert.deepEqual(rig.events("text.committed")[0].element, { role: "text_field", label: "Message" });
});

Deno.test("a sent message is kept where changes carry no text", async () => {
  await using rig = inChat();
  rig.desktop.bareEdits = true;
  rig.desktop.focus("Message");
  rig.clock.advance(50);
  rig.desktop.type("Message", "We accept");
  rig.clock.advance(50);
  rig.desktop.clear("Message");
  rig.clock.advance(3000);
  assert.deepEqual(rig.typed(), [["We accept", "cleared"]]);
});

Deno.test("every message is kept once, however the changes and reads interleave", async () => {
  const words = ["alpha beta", "gamma", "delta epsilon zeta", "ok", "日本語です", "über uns"];
  const message = fc.tuple(fc.constantFrom(...words), fc.array(fc.boolean(), { minLength: 20, maxLength: 20 }));
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(message, { selector: ([text]) => text, minLength: 1 }), async (messages) => {
      await using rig = inChat();
      for (const [text, reads] of messages) {
        [...text].forEach((character, i) => {
          rig.desktop.type("Message", character);
          if (reads[i]) rig.clock.advance(20);
        });
        rig.desktop.clear("Message");
        if (reads.at(-1)) rig.clock.advance(20);
      }
      rig.clock.advance(3000);
      assert.deepEqual(rig.typed(), messages.map(([text]) => [text, "cleared"]));
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("a field settles when idle, and when the focus or the window is left", async () => {
  await using rig = inChat();
  rig.desktop.type("To", "Dana");
  rig.clock.advance(1400);
  assert.deepEqual(rig.typed(), []);
  rig.clock.advance(200);
  rig.desktop.type("Subject", "Offer");
  rig.clock.advance(100);
  rig.desktop.type("Body", "Dear all");
  rig.clock.advance(100);
  rig.desktop.open("editor");
  rig.clock.advance(100);
  assert.deepEqual(rig.typed(), [["Dana", "idle"], ["Offer", "blur"], ["Dear all", "blur"]]);
  assert.equal(rig.events("text.committed")[2].app.id, "chat");
});

Deno.test("backspacing through a draft is not clearing it", async () => {
  await using rig = inChat();
  rig.desktop.type("Message", "oops");
  for (let i = 0; i < 4; i++) {
    rig.clock.advance(60);
    rig.desktop.backspace("Message");
  }
  rig.clock.advance(3000);
  assert.deepEqual(rig.typed(), []);
});

Deno.test("a toolkit that replaces the whole text at each key clears nothing", async () => {
  await using rig = inChat();
  for (const [i, value] of ["he", "hel", "hell", "hello"].entries()) {
    rig.desktop.set("Message", value, { removed: i ? value.slice(0, -1) : "", inserted: value });
    rig.clock.advance(60);
  }
  rig.clock.advance(2000);
  assert.deepEqual(rig.typed(), [["hello", "idle"]]);
});

for (const lines of [50, 20_000]) {
  Deno.test(`of a document of ${lines} lines the edited line is kept`, async () => {
    await using rig = inChat({ snapshots: false });
    const value = Array.from({ length: lines }, (_, i) => `line ${i}`).join("\n");
    rig.desktop.focus("Document", { role: "text_area", value });
    rig.clock.advance(2000);
    rig.desktop.type("Document", " and more");
    rig.clock.advance(2000);
    assert.deepEqual(rig.typed(), [[`line ${lines - 1} and more`, "idle"]]);
  });
}

Deno.test("a long paste is cut to its cap, at the end being edited", async () => {
  await using rig = inChat({ snapshots: false });
  rig.desktop.focus("Message");
  rig.clock.advance(100);
  const inserted = `${"many words ".repeat(2000)}the end`;
  rig.desktop.set("Message", inserted, { inserted });
  rig.clock.advance(2000);
  const [{ text, truncated }] = rig.events("text.committed");
  assert.ok(truncated && text.endsWith("the end") && text.length <= 8192);
});

Deno.test("another file loaded into the same editor was not typed", async () => {
  await using rig = inChat();
  rig.desktop.focus("Document", { value: "first file" });
  rig.clock.advance(6000);
  const inserted = "second file\n".repeat(100);
  rig.desktop.set("Document", inserted, { removed: "first file", inserted });
  rig.desktop.change({ title: "second.txt" });
  rig.clock.advance(5000);
  assert.deepEqual(rig.typed(), []);
});

Deno.test("password fields are never kept, also after show password", async () => {
  await using rig = inChat();
  rig.desktop.focus("Secret word", { secure: true });
  rig.desktop.type("Secret word", "opensesame");
  rig.clock.advance(2000);
  rig.desktop.focus("Secret word", { secure: false });
  rig.desktop.type("Secret word", "more");
  rig.clock.advance(7000);
  rig.desktop.clear("Secret word");
  rig.clock.advance(7000);
  assert.doesNotMatch(JSON.stringify(rig.events()), /sesame/);
});

Deno.test("a secret typed after a label that was already there is scrubbed", async () => {
  await using rig = inChat({ pause: {} });
  rig.configure({});
  rig.desktop.focus("Document", { value: "db_password = " });
  rig.clock.advance(1000);
  rig.desktop.type("Document", "Zebra7731x");
  rig.clock.advance(7000);
  assert.doesNotMatch(JSON.stringify(rig.events()), /Zebra/);
});

Deno.test("a pause drops what is unsettled, reads nothing, and what was typed in it is never typing", async () => {
  await using rig = inChat({ snapshots: false });
  rig.desktop.type("Message", "unsettled ");
  rig.clock.advance(100);
  rig.configure({ snapshots: false, pause: {} });
  const reads = rig.desktop.reads;
  rig.clock.advance(100);
  rig.desktop.type("Message", "private");
  rig.desktop.type("Other", "elsewhere");
  rig.clock.advance(60_000);
  assert.equal(rig.desktop.reads, reads);
  rig.configure({ snapshots: false });
  rig.clock.advance(3000);
  rig.desktop.type("Other", " public");
  rig.clock.advance(3000);
  rig.desktop.type("Message", " later");
  rig.desktop.clear("Message");
  rig.clock.advance(3000);
  assert.deepEqual(rig.typed(), [["public", "idle"], ["later", "cleared"]]);
});

Deno.test("what is unsettled is dropped when its window becomes excluded", async () => {
  await using rig = inChat();
  rig.desktop.type("Document", "my bank login");
  rig.clock.advance(100);
  rig.desktop.change({ title: "password list" });
  rig.clock.advance(5000);
  assert.deepEqual(rig.typed(), []);
});

Deno.test("a file that is loaded just after its window appears was not typed, but what follows it was", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("editor");
  rig.desktop.focus("Text", { role: "text_area" });
  rig.clock.advance(200);
  rig.desktop.set("Text", "a short file\n", { inserted: "a short file\n" });
  rig.desktop.type("Text", "my line");
  rig.clock.advance(3000);
  assert.deepEqual(rig.typed(), [["my line", "idle"]]);
});

Deno.test("what is typed straight after another file was loaded is kept", async () => {
  await using rig = inChat();
  rig.desktop.focus("Text", { role: "text_area" });
  rig.clock.advance(3000);
  const file = "a line of the other file\n".repeat(20);
  rig.desktop.set("Text", file, { inserted: file });
  rig.desktop.change({ title: "other.txt" });
  rig.clock.advance(300);
  rig.desktop.type("Text", "my line");
  rig.clock.advance(4000);
  assert.deepEqual(rig.typed(), [["my line", "idle"]]);
});

Deno.test("typing that was under way when the field was first read is kept", async () => {
  await using rig = inChat();
  const { value } = rig.desktop.observer;
  rig.desktop.focus("Text", { value: "instant wor" });
  rig.desktop.observer.value = () => ({ text: "instant words", partial: false, ahead: true });
  rig.clock.advance(20);
  rig.desktop.observer.value = value;
  rig.desktop.type("Text", "ds");
  rig.clock.advance(2000);
  assert.deepEqual(rig.typed(), [["instant words", "idle"]]);
});

Deno.test("a draft that is left and taken up again reads back as one text", async () => {
  await using rig = inChat();
  for (const [label, text] of [["Body", "Dear all"], ["To", "Dana"], ["Body", ", we accept"]]) {
    rig.desktop.type(label, text);
    rig.clock.advance(100);
  }
  rig.clock.advance(2000);
  const { events } = await query(rig.context, { kind: "text.committed" });
  assert.deepEqual(events.map(({ text }) => text).sort(), ["Dana", "Dear all, we accept"]);
});

Deno.test("a text that is replaced is kept where the removal is reported as spaces", async () => {
  await using rig = inChat();
  rig.desktop.type("Message", "hello there");
  rig.clock.advance(100);
  rig.desktop.set("Message", "r", { removed: " ".repeat(11), inserted: "r" });
  rig.clock.advance(100);
  assert.deepEqual(rig.typed(), [["hello there", "cleared"]]);
});

Deno.test("what was typed under a rule is not typing once the rule is removed", async () => {
  await using rig = inChat({ rules: { list: [{ id: 1, kind: "app", value: "chat" }] } });
  rig.desktop.type("Message", "private");
  rig.desktop.open("settings");
  rig.clock.advance(1000);
  rig.configure({});
  rig.desktop.open("chat");
  rig.clock.advance(1000);
  rig.desktop.type("Message", " public");
  rig.clock.advance(2000);
  assert.deepEqual(rig.typed(), [["public", "idle"]]);
});

Deno.test("a field that shows its placeholder is empty, but one that its own name is typed into is not", async () => {
  await using rig = inChat();
  for (const word of ["quay", "Search"]) {
    rig.desktop.focus("Search", { hints: ["q"], value: "" });
    for (const key of word) {
      rig.desktop.type("Search", key);
      rig.clock.advance(100);
    }
    rig.clock.advance(2000);
    rig.desktop.set("Search", "Search", { removed: word });
    rig.desktop.set("Search", "Search", { inserted: "Search" });
    rig.clock.advance(2000);
  }
  assert.deepEqual(rig.typed(), [["quay", "idle"], ["quay", "cleared"], ["Search", "idle"], ["Search", "cleared"]]);
});

Deno.test("a line that is typed before its box is known is kept, though the changes came without their text", async () => {
  await using rig = inChat({ snapshots: false });
  rig.desktop.bareEdits = true;
  rig.desktop.type("Name", "a friend");
  rig.clock.advance(3000);
  assert.deepEqual(rig.typed(), [["a friend", "idle"]]);
});

Deno.test("text that leaves a spreadsheet's input for its cell was not cleared, so it is never called sent", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("sheet");
  rig.desktop.focus("Input line", { editsDocument: true });
  rig.clock.advance(2000);
  rig.desktop.type("Input line", "quarterly budget");
  rig.clock.advance(100);
  rig.desktop.clear("Input line");
  rig.clock.advance(2000);
  assert.deepEqual(rig.typed(), [["quarterly budget", "blur"]]);
});
