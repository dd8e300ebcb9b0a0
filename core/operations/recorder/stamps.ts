import * as z from "zod";
import { logFile } from "../../agents/audit.ts";
import { grantsFile } from "../../agents/grants.ts";
import { fileStamp } from "../../base/files.ts";
import { MINUTE_MS } from "../../base/time/mod.ts";
import { devicesFile } from "../../devices/registry.ts";
import { stateFile } from "../../digests/state.ts";
import { settingsStamp } from "../../settings/file.ts";
import type { Store } from "../../store/mod.ts";
import { operation } from "../operation.ts";

export interface Stamps {
  /** Changes when history, the digests or the audit log grow, and each minute, since the ranges that end now move on. */
  recorded: string;
  /** Changes when history is erased or the settings, grants or devices change. */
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

/** What tells a viewer that it must ask again. It answers even if history cannot be read. */
export const stamps = operation(z.strictObject({}), async (context): Promise<Stamps> => {
  const history = await context.store().then((store) => stampsOf(store, context.now())).catch(() => undefined);
  const changes = (...files: ((home: string) => string)[]): string =>
    files.map((file) => fileStamp(file(context.home))).join();
  return {
    recorded: `${history?.added} ${Math.floor(context.now() / MINUTE_MS)} ${changes(logFile, stateFile)}`,
    revision: `${history?.removed} ${settingsStamp(context.home)} ${changes(grantsFile, devicesFile)}`,
  };
});
