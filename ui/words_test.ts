import assert from "node:assert/strict";
import { join } from "node:path";
import { installPath } from "../core/base/install.ts";
import { flatten } from "../core/operations/options.ts";
import { readSettings } from "../core/settings/file.ts";
import { optionsSchema } from "../core/settings/schema.ts";
import { scratch } from "../tests/support/scratch.ts";
import { LABELS } from "./settings/labels.ts";
import { inPageWords, refusalInPageWords } from "./words.ts";

Deno.test("the page's words name no command, rule number or Punycode", () => {
  const cases = {
    "Rule 40 excludes it, and a block beats an allow.": "It is excluded too, and an exclusion always wins.",
    "No app has this name; `daybook apps --since 90d` lists them. Check it.": "No app has this name. Check it.",
    "`daybook doctor` checks the rest.": "",
    "not recorded (rule 7: domain xn--bcher-kva.example)": "not recorded (excluded site bücher.example)",
    "This removes 1 event and 20 events.": "This removes 1 record and 20 records.",
    "digests.command is empty. Set it, as in `daybook config digests.command '[\"w\"]'`.": "The command is empty.",
    "If you have a backup, `daybook import` of it helps.": "If you have a backup, importing it helps.",
    "Name another in digests.model.": "Name another in “Model”.",
    "If that lasts, `daybook key restore` takes the recovery key.": "If that lasts, enter the recovery key.",
  };
  for (const [message, expected] of Object.entries(cases)) assert.equal(inPageWords(message), expected);
});

Deno.test("a refusal names no key, and holds none of the validator's words", () => {
  const cases = {
    "retentionDays: must be at least 1": "This must be at least 1.",
    "digests.command.1: must be text; digests.command.2: must be text": "This must be text.",
    "value: Too big: expected string to have <=2048 characters": "That is too long.",
    "lookBack: write a length of time, such as 8h": "Write a length of time, such as 8h.",
    "Run `daybook stop`.": "That did not work.",
  };
  for (const [message, expected] of Object.entries(cases)) assert.equal(refusalInPageWords(message), expected);
});

const KEYS = Object.keys(flatten(optionsSchema.parse({})));

Deno.test("a config.json that cannot be read is explained with no key and no word of a parser's", async () => {
  assert.deepEqual(KEYS.filter((key) => !(key in LABELS)), []);
  await using box = scratch();
  Deno.mkdirSync(box.home);
  const cases = {
    '{"retentionDays": 0}': "“Keep history for” must be at least 1",
    '{"screenshots": {"maxSizeGb": "big"}, "content": 3}': "“Text” must be true or false",
    '{"digests": {"command": [1]}}': "“Command” must be text",
    '{"ocr": {"apps": [""]}}': "“Apps read by OCR” has a value that cannot be used",
    '{"digests": {"modle": ""}}': "daybook has no setting called “modle”",
    '{"rules": {"list": [{"id": 1, "kind": "app", "value": ""}]}}': "a rule in it is not valid",
    '{"pause": {"until": "soon"}}': "the pause in it is not valid",
    '{\n"enabled": true,\n}': "it has a mistake on line 3",
    "[]": "it is not written as it must be",
    "": "it is not written as it must be",
  };
  const path = join(box.home, "config.json");
  for (const [text, reason] of Object.entries(cases)) {
    Deno.writeTextFileSync(path, text);
    const expected = `${path} cannot be read, because ${reason}. Correct the file; it has been left as it is.`;
    assert.throws(() => readSettings(box.home), ({ message }) => !assert.equal(inPageWords(message), expected));
  }
});

/** What only a terminal, the tray, an agent or a file is given. */
const NEVER_ON_THE_PAGE = [
  /^core\/(cli|mcp|privacy\/(scrub|screen|own_output)|app\/tray)\//,
  /^core\/(agents\/(instructions|install\/markdown)|integrations\/shell_hook|app\/(chores|viewer\/\w+))\.ts/,
  /^core\/operations\/text\/(agents|digests|history|reports)\.ts/,
  /^ui\/words\.ts/,
];

function sourcesUnder(folder) {
  return [...Deno.readDirSync(installPath(folder))].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (NEVER_ON_THE_PAGE.some((pattern) => pattern.test(isDirectory ? `${path}/` : path))) return [];
    return isDirectory ? sourcesUnder(path) : /(?<!_test)\.tsx?$/.test(name) ? [path] : [];
  });
}

/** The text that an expression makes, with "7" for each part that is worked out when it runs. */
function textOf(node) {
  if (node.type === "BinaryExpression" && node.operator === "+") return textOf(node.left) + textOf(node.right);
  if (node.type === "TemplateLiteral") return node.quasis.map(({ cooked }) => cooked).join("7");
  return typeof node.value === "string" ? node.value : "7";
}

/** The strings in a source file that read as sentences. */
function messagesIn(path) {
  const texts = [];
  function note(node) {
    const isForAnAgent = node.parent.callee?.name === "NotGranted";
    if (node.parent.type !== "BinaryExpression" && !isForAnAgent) texts.push(textOf(node));
  }
  const create = () => ({ Literal: note, TemplateLiteral: note, BinaryExpression: note, JSXText: note });
  Deno.lint.runPlugin({ name: "words", rules: { all: { create } } }, path, Deno.readTextFileSync(installPath(path)));
  return texts.filter((text) => /\b[a-z]+ [a-z]+\b/.test(text));
}

Deno.test("no message in the source reaches the page with a command, an option or a key in it", () => {
  const keys = KEYS.filter((key) => /[.A-Z]/.test(key)).join("|").replaceAll(".", "\\.");
  const commands = "`(daybook|sudo|apt-get|brew|winget|ollama|tesseract) |\\bdaybook (mcp|config|import|recover)\\b";
  // That option is a browser's, and nothing else makes it give its text.
  const advice = RegExp(`${commands}|(?<![\\w(-])--(?!force-renderer)[a-z]|\\b(${keys})\\b`);
  const messages = ["core", "ffi", "ui"].flatMap(sourcesUnder).flatMap((path) =>
    messagesIn(path).filter((text) => advice.test(text)).map((text) => ({ path, text }))
  );
  assert.ok(messages.length > 50);
  // The page's own text does not pass through `inPageWords`.
  const shown = messages.map(({ path, text }) => `${path}: ${path.startsWith("ui/") ? text : inPageWords(text)}`);
  assert.deepEqual(shown.filter((text) => advice.test(text)), []);
});
