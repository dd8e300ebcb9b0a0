/** Erasing for good. An erase is written down before it is begun, so that one that is cut short can be finished. */

import * as z from "zod";
import type { Context } from "../context.ts";
import { messageOf, UserError } from "../errors.ts";
import { ifExists } from "../files.ts";
import type { Span } from "../model.ts";
import { operation } from "../operation.ts";
import { countPictures } from "../screenshots/removal.ts";
import type { Database } from "../store/database.ts";
import { setAsideFiles } from "../store/history_file.ts";
import { StoreError } from "../store/journal.ts";
import type { Store } from "../store/mod.ts";
import { needleOf } from "../store/pattern.ts";
import { ALL_TIME, findEntry } from "../store/scan.ts";
import { wipe } from "../store/space.ts";
import { findVisitRow } from "../store/stretches.ts";
import { createWriter } from "../store/writer.ts";
import type { EraseAnswer } from "./answers.ts";
import { forgetDerived, type Removed } from "./derived.ts";
import { type Plan, planErase, type Request, windowTest } from "./erase_plan.ts";
import { holdErased } from "./hold_erased.ts";
import { idInput, rangeInputs } from "./inputs.ts";
import { MAX_PATTERN_CHARS } from "./limits.ts";
import { liveRow } from "./live.ts";
import { spanAsked } from "./scope.ts";
import { noSuchId } from "./show.ts";

const name = z.string().trim().min(1).max(MAX_PATTERN_CHARS).optional();

const input = z.strictObject({
  id: idInput.optional(),
  ...rangeInputs("the beginning"),
  all: z.boolean().optional().describe("Everything."),
  app: name.describe("Only this app, by id or exact name."),
  domain: name.describe("Only this site and its subdomains."),
  title: name.describe("Only windows whose title holds this text."),
  matching: name.describe("Only events and visits whose text, title, URL or label holds this text."),
  dryRun: z.boolean().optional().describe("Only say what would be erased."),
});
type Asked = z.output<typeof input>;

function spanOfId(db: Database, id: number, now: number): Span {
  const entry = findVisitRow(db, id) ? undefined : findEntry(db, id);
  const visit = findVisitRow(db, entry?.visit ?? id);
  if (!visit) throw noSuchId(id);
  const live = db.value("SELECT live_visit FROM state") === visit.id;
  return { since: visit.since, until: Math.max(visit.until, entry?.ts ?? 0, live ? now : 0) + 1 };
}

function spanOf(db: Database, { id, since, until }: Asked, now: number): Span {
  if (id !== undefined) return spanOfId(db, id, now);
  if (since !== undefined || until !== undefined) return spanAsked({ since, until }, now, ALL_TIME.since);
  const ends = ["covered", "blocks"].map((table) => db.value(`SELECT max(until) FROM ${table}`) ?? now);
  return { since: ALL_TIME.since, until: Math.max(now, ...ends) + 1 };
}

/** Checks all that can be wrong with `asked`, so that nothing is written down that cannot be done. */
function requestOf(db: Database, asked: Asked, now: number): Request {
  const { id, all, app, domain, title, matching } = asked;
  const narrowed = [asked.since, asked.until, app, domain, title, matching].some((value) => value !== undefined);
  if (id === undefined && !all && !narrowed) {
    throw new UserError("Say what to erase: an id, a range, an app, a domain, a title, a matching text, or all.");
  }
  if (id !== undefined && (all || narrowed)) throw new UserError("An id names one thing to erase. Give it alone.");
  const lastId = db.value("SELECT last_id FROM state")!;
  const request = {
    at: now,
    lastId,
    span: spanOf(db, asked, now),
    id,
    all: all && !narrowed,
    app,
    domain,
    title,
    matching,
  };
  windowTest(request);
  if (matching !== undefined) needleOf(matching);
  return request;
}

type Outcome = Omit<Plan, "apply">;

function matchingOf({ matching, span }: Request): Removed["matching"] {
  return matching === undefined ? undefined : { text: matching, span };
}

/** The plan for `request`, with the pictures counted that go too. */
function planWithPictures(home: string, db: Database, request: Request): Plan {
  const plan = planErase(db, request);
  const screenshots = countPictures(home, { visits: plan.visits, matching: matchingOf(request) });
  return screenshots ? { ...plan, answer: { ...plan.answer, screenshots } } : plan;
}

/** Removes what the erase `id` covers, unless that has been done. Undefined if another process has finished it. */
function remove(home: string, store: Store, id: number, request: Request): Outcome | undefined {
  try {
    return store.change((db) => {
      const row = db.get<{ removed: string | null }>("SELECT removed FROM erases WHERE id = ?", id);
      if (!row || row.removed) return row && JSON.parse(row.removed!);
      const { apply, ...outcome } = planWithPictures(home, db, request);
      holdErased(db, { ...outcome, matching: request.matching }, request.at, apply);
      db.run("UPDATE erases SET removed = ? WHERE id = ?", JSON.stringify(outcome), id);
      return outcome;
    });
  } catch (error) {
    // Left pending, it would stand in the way of the erase that takes the damaged part.
    if (error instanceof StoreError && error.fault === "damaged") dismiss(store, id);
    throw error;
  }
}

function dismiss(store: Store, id: number): void {
  store.change((db) => db.run("DELETE FROM erases WHERE id = ?", id));
}

function wipeTraces(store: Store): void {
  const due = store.read((db) =>
    db.value("SELECT erasures FROM state WHERE wiped < erasures AND NOT EXISTS (SELECT 1 FROM erases)")
  );
  if (due === undefined) return;
  try {
    if (!store.maintain(wipe)) throw new StoreError("busy", "Another program is reading the history; close it.");
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    throw new StoreError(
      error.fault,
      `The erase is not finished: its text no longer shows, but traces are still on disk. ${messageOf(error)} ` +
        "It is finished when you erase again or daybook next starts.",
    );
  }
  store.change((db) => db.run("UPDATE state SET wiped = max(wiped, ?)", due));
}

async function finishAll(context: Context): Promise<Map<number, EraseAnswer>> {
  const store = await context.store();
  const answers = new Map<number, EraseAnswer>();
  for (const pending of store.read((db) => db.all<{ id: number; request: string }>("SELECT id, request FROM erases"))) {
    const request: Request = JSON.parse(pending.request);
    const outcome = remove(context.home, store, pending.id, request);
    if (!outcome) continue;
    const terms = [request.matching, request.title, request.domain, request.app].filter((term) => term !== undefined);
    const matching = matchingOf(request);
    const { spans, visits } = outcome;
    await forgetDerived(context, { cause: "erase", spans, visits, terms, asked: request.span, matching });
    if (request.all) setAsideFiles(context.home).forEach((path) => ifExists(() => Deno.removeSync(path)));
    dismiss(store, pending.id);
    answers.set(pending.id, outcome.answer);
  }
  wipeTraces(store);
  return answers;
}

/** Finishes any erase that was cut short. It is cheap when there is none. */
export async function finishErase(context: Context): Promise<void> {
  await finishAll(context);
}

/** Writes an erase down, from which moment the recorder knows of it and it will be finished. Returns its number. */
export function beginErase(store: Store, asked: Asked, now: number): number {
  return store.change((db) => {
    // The recorder moves the end of its visit on only now and then, and the time since is to be erased as well.
    const live = liveRow({ db, now }, "visits");
    if (live) createWriter(db, false).updateVisit(live.id, { end: live.until });
    const request = requestOf(db, asked, now);
    const sql = `UPDATE state SET erasures = erasures + 1, erased_since = ?, erased_until = ?, erased_by_text = ?
      RETURNING erasures`;
    const id = db.value(sql, request.span.since, request.span.until, Number(request.matching !== undefined))!;
    return db.run("INSERT INTO erases (id, request) VALUES (?, ?)", id, JSON.stringify(request));
  });
}

/** Erases what all the given filters match, and leaves it in no file. */
export const erase = operation(input, async (context, asked): Promise<EraseAnswer> => {
  const store = await context.store();
  const now = context.now();
  if (asked.dryRun) return store.read((db) => planWithPictures(context.home, db, requestOf(db, asked, now)).answer);
  const id = beginErase(store, asked, now);
  const answer = (await finishAll(context)).get(id) ?? { events: 0, visits: 0 };
  const [kept] = setAsideFiles(context.home);
  const warning = kept && `The damaged history in ${kept} may still hold it. Delete that file, or clear --all.`;
  return { ...answer, erased: true, ...warning && { warning } };
});
