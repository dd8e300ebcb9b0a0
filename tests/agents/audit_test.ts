import assert from "node:assert/strict";
import { audit, logFile, MAX_LOG_BYTES, readLog, withTerms } from "../../core/agents/audit.ts";
import { callTool } from "../../core/mcp/call.ts";
import { grant } from "../../core/operations/agents.ts";
import { erase } from "../../core/operations/erase/erase.ts";
import { prune } from "../../core/operations/erase/retention.ts";
import { filesHolding } from "../support/canary.ts";
import { at, event, load, NOW } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { connect } from "./client.ts";

async function granted(now = () => NOW) {
  const box = scratch({ now });
  await load(box, [event(0, "Mail", "Inbox", "the quokka invoice is due")]);
  await grant(box.context, { client: "test", scope: "activity.read" });
  return { ...box, call: (name, input, client = "test") => callTool(box.context, client, name, input) };
}

Deno.test("the log has who, when, the tool and the range, refusals too, and never the answer", async () => {
  await using box = await granted();
  const range = { since: at(0), until: at(60) };
  assert.match((await box.call("search_history", { text: "quokka", ...range })).text, /invoice/);
  await box.call("get_timeline", range, "stranger");
  await box.call("get_entry", { id: 99 });
  const { entries } = await box.json("agents", "log");
  assert.deepEqual(entries.map(({ client, tool, outcome, id, terms }) => [client, tool, outcome, id ?? terms]), [
    ["test", "get_entry", "failed", 99],
    ["stranger", "get_timeline", "refused", undefined],
    ["test", "search_history", "answered", { text: "quokka" }],
  ]);
  for (const entry of entries.slice(1)) {
    assert.deepEqual([entry.ts, entry.range.since, entry.range.until].map(Date.parse), [
      NOW,
      ...Object.values(range).map(Date.parse),
    ]);
  }
  assert.doesNotMatch(Deno.readTextFileSync(logFile(box.home)), /invoice|Inbox|quokka/);
  assert.equal(Deno.statSync(logFile(box.home)).mode & 0o777, 0o600);
  assert.match((await box.run(["agents", "log", "--client", "test"])).stdout, /^2 calls[^]*┆ .*text "quokka"/);
  assert.match((await box.run(["agents"])).stdout, /^stranger: nothing is granted.*\ntest: activity.read; all history/);
});

Deno.test("a secret that is searched for is not logged, also when escaped", async () => {
  await using box = await granted();
  const [head, tail] = ["sk-ant-api03-", "R7vKq2LmZx9TbW4cYh8NdF3gJs6PuE1aXo5iQw0B"];
  await box.call("search_history", { text: head + tail });
  await box.call("search_history", { regex: `\\b${RegExp.escape(head + tail)}` });
  await box.call("search_history", { regex: `\\b${head.replaceAll("-", "\\-")}${tail}` }, "stranger");
  await box.call("search_history", { since: tail, cursor: tail, [tail]: tail });
  assert.deepEqual(filesHolding(box.home, tail), []);
  assert.match((await withTerms(box.context, readLog(box.home)))[0].terms.text, /REDACTED/);
});

Deno.test("any erase takes the search terms and keeps the calls; retention takes old calls", async () => {
  let now = NOW;
  await using box = await granted(() => now);
  await box.call("search_history", { regex: "quokka|wombat" });
  await erase(box.context, { since: at(0), until: at(60) });
  assert.deepEqual(filesHolding(box.home, "quokka"), []);
  assert.equal(readLog(box.home).length, 1);
  now += 2 * 86_400_000;
  await box.call("status");
  await prune(box.context, { options: { retentionDays: 1 } });
  assert.deepEqual(readLog(box.home).map(({ tool }) => tool), ["status"]);
});

Deno.test("the log is bounded, and a torn line costs only itself", async () => {
  await using box = await granted();
  const call = { ts: at(0), client: "test", tool: "get_entry", outcome: "answered" };
  const line = `\n${JSON.stringify(call)}`;
  Deno.writeTextFileSync(logFile(box.home), `${line.repeat(MAX_LOG_BYTES / line.length)}\n{"ts":"20`);
  await audit(box.context, call, { id: 7, text: "word ".repeat(2000) });
  assert.ok(Deno.statSync(logFile(box.home)).size < MAX_LOG_BYTES * 0.6);
  assert.equal(readLog(box.home).at(-1).id, 7);
});

Deno.test("no history is given out when the log cannot be written", async () => {
  await using box = await granted();
  Deno.mkdirSync(logFile(box.home));
  const { outcome, text } = await box.call("search_history", { text: "quokka" });
  assert.deepEqual([outcome, /audit log cannot be written/.test(text), /invoice/.test(text)], ["failed", true, false]);
  assert.equal((await box.call("status")).outcome, "answered");
});

Deno.test("calls of two clients at once are all logged", async () => {
  await using box = await granted();
  await using one = await connect(box);
  await using two = await connect(box, { client: "other" });
  await Promise.all([one, two].flatMap((agent) => Array.from({ length: 40 }, () => agent.call("get_timeline"))));
  assert.equal(readLog(box.home).length, 80);
});
