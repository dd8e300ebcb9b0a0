import assert from "node:assert/strict";
import { inPageWords, refusalInPageWords } from "./words.ts";

Deno.test("the page's words name no command, rule number or Punycode", () => {
  const cases = {
    "Rule 40 excludes it, and a block beats an allow.": "It is excluded too, and an exclusion always wins.",
    "No app has this name; `daybook apps --since 90d` lists them. Check it.": "No app has this name. Check it.",
    "`daybook doctor` checks the rest.": "",
    "not recorded (rule 7: domain xn--bcher-kva.example)": "not recorded (excluded site bücher.example)",
    "This removes 1 event and 20 events.": "This removes 1 record and 20 records.",
    "digests.command is empty. Set it, as in `daybook config digests.command '[\"w\"]'`.": "The command is empty.",
    "If you have a backup, `daybook import` of it helps.": "If you have a backup, `daybook import` of it helps.",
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
