import assert from "node:assert/strict";
import { dump, event, load, NOW } from "../../../tests/support/records.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { query } from "../../operations/history/query.ts";

const ran = (seconds, text, exit) =>
  event(seconds, "Terminal", "sh", text, { kind: "command.ran", source: "shell", exit, durationMs: 900, cwd: "/src" });
const typed = (seconds, app, text, more) =>
  event(seconds, app, "sh", text, { kind: "text.committed", reason: "blur", ...more });

async function historyOf(records) {
  const box = scratch({ now: () => NOW });
  await load(box, records);
  /** The hits of every page. */
  async function hits(input) {
    const { events, next } = await query(box.context, { since: "7d", ...input });
    const own = events.map(({ source = "screen", kind, exit }) => `${source} ${kind} ${exit ?? ""}`.trim());
    return next ? [...own, ...await hits({ ...input, cursor: next })] : own;
  }
  return { ...box, hits };
}

Deno.test("a line that two sources show, with other spacing, is one hit", async () => {
  await using box = await historyOf([
    event(1, "Code", "a.ts", "\tconst  tide = 4;", { source: "editor" }),
    event(2, "Code", "a.ts", "const tide = 4;", { source: "ocr" }),
    event(3, "Code", "a.ts", "  const tide = 4;"),
  ]);
  assert.deepEqual(await box.hits({ text: "tide" }), ["screen content.snapshot"]);
  assert.deepEqual(await box.hits({ kind: "content.snapshot" }), ["editor content.snapshot"]);
});

Deno.test("text that two sources saw typed is one hit, and is two when typed again later", async () => {
  await using box = await historyOf([
    typed(1, "Code", "  let tide", { source: "editor" }),
    typed(2, "Code", "let tide", { element: { role: "text_area", label: "Editor" } }),
    typed(60, "Code", "let tide"),
  ]);
  for (const input of [{ text: "tide" }, { kind: "text.committed" }]) {
    assert.deepEqual(await box.hits(input), ["screen text.committed", "editor text.committed"]);
  }
});

Deno.test("each run of a command is one hit, which stands for its typing and its row on screen", async () => {
  await using box = await historyOf([
    typed(1, "Terminal", "make tide"),
    event(1.5, "Terminal", "sh", "me@box:~$ make tide"),
    ran(2, "make tide", 2),
    event(3, "Terminal", "sh", "me@box:~$ make tide\nno rule"),
    ran(30, "make tide", 0),
    typed(31, "Terminal", "make tide"),
    event(32, "Terminal", "sh", "me@box:~$ make tide\nno rule\nme@box:~$ make tide\ndone"),
  ]);
  for (const limit of [1, 50]) {
    assert.deepEqual(await box.hits({ text: "tide", limit }), ["shell command.ran 0", "shell command.ran 2"]);
  }
  assert.deepEqual(await box.hits({ text: "no rule" }), ["screen content.snapshot"]);
  assert.deepEqual(await box.hits({ failed: true }), ["shell command.ran 2"]);
  assert.deepEqual(await box.hits({ failed: true, text: "/src" }), ["shell command.ran 2"]);
  const { exit, durationMs, cwd } = (await dump(box)).find(({ kind }) => kind === "command.ran");
  assert.deepEqual([exit, durationMs, cwd], [2, 900, "/src"]);
});
