/** One call of a tool: the grant is checked, the tool is run within it, and the call is logged. */

import type { Context } from "../context.ts";
import { messageOf, NotGranted, UserError } from "../base/errors.ts";
import { printable } from "../base/fence.ts";
import { cut } from "../history/paging/mod.ts";
import { localIso, resolveSpan } from "../base/time/mod.ts";
import { counted } from "../base/wording.ts";
import { log, origin } from "../base/log.ts";
import { readSettings } from "../settings/file.ts";
import { audit, type LogEntry } from "../agents/audit.ts";
import { type Grant, grantOf, viewOf } from "../agents/grants.ts";
import { SCOPES } from "../agents/scopes.ts";
import type { Tool, ToolReply } from "./tool.ts";
import { TOOLS } from "./tools/mod.ts";
import { check } from "../base/check.ts";

type Input = Record<string, unknown>;
export type Result = ToolReply & Pick<LogEntry, "outcome">;

const ERROR_CHARS = 1000;
const NUMBERS = ["id", "limit"];

/** Models fill the arguments they do not want with null or "", quote numbers, and give epoch times as numbers. */
function asMeant(input: Input): Input {
  const meant = (key: string, value: unknown): unknown => {
    if (!NUMBERS.includes(key)) return typeof value === "number" ? `${value}` : value;
    return typeof value === "string" && /^\[?\d+\]?$/.test(value) ? Number(value.replace(/\D/g, "")) : value;
  };
  return Object.fromEntries(
    Object.entries(input).flatMap(([key, value]) => value === null || value === "" ? [] : [[key, meant(key, value)]]),
  );
}

function refusal(why: string, command: string): Result {
  return {
    outcome: "refused",
    text: `${why} Ask the user to run \`${command}\`, then call again. Do not run it yourself.`,
  };
}

/** An agent that does not know of its limits would take "nothing matches" for the whole truth. */
function limitsNote({ lookBack, apps }: Grant): string {
  const limits = [lookBack && `the last ${lookBack}`, apps && counted(apps.length, "app")].filter(Boolean);
  return limits.length ? `\nThe user has limited this client to ${limits.join(" and ")}; there may be more.` : "";
}

async function runGranted(context: Context, grant: Grant, { scope, ...tool }: Tool, input: Input): Promise<Result> {
  const command = `daybook agents grant ${scope} --client ${grant.client}`;
  if (scope && !grant.scopes.includes(scope)) {
    return refusal(`This client has not been granted ${scope}, which lets it ${SCOPES[scope]}.`, command);
  }
  const view = viewOf(grant, context.now());
  const reply = await tool.run({ ...context, view }, check(tool.input, input), grant);
  if (reply.range && Date.parse(reply.range.until) <= (view?.since ?? -Infinity)) {
    return refusal(`This client may read only the last ${grant.lookBack}.`, `${command} --look-back LENGTH`);
  }
  return { ...reply, outcome: "answered", text: reply.text + (scope === "recorder.control" ? "" : limitsNote(grant)) };
}

async function run(context: Context, client: string, tool: Tool, input: Input): Promise<Result> {
  let grant: Grant;
  try {
    grant = grantOf(context.home, client);
  } catch (error) {
    const why = `Nothing is granted, because ${cut(printable(messageOf(error)), ERROR_CHARS)}`;
    if (tool.scope) return { outcome: "refused", text: `${why} That is for the user to do.` };
    const result = await runGranted(context, { client, scopes: [] }, tool, input);
    return { ...result, text: `${result.text}\n${why}` };
  }
  return await runGranted(context, grant, tool, input);
}

async function settingsAreBroken(home: string): Promise<boolean> {
  const { compileRules } = await import("../privacy/rules/mod.ts");
  try {
    compileRules(readSettings(home).rules);
    return false;
  } catch {
    return true;
  }
}

/** Only a UserError is known to hold no captured text, and one about the settings may quote what the user excludes. */
async function failure({ home }: Context, error: unknown): Promise<Result> {
  if (error instanceof NotGranted) return refusal(error.message, error.command);
  if (messageOf(error).includes("config.json") && await settingsAreBroken(home)) {
    return { outcome: "failed", text: "daybook's settings cannot be read. `daybook status` tells the user why." };
  }
  if (error instanceof UserError) return { outcome: "failed", text: cut(printable(error.message), ERROR_CHARS) };
  log(home, `a tool failed: ${origin(error)}`);
  return { outcome: "failed", text: "Something unexpected went wrong. `daybook doctor` may tell the user more." };
}

/** The range of a call that got no answer, if it named one that can be read. */
function rangeAsked({ since, until }: Input, now: number): LogEntry["range"] {
  const typed = (time: unknown): string | undefined => typeof time === "string" ? time : undefined;
  if (!typed(since) && !typed(until)) return undefined;
  try {
    const span = resolveSpan({ since: typed(since), until: typed(until) }, now, 0);
    return { since: localIso(span.since), until: localIso(span.until) };
  } catch {
    return undefined;
  }
}

/** A file of grants that cannot be read grants no device, and `run` says why. */
function devicesOf(home: string, client: string): string[] {
  try {
    return grantOf(home, client).devices ?? [];
  } catch {
    return [];
  }
}

/** Answers a call of the tool `name`, one of TOOLS, by `client`. Nothing that needs a scope is given out unlogged. */
export async function callTool(base: Context, client: string, name: string, given: Input = {}): Promise<Result> {
  const context = { ...base, agent: { client, devices: devicesOf(base.home, client) } };
  const tool = TOOLS[name]!;
  const input = asMeant(given);
  const now = context.now();
  const result = await run(context, client, tool, input).catch((error) => failure(context, error));
  const call = { ts: new Date(now).toISOString(), client, tool: name, outcome: result.outcome };
  try {
    await audit(context, { ...call, range: result.range ?? rangeAsked(input, now) }, input);
  } catch (error) {
    const why = `The audit log cannot be written: ${messageOf(error)}`;
    if (tool.scope && !tool.changes) return { outcome: "failed", text: `${why}. So no answer is given.` };
    return { ...result, text: `${result.text}\n${why}` };
  }
  return result;
}
