/** Letting go of the oldest history, by age and by size. */

import * as z from "zod";
import type { Context } from "../../context.ts";
import { runEach } from "../../base/errors.ts";
import { readSettings } from "../../settings/file.ts";
import { type Options, optionsSchema } from "../../settings/schema.ts";
import { sealFinished } from "../../store/blocks/writer.ts";
import { saveClockReading } from "../../store/erasing/clock_reading.ts";
import { aroundDamage } from "../../store/blocks/damage.ts";
import { damagedCopies, type DamagedCopy, removeCopy } from "../../store/recovery/damaged_copies.ts";
import type { Database } from "../../store/file/database.ts";
import { expireErasedMarks } from "../../store/erasing/erased_text.ts";
import type { Removal } from "../../store/erasing/removal.ts";
import { ALL_TIME } from "../../store/blocks/scan.ts";
import { shrink, usedBytes } from "../../store/file/space.ts";
import { clearGaps, vacate, visitRows } from "../../store/visits/stretches.ts";
import { removeStaleCopies } from "../../transfer/import_copies.ts";
import type { EraseAnswer } from "../../history/answers.ts";
import { DERIVED, planDerived } from "./derived.ts";
import { type Plan, planRemoval } from "../../history/erase/plan.ts";
import { readClock } from "../../history/erase/retention_clock.ts";
import { DAY_MS, HOUR_MS } from "../../base/time/mod.ts";
import { check } from "../../base/check.ts";
import { type Removed, withoutZeros } from "../../history/erase/derived.ts";

const BYTES_PER_GB = 1e9;
/** What a visit takes beside its title and URL, its index included. */
const VISIT_BYTES = 60;

type Limits = Pick<Options, "retentionDays" | "maxSizeGb" | "screenshots">;

const limitsSchema = z.object(optionsSchema.shape).pick({ retentionDays: true, maxSizeGb: true, screenshots: true });

function limitsOf({ home }: Context, options: Partial<Limits> = {}): Limits {
  return check(limitsSchema, { ...readSettings(home), ...options });
}

/** The time before which everything must go for the rest to fit. The newest block or hour always stays. */
function sizeCutoff(db: Database, maxBytes: number): number {
  const used = usedBytes(db);
  if (used <= maxBytes) return ALL_TIME.since;
  const pieces = db.all<{ since: number; bytes: number }>(
    `SELECT since, bytes FROM blocks UNION ALL
     SELECT min(since), total(${VISIT_BYTES} + octet_length(concat(title, url))) FROM visits GROUP BY since / ${HOUR_MS}
     ORDER BY 1 DESC`,
  );
  const empty = db.value("SELECT count(*) + 2 FROM sqlite_schema")! * db.value("PRAGMA page_size")!;
  const scale = (used - empty) / pieces.reduce((sum, { bytes }) => sum + bytes, 0);
  let room = maxBytes - empty;
  const fitting = pieces.filter(({ bytes }) => (room -= bytes * scale) >= 0);
  const newest = db.value("SELECT max(since) FROM blocks") ?? pieces[0]?.since ?? ALL_TIME.since;
  return Math.min(fitting.at(-1)?.since ?? Infinity, newest);
}

function cutoffOf(context: Context, db: Database, { retentionDays, maxSizeGb }: Limits): number {
  const byAge = readClock(context, db).trusted - retentionDays * DAY_MS;
  return Math.floor(Math.max(byAge, sizeCutoff(db, maxSizeGb * BYTES_PER_GB)));
}

/** The time before which `prune` would remove everything. */
export async function retentionCutoff(context: Context, options?: Partial<Limits>): Promise<number> {
  const limits = limitsOf(context, options);
  return (await context.store()).read((db) => cutoffOf(context, db, limits));
}

function planPrune(db: Database, cutoff: number, damaged: Removal["damaged"]): Plan {
  const span = { since: ALL_TIME.since, until: cutoff };
  const plan = planRemoval(db, { span, visits: visitRows(db, span), lastId: Infinity, takes: "all", damaged });
  const apply = (): void => {
    plan.apply();
    clearGaps(db, span);
    vacate(db, span);
  };
  return { ...plan, apply, spans: [span] };
}

/** The damaged databases in which all is older than `cutoff`. */
function expiredCopies(home: string, cutoff: number): DamagedCopy[] {
  return damagedCopies(home).filter(({ writtenAt }) => writtenAt < cutoff);
}

/** `plan`, with the files that go too. */
async function withFiles(context: Context, limits: Limits, plan: Plan): Promise<[EraseAnswer, Removed]> {
  const { answer, spans, visits } = plan;
  const taken: Removed = { cause: "retention", spans, visits, limits: limits.screenshots };
  const { removed, counts } = await planDerived(context, taken);
  const copies = withoutZeros({ damagedCopies: expiredCopies(context.home, spans[0]!.until).length });
  return [{ ...answer, ...counts, ...copies }, removed];
}

/** Seals the blocks that the recorder has finished. */
export async function sealBlocks(context: Context): Promise<void> {
  const store = await context.store();
  if (store.lastEventAt() !== undefined) store.change((db) => sealFinished(db));
}

/**
 * Removes what is older than the limits allow. With `dryRun` it only says what that is. `options` stand in for the
 * settings.
 */
export async function prune(
  context: Context,
  { dryRun, options }: { dryRun?: boolean; options?: Partial<Limits> } = {},
): Promise<EraseAnswer> {
  const store = await context.store();
  const limits = limitsOf(context, options);
  // Sealed blocks are smaller, so that fewer have to go. If they cannot be sealed, pruning is needed all the more.
  await sealBlocks(context).catch(() => {});
  const plan = aroundDamage((damaged) =>
    (dryRun ? store.read : store.change)((db) => {
      const plan = planPrune(db, cutoffOf(context, db, limits), damaged);
      if (dryRun) return plan;
      saveClockReading(db, readClock(context, db));
      expireErasedMarks(db, context.now());
      plan.apply();
      return plan;
    })
  );
  const [answer, removed] = await withFiles(context, limits, plan);
  if (dryRun) return answer;
  await runEach([
    () => plan.visits.length + answer.events && store.maintain(shrink),
    () => expiredCopies(context.home, plan.spans[0]!.until).forEach(removeCopy),
    () => removeStaleCopies(context.home),
    ...Object.values(DERIVED).map((load) => async () => await (await load()).forget(context, removed)),
  ]);
  return { ...answer, erased: true };
}
