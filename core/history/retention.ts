/** Letting go of the oldest history, by age and by size. */

import * as z from "zod";
import type { Context } from "../context.ts";
import { ifExists } from "../files.ts";
import { check } from "../operation.ts";
import { readSettings } from "../settings/file.ts";
import { type Options, optionsSchema } from "../settings/schema.ts";
import { sealFinished } from "../store/block_writer.ts";
import { saveClockReading } from "../store/clock_reading.ts";
import { aroundDamage } from "../store/damage.ts";
import type { Database } from "../store/database.ts";
import { expireErasedMarks } from "../store/erased_text.ts";
import { setAsideFiles } from "../store/history_file.ts";
import type { Removal } from "../store/removal.ts";
import { ALL_TIME } from "../store/scan.ts";
import { shrink, usedBytes } from "../store/space.ts";
import { clearGaps, vacate, visitRows } from "../store/stretches.ts";
import type { EraseAnswer } from "./answers.ts";
import { forgetDerived } from "./derived.ts";
import { type Plan, planRemoval } from "./erase_plan.ts";
import { readClock } from "./retention_clock.ts";
import { DAY_MS, HOUR_MS } from "./time.ts";

const BYTES_PER_GB = 1e9;
/** What a visit takes beside its title and URL, its index included. */
const VISIT_BYTES = 60;

type Limits = Pick<Options, "retentionDays" | "maxSizeGb">;

const limitsSchema = z.object({
  retentionDays: optionsSchema.shape.retentionDays,
  maxSizeGb: optionsSchema.shape.maxSizeGb,
});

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

/**
 * Seals the blocks that the recorder has finished, and removes what is older than the limits allow. With `dryRun` it
 * only says what that is. `options` stand in for the settings.
 */
export async function prune(
  context: Context,
  { dryRun, options }: { dryRun?: boolean; options?: Partial<Limits> } = {},
): Promise<EraseAnswer> {
  const store = await context.store();
  const limits = limitsOf(context, options);
  if (dryRun) {
    return aroundDamage((damaged) => store.read((db) => planPrune(db, cutoffOf(context, db, limits), damaged).answer));
  }
  store.change((db) => expireErasedMarks(db, context.now()));
  store.change((db) => sealFinished(db));
  const { answer, spans, visits } = aroundDamage((damaged) =>
    store.change((db) => {
      saveClockReading(db, readClock(context, db));
      const plan = planPrune(db, cutoffOf(context, db, limits), damaged);
      plan.apply();
      return plan;
    })
  );
  if (answer.events + answer.visits) store.maintain(shrink);
  for (const path of setAsideFiles(context.home)) {
    ifExists(() => Deno.statSync(path).mtime!.getTime() < spans[0]!.until && Deno.removeSync(path));
  }
  await forgetDerived(context, { cause: "retention", spans, visits, terms: [] });
  return { ...answer, erased: true };
}
