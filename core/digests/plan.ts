/** Which digests and roll-ups are due. */

import type { ReadScope } from "../history/scope.ts";
import { clip, holesIn } from "../base/spans.ts";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "../base/time/mod.ts";
import { ALL_TIME, type Span } from "../model.ts";
import { readDigest, windowDigests } from "./document.ts";
import { filesIn } from "./folder.ts";
import { type Allowed, visitsIn } from "./places.ts";
import { BLOCK_MS, overlap, type Slot, slotAt } from "./slots.ts";
import type { DigestState } from "./state.ts";

/** The most digests that one run writes. */
const CATCH_UP = 24;
/** What was typed at the very end of a window has been stored by then. */
const SETTLED_MS = 5 * SECOND_MS;
/** A visit that reaches into a window by less than this does not make it active. */
const LEAST_MS = SECOND_MS;

const isWindow = ({ since, until }: Span): boolean => until - since < BLOCK_MS;

/** A window that changes while the user is idle makes visits of no length. So does a lone imported event. */
function isActive(scope: ReadScope, slot: Slot, allowed: Allowed): boolean {
  const idle = scope.reader.gaps.in({ ...slot, since: slot.since - 1 }).filter(({ reason }) => reason === "idle");
  return visitsIn(scope, slot, allowed).some((visit) => {
    const { since, until } = clip(visit, slot);
    if (until - since >= LEAST_MS) return true;
    return visit.since >= slot.since && !idle.some((gap) => gap.since <= since && since <= gap.until + LEAST_MS);
  });
}

/** The windows that have closed and have activity, newest first. */
function* activeWindows(scope: ReadScope, minutes: number, allowed: Allowed): Generator<Slot> {
  const length = minutes * MINUTE_MS;
  for (let edge = slotAt(scope.now - SETTLED_MS, length).since;;) {
    const end = scope.reader.visits.latestEnd(edge);
    if (end === undefined) return;
    // The visit that is going on reaches into the window after its last checkpoint.
    const slot = slotAt(Math.min(end + length, edge - 1), length);
    if (isActive(scope, slot, allowed)) yield slot;
    edge = slot.since;
  }
}

/** What decides which windows are due. */
export interface Planning {
  minutes: number;
  allowed: Allowed;
  state: DigestState;
  scheduled: boolean;
  /** Each digest costs a call of a model or command. */
  costly?: boolean;
}

/** Makes the test for a window that has no digest, and whose digest the user has not deleted. */
function missingTest(home: string, state: DigestState): (slot: Slot) => boolean {
  const taken = new Set(filesIn(home, ALL_TIME).filter(({ copy }) => !copy).map(({ id }) => id));
  const dismissed = state.dismissed.filter(isWindow);
  // Digests of the other length may cover a window under other names.
  return (slot) =>
    !taken.has(slot.id) && !dismissed.some((span) => overlap(span, slot)) &&
    holesIn(slot, windowDigests(home, slot)).length > 0;
}

/** The windows whose digests an erase took, and that still have something to sum up. */
function windowsToRewrite(scope: ReadScope, { allowed, state }: Planning): Slot[] {
  const slots = state.rewrite.filter(isWindow).map((slot): Slot => ({ ...slot, kind: "15m" }))
    .filter((slot) => isActive(scope, slot, allowed));
  return slots.length ? slots.filter(missingTest(scope.home, state)).sort((a, b) => a.since - b.since) : [];
}

/**
 * The windows to write, oldest first. A scheduled run looks only at the newest active ones, or it would work its way
 * back through all history, at the user's cost, while they are away. Those that an erase took are added a few at a time.
 */
export function dueWindows(scope: ReadScope, planning: Planning): Slot[] {
  const { minutes, allowed, state, scheduled, costly } = planning;
  const recent = activeWindows(scope, minutes, allowed).take(scheduled ? CATCH_UP : Infinity)
    .filter(missingTest(scope.home, state)).take(CATCH_UP).toArray();
  const again = windowsToRewrite(scope, planning).filter((slot) => !recent.some((other) => overlap(other, slot)));
  // Old windows must not use up the day's calls, which new ones need.
  return [...recent, ...again.slice(0, scheduled && costly ? 1 : CATCH_UP)].sort((a, b) => a.since - b.since);
}

/** The ids in `state.rewrite` for which there is no longer anything to write. */
export function settledRewrites(scope: ReadScope, planning: Planning): Set<string> {
  const waiting = windowsToRewrite(scope, planning);
  const settled = planning.state.rewrite.filter((slot) =>
    !waiting.some((other) => overlap(other, slot)) && (isWindow(slot) || !needsRollUp(scope.home, slot))
  );
  return new Set(settled.map(({ id }) => id));
}

function needsRollUp(home: string, block: Span): boolean {
  const sources = windowDigests(home, block).map(({ id }) => id);
  const file = filesIn(home, block).find(({ kind, copy }) => kind === "6h" && !copy);
  const written = file && readDigest(file);
  return !written?.edited && sources.some((id) => !written?.sources?.includes(id));
}

/**
 * The blocks that have digests that no roll-up has taken in, oldest first. They closed within the last day, or lost
 * their roll-up with a digest and wait for no other to be written again.
 */
export function dueBlocks(home: string, now: number, { dismissed, rewrite }: DigestState): Slot[] {
  const open = slotAt(now - SETTLED_MS, BLOCK_MS);
  const recent = Array.from({ length: DAY_MS / BLOCK_MS }, (_, n) => open.since - DAY_MS + n * BLOCK_MS);
  const windows = rewrite.filter(isWindow);
  const again = rewrite.filter((slot) => !isWindow(slot) && !windows.some((other) => overlap(other, slot)))
    .map(({ since }) => since);
  return [...new Set([...recent, ...again])].sort((a, b) => a - b).map((since) => slotAt(since, BLOCK_MS))
    .filter((block) => !dismissed.some(({ id }) => id === block.id) && needsRollUp(home, block));
}
