import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DAY, ms, seen, stored, typed } from "../../../tests/support/stored.ts";
import { UserError } from "../../base/errors.ts";
import { chunksIn, wordsOfChunk } from "../../base/words.ts";
import { find } from "../../operations/history/find.ts";
import { readScope } from "../scope.ts";
import { Corpus } from "./corpus.ts";
import { readQuestion } from "./question.ts";
import { ONE_SLIP, slipsBetween } from "./spelling.ts";
import { ALL_TIME } from "../../model.ts";

const SYLLABLES = ["ka", "lo", "mi", "ren", "tus", "Vo", "é", "ß", "ly", "7", "会议", "𠮷", "дом", "_", "'"];
const word = fc.array(fc.constantFrom(...SYLLABLES), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));
const line = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => words.join(" "));
const event = fc.record({
  app: fc.constantFrom("Chat", "Editor", "Vault"),
  title: word,
  text: fc.array(line, { minLength: 1, maxLength: 3 }).map((lines) => lines.join("\n")),
  isTyped: fc.boolean(),
});
const EVENTS = [...await fc.sample(event, { seed: 4, numRuns: 150 })].map((one, index) => ({
  ...one,
  at: index * 2000,
}));
const question = line.filter((text) => /[\p{L}\d]/u.test(text));
const wordsIn = (text) =>
  chunksIn(text).flatMap(([chunk]) => Object.values(wordsOfChunk(chunk)).flat()).map(({ text }) => text).toArray();

async function historyOf(events) {
  const box = await stored();
  box.clock.now = 10 * DAY;
  box.store.write(() => {
    for (const { at, text, isTyped, ...place } of events) {
      box.visit(at, at + 9, place, isTyped ? typed(at, text, "blur") : seen(at, text));
    }
  });
  return box;
}

Deno.test("the lexicons hold exactly the words of the events, under every prefix", async () => {
  await using box = await historyOf(EVENTS);
  const all = new Set(EVENTS.flatMap(({ app, title, text }) => wordsIn(`${app} ${title} ${text} Message`)));
  await readScope(box.context, { span: () => ALL_TIME }, (scope) => {
    const corpus = new Corpus(scope);
    for (const prefix of new Set([...all].flatMap((word) => ["", word.slice(0, 2), word, `${word}z`]))) {
      const expected = [...all].filter((word) => word.startsWith(prefix));
      assert.deepEqual([...corpus.words({ prefix }).keys()].sort(), expected.sort());
    }
  });
});

Deno.test("under a grant, the answer is that of a history that has only what was granted", async () => {
  const since = 30 * 2000 + 1000;
  await using whole = await historyOf(EVENTS);
  await using part = await historyOf(EVENTS.filter(({ app, at }) => app !== "Vault" && at >= since));
  const limited = { ...whole.context, view: { since: ms(since), apps: ["Chat", "Editor"] } };
  const told = async (context, about) => {
    const { events, corrected, missing } = await find(context, { about });
    return {
      corrected,
      missing,
      events: events.map(({ ts, score, text, seen, matched }) => ({ ts, score, text, seen, matched })),
    };
  };
  await fc.assert(
    fc.asyncProperty(
      question,
      async (about) => assert.deepEqual(await told(limited, about), await told(part.context, about)),
    ),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("pages join up into the one long answer, whose scores never rise", async () => {
  await using box = await historyOf(EVENTS);
  const property = fc.asyncProperty(
    question,
    fc.integer({ min: 5, max: 30 }),
    fc.constantFrom("best", "newest"),
    async (about, limit, order) => {
      const { events } = await find(box.context, { about, order, limit: 1000 });
      const paged = [];
      let cursor;
      do {
        const page = await find(box.context, { about, order, limit, cursor });
        paged.push(...page.events);
        cursor = page.next;
      } while (cursor);
      assert.deepEqual(paged.map(({ id }) => id), events.map(({ id }) => id));
      assert.equal(new Set(paged.map(({ id }) => id)).size, paged.length);
      const keys = events.map(({ score, ts }) => order === "best" ? score : Date.parse(ts));
      assert.deepEqual(keys, keys.toSorted((a, b) => b - a));
      assert.ok(events.every(({ score }) => score > 0 && score <= 1));
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 20 });
});

Deno.test("a line finds its event, as a phrase and with its words turned round", async () => {
  await using box = await historyOf(EVENTS);
  for (const { text } of EVENTS.filter(({ text }) => wordsIn(text.split("\n")[0]).length >= 3).slice(0, 40)) {
    const first = text.split("\n")[0];
    for (const about of [`"${first}"`, first.split(" ").reverse().join(" ")]) {
      const { events } = await find(box.context, { about, limit: 1000 });
      const wholeTexts = box.store.read((reader) => events.map(({ id }) => reader.findEvent(id).text));
      assert.ok(wholeTexts.includes(text), about);
    }
  }
});

Deno.test("any one slip is within reach", async () => {
  const letters = fc.stringMatching(/^[a-z]{4,12}$/);
  const property = fc.property(letters, fc.nat(), fc.stringMatching(/^[a-z]$/), (word, place, letter) => {
    const at = place % (word.length - 1);
    const rest = word.slice(at);
    for (const tail of [rest.slice(1), letter + rest, letter + rest.slice(1), rest[1] + rest[0] + rest.slice(2)]) {
      assert.ok(slipsBetween(word, word.slice(0, at) + tail) <= ONE_SLIP + 1e-9);
    }
  });
  await fc.assert(property, { seed: 3 });
});

Deno.test("any text is searched for, or refused in plain words", async () => {
  await using box = await historyOf(EVENTS.slice(0, 20));
  const piece = fc.oneof(
    word,
    fc.constantFrom(...' "“-\\(*+#$\0\n\u0301\ud800'),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const property = fc.asyncProperty(fc.array(piece).map((pieces) => pieces.join("")), async (about) => {
    try {
      readQuestion(about);
    } catch (error) {
      return assert.ok(error instanceof UserError);
    }
    assert.ok(JSON.stringify(await find(box.context, { about })).isWellFormed());
  });
  await fc.assert(property, { seed: 4, numRuns: 300 });
});
