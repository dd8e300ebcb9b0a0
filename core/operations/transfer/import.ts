import { join } from "node:path";
import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { openLock } from "../../base/locks.ts";
import { retentionCutoff } from "../erase/retention.ts";
import { DAY_MS } from "../../base/time/mod.ts";
import { operation } from "../operation.ts";
import { watchSettings } from "../../settings/file.ts";
import { explain, type FindKey } from "../../store/mod.ts";
import { policyOf } from "../../transfer/prepare.ts";
import { deposit, type Deposited } from "../../transfer/storing/deposit.ts";
import { gather, type Gathered } from "../../transfer/gather.ts";
import { removeStaleCopies } from "../../transfer/import_copies.ts";
import { findSources } from "../../transfer/reading/sources.ts";
import { Spool } from "../../transfer/spool.ts";
import { Workshop } from "../../transfer/workshop.ts";
import { limitGarbage } from "../../base/memory.ts";
import { type HistoryKeys, parseRecoveryKey } from "../../keys/mod.ts";

/** Bytes while reading, of which the total is zero for a pipe, and entries while storing. */
export interface Progress {
  stage: "reading" | "storing";
  done: number;
  total: number;
}

/** `events`, `visits` and `gaps` count what was added. */
export interface ImportAnswer extends Deposited, Gathered {
  /** From the first entry in the files to the last. */
  range?: { since: string; until: string };
  /** Retention will remove what is older than `before`, unless `setting` is raised to `needed`. */
  retention?: { before: string; setting: "retentionDays" | "maxSizeGb"; needed: number };
}

const GB = 1e9;

/** Adds the history at `path` (a file, a folder or "-") to the store. What is there already is not added again. */
export const importHistory = operation(
  z.strictObject({
    path: z.string().min(1, "name a file, a folder, or - for a pipe"),
    /** Keep other recorders' titles of browser windows that may have been private. */
    browserTitles: z.boolean().default(false),
    /** Gives the recovery key of a backup that none of the user's keys opens. */
    askKey: z.custom<() => string | undefined>((value) => typeof value === "function").optional(),
    onProgress: z.custom<(progress: Progress) => void>((value) => typeof value === "function").optional(),
  }),
  async (context, { path, browserTitles, askKey, onProgress }): Promise<ImportAnswer> => {
    const sources = findSources(path);
    const currentSettings = watchSettings(context.home);
    const settings = currentSettings();
    const store = await context.store();
    const erasures = store.erasures().count;
    const bytes = sources.reduce((sum, source) => sum + source.bytes, 0);
    const report = (progress: Progress): void => {
      limitGarbage();
      onProgress?.(progress);
    };
    removeStaleCopies(context.home);
    using spool = new Spool(context.home);
    using workshop = new Workshop();
    const onRead = (done: number): void => report({ stage: "reading", done, total: bytes });
    const findKey = keyFinder(await context.keys(), askKey);
    let gathered: Gathered;
    try {
      gathered = await gather(sources, spool, {
        home: context.home,
        now: context.now(),
        settings,
        browserTitles,
        findKey,
        store,
        workshop,
        onRead,
      });
    } catch (error) {
      throw explain(error, "The import's temporary file (in the data folder)");
    }

    // Two imports at once would each miss what the other adds.
    using lock = openLock(join(context.home, "import"));
    await lock.lock(true);
    const deposited = await deposit(store, spool.sorted(), {
      workshop,
      onStored: (done) => report({ stage: "storing", done, total: spool.size }),
      guard(): void {
        if (policyOf(currentSettings()) !== policyOf(settings)) throw stopped("the rules were changed");
        if (store.erasures().count !== erasures) throw stopped("history was erased");
      },
    });

    const answer: ImportAnswer = { ...deposited, ...gathered, duplicates: gathered.duplicates + deposited.duplicates };
    const span = spool.span();
    if (!span) return answer;
    const iso = (ms: number): string => new Date(ms).toISOString();
    answer.range = { since: iso(span.since), until: iso(span.until) };
    const cutoff = await retentionCutoff(context);
    const days = Math.ceil((context.now() - span.since) / DAY_MS);
    if (span.since < cutoff) {
      answer.retention = days > currentSettings().retentionDays
        ? { before: iso(cutoff), setting: "retentionDays", needed: days + 1 }
        : { before: iso(cutoff), setting: "maxSizeGb", needed: Math.ceil(store.sizeBytes() / GB) };
    }
    return answer;
  },
);

/** Tries the user's own keys, and then the one that they are asked for. */
function keyFinder(keys: HistoryKeys, askKey?: () => string | undefined): FindKey {
  return (opens) => {
    const own = keys.find(opens);
    if (own) return own;
    const given = parseRecoveryKey(askKey?.() ?? "");
    return given && opens(given) ? given : undefined;
  };
}

function stopped(why: string): UserError {
  return new UserError(`The import was stopped because ${why} meanwhile. Run it again to add the rest.`);
}
