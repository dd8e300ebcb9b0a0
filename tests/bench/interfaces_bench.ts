/**
 * Every read command, route and MCP tool, run from a package's bundle, on an empty history and on 90 days.
 * deno run -A tests/bench/interfaces_bench.ts [SEED]
 */

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { SCOPE_NAMES } from "../../core/agents/scopes.ts";
import { TOOLS } from "../../core/mcp/tools/mod.ts";
import { bundlePrograms } from "../../core/app/bundle.ts";
import { timeline } from "../../core/operations/history/timeline.ts";
import { BUNDLE, installPath } from "../../core/base/install.ts";
import { save } from "../../core/screenshots/save.ts";
import { stopViewer } from "../../core/app/viewer/instance.ts";
import { loadPage } from "../../core/http/page.ts";
import { READS } from "../../core/http/routes.ts";
import { settingsStamp, updateSettings } from "../../core/settings/file.ts";
import { connect } from "../agents/client.ts";
import { shot } from "../screenshots/pixels.ts";
import { desktop } from "../support/desktop.ts";
import { fillHistory } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";

const DAYS = 90;
const RUNS = 3;
const [seed = 1] = Deno.args.map(Number);
const [COMMON, ABSENT, REGEX] = ["error", "zqxjkvw", String.raw`status\s5\d\d`];
const [WEEK, MONTH] = [{ since: "1w" }, { since: "30d" }];
/** Stands for the id of a visit. An empty history has none, so there its refusal is what is timed. */
const ID = 987_654_321;

const COMMANDS = [
  ...["--version", "--help", "status", "doctor", "now", "config", "rules list", "autostart", "completion bash"],
  ...["query", `query ${COMMON}`, `query ${ABSENT}`, `query --grep ${REGEX}`, "query --kind text.committed --since 1w"],
  ...[`show ${ID}`, "timeline", "timeline --since 30d", "apps", "apps --since 90d", "digests", "export --since 1d"],
  ...["clear --since 1d --dry-run", "scrub", "agents list", "agents log", "agents prompt", "open --print-url"],
];
/** The inputs of a route or tool that is not just called with none. */
const ROUTE_INPUTS = {
  query: [{}, { text: COMMON }, { text: ABSENT }, { regex: REGEX }],
  search: [{ text: COMMON }],
  show: [{ id: ID }],
  visitEvents: [{ id: ID }],
  previews: [{ visits: [ID] }],
  timeline: [MONTH, { since: "90d", title: ABSENT }],
  visits: [MONTH],
  apps: [MONTH],
  activity: [MONTH],
  erase: [{ all: true }, { app: "slack" }, { matching: ABSENT }].map((filter) => ({ ...filter, dryRun: true })),
};
const TOOL_INPUTS = {
  search_history: ROUTE_INPUTS.query,
  get_timeline: [WEEK],
  get_entry: [{ id: ID }],
  get_app_usage: [MONTH],
  get_screenshot: [{ id: ID }],
};

const calls = (names, inputs) => names.flatMap((name) => (inputs[name] ?? [{}]).map((input) => [name, input]));
const label = (name, input) => [name, ...Object.entries(input).map(([key, value]) => `${key}=${value}`)].join(" ");

await using installed = scratch();
await bundlePrograms(join(installed.root, BUNDLE));
await loadPage();
for (const part of ["assets", "dist/viewer"]) {
  cpSync(installPath(part), join(installed.root, part), { recursive: true });
}
const CLI = [
  "run",
  "-A",
  "--quiet",
  "--unstable-lazy-dynamic-imports",
  "--no-config",
  join(installed.root, BUNDLE, "cli.js"),
];
const daybook = ({ env }, ...args) =>
  new Deno.Command(Deno.execPath(), { args: [...CLI, ...args], env, clearEnv: true, stdin: "null" }).output();

/** Fills the history, with the newest digests and one picture. Returns the id of the visit that has it. */
async function fill(desk) {
  fillHistory(desk.home, { days: DAYS, seed });
  assert.ok((await daybook(desk, "digests", "run")).success);
  const [{ id }] = (await timeline(desk.context, { ...WEEK, limit: 1 })).visits;
  const picture = shot(id, { stamp: settingsStamp(desk.home) });
  assert.ok(await save(desk.home, await desk.context.store(), picture));
  return id;
}

const rows = {};
for (const column of ["empty", `${DAYS} days`]) {
  await using desk = await desktop();
  await desk.mousepad("A window for `now` to find.");
  updateSettings(desk.home, (settings) => {
    settings.enabled = settings.digests.enabled = settings.screenshots.enabled = true;
  });
  const id = column === "empty" ? ID : await fill(desk);
  const withId = (input) => JSON.parse(JSON.stringify(input).replaceAll(`${ID}`, id));

  /** Notes the median time of `succeeds`, which must be true unless it asks for an id that is not there. */
  const time = async (name, succeeds) => {
    const times = [];
    for (let run = 0; run < RUNS; run++) {
      const began = performance.now();
      assert.ok(await succeeds() || name.includes(id) && id === ID, `${name} failed`);
      times.push(performance.now() - began);
    }
    (rows[name.replace(ID, "ID")] ??= {})[column] = Math.round(times.sort((a, b) => a - b)[RUNS >> 1]);
  };

  try {
    for (const line of COMMANDS) {
      await time(`daybook ${line}`, async () => (await daybook(desk, ...withId(line).split(" "))).success);
    }

    const url = new URL(new TextDecoder().decode((await daybook(desk, "open", "--print-url")).stdout));
    const headers = { Authorization: `Bearer ${url.searchParams.get("token")}` };
    const request = async (path, options) => {
      const response = await fetch(new URL(path, url), { headers, ...options });
      await response.arrayBuffer();
      return response.ok;
    };
    for (const [name, input] of calls([...Object.keys(READS), "erase"], ROUTE_INPUTS)) {
      const body = JSON.stringify(withId(input));
      await time(`/api/${label(name, input)}`, () => request(`/api/${name}`, { method: "POST", body }));
    }
    await time(`/api/screenshots/${ID}`, () => request(`/api/screenshots/${id}`));
  } finally {
    await stopViewer(desk.home);
  }

  const server = { command: Deno.execPath(), args: [...CLI, "mcp", "--client", "test"], env: desk.env };
  await time("MCP start", async () => {
    await using started = await connect(desk, { server });
    return await started.sdk.listTools();
  });
  await using agent = await connect(desk, { server, scopes: SCOPE_NAMES });
  for (const [name, input] of calls(Object.keys(TOOLS), TOOL_INPUTS)) {
    await time(`MCP ${label(name, input)}`, async () => !(await agent.call(name, withId(input))).isError);
  }
}
console.log(`Median ms of ${RUNS} runs. Each command is a new process; /api/erase is a dry run.`);
console.table(rows);
