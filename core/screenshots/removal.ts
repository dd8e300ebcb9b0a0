/** Screenshots go with their visits, and by their own limits. */

import type { Context } from "../context.ts";
import { ifExists } from "../base/files.ts";
import { readClock } from "../history/erase/retention_clock.ts";
import { DAY_MS } from "../base/time/mod.ts";
import type { Options } from "../settings/schema.ts";
import { holds, needleOf } from "../store/mod.ts";
import { hasPicture, type Kept, keptBytes, listKept, picturePath } from "./files.ts";
import type { Derived, Removed } from "../history/erase/derived.ts";

const BYTES_PER_GB = 1e9;

/** Those of `pictures` that are older than `limits` allow, or do not fit beside the newer ones. */
async function pastLimits(context: Context, pictures: Kept[], limits: Options["screenshots"]): Promise<Kept[]> {
  const time = (await context.store()).read((reader) => readClock(context, reader).trusted);
  let room = limits.maxSizeGb * BYTES_PER_GB;
  return pictures.filter((kept) =>
    kept.since < time - limits.retentionDays * DAY_MS || (room -= keptBytes([kept])) < 0
  );
}

/** Those of `all` that go with `removed`: the pictures of its visits, and then those that are past its limits. */
async function doomedOf(context: Context, all: Kept[], { visits, limits }: Removed): Promise<Kept[]> {
  const touched = new Set(visits);
  const pictures = all.filter((kept) => hasPicture(context.home, kept));
  const others = pictures.filter(({ id }) => !touched.has(id));
  return [...pictures.filter(({ id }) => touched.has(id)), ...limits ? await pastLimits(context, others, limits) : []];
}

/** A picture may show text that no event holds, as with snapshots off. One whose text is lost may show anything. */
export const widen: Derived["widen"] = async (context, removed, { matching, span }) => {
  if (matching === undefined) return removed;
  const needle = needleOf(matching);
  const inSpan = listKept(context.home).filter(({ since }) => since >= span.since && since < span.until);
  const showing = (await context.store()).read((reader) =>
    inSpan.filter(({ id }) => {
      const text = reader.pictureText(id);
      return text === undefined || holds(text, needle);
    })
  );
  return { ...removed, visits: [...removed.visits, ...showing.map(({ id }) => id)] };
};

export const count: Derived["count"] = async (context, removed) => ({
  screenshots: (await doomedOf(context, listKept(context.home), removed)).length,
});

/** Removes the pictures of what was removed, and what is left of any whose visit or file is gone. */
export const forget: Derived["forget"] = async (context, removed) => {
  const { home } = context;
  const store = await context.store();
  if (!listKept(home).length && !store.read((reader) => reader.picturedVisits().length)) return;
  // Pictures are put in place inside a write, so none is half there during this one.
  const all = store.write((_, reader) =>
    listKept(home).map((kept) => ({ ...kept, orphan: reader.visits.find(kept.id)?.since !== kept.since }))
  );
  const remains = all.filter((kept) => kept.orphan || !kept.paths.includes(picturePath(home, kept)));
  for (const path of [...await doomedOf(context, all, removed), ...remains].flatMap(({ paths }) => paths)) {
    ifExists(() => Deno.removeSync(path));
  }
  const gone = store.write((writer, reader) => {
    const left = new Set(listKept(home).map(({ id }) => id));
    const gone = reader.picturedVisits().filter((visit) => !left.has(visit));
    for (const visit of gone) writer.setPictureText(visit, undefined);
    return gone;
  });
  // This takes the texts out of the database's log too, which an erase sees to itself.
  if (gone.length && removed.cause === "retention") store.shrink();
};
