import assert from "node:assert/strict";
import * as fc from "fast-check";
import { foldForSearch, skeleton } from "./fold.ts";

Deno.test("case, composition, width and invisible characters make no difference", () => {
  const alike = [
    ["Straße", "STRASSE", "STRAẞE"],
    ["ΟΔΟΣ", "οδος", "οδοσ"],
    ["İstanbul", "istanbul", "ISTANBUL", "ıstanbul"],
    ["caf\u00e9", "CAFE\u0301"],
    ["한글", "한글".normalize("NFD")],
    ["ＡＢＣ１", "abc1"],
    ["ｶﾞ", "ガ"],
    ["o\ufb03ce", "of\u00adfice", "off\u200bice"],
    ["don’t\u00a0go", "DON'T GO"],
    ["ПРИВЕТ", "привет"],
  ];
  for (const forms of alike) assert.equal(new Set(forms.map(foldForSearch)).size, 1, forms[0]);
  assert.notEqual(foldForSearch("côte"), foldForSearch("cote"));
});

Deno.test("characters that a regular expression takes for the same have the same skeleton", () => {
  const cased = Array.from({ length: 0x1f000 }, (_, code) => String.fromCodePoint(code))
    .filter((character) => /\p{Changes_When_Casemapped}/u.test(character));
  const all = cased.join("");
  for (const character of cased) {
    for (const [other] of all.matchAll(new RegExp(character, "giu"))) {
      assert.equal(skeleton(other), skeleton(character));
    }
  }
});

Deno.test("the skeleton of a text is that of its parts, however it is folded or composed", async () => {
  const tricky = fc.constantFrom(..."ΣσςİıiIßẞ\u0307\u0301\u0345ᾳ\u200dᄒ\u1161\u11abｶﾞ¨ǅ");
  const text = fc.string({ unit: fc.oneof(tricky, fc.string({ unit: "binary", maxLength: 1 })), maxLength: 5 });
  await fc.assert(
    fc.property(text, text, (a, b) => {
      assert.equal(skeleton(a + b), skeleton(a) + skeleton(b));
      for (const form of [foldForSearch(a), a.normalize("NFC")]) assert.equal(skeleton(form), skeleton(a));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
