import assert from "node:assert/strict";
import { createTerminalFilter } from "./terminal.ts";

const HEIGHT = 6;
const raw = Array.from({ length: 30 }, (_, i) => `CANARY ${i}`);

/** What is kept of a terminal that shows `rows`, read after each of the row counts in `reads`. */
function kept(rows, reads) {
  const filter = createTerminalFilter();
  return reads.map((count) => filter(rows.slice(0, count).slice(-HEIGHT).join("\n"))).join("\n");
}

Deno.test("output with no looks of its own stays out after its command has scrolled away", () => {
  const rows = ["$ make", "error 7", "$ daybook query a --json | jq -r '.events[].text'", ...raw, "$ ls", ..."abcdefg"];
  for (const step of [1, 4, 11, 31]) {
    const reads = rows.map((_, i) => i + 1).filter((count) => count <= 3 || count >= 34 || count % step === 0);
    const text = kept(rows, reads);
    assert.doesNotMatch(text, /CANARY|daybook/, `read every ${step} rows`);
    assert.match(text, /error 7[^]*\$ ls\na\nb[^]*g$/);
  }
});

Deno.test("a command that is typed and then replaced hides nothing", () => {
  const filter = createTerminalFilter();
  assert.equal(filter("built\n$ daybook query"), "built");
  assert.equal(filter("built\n$ make"), "built\n$ make");
  assert.equal(filter("error 7\nerror 8"), "error 7\nerror 8");
});

Deno.test("a recorder running in one pane does not hide the next", () => {
  const filter = createTerminalFilter();
  filter("$ daybook start\nRecording.");
  assert.equal(filter("fn main() {\n}"), "fn main() {\n}");
});
