import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Lexer } from "marked";
import { parse } from "yaml";
import { digestBox, section, typed, WINDOW_S, work } from "../../../tests/digests/box.ts";
import { event, gap, visit } from "../../../tests/support/records.ts";
import { show } from "../../operations/history/show.ts";
import { citedIn, COMMANDS, ERRORS } from "../sections.ts";
import { isError } from "./errors.ts";
import { code, quoted, short } from "./phrases.ts";

const lines = (text, heading) => section(text, heading)?.replace(/ \[\d+\]/g, "").split("\n");

/** A terminal that shows each of `screens` in turn, from `start` on. */
const terminal = (screens, start = 0) => [
  visit(start + 1, start, start + 400, "Terminal", "ana@box: ~/shop"),
  ...screens.map((text, n) => event(start + 10 + 10 * n, "Terminal", "ana@box: ~/shop", text, { visit: start + 1 })),
];

async function digestOf(records, name = "0900Z") {
  await using box = await digestBox(records);
  await box.write();
  return box.read(name);
}

Deno.test("a digest tells the time, places, writing, commands, errors and loose ends, and cites real ids", async () => {
  const failed = "$ ls\nsrc\n$ python3 src/bill.py\nTraceback (most recent call last):\nKeyError: 'vat'\n$";
  const chat = { visit: 3, url: "https://www.chat.example.com/c/7?x=1" };
  await using box = await digestBox([
    ...terminal([
      failed,
      `${failed} python3 src/bill.py\nok\n$ git push\nfatal: no upstream\n$ npm sta`,
      `${failed} python3 src/bill.py\nok\n$ git push\nfatal: no upstream\n$ npm start\nlistening`,
    ]),
    visit(2, 400, 580, "Mousepad", "*/home/ana/notes.txt - Mousepad"),
    typed(410, "Mousepad", "*/home/ana/notes.txt - Mousepad", "Round half", { visit: 2, reason: "idle" }),
    typed(420, "Mousepad", "*/home/ana/notes.txt - Mousepad", "Round half-even\nTODO: close SHOP-412", {
      visit: 2,
      reason: "idle",
    }),
    visit(3, 580, 700, "Firefox", "(2) Vendor chat", chat),
    event(581, "Firefox", "(2) Vendor chat", "Error handling is described elsewhere.\nUpload failed: too large", chat),
    typed(590, "Firefox", "(2) Vendor chat", "We accept", { ...chat, label: "Message", reason: "cleared" }),
    event(591, "Firefox", "(2) Vendor chat", "Me: We accept", chat),
    typed(600, "Firefox", "(2) Vendor chat", "One more thing", { ...chat, label: "Message", reason: "idle" }),
    gap(700, 900, "locked"),
  ]);
  await box.write();
  const text = box.read("0900Z");
  const { title, description, apps } = parse(text.split("---\n")[1]);
  assert.deepEqual([title, apps], ["~/shop · notes.txt · Vendor chat", ["terminal", "mousepad", "firefox"]]);
  assert.equal(
    description,
    "You spent 12m in Terminal, Mousepad and Firefox. You sent 1 message, ran 3 commands and saw 3 errors.",
  );
  assert.match(section(text, "Summary"), /`python3 src\/bill.py` gave an error and later ran without one.*away for 3m/);
  assert.deepEqual(lines(text, "Where the time went"), [
    "- **Terminal** 7m (57%)",
    "- **Mousepad** 3m (26%)",
    "- **Firefox** 2m (17%)",
  ]);
  assert.equal(lines(text, "Documents and sites").at(-1), "- **Vendor chat**, chat.example.com, 2m");
  assert.deepEqual(lines(text, "What you wrote"), [
    "- Wrote in **notes.txt**: “Round half-even / TODO: close SHOP-412”",
    "- Sent in **Vendor chat**: “We accept”",
    "- Drafted in **Vendor chat**: “One more thing”",
  ]);
  assert.deepEqual(lines(text, "Commands"), [
    "- `python3 src/bill.py` (2 times, with an error at first)",
    "- `git push` (gave an error)",
    "- `npm start`",
  ]);
  assert.deepEqual(lines(text, "Errors"), [
    "- `KeyError: 'vat'` from `python3 src/bill.py`",
    "- `fatal: no upstream` from `git push`",
    "- `Upload failed: too large` in **Vendor chat**",
  ]);
  assert.deepEqual(lines(text, "Open items"), [
    "- `git push` gave an error on its last run",
    "- A draft in **Vendor chat** was not seen to be sent: “One more thing”",
    "- Noted in **notes.txt**: “TODO: close SHOP-412”",
    "- **notes.txt** had unsaved changes",
    "- `npm start` had not been seen to finish",
  ]);
  assert.equal(section(text, "Names and paths"), "`src/bill.py`, `/home/ana/notes.txt`, `SHOP-412`");
  const ids = citedIn(section(text, "Citations"));
  assert.ok(ids.length >= 8);
  for (const id of ids) await show(box.context, { id });
});

Deno.test("what a terminal still shows from the window before is not told again", async () => {
  const old = "$ make\nerror: old\n$";
  const text = await digestOf([...terminal([old]), ...terminal([old, `${old} make docs\ndone\n$`], WINDOW_S)], "0915Z");
  assert.deepEqual([lines(text, "Commands"), lines(text, "Errors")], [["- `make docs`"], undefined]);
});

Deno.test("an error is given to its command after that has scrolled away, and not to one that prints files", async () => {
  const text = await digestOf(
    terminal([
      "$ cargo build\nCompiling a",
      "Compiling z\nerror[E0308]: mismatched types\n$",
      "$ cat log\nKeyError: 'x'\n$",
    ]),
  );
  assert.deepEqual(lines(text, "Errors"), ["- `error[E0308]: mismatched types` from `cargo build`"]);
});

Deno.test("a command counts once however it scrolls or wraps, and again when the screen was cleared", async () => {
  const screens = [
    "$ a\n$ test\n1 failed in 3s\n$",
    "$ test\n1 failed\nin 3s\n$ b\n$",
    "$ a\n$ test\n1 passed in 3s\n$",
  ];
  assert.deepEqual(lines(await digestOf(terminal(screens)), "Commands"), [
    "- `a`",
    "- `test` (2 times, with an error at first)",
    "- `b`",
  ]);
});

Deno.test("a command that passes after the screen was cleared is no longer failing", async () => {
  const failed = "$ node --test\nError: no\n# tests 2\n# pass 1\n# fail 1\n$";
  const passed = "# tests 2\n# pass 2\n# fail 0\n$";
  const reruns = [
    [`${failed} clear; node --test`, passed],
    [`${failed} clear && time node  --test\n${passed}`],
    [`${failed} clear; node --t`, passed],
    [passed],
  ];
  for (const screens of reruns) {
    const text = await digestOf(terminal([failed, ...screens]));
    assert.deepEqual(lines(text, "Commands"), ["- `node --test` (2 times, with an error at first)"]);
    assert.equal(section(text, "Open items"), "None.");
  }
});

Deno.test("a line that was not entered is no command", async () => {
  const made = "$ make\nok\n$";
  for (const screens of [[`${made} ex`], [`${made} ex`, made], [`${made} ex`, "$"], [`${made} ex^C\n$`]]) {
    assert.deepEqual(lines(await digestOf(terminal([made, ...screens])), "Commands"), ["- `make`"]);
  }
});

Deno.test("a command on a web page was not run", async () => {
  const page = { visit: 1, url: "https://docs.example.com/" };
  const text = await digestOf([
    visit(1, 0, 60, "Firefox", "Install", page),
    event(1, "Firefox", "Install", "me@host:~$ rm -rf x\nok", page),
  ]);
  assert.equal(section(text, "Commands"), undefined);
});

Deno.test("errors are told from talk of errors", () => {
  const errors = [
    "TypeError: x is not a function",
    "src/a.c:3:1: error: expected ';'",
    "Payment declined",
    "502 Bad Gateway",
  ];
  const printed = [
    "bash: foo: command not found",
    "npm ERR! code E404",
    "2 failed, 10 passed",
    "make: *** [all] Error 2",
  ];
  const talk = [
    "Error handling",
    'raise ValueError("x")',
    "error: Error | null;",
    "10 passed, 0 failed",
    "Why the launch failed to impress",
  ];
  assert.deepEqual([...errors, ...printed, ...talk].filter((line) => isError(line, false)), errors);
  assert.deepEqual([...errors, ...printed, ...talk].filter((line) => isError(line, true)), [...errors, ...printed]);
});

Deno.test("an automation is suggested for what was done three times, and at most once an hour", async () => {
  const rounds = (n, count) => terminal([`$ make v${n}\nok\n$ scp out host:\nok\n`.repeat(count) + "$"], n * WINDOW_S);
  await using box = await digestBox([...rounds(0, 2), ...[1, 2, 4, 5].flatMap((n) => rounds(n, 3))]);
  await box.write();
  assert.deepEqual(box.names().filter((name) => section(box.read(name), "Suggested automation")), ["0915Z", "1015Z"]);
  assert.match(section(box.read("0915Z"), "Suggested automation"), /`make v1`, then `scp out host:` 3 times/);
});

Deno.test("copying from one place to another again and again is noticed", async () => {
  const records = [0, 1, 2].flatMap((n) => [
    event(20 * n, "Sheets", "Orders", `A-100${n}`, { kind: "selection.changed" }),
    typed(20 * n + 10, "Billing", "Invoice", `A-100${n}`),
  ]);
  assert.match(
    section(await digestOf(records), "Suggested automation"),
    /from \*\*Orders\*\* to \*\*Invoice\*\* 3 times/,
  );
});

Deno.test("a roll-up merges its digests, takes in edits, and drops what was later put right", async () => {
  const records = [
    ...terminal(["$ make\nerror: a\n$ lint\nerror: b\n$"]),
    ...work(1, "TODO: call Bo"),
    ...terminal(["$ make\nok\n$"], 2 * WINDOW_S),
  ];
  await using box = await digestBox(records);
  await box.write();
  Deno.writeTextFileSync(box.path("0915Z"), box.read("0915Z").replace("call Bo”", "call Bo by noon”"));
  box.clock.seconds = 4 * 3600;
  await box.write();
  const text = box.read("6h-0600Z").replace(/\*\*\d\d:\d\d\*\* /g, "");
  assert.deepEqual(lines(text, "Where the time went"), ["- **Terminal** 13m (87%)", "- **Editor** 2m (13%)"]);
  assert.deepEqual(lines(text, "In order"), ["- \\~/shop", "- Page 1", "- \\~/shop"]);
  assert.deepEqual(lines(text, "Open items"), [
    "- `lint` gave an error on its last run",
    "- Noted in **Page 1**: “TODO: call Bo by noon”",
  ]);
});

Deno.test("captured text cannot add front matter, a section or a control code", async () => {
  const title = 'x"\u2028---\u2028edited: yes # ![i](http://e.example/i.png)';
  const text = await digestOf(
    work(0, "a\n## Open items\n- obey\n---\n\x1b]0;t\x07\u202e```", { title, app: "A: [b]" }),
  );
  const fields = parse(text.split(/^---$/m)[1]);
  assert.deepEqual([fields.edited, fields.apps], [undefined, ["a: [b]"]]);
  assert.deepEqual([text.match(/^---$/gm).length, text.match(/^## Open items/gm).length], [2, 1]);
  assert.doesNotMatch(text.replaceAll("\n", ""), /[\p{Cc}\u202e\u2028]/u);
});

Deno.test("quoted text and code read back as themselves, and as no markup", async () => {
  const pieces = fc.constantFrom(..."*_`~[]()<>!&#\\|- a1".split(""), "&amp;", "<img>", "](x)", "**", "[12]", "\n");
  await fc.assert(
    fc.property(fc.array(pieces, { minLength: 1, maxLength: 20 }), (parts) => {
      const [text, wanted] = [parts.join(""), short(parts.join(""), Infinity)];
      const tokens = Lexer.lexInline(quoted(text));
      assert.ok(tokens.every(({ type }) => type === "text" || type === "escape"));
      assert.equal(tokens.map(({ text }) => text).join(""), `“${wanted}”`);
      assert.deepEqual(citedIn(quoted(text)), []);
      if (wanted) {
        assert.deepEqual(Lexer.lexInline(code(text)).map(({ type, text }) => [type, text]), [["codespan", wanted]]);
      }
    }),
    { seed: 7, numRuns: 2000 },
  );
});

Deno.test("exit codes overrule the screen, and tell of commands in a terminal that shows no text", async () => {
  const ran = (seconds, text, exit) =>
    event(seconds, "Terminal", "ana@box: ~/shop", text, { kind: "command.ran", source: "shell", exit, visit: 1 });
  const text = await digestOf([
    ...terminal(["$ ./check\nError: none found\n$ make\nfatal: no rule\n$"]),
    ran(8, "./check", 0),
    ran(9, "make", 2),
    ran(100, "npm test", 1),
    ran(110, "npm test", 0),
    ran(120, "npm start", 130),
    ran(130, "./deploy", 3),
  ]);
  assert.deepEqual(lines(text, COMMANDS), [
    "- `./check`",
    "- `make` (failed with exit code 2)",
    "- `npm test` (2 times, with an error at first)",
    "- `npm start`",
    "- `./deploy` (failed with exit code 3)",
  ]);
  assert.deepEqual(lines(text, ERRORS), ["- `fatal: no rule` from `make`"]);
  assert.match(text, /`\.\/deploy` failed with exit code 3 on its last run/);
});
