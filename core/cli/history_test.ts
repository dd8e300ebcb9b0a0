import assert from "node:assert/strict";
import { posixTest } from "../../tests/support/posix.ts";
import { event, gap, load, visit } from "../../tests/support/records.ts";
import { scratch } from "../../tests/support/scratch.ts";

const DAY = ["--since", "2026-01-05", "--until", "2026-01-05"];

async function morning() {
  const box = scratch({ env: { TZ: "Europe/Berlin" } });
  const url = "https://zoom.us/j/7";
  const element = { role: "text_field", label: "Message" };
  await load(box, [
    visit(1, 0, 600, "Chat", "Vendor", { url }),
    event(5, "Chat", "Vendor", "We accept 100% of C++", {
      url,
      kind: "text.committed",
      reason: "idle",
      element,
      visit: 1,
    }),
    gap(600, 900, "paused"),
    visit(3, 900, 1000, "Term", "bash"),
    ...Array.from(
      { length: 12 },
      (_, n) => event(901 + n, "Term", "bash", `step ${n} failed ${"語\u200b\n".repeat(200)}`, { visit: 3 }),
    ),
  ]);
  return box;
}

posixTest("query, timeline, apps and show print local times, ids and gaps", async () => {
  await using box = await morning();
  const printed = async (...args) => (await box.run(args)).stdout.replace(/^(<<<|>>>) .*\n/gm, "").split("\n");
  const range = ["--since", "2026-01-05 10:00", "--until", "10:16"];
  assert.deepEqual(await printed("query", "100%", "of", "c++", ...range), [
    "1 event, 2026-01-05 10:00:00 to 10:16:00 +01:00",
    '┆ [2] 2026-01-05 10:00:05 typed in "Message": Chat · Vendor · https://zoom.us/j/7',
    "┆     We accept 100% of C++",
    "Not recorded: 2026-01-05 10:10:00 to 10:15:00 (paused).",
    "",
  ]);
  assert.equal(
    (await printed("timeline", "--app", "chat", ...range))[1],
    "┆ [1] 2026-01-05 10:00:00 to 10:10:00 (10m, 1 typed): Chat · Vendor · https://zoom.us/j/7",
  );
  assert.match((await printed("apps", ...range))[1], /10m +91% {2}Chat \(id chat\), 1 visit$/);
  assert.match((await printed("show", "[1]")).join("\n"), /^Visit 1: 1 event.*We accept/s);
  assert.match((await printed("query", "absent", ...DAY))[1], /Nothing that was recorded matches/);
  assert.match((await printed("query"))[1], /Nothing was being recorded/);
});

Deno.test("--max-chars bounds what is printed, and the cursor reaches everything once", async () => {
  await using box = await morning();
  for (const form of [[], ["--json"]]) {
    const steps = [];
    for (let cursor = []; cursor;) {
      const { stdout, stderr } = await box.run([
        "query",
        "--grep",
        "step \\d+",
        "--max-chars",
        "2500",
        ...cursor,
        ...form,
      ]);
      assert.ok(stdout && stdout.length <= 2500, stderr);
      steps.push(...[...stdout.matchAll(/step (\d+)/g)].map(([, n]) => Number(n)));
      const next = form.length ? JSON.parse(stdout).next : /--cursor (\S+)/.exec(stdout)?.[1];
      cursor = next && ["--cursor", next];
    }
    assert.deepEqual(steps, [11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
  }
});

Deno.test("bad input is refused with its cause", async () => {
  await using box = await morning();
  const refusals = [
    [["query", "--since", "01/02/2026"], /ambiguous/],
    [["query", "--limit", "many"], /--limit.*whole number/],
    [["query", "step", "--max-chars", "20"], /too few: this answer needs at least \d+/],
    [["show", "999"], /no event or visit 999/],
  ];
  await Promise.all(refusals.map(async ([args, cause]) => {
    const { code, stdout, stderr } = await box.run(args);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, cause);
  }));
});
