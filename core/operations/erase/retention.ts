/** Letting go of the oldest history, by age and by size. */

import * as z from "zod";
import type { Context } from "../../context.ts";
import { runEach } from "../../base/errors.ts";
import { readSettings } from "../../settings/file.ts";
import { type Options, optionsSchema } from "../../settings/schema.ts";
import {
  aroundDamage,
  damagedCopies,
  type DamagedCopy,
  type Reader,
  type Removal,
  removeCopy,
} from "../../store/mod.ts";
import { removeStaleCopies } from "../../transfer/import_copies.ts";
import type { EraseAnswer } from "../../history/answers.ts";
import { DERIVED, planDerived } from "./derived.ts";
import { type Plan, planRemoval } from "../../history/erase/plan.ts";
import { readClock } from "../../history/erase/retention_clock.ts";
import { DAY_MS } from "../../base/time/mod.ts";
import { check } from "../../base/check.ts";
import { type Removed, withoutZeros } from "../../history/erase/derived.ts";
import { ALL_TIME } from "../../model.ts";

const BYTES_PER_GB = 1e9;

type Limits = Pick<Options, "retentionDays" | "maxSizeGb" | "screenshots">;

const limitsSchema = z.object(optionsSchema.shape).pick({ retentionDays: true, maxSizeGb: true, screenshots: true });

function limitsOf({ home }: Context, options: Partial<Limits> = {}): Limits {
  return check(limitsSchema, { ...readSettings(home), ...options });
}

function cutoffOf(context: Context, reader: Reader, { retentionDays, maxSizeGb }: Limits): number {
  const byAge = readClock(context, reader).trusted - retentionDays * DAY_MS;
  return Math.floor(Math.max(byAge, reader.sizeCutoff(maxSizeGb * BYTES_PER_GB)));
}

/** The time before which `prune` would remove everything. */
export async function retentionCutoff(context: Context, options?: Partial<Limits>): Promise<number> {
  const limits = limitsOf(context, options);
  return (await context.store()).read((reader) => cutoffOf(context, reader, limits));
}

function planPrune(reader: Reader, cutoff: number, damaged: Removal["damaged"]): Plan {
  const span = { since: ALL_TIME.since, until: cutoff };
  const plan = planRemoval(reader, { span, visits: reader.visits.in(span), lastId: Infinity, takes: "all", damaged });
  return { ...plan, spans: [span] };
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
  (await context.store()).seal();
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
    dryRun
      ? store.read((reader) => planPrune(reader, cutoffOf(context, reader, limits), damaged))
      : store.write((writer, reader) => {
        const plan = planPrune(reader, cutoffOf(context, reader, limits), damaged);
        writer.noteTime(readClock(context, reader), context.now());
        plan.apply(writer);
        return plan;
      })
  );
  const [answer, removed] = await withFiles(context, limits, plan);
  if (dryRun) return answer;
  await runEach([
    () => plan.visits.length + answer.events && store.shrink(),
    () => expiredCopies(context.home, plan.spans[0]!.until).forEach(removeCopy),
    () => removeStaleCopies(context.home),
    ...Object.values(DERIVED).map((load) => async () => await (await load()).forget(context, removed)),
  ]);
  return { ...answer, erased: true };
}
