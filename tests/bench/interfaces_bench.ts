/**
 * Every read command, route and MCP tool, and the viewer's searches and sums, run from a package's bundle: on an empty
 * history, on a small one and on a large one. The other computer is behind a real sshd on loopback.
 * deno run -A tests/bench/interfaces_bench.ts [SEED] [DAYS...]
 */

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { SCOPE_NAMES } from "../../core/agents/scopes.ts";
import { TOOLS } from "../../core/mcp/tools/mod.ts";
import { bundlePrograms } from "../../core/app/bundle.ts";
import { timeline } from "../../core/operations/history/timeline.ts";
import { BUNDLE, installPath } from "../../core/base/install.ts";
import { changeDevices } from "../../core/devices/registry.ts";
import { grant } from "../../core/operations/agents.ts";
import { save } from "../../core/screenshots/save.ts";
import { stopViewer } from "../../core/app/viewer/instance.ts";
import { loadPage } from "../../core/http/page.ts";
import { READS } from "../../core/http/routes.ts";
import { settingsStamp, updateSettings } from "../../core/settings/file.ts";
import { connect } from "../agents/client.ts";
import { sshd } from "../devices/sshd.ts";
import { shot } from "../screenshots/pixels.ts";
import { desktop } from "../support/desktop.ts";
import { scratch } from "../support/scratch.ts";
import { viewer } from "../viewer/browser.ts";
import { fillWithSources } from "./history_sources.ts";
import { median } from "./installed.ts";

const RUNS = 3;
/** What takes longer than this is run only once. */
const LONG_MS = 1000;
/** The other computer has no more than this, since making its history would take as long as all the rest. */
const MOST_PEER_DAYS = 30;
const [seed = 1, ...sizes] = Deno.args.map(Number);
const [COMMON, ABSENT, REGEX] = ["error", "zqxjkvw", String.raw`status\s5\d\d`];
const ABOUT = "request failed status";
const [DAY, WEEK, MONTH] = [{ since: "1d" }, { since: "1w" }, { since: "30d" }];
const [PEER, ALL] = [{ device: "laptop" }, { device: "all" }];
/** Stands for the id of a visit. An empty history has none, so there its refusal is what is timed. */
const ID = 987_654_321;

const COMMANDS = [
  ...["--version", "--help", "status", "doctor", "now", "config", "rules list", "autostart", "completion bash"],
  ...["query", `query ${COMMON}`, `query ${ABSENT}`, `query --grep ${REGEX}`, "query --kind text.committed --since 1w"],
  ...[`show ${ID}`, "timeline", "timeline --since 30d", "apps", "apps --since 90d", "digests", "export --since 1d"],
  ...["clear --since 1d --dry-run", "scrub", "agents list", "agents log", "agents prompt", "open --print-url"],
  ...[
    `find ${ABOUT}`,
    "find pytest --kind command.ran",
    "query --kind command.ran --since 30d",
    "query --failed --since 30d",
  ],
  ...["report --since 1d", "report --since 90d", "recap --since 1d", "recap --since 1w", "recap --since 30d"],
  ...["status", `query ${COMMON}`, `find ${ABOUT}`, "timeline --since 30d", "report --since 30d", "recap --since 1w"]
    .flatMap((line) => [`${line} --device laptop`, `${line} --device all`]),
];
/** The inputs of a route or tool that is not just called with none. */
const QUERIES = [{}, { text: COMMON }, { text: ABSENT }, { regex: REGEX }, { failed: true, ...MONTH }, {
  text: COMMON,
  ...ALL,
}];
const FINDS = [{ about: ABOUT }, { about: "pytest", kind: "command.ran" }, { about: ABOUT, ...ALL }];
const REPORTS = [DAY, { since: "90d" }, { ...MONTH, by: "day,title" }, { ...MONTH, ...PEER }, { ...MONTH, ...ALL }];
const RECAPS = [DAY, WEEK, { ...WEEK, ...PEER }, { ...WEEK, ...ALL }];
const ROUTE_INPUTS = {
  query: QUERIES,
  search: [{ text: COMMON }, ...FINDS],
  report: REPORTS,
  recap: RECAPS,
  overview: [{ ...WEEK, bars: [] }, { ...WEEK, bars: [], ...ALL }],
  timesheet: [MONTH],
  clientSettings: [{ client: "test" }],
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
  search_history: [...QUERIES, ...FINDS],
  get_time_report: REPORTS,
  get_recap: RECAPS,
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
async function fill(desk, days) {
  fillWithSources(desk.home, { days, seed });
  assert.ok((await daybook(desk, "digests", "run")).success);
  const [{ id }] = (await timeline(desk.context, { ...WEEK, limit: 1 })).visits;
  const picture = shot(id, { stamp: settingsStamp(desk.home) });
  assert.ok(await save(desk.home, await desk.context.store(), picture));
  return id;
}

/** The last thing that the Overview shows. */
const SUMMED_UP = ":is(.markdown, .empty)";

/** Times what the viewer does, from the user's action until the answer is on the page. */
async function timeViewer(desk, time) {
  await using view = await viewer(desk);
  const { page, button } = view;
  const shown = (selector) => page.locator(selector).first().waitFor().then(() => true);
  async function toTimeline() {
    await page.getByRole("searchbox").fill("");
    await button("Timeline").click();
    await page.locator(".results, .overview").waitFor({ state: "detached" });
  }
  async function toOverview() {
    await toTimeline();
    await button("Overview").click();
    await shown(`.overview ${SUMMED_UP}`);
  }
  async function timeOn(computers) {
    await time(`viewer on ${computers}: find ${ABOUT}`, async () => {
      await page.getByRole("searchbox").fill(ABOUT);
      return await shown(".results[aria-busy=false]");
    }, toTimeline);
    await time(`viewer on ${computers}: a week's overview and recap`, async () => {
      await button("7 days").click();
      return await shown(`.overview:has(h1:text("Last 7 days")) ${SUMMED_UP}`);
    }, toOverview);
  }
  await timeOn("this computer");
  await Promise.all([page.waitForEvent("load"), page.getByLabel("Computer", { exact: true }).selectOption("all")]);
  await timeOn("all computers");
}

const rows = {};
for (const days of sizes.length ? sizes : [0, 2, 90]) {
  const column = days ? `${days} days` : "empty";
  await using desk = await desktop();
  await using peer = scratch();
  await using server = await sshd(desk, peer);
  const command = server.program("packaged", `exec '${[Deno.execPath(), ...CLI].join("' '")}' "$@"`);
  changeDevices(desk.home, () => [{ name: "laptop", ssh: "laptop", command, timeoutSeconds: 120 }]);
  fillWithSources(peer.home, { days: Math.min(days, MOST_PEER_DAYS), seed: seed + 1 });
  await desk.mousepad("A window for `now` to find.");
  updateSettings(desk.home, (settings) => {
    settings.enabled = settings.digests.enabled = settings.screenshots.enabled = true;
  });
  const id = days ? await fill(desk, days) : ID;
  const withId = (input) => JSON.parse(JSON.stringify(input).replaceAll(`${ID}`, id));

  /** Notes the median time of `succeeds`, which must be true unless it asks for an id that is not there. */
  const time = async (name, succeeds, prepare = undefined) => {
    const times = [];
    while (times.length < RUNS && !(times[0] > LONG_MS)) {
      await prepare?.();
      const began = performance.now();
      assert.ok(await succeeds() || name.includes(id) && id === ID, `${name} failed`);
      times.push(performance.now() - began);
    }
    (rows[name.replace(ID, "ID")] ??= {})[column] = Math.round(median(times));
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
      const { device, ...rest } = withId(input);
      const path = `/api/${name}${device ? `?device=${device}` : ""}`;
      await time(`/api/${label(name, input)}`, () => request(path, { method: "POST", body: JSON.stringify(rest) }));
    }
    await time(`/api/screenshots/${ID}`, () => request(`/api/screenshots/${id}`));
    await timeViewer(desk, time);
  } finally {
    await stopViewer(desk.home);
  }

  const mcp = { command: Deno.execPath(), args: [...CLI, "mcp", "--client", "test"], env: desk.env };
  await time("MCP start", async () => {
    await using started = await connect(desk, { server: mcp });
    return await started.sdk.listTools();
  });
  await using agent = await connect(desk, { server: mcp, scopes: SCOPE_NAMES });
  await grant(desk.context, { client: "test", scope: "activity.read", devices: ["laptop"] });
  for (const [name, input] of calls(Object.keys(TOOLS), TOOL_INPUTS)) {
    await time(`MCP ${label(name, input)}`, async () => !(await agent.call(name, withId(input))).isError);
  }
}
console.log(
  `Median ms of ${RUNS} runs, or one run if it is long. Each command is a new process; /api/erase is a dry run.`,
);
console.table(rows);
