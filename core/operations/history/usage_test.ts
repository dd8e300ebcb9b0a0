import assert from "node:assert/strict";
import * as fc from "fast-check";
import { iso, ms, seen, spelled, stored, typed } from "../../../tests/support/stored.ts";
import { timeline } from "./timeline.ts";
import { activity, apps } from "./usage.ts";

const usage = async (box, range = {}) => (await apps(box.context, range)).apps.map(({ id, seconds }) => [id, seconds]);

Deno.test("time that nothing covers is off before the first record and stopped after it", async () => {
  await using box = await stored();
  box.visit(100, 200, {});
  box.visit(201, 300, {});
  box.gap(300, 400, "locked");
  box.gap(400, 500, "locked");
  box.visit(450, 450, {});
  box.visit(600, 700, {});
  assert.deepEqual(spelled((await apps(box.context, {})).gaps), [
    "0-100 off",
    "300-500 locked",
    "500-600 stopped",
    "700-3600 stopped",
  ]);
  assert.deepEqual(await usage(box, { since: iso(150), until: iso(650) }), [["editor", 199]]);
});

Deno.test("the gap of an erase and the recorder's after it are one", async () => {
  await using box = await stored();
  box.gap(0, 100, "erased");
  box.gap(100.001, 3600, "erased");
  assert.deepEqual(spelled((await apps(box.context, {})).gaps), ["0-3600 erased"]);
});

Deno.test("what is live runs up to now, until its checkpoints stop", async () => {
  await using box = await stored();
  const [visit] = box.visit(0, 3590, {});
  box.store.write((writer) => writer.setLive({ visit }));
  const answer = await timeline(box.context, {});
  assert.deepEqual([spelled(answer.visits), answer.gaps], [["0-3600 notes"], []]);
  assert.deepEqual(await usage(box, { since: "5s" }), [["editor", 5]]);
  assert.equal((await timeline(box.context, { since: "5s" })).count, 1);
  box.clock.now = 3700;
  assert.deepEqual(spelled((await timeline(box.context, {})).gaps), ["3590-3700 stopped"]);
});

Deno.test("the timeline counts events, and pages through visits that start together", async () => {
  await using box = await stored();
  box.visit(-100, 10, { title: "a" }, seen(1, "x"), seen(2, "y"), typed(3, "z"));
  box.visit(-50, 10, { title: "b" });
  for (const title of "cde") box.visit(10, 20, { title });
  const visits = [];
  for (let page = { next: undefined }; !page.visits || page.next; visits.push(...page.visits)) {
    page = await timeline(box.context, { limit: 2, cursor: page.next });
    box.clock.now += 1000;
  }
  assert.equal(visits.map(({ window }) => window.title).join(""), "edcba");
  assert.deepEqual(visits.at(-1).counts, { typed: 1, selected: 0, snapshots: 2 });
});

Deno.test("each moment counts once, however visits and gaps overlap", async () => {
  const stretch = fc.tuple(fc.nat(30), fc.nat(12), fc.constantFrom("A", "B", "C", "idle", "paused"));
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(stretch, { selector: ([start]) => start }),
      fc.nat(10),
      fc.integer({ min: 1, max: 9 }),
      async (stretches, since, buckets) => {
        await using box = await stored();
        const owners = Array(40).fill(undefined);
        for (const [start, length, what] of stretches.toSorted((a, b) => a[0] - b[0])) {
          if (what.length > 1) box.gap(start * 10, (start + length) * 10, what);
          else {
            box.visit(start * 10, (start + length) * 10, { app: what });
            owners.fill(what.toLowerCase(), start, start + length);
          }
        }
        const range = { since: iso(since * 10), until: iso(400) };
        const expected = Map.groupBy(owners.slice(since).filter(Boolean), (id) => id).entries().map((
          [id, all],
        ) => [id, all.length * 10]);
        assert.deepEqual(new Map((await usage(box, range)).filter(([, seconds]) => seconds)), new Map(expected));
        for (const { start, end, apps, gaps } of (await activity(box.context, { ...range, buckets })).buckets) {
          const seconds = [...Object.values(apps), ...Object.values(gaps)].reduce((sum, some) => sum + some, 0);
          assert.equal(Math.round(seconds * 1000), Date.parse(end) - Date.parse(start));
        }
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("the timeline finds a title in any case, however many visits lie between", async () => {
  await using box = await stored();
  box.store.write((writer) => {
    for (let at = 0; at < 4500; at++) {
      const start = ms(at / 2);
      const title = at % 2000 ? "Inbox" : `Budget ${at}`;
      writer.addVisit({ start, end: start + 1, app: { id: "mail", name: "Mail" }, window: { title } });
    }
  });
  const first = await timeline(box.context, { title: "BUDGET", limit: 2 });
  const rest = await timeline(box.context, { title: "BUDGET", cursor: first.next });
  const titles = [first, rest].map(({ visits }) => visits.map(({ window }) => window.title));
  assert.deepEqual(titles, [["Budget 4000", "Budget 2000"], ["Budget 0"]]);
  assert.equal((await timeline(box.context, { title: "absent" })).empty.reason, "no_match");
});
