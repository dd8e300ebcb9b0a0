import assert from "node:assert/strict";
import { generate } from "../../../tests/support/scrub/cases.ts";
import { PROGRAMS } from "../../../tests/support/scrub/programs_suite.ts";
import { judge } from "../../../tests/support/scrub/score.ts";
import { scrub } from "./mod.ts";

Deno.test("each reported secret goes, and each reported look-alike stays", () => {
  const lines = Deno.readTextFileSync(new URL("../../../tests/fixtures/scrub.jsonl", import.meta.url)).trim();
  for (const { text, secret } of lines.split("\n").map((line) => JSON.parse(line))) {
    if (secret) assert.ok(!scrub(text).includes(secret), text);
    else assert.equal(scrub(text), text);
  }
});

Deno.test("logins, manifests and comparisons lose their secrets, and error messages lose nothing", () => {
  for (const each of [1, 2].flatMap((seed) => generate(PROGRAMS, seed))) {
    const output = scrub(each.text);
    const { removed, intact } = judge(each, output);
    assert.ok(removed && intact, `${each.text}\nbecame\n${output}`);
    assert.equal(scrub(output), output);
  }
});
