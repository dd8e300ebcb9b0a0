/**
 * The switches, while config.json cannot be written because the disk is full.
 *
 * A full disk still takes an empty file, so they are kept in the name of one, such as `switches enabled=false`. It
 * names only what differs from config.json, overrides that file, and goes when the settings are next saved.
 */

import { join } from "node:path";
import { ifExists } from "../base/files.ts";
import type { Settings } from "./schema.ts";

const PREFIX = "switches ";

/** The name of the file, if there is one. */
export function unsavedSwitches(home: string): string | undefined {
  const names = ifExists(() => Array.from(Deno.readDirSync(home), ({ name }) => name));
  return names?.find((name) => name.startsWith(PREFIX));
}

/** `saved`, with the switches that the file called `name` holds. */
export function withSwitches(saved: Settings, name = PREFIX): Settings {
  const { enabled, paused, until, client } = Object.fromEntries(new URLSearchParams(name.slice(PREFIX.length)));
  const settings = { ...saved };
  if (enabled) settings.enabled = enabled === "true";
  if (paused === "true") settings.pause = { ...until && { until }, ...client !== undefined && { client } };
  if (paused === "false") delete settings.pause;
  return settings;
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const withoutSwitches = (settings: Settings): object => ({ ...settings, enabled: undefined, pause: undefined });

/** Notes the switches in which `wanted` differs from `saved`. Returns false, and notes nothing, if more differs. */
export function noteSwitches(home: string, saved: Settings, wanted: Settings): boolean {
  if (!same(withoutSwitches(saved), withoutSwitches(wanted))) return false;
  const fields = new URLSearchParams();
  if (wanted.enabled !== saved.enabled) fields.set("enabled", String(wanted.enabled));
  if (!same(wanted.pause, saved.pause)) {
    fields.set("paused", String(wanted.pause !== undefined));
    for (const [key, value] of Object.entries(wanted.pause ?? {})) if (value !== undefined) fields.set(key, value);
  }
  const name = `${PREFIX}${fields}`;
  const before = unsavedSwitches(home);
  if (!fields.size) forgetSwitches(home);
  else if (before) Deno.renameSync(join(home, before), join(home, name));
  else Deno.openSync(join(home, name), { write: true, create: true, mode: 0o600 }).close();
  return true;
}

/** Removes the file, once config.json holds the switches. */
export function forgetSwitches(home: string): void {
  const name = unsavedSwitches(home);
  if (name) Deno.removeSync(join(home, name));
}
