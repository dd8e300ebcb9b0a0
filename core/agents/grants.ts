/** What each client may do. The file is read at every call, so a change is in force at once. */

import { join } from "node:path";
import * as z from "zod";
import type { Context } from "../context.ts";
import { MAX_TIME_CHARS, parseDuration, readDuration, tidy } from "../base/time/duration.ts";
import { deviceName } from "../devices/registry.ts";
import { MAX_NAME_BYTES } from "../model.ts";
import { readJsonFile, updateJsonFile } from "../settings/json_file.ts";
import { SCOPE_NAMES } from "./scopes.ts";

const MAX_APPS = 200;

/** A client's name in the one spelling that is stored. It is safe to put into a shell command. */
export const clientName = z.string().trim().toLowerCase().overwrite((name) => name.normalize().replace(/ +/g, "-"))
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,63}$/u, "a name is up to 64 letters, digits, dots, - and _");

export const scopeName = z.string().trim().toLowerCase()
  .pipe(z.enum(SCOPE_NAMES, `the scopes are ${SCOPE_NAMES.join(", ")}`));

export const lookBackLength = z.string().max(MAX_TIME_CHARS).overwrite(tidy)
  .refine(readDuration, "write a length of time, such as 8h, 7d or 1w");

export const appNames = z.array(z.string().trim().min(1).max(MAX_NAME_BYTES)).max(MAX_APPS);

/** Grants name each device, so that one added later is not opened to every agent. */
export const deviceNames = z.array(deviceName).max(MAX_APPS);

/** `lookBack` and `apps` bind every scope, on every device. An unknown key is an error, since it may be a misspelt limit. */
const grantSchema = z.strictObject({
  client: clientName,
  scopes: z.array(scopeName).default([]),
  lookBack: lookBackLength.optional(),
  apps: appNames.optional(),
  /** The other computers whose history it may read. */
  devices: deviceNames.optional(),
});
export type Grant = z.output<typeof grantSchema>;

const fileSchema = z.strictObject({
  grants: z.array(grantSchema).default([])
    .refine((grants) => new Set(grants.map(({ client }) => client)).size === grants.length, "a client is there twice"),
});

export const grantsFile = (home: string): string => join(home, "agents.json");

/** Every client's grant. Throws a UserError if the file cannot be read. */
export function readGrants(home: string): Grant[] {
  return readJsonFile(grantsFile(home), fileSchema).grants;
}

/** The grant of `client`, which is empty if the user has given it nothing. */
export function grantOf(home: string, client: string): Grant {
  return readGrants(home).find((grant) => grant.client === client) ?? { client, scopes: [] };
}

/** Lets `change` alter the grant of `client`, and returns the result. */
export function changeGrant(home: string, client: string, change: (grant: Grant) => void): Grant {
  return updateJsonFile(grantsFile(home), fileSchema, ({ grants }) => {
    const grant = grants.find((grant) => grant.client === client) ?? grants[grants.push({ client, scopes: [] }) - 1]!;
    change(grant);
    return grant;
  });
}

/** Takes away the scopes and limits of `client`. */
export function dropGrant(home: string, client: string): void {
  updateJsonFile(grantsFile(home), fileSchema, (file) => {
    file.grants = file.grants.filter((grant) => grant.client !== client);
  });
}

/** The part of history that `grant` reaches at `now`, if that is not all of it. */
export function viewOf({ lookBack, apps }: Grant, now: number): Context["view"] {
  if (lookBack === undefined && !apps) return undefined;
  return { since: lookBack === undefined ? undefined : now - parseDuration(lookBack), apps };
}
