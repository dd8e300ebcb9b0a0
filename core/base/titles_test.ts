import assert from "node:assert/strict";
import { titleGist } from "./titles.ts";

Deno.test("titles of one document have one gist", () => {
  for (
    const titles of [
      ["Inbox - Mail", "(3) Inbox - Mail", "Inbox (1,204) - Mail", "[99+] Inbox - Mail", "Inbox - 2 new items - Mail"],
      ["notes.txt - Editor", "*notes.txt - Editor", "● notes.txt - Editor", "notes.txt [modified] - Editor"],
      ["⠋ Building", "⠙ Building", "| Building", "✳ Building", "Building... 45%"],
      ["$67,432.10 BTC", "$67,501 BTC", "67,432.10 BTC", "67.432,10 € BTC", "▲ 987.25 (+1.20%) BTC", "▼ 1.0842 BTC"],
      ["Call 00:12", "Call 1:02:13"],
    ]
  ) assert.equal(new Set(titles.map(titleGist)).size, 1, titles[0]);
});

Deno.test("titles of different documents have different gists", () => {
  const titles = ["Invoice 1001", "Invoice 1002", "report (1).pdf", "report (2).pdf", "C", "C++", "C#", "日記", "予定"];
  titles.push("Part 3.1", "Part 3.2", "10.0.0.12", "10.0.0.13", "12.03.2027", "13.03.2027", "v1.20", "v1.21");
  assert.equal(new Set(titles.map(titleGist)).size, titles.length);
});
