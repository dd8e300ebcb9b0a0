/** Screenshots go with their visits, and by their own limits. */

import type { Context } from "../context.ts";
import { ifExists, readText } from "../files.ts";
import type { Forget, Removed } from "../history/derived.ts";
import { readClock } from "../history/retention_clock.ts";
import { DAY_MS } from "../history/time.ts";
import { readSettings } from "../settings/file.ts";
import type { Options } from "../settings/schema.ts";
import { holds, needleOf } from "../store/pattern.ts";
import { findVisitRow } from "../store/stretches.ts";
import { hasPicture, type Kept, keptBytes, listKept, picturePath, textPath } from "./files.ts";

const BYTES_PER_GB = 1e9;

type Taken = Pick<Removed, "visits" | "matching">;
type Limits = Pick<Options["screenshots"], "retentionDays" | "maxSizeGb">;

/** The pictures that are older than `limits` allow, or do not fit beside the newer ones. */
export async function pastLimits(context: Context, { retentionDays, maxSizeGb }: Limits): Promise<Kept[]> {
  const time = (await context.store()).read((db) => readClock(context, db).trusted);
  let room = maxSizeGb * BYTES_PER_GB;
  return listKept(context.home).filter((kept) =>
    hasPicture(context.home, kept) &&
    (kept.since < time - retentionDays * DAY_MS || (room -= keptBytes([kept])) < 0)
  );
}

/** A picture may show text that no event holds, as with snapshots off. One whose text is lost may show anything. */
function showsMatch(home: string, kept: Kept, { matching }: Taken): boolean {
  if (!matching || kept.since < matching.span.since || kept.since >= matching.span.until) return false;
  const text = readText(textPath(home, kept));
  return text === undefined || holds(text, needleOf(matching.text));
}

/** How many pictures go with `taken`. */
export function countPictures(home: string, taken: Taken): number {
  const touched = new Set(taken.visits);
  return listKept(home).filter((one) => (touched.has(one.id) || showsMatch(home, one, taken)) && hasPicture(home, one))
    .length;
}

function remove(doomed: Kept[]): void {
  for (const path of doomed.flatMap(({ paths }) => paths)) ifExists(() => Deno.removeSync(path));
}

/** Removes the pictures of what was removed, and what is left of any whose visit or file is gone. */
export const forget: Forget = async (context, removed) => {
  const { home } = context;
  if (!listKept(home).length) return;
  const touched = new Set(removed.visits);
  // Pictures are put in place inside a write, so none is half there during this one.
  const kept = (await context.store()).change((db) =>
    listKept(home).map((one) => ({ ...one, orphan: findVisitRow(db, one.id)?.since !== one.since }))
  );
  remove(
    kept.filter((one) =>
      one.orphan || touched.has(one.id) || !one.paths.includes(picturePath(home, one)) || showsMatch(home, one, removed)
    ),
  );
  if (removed.cause === "retention") remove(await pastLimits(context, readSettings(home).screenshots));
};
