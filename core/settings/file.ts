import { join } from "node:path";
import { UserError } from "../base/errors.ts";
import { fileStamp, isDiskFull } from "../base/files.ts";
import { withLock } from "../base/locks.ts";
import { readJsonFile, writeJsonFile } from "./json_file.ts";
import { type Settings, settingsSchema } from "./schema.ts";
import { forgetSwitches, noteSwitches, unsavedSwitches, withSwitches } from "./unsaved_switches.ts";
import { check } from "../base/check.ts";

const pathIn = (home: string): string => join(home, "config.json");

/** The settings in the data folder. Throws a UserError if they cannot be read: there is no falling back. */
export function readSettings(home: string): Settings {
  // The switches are looked for first, since they go only after config.json has taken them in.
  const switches = unsavedSwitches(home);
  return withSwitches(readJsonFile(pathIn(home), settingsSchema), switches);
}

function save(home: string, settings: Settings): void {
  const path = pathIn(home);
  try {
    writeJsonFile(path, settingsSchema, settings);
    forgetSwitches(home);
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    if (!noteSwitches(home, readJsonFile(path, settingsSchema), check(settingsSchema, settings))) throw error;
  }
}

/** Lets `change` alter the settings, and saves them. The switches can be changed even on a full disk. */
export function updateSettings<T>(home: string, change: (settings: Settings) => T): T {
  try {
    return whileSettingsStand(home, () => {
      const settings = readSettings(home);
      const result = change(settings);
      save(home, settings);
      return result;
    });
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    throw new UserError(
      `${pathIn(home)} cannot be written: the disk is full, so nothing was changed. Free some space on it. ` +
        "Until then, `daybook stop` ends any recording.",
    );
  }
}

/** Moves switches that were changed on a full disk into config.json, if there is room by now. */
export function saveSwitches(home: string): void {
  try {
    if (unsavedSwitches(home)) updateSettings(home, () => {});
  } catch (error) {
    // They stay in force as they are.
    if (!(error instanceof UserError)) throw error;
  }
}

/** Runs `work` while no command can change the settings. */
export function whileSettingsStand<T>(home: string, work: () => T): T {
  return withLock(pathIn(home), work);
}

/** A value that changes whenever the settings do. */
export function settingsStamp(home: string): string {
  return fileStamp(pathIn(home)) + (unsavedSwitches(home) ?? "");
}

/** A cheap `readSettings` that returns the same object until the file changes. */
export function watchSettings(home: string): () => Settings {
  let known: { stamp: string; settings: Settings } | undefined;
  return () => {
    const stamp = settingsStamp(home);
    if (known?.stamp !== stamp) known = { stamp, settings: readSettings(home) };
    return known.settings;
  };
}
