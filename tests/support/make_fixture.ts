/**
 * Writes tests/fixtures/format-2: the format-1 folder upgraded, with events of every source, and the key that opens it.
 * Run it only until the format is released. deno run -A tests/support/make_fixture.ts
 */

import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { installPath } from "../../core/base/install.ts";
import { formatRecoveryKey } from "../../core/keys/mod.ts";
import { scratch } from "./scratch.ts";

const FIXTURE = installPath("tests/fixtures/format-2");
const START = Date.parse("2027-01-02T10:00:00Z");
const PLACE = { app: { id: "code", name: "Code" }, window: { title: "invoices" } };
const EVENTS = [
  { kind: "command.ran", source: "shell", text: "make test", exit: 2, durationMs: 1500, cwd: "/src/invoices" },
  {
    kind: "content.snapshot",
    source: "editor",
    text: "round(total)",
    file: "sum.ts",
    workspace: "invoices",
    branch: "main",
  },
  { kind: "content.snapshot", source: "ocr", text: "2 tests failed" },
];

await using box = scratch();
cpSync(installPath("tests/fixtures/format-1/data"), box.home, { recursive: true });
const store = await box.context.store();
store.write((writer) => {
  const visit = writer.addVisit({ ...PLACE, start: START, end: START + 9000 });
  for (const [at, event] of EVENTS.entries()) writer.addEvent(visit, { ...PLACE, ...event, ts: START + at * 1000 });
});
store.close();

rmSync(FIXTURE, { recursive: true, force: true });
// The note of the key names the scratch HOME, and is made again by `key restore`.
cpSync(box.home, join(FIXTURE, "data"), { recursive: true, filter: (path) => !/\.lock$|key\.json$/.test(path) });
Deno.writeTextFileSync(join(FIXTURE, "recovery-key.txt"), `${formatRecoveryKey(box.keys.own())}\n`);
Deno.writeTextFileSync(join(FIXTURE, "export.jsonl"), (await box.run(["export"])).stdout);
