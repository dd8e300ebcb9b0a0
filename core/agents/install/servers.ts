/** Our entry among the MCP servers in an agent's settings, whatever their format. */

import { isDeepStrictEqual } from "node:util";
import * as z from "zod";

const NAME = "daybook";

/** A format of settings files. An edit keeps the rest of the text as it is. */
export interface SettingsFormat {
  /** The key of the table of servers. */
  servers: string;
  /** Throws, with the reason, if the text is not valid. */
  read(text: string): unknown;
  set(text: string, path: string[], value: object): string;
  remove(text: string, path: string[]): string;
}

/** How an agent starts the server. */
export interface ServerEntry {
  command: string;
  args: string[];
  env: Record<string, string>;
  [more: string]: unknown;
}

type Table = Record<string, unknown>;

const table = z.record(z.string(), z.unknown());
const ourEntry = z.looseObject({
  args: z.array(z.unknown()).refine((args) => args.includes("mcp")),
  env: table.optional(),
});

/** Our entry, the other servers and all the rest, as plain data. */
function partsOf(
  format: SettingsFormat,
  text: string,
): { entry: unknown; others: Table; rest: Table; listed: boolean } {
  const whole = table.safeParse(structuredClone(format.read(text))).data;
  if (!whole) throw new Error("it does not hold an object");
  const { [format.servers]: given, ...rest } = whole;
  const servers = table.safeParse(given === undefined ? {} : given).data;
  if (!servers) throw new Error(`its ${format.servers} is not a table of servers`);
  const { [NAME]: entry, ...others } = servers;
  return { entry, others, rest, listed: given !== undefined };
}

/** `edited`, once it has been read back as `text` with `entry` for ours and no other change. */
function verified(format: SettingsFormat, text: string, edited: string, entry: object | undefined): string {
  const expected = { ...partsOf(format, text), entry, listed: true };
  try {
    if (isDeepStrictEqual({ ...partsOf(format, edited), listed: true }, expected)) return edited;
  } catch {
    // A fault in the edited text would name a line that the user's file does not have.
  }
  throw new Error(`its ${format.servers} is there twice or written inline, so it cannot be edited safely`);
}

/** Whether the settings have a table of servers, even an empty one. */
export const listsServers = (format: SettingsFormat, text: string): boolean => partsOf(format, text).listed;

/** Whether the settings have our entry. */
export function hasServer(format: SettingsFormat, text: string): boolean {
  return ourEntry.safeParse(partsOf(format, text).entry).success;
}

/** `text` with `wanted` as our entry. What the user has added to an earlier entry stays. */
export function withServer(format: SettingsFormat, text: string, wanted: ServerEntry): string {
  const { entry } = partsOf(format, text);
  const old = ourEntry.safeParse(entry).data;
  if (entry !== undefined && !old) throw new Error(`it already has another server called ${NAME}`);
  const { DAYBOOK_HOME: _home, ...theirs } = old?.env ?? {};
  const { env, ...merged } = { ...old, ...wanted, env: { ...theirs, ...wanted.env } };
  const fresh = { ...merged, ...Object.keys(env).length > 0 && { env } };
  if (isDeepStrictEqual(fresh, entry)) return text;
  return verified(format, text, format.set(text, [format.servers, NAME], fresh), fresh);
}

/** `text` without our entry. The table of servers goes too if that empties it, unless it is to be kept. */
export function withoutServer(format: SettingsFormat, text: string, keepTable: boolean): string {
  const { entry, others } = partsOf(format, text);
  if (!ourEntry.safeParse(entry).success) return text;
  const path = keepTable || Object.keys(others).length ? [format.servers, NAME] : [format.servers];
  return verified(format, text, format.remove(text, path), undefined);
}
