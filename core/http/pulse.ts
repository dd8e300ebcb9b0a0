import { logFile } from "../agents/audit.ts";
import { grantsFile } from "../agents/grants.ts";
import type { Context } from "../context.ts";
import { stateFile } from "../digests/state.ts";
import { fileStamp } from "../base/files.ts";
import { MINUTE_MS } from "../base/time/mod.ts";
import type { Status } from "../app/answers.ts";
import { status } from "../operations/recorder/status.ts";
import { settingsStamp } from "../settings/file.ts";
import type { Store } from "../store/mod.ts";

/** What an open page asks every few seconds, to learn what it must ask again. */
export interface Pulse {
  status: Status;
  /** Changes when history, the digests or the audit log grow, and each minute, since the ranges that end now move on. */
  recorded: string;
  /** Changes when history is erased or the settings or grants change. */
  revision: string;
}

function stampsOf(store: Store, now: number): { added: string; removed: string } {
  // An erase counts as it begins and again as it ends; the oldest time moves when old history is pruned.
  const { count, unfinished } = store.erasures();
  return store.read((reader) => ({
    added: `${reader.lastId()} ${store.coveredUntil(now)}`,
    removed: `${count} ${unfinished} ${reader.firstMoment()}`,
  }));
}

/** It answers even if history cannot be read, since the status then says why. */
export async function pulse(context: Context): Promise<Pulse> {
  const stamps = await context.store().then((store) => stampsOf(store, context.now())).catch(() => undefined);
  return {
    status: await status(context, {}),
    recorded: `${stamps?.added} ${Math.floor(context.now() / MINUTE_MS)} ${
      [logFile, stateFile].map((file) => fileStamp(file(context.home)))
    }`,
    revision: `${stamps?.removed} ${settingsStamp(context.home)} ${fileStamp(grantsFile(context.home))}`,
  };
}
