import assert from "node:assert/strict";
import * as fc from "fast-check";
import { safeJson } from "../../cli/command.ts";
import { describeProgram } from "../../cli/program.ts";
import { fence } from "../../base/fence.ts";
import { CSV_HEADER, csvRow } from "../../transfer/csv.ts";
import { withoutOwnOutput } from "./mod.ts";

const OLD = ["CANARY ".repeat(24).trim(), "", '$ echo "CANARY"', "CANARY: {1}", "kim@box:~$ make CANARY", "CANARY"]
  .join("\n");
const ts = "2027-01-02T08:14:03.120Z";
const place = { app: { id: "kitty", name: "kitty" }, window: { title: "CANARY title" } };
const events = [1, 2, 3].map((id) => ({ id, ts, kind: "content.snapshot", ...place, text: OLD, visit: 9 }));
const ANSWERS = {
  fenced: `3 events\n${fence(events.map(() => `[1] on screen: CANARY\n${OLD}`).join("\n"))}`,
  json: safeJson({ untrusted: true, count: 3, events, gaps: [] }, 2),
  jsonl: events.map((event) => safeJson(event)).join("\n"),
  csv: (CSV_HEADER + events.map(csvRow).join("")).replaceAll("\r", "").trim(),
};

const hardWrap = (text, width) => text.split("\n").flatMap((line) => line.match(RegExp(`.{1,${width}}`, "g")) ?? [""]);
const wordWrap = (text, width) =>
  text.split("\n").flatMap((line) => line.match(RegExp(`.{1,${width}}(?: |$)|\\S{${width}}`, "g")) ?? [""]);

Deno.test("a command and its output go, and the work around them stays, whatever the prompt", () => {
  const prompts = [
    "$",
    "kim@box:~/src$",
    "[kim@box daybook]#",
    "(venv) kim@mac src %",
    "bash-5.2$",
    "❯",
    "PS C:\\src>",
  ];
  const commands = [
    "daybook query CANARY",
    "npx deno task cli query CANARY --json | jq -r '.events[].text'",
    "DAYBOOK_HOME=/tmp/d deno task -q cli clear --matching CANARY",
    "deno run -A cli.ts show 7",
    "cd /tmp && ~/bin/daybook rules list",
    "daybook.cmd export",
  ];
  for (const prompt of [...prompts, "➜  src git:(main) ✗", "kim@box ~/src>", "[09:14:03] src »"]) {
    for (const command of commands) {
      const [before, after] = [`${prompt} make\nerror 7`, `${prompt} ls\nnotes.txt`];
      const screen = `${before}\n${prompt} ${command}\nCANARY raw\n\nCANARY\n${after}`;
      assert.equal(withoutOwnOutput(screen), `${before}\n${after}`, `${prompt} ${command}`);
    }
  }
});

Deno.test("every command that the program has is known", async () => {
  const names = (await describeProgram()).commands.map((command) => command.name());
  assert.ok(names.includes("query"));
  assert.deepEqual(names.filter((name) => withoutOwnOutput(`$ daybook ${name}`) !== ""), []);
});

Deno.test("in a terminal, output that no prompt follows goes too; in a document, only the example does", () => {
  assert.equal(withoutOwnOutput("ok\n$ daybook export\nCANARY", { terminal: true }), "ok");
  assert.equal(withoutOwnOutput("Try:\n$ daybook status\nThen read on."), "Try:\nThen read on.");
});

Deno.test("a command that the screen's edge cuts in two is found", () => {
  const line = "kim@box:~/a/long/path$ daybook query CANARY";
  for (let width = 24; width < line.length; width++) {
    const screen = [...hardWrap(line, width), "CANARY", "kim@box:~/a/long/path$"].join("\n");
    assert.equal(withoutOwnOutput(screen), "kim@box:~/a/long/path$", `${width}`);
  }
});

Deno.test("any screenful of an answer goes, wrapped at any width", () => {
  for (const [format, answer] of Object.entries(ANSWERS)) {
    for (const width of [40, 47, 60, 80, 133, 10_000]) {
      const rows = [...hardWrap(`$ cat saved\n${answer}`, width), "$ ls", "notes.txt"];
      for (let top = 0; top < rows.length; top++) {
        const screen = rows.slice(top, top + 24).join("\n");
        const kept = withoutOwnOutput(screen);
        assert.doesNotMatch(kept, /CANARY/, `${format}, ${width} wide:\n${screen}`);
        if (screen.endsWith("$ ls\nnotes.txt")) assert.match(kept, /\$ ls\nnotes.txt$/, `${format}:\n${screen}`);
      }
    }
  }
});

Deno.test("an answer that an agent's interface quotes goes, and the conversation stays", () => {
  const frames = [(row, i) => `  ${i ? " " : "⎿"}  ${row}`, (row) => `│ ${row.padEnd(61)} │`, (row) => `> ${row}`];
  const calls = [
    "● Bash(daybook query CANARY)",
    '● daybook - search_history (MCP)(text: "CANARY")',
    "• Ran daybook query CANARY",
  ];
  for (const answer of [ANSWERS.fenced, ANSWERS.json, JSON.stringify({ text: ANSWERS.fenced })]) {
    for (const [i, frame] of frames.entries()) {
      for (const shown of [4, Infinity]) {
        const quoted = wordWrap(answer, 60).slice(0, shown).map(frame).join("\n");
        const kept = withoutOwnOutput(`What failed?\n\n${calls[i]}\n${quoted}\n\nThe linker did.`);
        assert.doesNotMatch(kept, /CANARY/, quoted);
        assert.match(kept, /^What failed\?\n[^]*The linker did\.$/);
      }
    }
  }
});

Deno.test("work on daybook, tables and other programs' JSON stay", () => {
  for (
    const text of [
      "kim@box:~/src/daybook$ git status\nmodified: cli.ts\nkim@box:~/src/daybook$ deno task test\nok",
      "$ cd daybook && ls\ncli.ts\n$ deno task cli build\ndone",
      "I think daybook status is wrong.\nUse `daybook query` to search.",
      'export const FENCE_TITLE = "UNTRUSTED OBSERVED INPUT";\nexport const GUTTER = "┆ ";',
      "│ name ┆ age │\n│ Kim  ┆ 41  │",
      '{\n  "kind": "Pod",\n  "window": { "title": "x" },\n  "text": "hello"\n}',
      `1,${ts},login,ok\n2,${ts},logout,ok`,
    ]
  ) assert.equal(withoutOwnOutput(text, { terminal: true }), text);
});

Deno.test("whatever the text, only whole lines are taken from it", async () => {
  const piece = fc.constantFrom(
    "\n",
    "\n",
    "$ ",
    "daybook query ",
    "┆ ",
    '"untrusted": true',
    '"',
    "{",
    `${ts},visit,`,
    "x",
  );
  await fc.assert(
    fc.property(fc.array(piece, { size: "large" }), fc.boolean(), (pieces, terminal) => {
      const lines = pieces.join("").split("\n").values();
      const kept = withoutOwnOutput(pieces.join(""), { terminal });
      return kept === "" || kept.split("\n").every((line) => lines.some((original) => original === line));
    }),
    { seed: 5, numRuns: 500 },
  );
});
