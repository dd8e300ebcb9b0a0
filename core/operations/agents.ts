/** What the user does about clients. No tool leads here. */

import * as z from "zod";
import type { Context } from "../context.ts";
import { UserError } from "../base/errors.ts";
import { limitInput } from "./history/inputs.ts";
import { listed } from "../base/wording.ts";
import { operation } from "./operation.ts";
import { type LogEntry, readLog, withTerms } from "../agents/audit.ts";
import {
  appNames,
  changeGrant,
  clientName,
  deviceNames,
  dropGrant,
  type Grant,
  lookBackLength,
  readGrants,
  scopeName,
} from "../agents/grants.ts";
import { readDevices } from "../devices/registry.ts";
import { SCOPES } from "../agents/scopes.ts";

/** A client that has a grant, or has called. */
export interface Client extends Grant {
  lastCall?: string;
}

export interface GrantAnswer extends Grant {
  warning?: string;
}

/** Newest first. */
export interface LogAnswer {
  untrusted: true;
  count: number;
  limited: boolean;
  entries: LogEntry[];
}

/** A limit that is left out stays as it is, and null lifts it. */
export const limitsInput = z.strictObject({ lookBack: lookBackLength.nullish(), apps: appNames.nullish() });

export const listClients = operation(z.strictObject({}), ({ home }): { clients: Client[]; scopes: typeof SCOPES } => {
  const clients = new Map<string, Client>(readGrants(home).map((grant) => [grant.client, grant]));
  for (const { client, ts } of readLog(home)) {
    clients.set(client, { client, scopes: [], ...clients.get(client), lastCall: ts });
  }
  return { clients: [...clients.values()].sort((a, b) => a.client < b.client ? -1 : 1), scopes: SCOPES };
});

/** A misspelt app would show the agent nothing, and nobody would know why. */
async function unknownApps(context: Context, apps: string[]): Promise<string | undefined> {
  const { appsCalled } = await import("../history/scope.ts");
  const unknown = (await context.store()).read((reader) => apps.filter((app) => !appsCalled(reader, [app]).size));
  if (!unknown.length) return undefined;
  return `Nothing has been recorded of ${listed(unknown.map((app) => JSON.stringify(app)))} so far. ` +
    "An app goes by its whole id or name, as `daybook apps --since 90d` lists them.";
}

/** Adds a scope, changes the limits, or both. */
export const grant = operation(
  limitsInput.extend({ client: clientName, scope: scopeName.optional(), devices: deviceNames.optional() }),
  async (context, { client, scope, lookBack, apps, devices }): Promise<GrantAnswer> => {
    const unknown = devices?.find((device) => !readDevices(context.home).some(({ name }) => name === device));
    if (unknown) throw new UserError(`There is no device "${unknown}". \`daybook devices list\` shows them.`);
    const warning = apps ? await unknownApps(context, apps) : undefined;
    const granted = changeGrant(context.home, client, (grant) => {
      if (scope && !grant.scopes.includes(scope)) grant.scopes.push(scope);
      if (lookBack !== undefined) grant.lookBack = lookBack ?? undefined;
      if (apps !== undefined) grant.apps = apps ? [...new Set(apps)] : undefined;
      if (devices) grant.devices = devices.length ? [...new Set(devices)] : undefined;
    });
    return { ...granted, warning };
  },
);

/** Takes a scope away and keeps the limits. With no scope, it takes every scope and the limits. */
export const revoke = operation(
  z.strictObject({ client: clientName, scope: scopeName.optional() }),
  async (context, { client, scope }): Promise<Grant> => {
    const known = (await listClients(context, {})).clients.map(({ client }) => client);
    if (!known.includes(client)) {
      const others = known.length ? `The clients are ${listed(known)}.` : "There are no clients.";
      throw new UserError(`There is no client "${client}", so nothing was revoked. ${others}`);
    }
    if (scope) {
      return changeGrant(context.home, client, (grant) => grant.scopes = grant.scopes.filter((held) => held !== scope));
    }
    dropGrant(context.home, client);
    return { client, scopes: [] };
  },
);

export const agentLog = operation(
  z.strictObject({ client: clientName.optional(), limit: limitInput }),
  async (context, { client, limit }): Promise<LogAnswer> => {
    const all = readLog(context.home).filter((entry) => !client || entry.client === client);
    const entries = await withTerms(context, all.slice(-limit).reverse());
    return { untrusted: true, count: entries.length, limited: entries.length < all.length, entries };
  },
);
