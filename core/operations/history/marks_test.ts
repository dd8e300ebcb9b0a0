import assert from "node:assert/strict";
import * as fc from "fast-check";
import { foldForSearch } from "../../base/fold.ts";
import { needleOf } from "../../store/mod.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { addVisits } from "../../../tests/viewer/history.ts";
import { literalRanges, search } from "./marks.ts";

const marked = (text, typed) => literalRanges(text, needleOf(typed)).map((range) => text.slice(...range));

Deno.test("a highlight covers what was matched, however it is spelled", () => {
  assert.deepEqual(marked("Große STRASSE, Straße", "strasse"), ["STRASSE", "Straße"]);
  assert.deepEqual(marked("😀 cafe\u0301 don’t", "café don't"), ["cafe\u0301 don’t"]);
  assert.deepEqual(marked("İİ ＡＢＣ 東京", "abc 東"), ["ＡＢＣ 東"]);
});

Deno.test("highlights are in order, never overlap, and are there whenever the search matches", async () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(..."aAsSßﬁfiİé東😀 ’'"), minLength: 1, maxLength });
  await fc.assert(
    fc.property(text(30), text(3), (whole, typed) => {
      const edges = literalRanges(whole, needleOf(typed)).flat();
      assert.equal(edges.length > 0, foldForSearch(whole).includes(needleOf(typed)));
      assert.deepEqual(edges, edges.toSorted((a, b) => a - b));
    }),
    { seed: 5, numRuns: 2000 },
  );
});

Deno.test("a regex is highlighted as the search reads it", async () => {
  await using box = scratch();
  await addVisits(box, [{ ago: 5, title: "Log", typed: "to fizzbuzz" }]);
  await addVisits(box, [{ ago: 9, title: "Log", typed: "more fizzbuzz" }]);
  const { events, marks } = await search(box.context, { regex: String.raw`(?i)\w+\ FIZZ` });
  assert.equal(events.length, 2);
  assert.deepEqual(marks, [["to fizzbuzz", [[0, 7]]], ["more fizzbuzz", [[0, 9]]]]);
});
