import assert from "node:assert/strict";
import { recorderWithFakeDesktop } from "../../tests/support/fake_desktop.ts";

Deno.test("a live source is scrubbed, and gives nothing from a pause, an excluded window or a secret's field", async () => {
  const queue = [];
  const source = { readsThroughGate: false, due: Infinity, take: () => queue.splice(0) };
  await using run = recorderWithFakeDesktop({}, [source]);
  const report = (text, more = {}) => {
    queue.push({ ts: run.clock.now(), kind: "text.committed", reason: "idle", text, ...more });
    run.clock.advance(1000);
  };
  run.desktop.open("xterm");
  run.clock.advance(1000);
  report("export DB_PASSWORD=hunter2hunter2");
  report("swordfish", { element: { role: "text_field", label: "Password" } });
  run.configure({ pause: {} });
  const pausedAt = run.clock.now();
  report("during the pause");
  run.configure({});
  run.clock.advance(1000);
  report("from the pause, but late", { ts: pausedAt });
  run.desktop.open("keepassxc");
  report("in the vault");
  run.desktop.open("xterm");
  run.clock.advance(1000);
  report("make test");
  assert.deepEqual(run.typed().map(([text]) => text), ["export DB_PASSWORD=[REDACTED_PASSWORD]", "make test"]);
});
