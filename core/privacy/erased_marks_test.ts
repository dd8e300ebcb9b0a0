import assert from "node:assert/strict";
import { seededRandom } from "../../tests/support/history_generator.ts";
import { needleOf } from "../store/mod.ts";
import { lineWithout, marksOf, phraseMark } from "./erased_marks.ts";

function known({ seen = [], typed = [], phrases = [] }) {
  const needles = phrases.map(needleOf);
  const marks = new Set([
    ...seen.flatMap((line) => marksOf(line, false)),
    ...typed.flatMap((line) => marksOf(line, true)),
    ...needles.map(phraseMark),
  ]);
  return { has: (mark) => marks.has(mark), phraseLengths: needles.map(({ length }) => length) };
}

Deno.test("an erased line is known when it is added to, edited or cut short, and other words stay", () => {
  const erased = known({
    seen: [
      "Home",
      "the canary sings at dawn",
      "heron 2 min ago",
      "Order 1",
      "会議は月曜日の午後三時に本社で行われます",
    ],
    typed: ["okay"],
  });
  for (
    const [shown, kept] of [
      ["so the canary sings at dawn!", "so"],
      ["the canary sings loudly at dawn", "loudly at dawn"],
      ["the canary sings at", undefined],
      ["  THE CANARY  SINGS AT DAWN", undefined],
      ["heron an hour ago", undefined],
      ["Home", undefined],
      ["Home page", "Home page"],
      ["Order 100", "Order 100"],
      ["me: okay", "me:"],
      ["The Tokay gecko", "The Tokay gecko"],
      ["田中：会議は月曜日の午後三時に本社で行われます", "田中："],
      ["", ""],
      ["}", "}"],
    ]
  ) assert.equal(lineWithout(shown, erased), kept, shown);
});

Deno.test("a phrase takes the words that a search for it would find", () => {
  const erased = known({ phrases: ["strasse", "Ann ", "秘密"] });
  assert.equal(lineWithout("at Hauptstraße 5", erased), "at 5");
  assert.equal(lineWithout("ask ANN about Annual plans", erased), "ask about Annual plans");
  assert.equal(lineWithout("これは秘密です", erased), "これは です");
});

Deno.test("no word of an erased line stays and no new word goes, wherever the line stands", () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = seededRandom(seed);
    const below = (bound) => Math.floor(random() * bound);
    const word = (letters) => Array.from({ length: 4 + below(6) }, () => letters[below(letters.length)]).join("");
    const words = (count, letters) => Array.from({ length: count }, () => word(letters)).join(" ");
    const line = words(3 + below(12), "abcdéßжλ");
    const before = words(below(8), "mnopq");
    const after = words(1 + below(8), "rstuv");
    const left = lineWithout(`${before} ${line} ${after}`, known({ seen: [line] }));
    assert.equal(left, `${before} ${after}`.trim(), `seed ${seed}`);
  }
});
