import assert from "node:assert/strict";
import { card, chunks, expand, Random } from "../../../../tests/support/scrub/cases.ts";
import { scrub } from "../mod.ts";

const random = new Random("cards");

Deno.test("numbers that stand side by side in a log are no card", () => {
  const records = [
    "261228 09{d4} {n1}{d3} INFO dfs.DataNode: Receiving block blk_-{n1}{d18} dest: /10.250.{n1}.6:50010",
    "261228 09{d4} {n1}{d2} INFO served blk_{n1}{d18} of length {n1}{d3}",
    "20261228-09:{d2}:{d2}:{d3}|Step_LSC|30002312|onStandStepChanged {n1}{d3}",
    "17{d8} worker 3 handled a request from port {n1}{d5}",
    "17{d11} queue depth is now {n1}{d2}",
    "2026-12-28 09:15:{d2} listening on 0.0.0.0:{n1}{d3}",
    "12-28 09:15:{d2}.{d3}  {n1}{d3}  {n1}{d3} D PowerManager: released {n1}{d7}",
    "- 11{d8} 2026.12.28 R02-M1 parity error at {n1}{d4}",
    "shard=-{n1}{d18} range (-{n1}{d17}, -{n1}{d15}] moved by -{n1}{d15}",
    "-{n1}{d18}",
    "object hashCode: {n1}{d18}",
  ];
  for (const record of records) {
    const lines = Array.from({ length: 400 }, () => expand(random, record));
    assert.deepEqual(scrub(lines.join("\n")).split("\n"), lines);
  }
});

Deno.test("a card goes when a line ends inside it, and after a dash that is no minus", () => {
  const plain = card(random, "4", [16], "");
  const grouped = chunks(plain, 4);
  const texts = [
    `please charge ${grouped.slice(0, 2).join(" ")}\n${grouped.slice(2).join(" ")} for the room`,
    `$ echo the number that she gave me is ${plain.slice(0, 7)}\n${plain.slice(7)} ok\n$`,
    `@@ -1 +1 @@\n-${plain}\n+none`,
    `my card -${plain}`,
    `Ann -${grouped.join(" ")}`,
    `${plain}:12:29`,
  ];
  for (const text of texts) assert.match(scrub(text), /\[REDACTED_CARD\]/, text);
});
