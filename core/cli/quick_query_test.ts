import assert from "node:assert/strict";
import * as fc from "fast-check";
import { event, load, NOW } from "../../tests/support/records.ts";
import { scratch } from "../../tests/support/scratch.ts";
import { runProgram } from "./program.ts";
import { plainQuery, quickQuery } from "./quick_query.ts";

const OPTIONS = "--grep --since --until --app --kind --limit --max-chars --cursor".split(" ");
const VALUES = "kiln k.ln ( 2d yesterday never mail Mail text.committed TEXT.committed 1 2 0 07 900 100001 1,000 c1"
  .split(" ").concat("", " ", " mail", "-x", "--", "--json", "--help", "x".repeat(9000));
const ODD = ["--json", "--", "-", "-h", "--limit=1", "--lim", "constructor", ...OPTIONS];

/** All that `work` prints, less the fence's random marker. */
async function printed(work) {
  let text = "";
  const [writeSync, error] = [Deno.stdout.writeSync, console.error];
  Deno.stdout.writeSync = Deno.stderr.writeSync = (bytes) => (text += new TextDecoder().decode(bytes), bytes.length);
  console.error = (_, line) => text += line;
  try {
    await work();
    return [Deno.exitCode, text.replace(/INPUT \w{12}/g, "")];
  } finally {
    [Deno.stdout.writeSync, Deno.stderr.writeSync, console.error, Deno.exitCode] = [writeSync, writeSync, error, 0];
  }
}

Deno.test("whatever the quick path takes, it answers as the whole program does", async () => {
  await using box = scratch();
  Deno.env.set("DAYBOOK_HOME", box.home);
  await load(box, [
    event(0, "Mail", "Inbox", "the kiln is hot"),
    event(9, "Mail", "Reply", "kiln --json", { kind: "text.committed" }),
    event(20, "Notes", "Glazes", "a kiln 2d"),
  ]);
  const system = { now: () => NOW };
  const [option, value, odd] = [OPTIONS, VALUES, ODD].map((words) => fc.constantFrom(...words));
  const parts = fc.oneof(fc.tuple(option, value), fc.tuple(fc.constant("kiln")), fc.tuple(value), fc.tuple(odd));
  let taken = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(parts, { maxLength: 4 }).map((all) => all.flat()), async (args) => {
      if (!plainQuery(args)) return;
      taken++;
      const quick = await printed(() => quickQuery(system, args));
      assert.deepEqual(quick, await printed(() => runProgram(system, ["query", ...args])));
    }),
    { seed: 4, numRuns: 1500 },
  );
  assert.ok(taken > 400, `only ${taken} were taken`);
});

Deno.test("the usual command lines take the quick path", () => {
  assert.deepEqual(plainQuery("connection refused --since 2h --kind text.committed --limit 5 --json".split(" ")), {
    text: "connection refused",
    since: "2h",
    kind: "text.committed",
    limit: 5,
    json: true,
  });
  assert.deepEqual(plainQuery(["--", "--force"]), { text: "--force", limit: 50, json: false });
});
