import assert from "node:assert/strict";
import { titleGist } from "./titles.ts";

Deno.test("titles of one document have one gist", () => {
  for (
    const titles of [
      ["Inbox - Mail", "(3) Inbox - Mail", "Inbox (1,204) - Mail", "[99+] Inbox - Mail", "Inbox - 2 new items - Mail"],
      ["notes.txt - Editor", "*notes.txt - Editor", "● notes.txt - Editor", "notes.txt [modified] - Editor"],
      ["⠋ Building", "⠙ Building", "| Building", "✳ Building", "Building... 45%"],
      ["Call 00:12", "Call 1:02:13"],
    ]
  ) assert.equal(new Set(titles.map(titleGist)).size, 1, titles[0]);
});

Deno.test("titles of different documents have different gists", () => {
  const titles = ["Invoice 1001", "Invoice 1002", "report (1).pdf", "report (2).pdf", "C", "C++", "C#", "日記", "予定"];
  assert.equal(new Set(titles.map(titleGist)).size, titles.length);
});
