import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DAY, seen, stored, typed } from "../../../tests/support/stored.ts";
import { foldForSearch } from "../../base/fold.ts";
import { query } from "../../operations/history/query.ts";
import { show } from "../../operations/history/show.ts";

const PIECES = [
  ..."abAB017 .-/éÉßΣς日本語한😀\u0301\u200b",
  "the ",
  "of ",
  "error",
  "Straße",
  "ss",
  "2027",
  "  ",
  "C++",
  "İ",
];
const piece = fc.constantFrom(...PIECES);
const lineOf = (most) => fc.array(piece, { maxLength: most, size: "max" }).map((pieces) => pieces.join(""));
const textOf = fc.array(lineOf(14), { minLength: 1, maxLength: 5 }).map((lines) => lines.join("\n"));

/** Events so far apart that none is merged with another, in sealed blocks and an open one. */
async function separateEvents() {
  const box = await stored();
  box.clock.now = 100 * DAY;
  const samples = await fc.sample(fc.tuple(textOf, lineOf(4), fc.boolean()), { seed: 2, numRuns: 150 });
  [...samples].forEach(([text, title, onScreen], index) => {
    const at = index * 3700;
    box.visit(
      at,
      at + 1,
      { title },
      onScreen ? seen(at, text) : typed(at, text, "blur", title + text[0]?.toWellFormed()),
    );
  });
  const events = box.store.events().toArray().reverse();
  const fieldsOf = ({ text, window, element }) => [text, window.title, element?.label ?? ""];
  const agrees = async (input, matches) => {
    const answer = await query(box.context, { ...input, limit: 1000 });
    assert.deepEqual(
      answer.events.map(({ id }) => id),
      events.filter((e) => fieldsOf(e).some(matches)).map(({ id }) => id),
    );
  };
  return { ...box, events, agrees };
}

Deno.test("a search for text equals brute force", async () => {
  await using box = await separateEvents();
  const cutOut = fc.tuple(fc.constantFrom(...box.events), fc.nat(30), fc.integer({ min: 1, max: 20 }))
    .map(([{ text }, start, length]) => [...text].slice(start, start + length).join(""));
  const needle = fc.oneof(lineOf(4), cutOut, cutOut.map((text) => text.toUpperCase()))
    .filter((text) => foldForSearch(text) && !/^\n|\n$/.test(foldForSearch(text)));
  await fc.assert(
    fc.asyncProperty(
      needle,
      (text) => box.agrees({ text }, (field) => foldForSearch(field).includes(foldForSearch(text))),
    ),
    { seed: 3, numRuns: 400 },
  );
});

Deno.test("a search for a regular expression equals brute force", async () => {
  await using box = await separateEvents();
  const classes = fc.constantFrom(
    ".",
    "\\d",
    "\\d",
    "\\w",
    "\\s",
    "\\W",
    "[^a]",
    "[ab]",
    "[0-2]",
    "[a1]",
    "\\p{L}",
    "[\\s\\d]",
  );
  const repeat = fc.constantFrom("", "", "", "", "", "?", "*", "+", "{2}", "{1,2}", "{4}");
  const { row } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 2 },
      { weight: 6, arbitrary: piece.map((text) => `(?:${RegExp.escape(text)})`) },
      { weight: 3, arbitrary: classes },
      fc.array(tie("row"), { minLength: 1, maxLength: 3 }).map((rows) => `(${rows.join("|")})`),
    ),
    step: fc.oneof(
      {
        weight: 8,
        arbitrary: fc.tuple(tie("atom"), repeat).map(([atom, times]) =>
          atom.endsWith(")") && atom[1] !== "?" && /[*+]/.test(atom) ? atom : atom + times
        ),
      },
      fc.constantFrom("^", "$", "\\b", "(?!\\s)", "(?<!\\W)", "(?=a)"),
    ),
    row: fc.array(tie("step"), { minLength: 1, maxLength: 4 }).map((steps) => steps.join("")),
  }));
  await fc.assert(
    fc.asyncProperty(row, (regex) => {
      const expression = new RegExp(regex, "iu");
      return box.agrees(
        { regex },
        (field) => field.normalize("NFC").split("\n").some((line) => line && expression.test(line)),
      );
    }),
    { seed: 4, numRuns: 400 },
  );
});

Deno.test("any regular expression gives an answer or a clear error", async () => {
  await using box = await stored();
  box.visit(0, 1, {}, seen(0, "some text"));
  const source = fc.string({ unit: fc.constantFrom(..."()[]{}\\|*+?^$.-,:<>=!a1dpnk"), minLength: 1 });
  await fc.assert(
    fc.asyncProperty(source, async (regex) => {
      await query(box.context, { regex }).catch((error) => assert.equal(error.name, "UserError", error.stack));
    }),
    { seed: 5, numRuns: 500 },
  );
});

Deno.test("pages lose and repeat nothing, and keep to their budget", async () => {
  const lines = fc.subarray(["error one", "error two", "error three", "fine", "also fine"], { minLength: 1 });
  const event = fc.oneof(
    lines.map((some) => (at) => seen(at, some.join("\n"))),
    fc.tuple(fc.constantFrom("err", "error", "error again"), fc.constantFrom("idle", "cleared"))
      .map(([text, reason]) => (at) => typed(at, text, reason)),
  );
  const visit = fc.tuple(
    fc.constantFrom("a", "b", "error"),
    fc.array(fc.tuple(fc.constantFrom(0, 5, 1500, 4000), event)),
  );
  const paging = fc.record({ limit: fc.integer({ min: 1, max: 4 }), maxChars: fc.constantFrom(undefined, 900, 1500) });
  await fc.assert(
    fc.asyncProperty(fc.array(visit, { minLength: 1 }), paging, async (visits, { limit, maxChars }) => {
      await using box = await stored();
      let at = 0;
      const [[first]] = visits.map(([title, events]) =>
        box.visit(at, at, { title }, ...events.map(([wait, make]) => make(at += wait)))
      );
      box.clock.now = at;
      for (
        const [ask, input] of [[query, { text: "error", limit }], [query, { since: "30d", limit }], [show, {
          id: first,
        }]]
      ) {
        const whole = await ask(box.context, { ...input, ...input.limit && { limit: 1000 } });
        const paged = [];
        for (let page = { next: undefined }; !page.events || page.next; paged.push(...page.events)) {
          page = await ask(box.context, { ...input, maxChars, cursor: page.next });
          assert.ok(JSON.stringify(page).length <= (maxChars ?? Infinity));
        }
        assert.deepEqual(paged, whole.events);
      }
    }),
    { seed: 6, numRuns: 40 },
  );
});
