/**
 * Erasing for good. An erase is written down before it is begun, so that one that is cut short can be finished. Then:
 *
 * 1. One transaction takes its events and visits.
 * 2. The files that hold what it named are found, and damaged databases are dealt with. The request, which may hold
 *    erased text, is then dropped.
 * 3. Each kind of file is gone through, and the database is cleared of traces. None of these waits for another.
 */

import * as z from "zod";
import type { Context } from "../../context.ts";
import { messageOf, runEach, UserError } from "../../base/errors.ts";
import { operation } from "../operation.ts";
import { KEPT_OUT_MS, type PendingErase, removeAbandonedDraft, type Store, StoreError } from "../../store/mod.ts";
import { removeStaleCopies } from "../../transfer/import_copies.ts";
import type { EraseAnswer } from "../../history/answers.ts";
import { DERIVED, planDerived } from "./derived.ts";
import { countCopies, eraseInCopies } from "../../history/erase/damaged.ts";
import { type Plan, planErase } from "../../history/erase/plan.ts";
import { type Asked, type EraseRequest, requestOf, soughtBy } from "../../history/erase/request.ts";
import { holdErased } from "../../history/erase/hold.ts";
import { HOUR_MS } from "../../base/time/mod.ts";
import { idInput, rangeInputs } from "../history/inputs.ts";
import { MAX_PATTERN_CHARS } from "../../history/scope.ts";

const name = z.string().trim().min(1).max(MAX_PATTERN_CHARS).optional();
/** A space at an end counts, as it does in a search. */
const text = z.string().max(MAX_PATTERN_CHARS).regex(/\S/, "must not be blank").optional();

const eraseInput = z.strictObject({
  id: idInput.optional(),
  ...rangeInputs("the beginning"),
  all: z.boolean().optional().describe("Everything."),
  app: name.describe("Only this app, by id or exact name."),
  appId: name.describe("Only the app with just this id, even if another has it as its name."),
  domain: name.describe("Only this site and its subdomains."),
  title: text.describe("Only windows whose title holds this text."),
  matching: text.describe("Only what a search for this text finds, and visits whose title or URL holds it."),
  dryRun: z.boolean().optional().describe("Only say what would be erased."),
  asOf: z.strictObject({ at: z.int(), until: z.int(), lastId: z.int() }).optional()
    .describe("From `previewErase`: erase what that showed, however much later it is now."),
});

/** What is kept of an erase whose events are gone. */
interface Outcome extends Omit<Plan, "apply"> {
  digests?: string[];
  /** The kinds of files that it has been through. */
  done?: string[];
}

type Pending = PendingErase<EraseRequest, Outcome>;

/** `outcome`, with the files that go too. */
async function withFiles(
  context: Context,
  request: EraseRequest,
  { answer, spans, visits }: Outcome,
): Promise<Outcome> {
  const { removed, counts } = await planDerived(context, { cause: "erase", spans, visits }, soughtBy(request));
  const keptOut = visits.length + answer.events > 0 && { keptOutHours: KEPT_OUT_MS / HOUR_MS };
  const whole = { ...answer, ...counts, ...countCopies(context.home, request), ...keptOut };
  return { answer: whole, spans, visits: removed.visits, digests: removed.digests };
}

/** Takes the events and visits of the erase `id`, unless that has been done. Undefined if the erase is finished. */
function removeHistory(store: Store, id: number, now: number): Pending | undefined {
  try {
    return store.write((writer, reader) => {
      const pending = writer.erases.find<EraseRequest, Outcome>(id);
      if (!pending?.request || pending.outcome) return pending;
      const { apply, ...outcome }: Plan & Outcome = planErase(reader, pending.request);
      holdErased(writer, reader, { ...outcome, apply, matching: pending.request.matching }, now);
      writer.erases.noteOutcome(id, outcome);
      return { ...pending, outcome };
    });
  } catch (error) {
    // Left pending, it would stand in the way of the erase that takes the damaged part.
    if (error instanceof StoreError && error.fault === "damaged") store.write((writer) => writer.erases.finish(id));
    throw error;
  }
}

/** The outcome of the erase `id` after its first two steps, or undefined if another process has finished it. */
async function outcomeOf(context: Context, store: Store, id: number): Promise<Outcome | undefined> {
  const pending = removeHistory(store, id, context.now());
  if (!pending?.request) return pending?.outcome ?? undefined;
  const outcome = await withFiles(context, pending.request, pending.outcome!);
  const warning = eraseInCopies(context.home, store, pending.request);
  if (warning) outcome.answer.warning = warning;
  return store.write((writer) => {
    // Another process may have come this far meanwhile, and have removed files that are then missing from this count.
    const latest = writer.erases.find<EraseRequest, Outcome>(id);
    if (!latest?.request) return latest?.outcome ?? outcome;
    writer.erases.noteOutcome(id, outcome);
    writer.erases.dropRequest(id);
    return outcome;
  });
}

const TRY_AGAIN = "It is finished when you erase again or daybook next starts.";

async function removeFiles(context: Context, store: Store, id: number, outcome: Outcome): Promise<void> {
  const { spans, visits, digests, done = [] } = outcome;
  const kinds = Object.entries(DERIVED).filter(([kind]) => !done.includes(kind));
  await runEach(kinds.map(([kind, load]) => async () => {
    try {
      await (await load()).forget(context, { cause: "erase", spans, visits, digests });
    } catch (error) {
      const cause = messageOf(error).replace(/\.$/, "");
      throw new UserError(
        `The erase is not finished: its text is out of the history, but may still be in the ${kind}. ${cause}. ${TRY_AGAIN}`,
      );
    }
    done.push(kind);
    store.write((writer) => writer.erases.noteOutcome(id, { ...outcome, done }));
  }));
  store.write((writer) => writer.erases.finish(id));
}

function wipeTraces(store: Store): void {
  try {
    store.wipeErased();
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    throw new StoreError(
      error.fault,
      `The erase is not finished: its text no longer shows, but traces are still on disk. ${error.message} ${TRY_AGAIN}`,
    );
  }
}

async function finishAll(context: Context): Promise<Map<number, EraseAnswer>> {
  const store = await context.store();
  const answers = new Map<number, EraseAnswer>();
  const finish = async (id: number): Promise<void> => {
    const outcome = await outcomeOf(context, store, id);
    if (!outcome) return;
    answers.set(id, outcome.answer);
    await removeFiles(context, store, id, outcome);
  };
  await runEach([
    ...store.read((reader) => reader.unfinishedErases()).map((id) => () => finish(id)),
    () => wipeTraces(store),
    () => removeStaleCopies(context.home),
    () => removeAbandonedDraft(context.home),
  ]);
  return answers;
}

/** Finishes any erase that was cut short. It is cheap when there is none. */
export async function finishErase(context: Context): Promise<void> {
  await finishAll(context);
}

/** Writes an erase down, from which moment the recorder knows of it and it will be finished. Returns its number. */
export function beginErase(store: Store, asked: Asked, now: number): number {
  return store.write((writer, reader) => {
    // The recorder moves the end of its visit on only now and then, and the time since is to be erased as well.
    const live = reader.visits.live(now);
    if (live) writer.updateVisit(live.id, { end: live.until });
    return writer.erases.add(requestOf(reader, asked, now));
  });
}

/** What an erase would take. Given `asOf`, it takes just that, and not what has been recorded meanwhile. */
export const previewErase = operation(eraseInput, async (context, asked) => {
  const { request, plan } = (await context.store()).read((reader) => {
    const request = requestOf(reader, asked, context.now());
    return { request, plan: planErase(reader, request) };
  });
  const asOf = { at: request.at, until: request.span.until, lastId: request.lastId };
  return { plan: (await withFiles(context, request, plan)).answer, asOf };
});

/** Erases what all the given filters match, and leaves it in no file. */
export const erase = operation(eraseInput, async (context, asked): Promise<EraseAnswer> => {
  if (asked.dryRun) return (await previewErase(context, asked)).plan;
  const id = beginErase(await context.store(), asked, context.now());
  const answer = (await finishAll(context)).get(id) ?? { events: 0, visits: 0 };
  return { ...answer, erased: true };
});
