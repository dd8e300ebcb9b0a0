/** Connecting an agent, and undoing that. */

import * as z from "zod";
import { clientName, grantOf } from "../agents/grants.ts";
import { type AgentName, type FileChange, planInstall, removeInstall, serverEntry } from "../agents/install/mod.ts";
import type { ServerEntry } from "../agents/install/servers.ts";
import { TARGETS } from "../agents/install/targets.ts";
import { INSTRUCTIONS } from "../agents/instructions.ts";
import { grant, type GrantAnswer, limitsInput } from "./agents.ts";
import { operation } from "./operation.ts";
import { renderGrant, renderLimits } from "./text/agents.ts";

const NAMES = Object.keys(TARGETS) as AgentName[];
const agentName = z.string().trim().toLowerCase().pipe(
  z.enum(NAMES, `the agents are ${NAMES.join(", ")}. Have any other run \`daybook mcp --client NAME\``),
);

export interface InstallAnswer {
  label: string;
  files: [settings: FileChange, instructions: FileChange];
  server: ServerEntry;
  grant: GrantAnswer;
  /** What the user agrees to. */
  consequence: string;
  /** What else they must do. */
  note?: string;
}

/** Registers the server, adds the instructions and grants activity.read. It can be repeated. */
export const install = operation(
  limitsInput.extend({ name: agentName, dryRun: z.boolean().optional() }),
  async (context, { name, dryRun, ...asked }): Promise<InstallAnswer> => {
    const { target: { label, note }, server, settings, instructions, apply } = planInstall(context.home, name);
    let granted: GrantAnswer = grantOf(context.home, name);
    const { lookBack = granted.lookBack, apps = granted.apps } = asked;
    const limits = renderLimits({ lookBack: lookBack ?? undefined, apps: apps ?? undefined, devices: granted.devices });
    const consequence = `${label} may then read ${limits}. What it reads goes to its model's provider.`;
    if (!dryRun) {
      apply();
      granted = await grant(context, { client: name, scope: "activity.read", ...asked });
    }
    return { label, files: [settings, instructions], server, grant: granted, consequence, note };
  },
);

export const uninstall = operation(
  z.strictObject({ name: agentName }),
  ({ home }, { name }) => removeInstall(home, name),
);

/** The settings that have any other MCP client start daybook under the name `client`. They grant nothing. */
export const clientSettings = operation(
  z.strictObject({ client: clientName }),
  ({ home }, { client }) => ({ mcpServers: { daybook: serverEntry(home, client) } }),
);

/** What an install will change. */
export function renderPlan({ label, files: [settings, instructions], server }: InstallAnswer): string {
  const step = ({ path, change }: FileChange, what: string, content: string): string =>
    change === "none"
      ? `${path} already has ${what}.`
      : `${path}${change === "create" ? " (new)" : ""} gets ${what}:\n${content.replace(/^(?=.)/gm, "    ")}`;
  const start = [...Object.entries(server.env).map((pair) => pair.join("=")), server.command, ...server.args];
  return [
    step(settings, 'the MCP server "daybook"', start.join(" ")),
    step(instructions, "daybook's instructions", INSTRUCTIONS),
    `${label} is granted activity.read.`,
  ].join("\n\n");
}

export function renderInstalled({ label, grant, consequence, note }: InstallAnswer): string {
  const next = `${consequence.replace("may then", "may now")} Restart ${label} to connect it.`;
  return [renderGrant(grant), next, note].filter(Boolean).join("\n");
}

export function renderUninstalled({ label, files }: { label: string; files: FileChange[] }): string {
  const done = files.map(({ path, change }) => change === "delete" ? `Deleted ${path}` : `Took daybook out of ${path}`);
  return [...done.length ? done : [`daybook is not in ${label}'s files.`], `${label} is granted nothing.`].join("\n");
}
