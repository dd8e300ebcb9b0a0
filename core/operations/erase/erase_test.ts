import assert from "node:assert/strict";
import * as fc from "fast-check";
import { filesHolding } from "../../../tests/support/canary.ts";
import { DAY, holdReader, iso, ms, seen, spelled, stored, typed } from "../../../tests/support/stored.ts";
import { createContext } from "../../context.ts";
import { killIfRunning } from "../../base/kill.ts";
import { beginErase, erase, finishErase } from "./erase.ts";
import { query } from "../history/query.ts";
import { openTestStore } from "../../../tests/support/store.ts";

const CANARY = "Zq7canary";
const filler = (name) => Array.from({ length: 60 }, (_, at) => `${name} line ${at} with other words`).join("\n");

/** Two days, the first sealed and the second open. On each, one visit has the canary in every field. */
async function withCanaries() {
  const box = await stored();
  box.clock.now = DAY + 3600;
  const marked = { app: `App${CANARY}`, title: `title ${CANARY}`, url: `https://a.${CANARY}.example/` };
  const visits = [0, DAY].map((day) => {
    box.visit(day, day + 100, {}, seen(day, filler("kept")));
    const events = [
      seen(day + 100, `${filler("kept")}\nscreen ${CANARY}`),
      typed(day + 110, `typed ${CANARY}`, "blur", CANARY),
    ];
    return box.visit(day + 100, day + 200, marked, ...events)[0];
  });
  assert.notDeepEqual(filesHolding(box.home, `screen ${CANARY}`), []);
  return { ...box, visits };
}

const WAYS = {
  "id": (visits) => visits.map((id) => ({ id })),
  "time": () => [0, DAY].map((day) => ({ since: iso(day + 100), until: iso(day + 200) })),
  "app": () => [{ app: `APP${CANARY}` }],
  "domain": () => [{ domain: `https://${CANARY}.example/page` }],
  "title": () => [{ title: CANARY.toUpperCase() }],
  "matching text": () => [{ matching: CANARY }],
};

for (const [way, inputs] of Object.entries(WAYS)) {
  Deno.test(`what is erased by ${way} is in no file, while a reader stays connected`, async () => {
    await using box = await withCanaries();
    const reader = createContext({ home: box.home, now: box.context.now, keys: box.context.keys });
    assert.ok((await query(reader, { text: CANARY })).count > 0);
    for (const input of inputs(box.visits)) {
      const preview = await erase(box.context, { ...input, dryRun: true });
      assert.deepEqual(await erase(box.context, input), { ...preview, erased: true });
    }
    assert.deepEqual(filesHolding(box.home, CANARY), []);
    assert.equal((await query(reader, { text: CANARY })).count, 0);
    assert.deepEqual(box.texts(), [filler("kept"), filler("kept")]);
    assert.deepEqual(spelled(box.store.gaps()), ["100-200 erased", `${DAY + 100}-${DAY + 200} erased`]);
    await reader.close();
  });
}

Deno.test("the scanner sees into sealed blocks, and erasing all leaves nothing and reuses no id", async () => {
  await using box = await withCanaries();
  await erase(box.context, { id: box.visits[1] });
  assert.notDeepEqual(filesHolding(box.home, `screen ${CANARY}`), []);
  box.visit(5 * DAY, 5 * DAY + 1, { title: "after the clock was set back" });
  assert.equal((await erase(box.context, { all: true })).events, 4);
  assert.deepEqual([filesHolding(box.home, CANARY), filesHolding(box.home, "editor"), [...box.store.visits()]], [
    [],
    [],
    [],
  ]);
  assert.deepEqual(spelled(box.store.gaps()), [`0-${DAY + 3600} erased`]);
  assert.ok(box.visit(0, 1, {})[0] > box.visits[1]);
});

Deno.test("filters combine, and a dry run or a bad request changes nothing", async () => {
  await using box = await withCanaries();
  const input = { matching: "kept line", app: "editor", since: iso(DAY) };
  const { range, ...counts } = await erase(box.context, { ...input, dryRun: true });
  assert.deepEqual([counts, Date.parse(range.since)], [
    { erased: false, events: 1, visits: 0, keptOutHours: 24 },
    ms(DAY),
  ]);
  for (
    const bad of [{}, { all: false }, { id: 999 }, { id: 1, all: true }, { domain: "no domain!" }, {
      matching: "\u200b",
    }]
  ) {
    await assert.rejects(erase(box.context, bad), { name: "UserError" });
  }
  assert.deepEqual([box.texts().length, box.store.erasures().count], [6, 0]);
  await erase(box.context, input);
  assert.deepEqual([box.texts().length, box.store.erasures().count], [5, 1]);
});

Deno.test("a range cuts the visit around it, and what was first seen in it does not stay on", async () => {
  await using box = await stored();
  const [visit] = box.visit(
    0,
    300,
    {},
    seen(10, "old"),
    typed(110, `my ${CANARY}`),
    seen(120, `old\nsaw ${CANARY}`),
    seen(210, `old\nsaw ${CANARY}\nMe: my ${CANARY} plan\nnew`),
  );
  box.store.write((writer) => writer.updateVisit(visit, { window: { title: "later" } }));
  box.gap(150, 160, "idle");
  await erase(box.context, { since: iso(100), until: iso(200) });
  assert.deepEqual(filesHolding(box.home, CANARY), []);
  assert.deepEqual(box.texts(), ["old", "old\nMe: … plan\nnew"]);
  assert.deepEqual(spelled(box.store.visits()), ["0-100 notes", "200-300 later"]);
  assert.deepEqual(
    box.store.events().map((event) => event.visit).toArray(),
    box.store.visits().map(({ id }) => id).toArray(),
  );
  assert.deepEqual(spelled(box.store.gaps()), ["100-200 erased"]);
  assert.partialDeepStrictEqual(box.store.erasures(), { count: 1, since: ms(100), until: ms(200) });
});

Deno.test("events seen while idle go with their time, and keep their visit while any is left", async () => {
  await using box = await stored();
  box.visit(100, 100, {}, seen(100, "first"), seen(200, "second"), seen(300, "third"));
  await erase(box.context, { since: iso(50), until: iso(150) });
  await erase(box.context, { since: iso(250) });
  assert.deepEqual([box.texts(), spelled(box.store.visits())], [["second"], ["150-150 notes"]]);
});

Deno.test("deleting a hit takes its text out of the neighbouring snapshots", async () => {
  await using box = await stored();
  box.visit(0, 50, {}, seen(1, `top\n${CANARY}`), seen(6, `${CANARY}\nmiddle`));
  box.visit(50, 60, { title: "elsewhere" }, seen(50, "middle"));
  box.visit(60, 90, {}, seen(60, `${CANARY}\nmiddle`), seen(70, "middle\nbottom"));
  await erase(box.context, { id: (await query(box.context, { text: CANARY })).events[0].id });
  assert.deepEqual([filesHolding(box.home, CANARY), box.texts()], [[], ["top", "middle", "bottom"]]);
});

Deno.test("deleting a message takes its drafts and its echo, but no other message", async () => {
  await using box = await stored();
  const ids = box.visit(
    0,
    50,
    {},
    typed(1, "hello", "cleared"),
    typed(2, CANARY),
    seen(3, `Me: hello\n${CANARY}`),
    typed(4, `${CANARY} it is`, "cleared"),
    seen(5, `Me: hello\nMe: ${CANARY} it is`),
  );
  await erase(box.context, { id: ids[4] });
  assert.deepEqual([filesHolding(box.home, CANARY), box.texts()], [[], ["hello", "Me: hello", "Me: hello"]]);
});

Deno.test("an erase that was only begun is finished later, and spares what came after it", async () => {
  await using box = await withCanaries();
  beginErase(box.store, { matching: CANARY }, box.context.now());
  beginErase(box.store, { app: "editor" }, box.context.now());
  box.store.close();
  box.visit(300, 400, {}, seen(300, "later"));
  await finishErase(box.context);
  assert.deepEqual([filesHolding(box.home, CANARY), box.texts()], [[], ["later"]]);
});

Deno.test("an erase survives being killed at any point after it began", async () => {
  for (const delayMs of [0, 10, 25, 50]) {
    await using box = await withCanaries();
    const child = box.spawn(["clear", "--matching", CANARY, "--yes"], { stdout: "null", stderr: "null" });
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const ended = child.status.then(() => true);
    while (!box.store.erasures().count && !await Promise.race([ended, wait(1)]));
    if (!await Promise.race([ended, wait(delayMs)])) killIfRunning(child, "SIGKILL");
    await ended;
    await finishErase(box.context);
    assert.deepEqual([filesHolding(box.home, CANARY), box.texts().length], [[], 2]);
  }
});

Deno.test("an erase held up by a reader says that it is not finished", async () => {
  await using box = await withCanaries();
  const impatient = openTestStore(box.home, { busyMs: 20 });
  const context = { ...box.context, store: () => Promise.resolve(impatient) };
  const reader = holdReader(box);
  await assert.rejects(erase(context, { matching: CANARY }), /not finished.*reading the history/);
  reader.close();
  await finishErase(context);
  assert.deepEqual(filesHolding(box.home, CANARY), []);
  impatient.close();
});

Deno.test("erases take exactly their events and time, and leave every event in a visit", async () => {
  const hour = fc.nat(60).map((hours) => hours * 3600);
  const app = fc.constantFrom("a", "b");
  const visit = fc.tuple(hour, hour, app, fc.array(hour, { maxLength: 4 }));
  const request = fc.tuple(hour, hour, fc.option(app, { nil: undefined }));
  await fc.assert(
    fc.asyncProperty(
      fc.array(visit, { maxLength: 5 }),
      fc.array(request, { maxLength: 3 }),
      async (visits, requests) => {
        await using box = await stored();
        box.clock.now = 10 * DAY;
        let left = [];
        for (const [start, length, app, waits] of visits) {
          const events = waits.map((wait, at) => ({ app, ...seen(start + wait, `text ${left.length + at};`) }));
          box.visit(start, start + length, { app }, ...events.map(({ at, text }) => seen(at, text)));
          left.push(...events);
        }
        for (const [since, length, app] of requests) {
          const until = since + length + 3600;
          await erase(box.context, { since: iso(since), until: iso(until), app });
          left = left.filter((event) => event.at < since || event.at >= until || app && event.app !== app);
          const during = box.store.visits({ since: ms(since), until: ms(until) }).filter(({ seconds }) => seconds);
          assert.ok(during.every((visit) => app && visit.app.id !== app));
        }
        assert.deepEqual(box.texts().sort(), left.map(({ text }) => text).sort());
        const apps = new Map(box.store.visits().map(({ id, app }) => [id, app.id]));
        assert.ok(box.store.events().every((event) => apps.get(event.visit) === event.app.id));
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
