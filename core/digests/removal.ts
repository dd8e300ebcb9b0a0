/** Digests go with the history that they were made from, and when the user deletes them. */

import { relative } from "node:path";
import { UserError } from "../base/errors.ts";
import { readText, replaceFile } from "../base/files.ts";
import { ALL_TIME, type Span } from "../model.ts";
import { foldForSearch } from "../base/fold.ts";
import { type Digest, readDigest, textWithoutPrior, windowDigests } from "./document.ts";
import { type Filed, filesIn, removeFiles, removeJobFolder, sweepJobFolder } from "./folder.ts";
import { overlap, PRIOR_REACH_MS, type Slot, slotNamed } from "./slots.ts";
import { type DigestState, readState, updateState } from "./state.ts";
import type { Removed, Sought } from "../history/erase/derived.ts";

interface DigestPlan {
  /** The files that go, each before those that it was made from, so that after a crash the rest are found again. */
  doomed: Filed[];
  /** The digests that lose their prior context. */
  trimmed: Digest[];
}

const touches = (spans: Span[], span: Span): boolean => spans.some((other) => overlap(other, span));
const exactSlot = (file: Filed): Slot => readDigest(file) ?? file;
const isEdited = (file: Filed): boolean => readDigest(file)?.edited ?? false;
const stored = ({ id, since, until }: Slot): DigestState["dismissed"][number] => ({ id, since, until });

/** Whether the writer of `digest` was given a digest of any time in `gone`. */
function followsOn(digest: Digest, gone: Span[]): boolean {
  const prior = slotNamed(digest.prior ?? "");
  // Where an edit has lost the name of the digest before, any within reach may have been it.
  return prior ? touches(gone, { ...prior, until: Math.min(prior.until, digest.since) }) : digest.edited;
}

/** The built-in writer uses the digest before only under its own heading. A model may weave it into any sentence. */
const mayParaphrase = ({ writer, prior }: Digest): boolean => Boolean(prior && writer) && writer !== "builtin";

/**
 * Adds to `taken` what was made from them, or from the digests of `erased`, which is the time that an erase took.
 * Without an erase nothing has to be kept secret, so what the user has edited and what a model may have retold stay.
 */
function withDependents(files: Filed[], taken: Filed[], erased?: Span[]): DigestPlan {
  const doomed = new Set(taken);
  const trimmed: Digest[] = [];
  const gone = [...erased ?? [], ...taken.filter(({ kind, copy }) => kind === "15m" && !copy).map(exactSlot)];
  const isOpen = (file: Filed): boolean => !doomed.has(file) && (erased !== undefined || !isEdited(file));
  for (const file of files.filter(({ kind }) => kind === "15m")) {
    const reach = { since: file.since - PRIOR_REACH_MS - 1, until: file.until };
    const digest = touches(gone, reach) && isOpen(file) ? readDigest(file) : undefined;
    if (!digest || !followsOn(digest, gone)) continue;
    if (file.copy) doomed.add(file);
    else if (erased && mayParaphrase(digest)) {
      doomed.add(file);
      gone.push(digest);
    } else if (textWithoutPrior(digest) !== digest.text) trimmed.push(digest);
  }
  for (const file of files) if (file.kind === "6h" && touches(gone, file) && isOpen(file)) doomed.add(file);
  return { doomed: [...doomed].reverse(), trimmed };
}

function carryOut({ doomed, trimmed }: DigestPlan): void {
  for (const digest of trimmed) replaceFile(digest.path, textWithoutPrior(digest));
  removeFiles(doomed);
}

/**
 * The files that hold what the user named. A text is looked for in all. An app, site or title is found through its
 * visits, and so is looked for only in digests that have outlived those.
 */
export function digestsHolding(home: string, { terms, matching, span }: Sought, historyStart: number): string[] {
  const unescaped = (text: string): string => foldForSearch(text).replaceAll("\\", "");
  const holds = (file: Filed): boolean => {
    const outlives = file.until <= historyStart || (file.since < historyStart && isEdited(file));
    const sought = outlives ? terms : matching ? [matching] : [];
    if (!sought.length) return false;
    const text = unescaped(readText(file.path) ?? "");
    return sought.some((term) => text.includes(unescaped(term)));
  };
  return terms.length ? filesIn(home, span).filter(holds).map(({ path }) => relative(home, path)) : [];
}

const cutoffOf = ({ spans }: Removed): number => spans.at(-1)?.until ?? ALL_TIME.since;

/** An erase takes all that was made from what it took, edited or not. Retention spares what the user has edited. */
export function planDigests(home: string, removed: Removed): DigestPlan {
  if (removed.cause === "retention") {
    const cutoff = cutoffOf(removed);
    const files = filesIn(home, { ...ALL_TIME, until: cutoff + PRIOR_REACH_MS });
    return withDependents(files, files.filter((file) => file.since < cutoff && !isEdited(file)));
  }
  const files = filesIn(home, ALL_TIME);
  const holding = new Set(removed.digests);
  const isMadeFrom = (file: Filed): boolean => touches(removed.spans, file) && touches(removed.spans, exactSlot(file));
  const taken = files.filter((file) => isMadeFrom(file) || holding.has(relative(home, file.path)));
  return withDependents(files, taken, removed.spans);
}

/** Changes the state unless its file is damaged. `status` reports that, and no digest is written until it is mended. */
function updateSoundState(home: string, change: (state: DigestState) => void): void {
  try {
    readState(home);
  } catch (error) {
    if (error instanceof UserError) return;
    throw error;
  }
  updateState(home, change);
}

function queue(state: DigestState, slots: Slot[]): void {
  const ids = new Set(slots.map(({ id }) => id));
  state.rewrite = [...state.rewrite.filter(({ id }) => !ids.has(id)), ...slots.map(stored)];
}

/** Carries out the plan for `removed`. After an erase, what is left of each digest's time is to be summed up again. */
export function removeDigests(home: string, removed: Removed): void {
  if (removed.cause === "erase") removeJobFolder(home);
  else sweepJobFolder(home);
  const plan = planDigests(home, removed);
  const slots = plan.doomed.filter(({ copy }) => !copy).map(exactSlot);
  if (slots.length) {
    updateSoundState(home, (state) => {
      if (removed.cause === "erase") return queue(state, slots);
      // What reaches past the cutoff still has activity, and would be written again only to go an hour later.
      const cutoff = cutoffOf(removed);
      state.dismissed = [...state.dismissed, ...slots.map(stored)].filter(({ until }) => until > cutoff);
      state.rewrite = state.rewrite.filter(({ since }) => since >= cutoff);
    });
  }
  carryOut(plan);
}

/**
 * Deletes a digest or roll-up, which is then not written again. The history stays. The roll-up that was made from a
 * digest goes too, and the next run writes it again from the other digests, if there are any.
 */
export function dismissDigest(
  home: string,
  digest: Digest,
): { deleted: string; rollUp?: { id: string; rewrite: boolean } } {
  const files = filesIn(home, ALL_TIME);
  const plan = withDependents(files, files.filter((file) => file.id === digest.id));
  const rollUp = plan.doomed.find((file) => !file.copy && file.id !== digest.id);
  updateState(home, (state) => {
    state.dismissed.push(stored(digest));
    if (rollUp) queue(state, [rollUp]);
  });
  carryOut(plan);
  if (!rollUp) return { deleted: digest.id };
  return { deleted: digest.id, rollUp: { id: rollUp.id, rewrite: windowDigests(home, rollUp).length > 0 } };
}
