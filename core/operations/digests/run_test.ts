import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { digestBox, section, work } from "../../../tests/digests/box.ts";
import { filesHolding } from "../../../tests/support/canary.ts";
import { posixTest } from "../../../tests/support/posix.ts";
import { gap } from "../../../tests/support/records.ts";
import { until } from "../../../tests/support/scratch.ts";
import { ifExists } from "../../base/files.ts";
import { erase } from "../erase/erase.ts";
import { timeline } from "../history/timeline.ts";
import { status } from "../recorder/status.ts";
import { disable, pause } from "../recorder/switches.ts";
import { setOption } from "../options.ts";
import { jobFolder } from "../../digests/folder.ts";
import { guard } from "../../digests/guard.ts";
import { DAILY_CAP, updateState } from "../../digests/state.ts";

const KEY = "ghp_" + "aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3zA5";
/** It ignores SIGTERM, keeps a copy of its prompt, and leaves a child running. */
const SLOW = `trap '' TERM; cat > copy; sleep 300 & echo $$ $! > $BOX/new; mv $BOX/new $BOX/pids; wait; echo late`;

const exists = (path) => ifExists(() => Deno.statSync(path)) !== undefined;
const calls = (box) => box.told("calls")?.length ?? 0;

function isRunning(pid) {
  const { stdout } = new Deno.Command("ps", { args: ["-o", "stat=", "-p", pid] }).outputSync();
  return /^[^Z]/.test(new TextDecoder().decode(stdout).trim());
}

async function assertLeftNothing(box) {
  await until("the writer to end", () => !box.told("pids").trim().split(" ").some(isRunning));
  assert.deepEqual([box.names(), exists(jobFolder(box.home))], [[], false]);
}

const CANCELS = {
  "an erase": ({ context }) => erase(context, { matching: "heron" }),
  "a pause": ({ context }) => pause(context, {}),
  "disabling": ({ context }) => disable(context, {}),
  "turning digests off": ({ context }) => setOption(context, { key: "digests.enabled", value: false }),
};
for (const [name, cancel] of Object.entries(CANCELS)) {
  posixTest(`${name} during a job cancels it, and nothing comes back`, async () => {
    await using box = await digestBox([...work(0, "heron"), ...work(1, "other")]);
    box.writer(SLOW);
    const running = box.write();
    await until("the writer", () => box.told("pids"));
    await cancel(box);
    const { written, cancelled } = await running;
    assert.deepEqual([written, Boolean(cancelled)], [[], true]);
    await assertLeftNothing(box);
    assert.equal((await status(box.context, {})).digests.error, undefined);
    if (name === "an erase") assert.deepEqual(filesHolding(box.home, "heron"), []);
  });
}

Deno.test("an erase or a pause is seen at the moment of saving, however late it came", async () => {
  for (const cancel of [CANCELS["an erase"], CANCELS["a pause"]]) {
    await using box = await digestBox(work(0, "heron"));
    const watch = await guard(box.context);
    watch[Symbol.dispose]();
    assert.equal(watch.unlessCancelled(() => "saved"), "saved");
    await cancel(box);
    assert.throws(() => watch.unlessCancelled(() => "saved"), /erased|paused/);
  }
});

posixTest("SIGTERM ends the run and its writer; meanwhile a scheduled run gives way", async () => {
  await using box = await digestBox(work(0, "a"));
  box.writer(SLOW);
  const child = box.spawn(["digests", "run", "--scheduled"]);
  await until("the writer", () => box.told("pids"));
  assert.equal((await box.write({ scheduled: true })).held, "already running");
  child.kill("SIGTERM");
  assert.match(new TextDecoder().decode((await child.output()).stdout), /Cancelled/);
  await assertLeftNothing(box);
});

posixTest("a writer that takes too long, or never stops printing, is ended and reported", async () => {
  await using box = await digestBox(work(0, "a"));
  box.writer(SLOW);
  assert.match((await box.write({ timeLimitMs: 1500 })).error, /timed out/);
  await assertLeftNothing(box);
  box.writer("yes endless");
  assert.match((await box.write()).error, /would not stop printing/);
  assert.deepEqual(box.names(), []);
});

posixTest("a child that the writer leaves behind is ended, and holds nothing up", async () => {
  await using box = await digestBox(work(0, "a"));
  box.writer("sleep 300 & echo $! > $BOX/pids; echo Done.");
  await box.write();
  assert.equal(section(box.read("0900Z"), "Summary"), "Done.");
  await until("the child to end", () => !isRunning(box.told("pids").trim()));
});

posixTest("an idle night makes no call", async () => {
  await using box = await digestBox([...work(0, "a"), gap(180, 40_000, "idle")], { seconds: 4 * 3600 });
  box.writer("printf . >> $BOX/calls; echo Done.");
  for (; box.clock.seconds < 40_000; box.clock.seconds += 3600) await box.write({ scheduled: true });
  assert.deepEqual([calls(box), box.names()], [2, ["0900Z", "6h-0600Z"]]);
});

posixTest("a failure shows in status without captured text or secrets, backs off, and clears", async () => {
  await using box = await digestBox(work(0, "Dear Wilhelmina, room 4821"), { digests: { rollup: false } });
  const complaint = `cat >&2; echo 'Error: quota exceeded near WILHELMINA 4821 with ${KEY}' >&2; exit 3`;
  box.writer(`printf . >> $BOX/calls; [ -e $BOX/mended ] && echo Done. && exit; ${complaint}`);
  await box.write({ scheduled: true });
  const { error } = (await status(box.context, {})).digests;
  assert.match(error, /exit code 3\. It said: "Error: quota exceeded near … with \[REDACTED_\w+\]"\. .*usage limit/);
  assert.equal((await timeline(box.context, { since: "1d" })).count, 1);

  const afterMinutes = async (minutes) => {
    box.clock.seconds += minutes * 60;
    return (await box.write({ scheduled: true })).held ?? calls(box);
  };
  assert.deepEqual([await afterMinutes(9), await afterMinutes(2)], ["backing off", 2]);
  assert.deepEqual([await afterMinutes(19), await afterMinutes(2)], ["backing off", 3]);
  Deno.writeTextFileSync(join(box.root, "mended"), "");
  assert.equal((await box.write()).written.length, 1);
  const lastSuccess = new Date(box.context.now()).toISOString();
  assert.deepEqual((await status(box.context, {})).digests, { enabled: true, lastSuccess });
});

posixTest("a window that the writer always fails on holds up no other", async () => {
  await using box = await digestBox([...work(0, "poison"), ...work(5, "b")]);
  box.writer("grep -q poison && exit 1; echo Done.");
  await box.write();
  await box.write();
  assert.deepEqual(box.names(), ["1015Z"]);
});

posixTest("scheduled runs stop at the daily cap and during a pause; the user's own do not", async () => {
  await using box = await digestBox([0, 1, 2].flatMap((n) => work(n, "a")), { digests: { rollup: false } });
  box.writer("echo Done.");
  updateState(
    box.home,
    (state) => state.calls = { day: Math.floor(box.context.now() / 86_400_000), count: DAILY_CAP - 1 },
  );
  assert.deepEqual(await box.write({ scheduled: true }), { written: ["2026-01-05/0900Z"], held: "daily cap" });
  box.clock.seconds += 86_400;
  assert.equal((await status(box.context, {})).digests.error, undefined);
  await pause(box.context, {});
  assert.equal((await box.write({ scheduled: true })).held, "not recording");
  assert.equal((await box.write()).written.length, 2);
});

posixTest("a writer's secret is in no file, its answer is capped, and the files are the owner's alone", async () => {
  await using box = await digestBox(work(0, "a"));
  box.writer(`printf -- '---\\ntitle: Key ${KEY}\\n---\\nYou used ${KEY}.\\n'; yes 'More words.' | head -n 100000`);
  await box.write();
  assert.deepEqual(filesHolding(`${box.home}/digests`, KEY), []);
  assert.match(box.read("0900Z"), /^title: "Key \[REDACTED_[^]*## Citations/m);
  assert.ok(box.read("0900Z").length < 16_000);
  const path = box.path("0900Z");
  const modes = [path, join(box.home, "digests.json"), dirname(path), dirname(dirname(path))];
  assert.deepEqual(modes.map((path) => Deno.statSync(path).mode & 0o777), [0o600, 0o600, 0o700, 0o700]);
});

posixTest("a writer that is missing, unset or silent gets a clear error", async () => {
  await using box = await digestBox(work(0, "a"));
  const cases = [[["/nowhere/scribe"], /scribe was not found/], [[], /digests.command is empty/], [
    ["true"],
    /empty digest/,
  ]];
  for (const [command, error] of cases) {
    box.set({ writer: "command", command });
    assert.match((await box.write()).error, error);
  }
  assert.deepEqual(box.names(), []);
});

Deno.test("only a hosted writer that comes into use needs the user's word", async () => {
  await using box = await digestBox(work(0, "a"), { digests: { enabled: false } });
  const asks = async (key, value) => (await setOption(box.context, { key: `digests.${key}`, value })).consequence;
  assert.equal(await asks("writer", "claude"), undefined);
  assert.match(await asks("enabled", true), /Claude Code .* costs tokens, and the provider keeps its own copy/);
  await assert.rejects(box.write(), /daybook config digests.enabled true/);
  await setOption(box.context, { key: "digests.enabled", value: true, confirmed: true });
  assert.equal(await asks("minutes", 10), undefined);
  assert.match(await asks("writer", "gemini"), /Gemini CLI/);
  for (const writer of ["ollama", "command", "builtin"]) assert.equal(await asks("writer", writer), undefined);
});
