import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DAY, seen, stored } from "../../../tests/support/stored.ts";
import { ALL_TIME } from "../../model.ts";
import { query } from "../../operations/history/query.ts";
import { SPACES } from "./frames.ts";
import { regex } from "./regex.ts";

/** Among them are words that folding lengthens, splits, empties or composes. */
const WORDS = "the of a A and to is bathe offer area и НЕ ſo so ß ¨ \u200b e\u0301 é 𐐀 𐐨 日本 x1 42 it,".split(" ");
const SEPARATORS = [" ", " ", " ", " ", "  ", "\t", "\u00a0", "\ufeff", " \u3000"];

/** A history with each of `lines` in an event of its own, in sealed blocks. */
async function sealed(lines) {
  const box = await stored();
  box.clock.now = 100 * DAY;
  [...lines].forEach((line, index) => box.visit(index * 3700, index * 3700 + 1, {}, seen(index * 3700, line)));
  box.visit(99 * DAY, 99 * DAY + 1, {}, seen(99 * DAY, "."));
  return box;
}

Deno.test("words end at just the characters that \\s matches", () => {
  const all = Array.from({ length: 2 ** 16 }, (_, code) => String.fromCharCode(code));
  assert.deepEqual([...SPACES], all.filter((character) => /[^\S\n]/iu.test(character)));
});

Deno.test("an expression that leaves words out finds what brute force finds", async () => {
  const spaced = fc.tuple(fc.constantFrom(...WORDS), fc.constantFrom(...SEPARATORS));
  const rows = [...await fc.sample(fc.array(spaced, { minLength: 5, maxLength: 9 }), { seed: 1, numRuns: 100 })];
  const lines = rows.map((row) => row.flat().join(""));
  await using box = await sealed(lines);

  const exactly = RegExp.escape;
  const spellWord = fc.constantFrom(
    ...Array(6).fill(exactly),
    (word) => exactly(word.toUpperCase()),
    (word) => `(${exactly(word)}|to)`,
    (word) => `\\S*${exactly([...word].at(-1))}`,
    (word) => `${exactly([...word][0])}\\w*`,
    ...["\\S+", "\\S+", "\\S+", "\\w+", "\\S{1,5}", "[\\p{L},]+", "\\S*", ".+", "[^a]+"].map((gap) => () => gap),
  );
  const spellSeparator = fc.constantFrom(exactly, exactly, exactly, () => "\\s+", () => "\\s*", () => "\\W+");
  const spellings = fc.array(fc.tuple(spellWord, spellSeparator), { minLength: 9, maxLength: 9 });
  const property = fc.asyncProperty(fc.constantFrom(...rows), spellings, fc.nat(2), async (row, spells, cut) => {
    // The expression may begin inside the first word.
    const words = row.map(([word], at) => at ? word.normalize("NFC") : [...word].slice(-1 - cut).join(""));
    const source = row.flatMap(([, separator], at) => [spells[at][0](words[at]), spells[at][1](separator)])
      .slice(0, -1).join("").normalize("NFC");
    const expression = new RegExp(source, "iu");
    const { count } = await query(box.context, { regex: source, limit: 1000 });
    assert.equal(count, lines.filter((line) => expression.test(line.normalize("NFC"))).length, source);
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

Deno.test("a page with the words of an expression at other distances is not read", async () => {
  await using box = await sealed(["most of the time a part of a day is the end of the old year of a king"]);
  const isRead = (source) =>
    box.store.read((reader) => {
      const rows = reader.blocks(ALL_TIME).filter(({ shards }) => shards);
      return reader.filteredPages(rows, regex(source).need)(rows[0]) !== 0;
    });
  const matching = [String.raw`the \w+ of the \w+ \w+ of`, String.raw`a\s+\S+\s+of\s+a\s+[a-z]+\s+is`];
  const others = [String.raw`the \w+ of the \w+ of`, String.raw`a \w+ of \w+ the`, String.raw` of (\w+ ){2}of `];
  assert.deepEqual([matching.map(isRead), others.map(isRead)], [[true, true], [false, false, false]]);
});
