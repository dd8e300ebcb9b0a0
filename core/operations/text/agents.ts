/** Grants and the audit log as plain text. */

import { fence, printable } from "../../base/fence.ts";
import { counted, listed, localStretch, localTime } from "../../base/wording.ts";
import type { LogEntry } from "../../agents/audit.ts";
import type { Grant } from "../../agents/grants.ts";
import type { Client, GrantAnswer, LogAnswer } from "../agents.ts";

/** Such as "the last 7d, in Firefox and Terminal". */
export function renderLimits({ lookBack, apps, devices }: Pick<Grant, "lookBack" | "apps" | "devices">): string {
  const where = apps ? printable(listed(apps)) || "no app" : "every app";
  const elsewhere = devices?.length ? `, here and on ${listed(devices)}` : "";
  return `${lookBack ? `the last ${lookBack}` : "all history"}, in ${where}${elsewhere}`;
}

export function renderGrant({ warning, ...grant }: GrantAnswer): string {
  const what = grant.scopes.length ? `${grant.scopes.join(", ")}; ${renderLimits(grant)}` : "nothing is granted";
  return `${grant.client}: ${what}${warning ? `\n${printable(warning)}` : ""}`;
}

export function renderClients({ clients }: { clients: Client[] }): string {
  const lastCall = ({ lastCall }: Client): string => lastCall ? `last call ${localTime(lastCall)}` : "no call yet";
  return clients.map((client) => `${renderGrant(client)} (${lastCall(client)})`).join("\n") ||
    "No agent is connected. `daybook agents install claude` connects one; so do codex, gemini and cursor.";
}

function logLine({ ts, client, tool, outcome, range, id, device, terms = {} }: LogEntry): string {
  const { since, until } = range ?? {};
  return [
    localTime(ts),
    client,
    tool,
    outcome,
    since && until && (Date.parse(since) <= 0 ? "all history" : localStretch(since, until)),
    device && `device ${device}`,
    id && `id ${id}`,
    ...Object.entries(terms).map(([key, term]) => `${key} ${JSON.stringify(term)}`),
  ].filter(Boolean).join("  ");
}

export function renderLog({ entries, limited }: LogAnswer): string {
  if (!entries.length) return "No call has been logged.";
  const more = limited ? "\nThere are older calls; raise --limit to see them." : "";
  return `${counted(entries.length, "call")}, newest first\n${fence(entries.map(logLine).join("\n"))}${more}`;
}
