/** Which visits have a picture that the reader may see. */

import { ifExists } from "../base/files.ts";
import type { ReadScope } from "../history/scope.ts";
import { folderIn, hasPicture, type PicturedVisit } from "./files.ts";

/** The visit `id`, if it has a picture. That shows its beginning, so the beginning must be within the look-back. */
export function picturedVisit({ reader, home, earliest, apps }: ReadScope, id: number): PicturedVisit | undefined {
  const row = reader.visits.find(id);
  return row && row.since >= earliest && apps?.has(row.key) !== false && hasPicture(home, row) ? row : undefined;
}

const anyTaken = new WeakMap<ReadScope, boolean>();

/** What an answer says of the visit `id`, or of an event in it. */
export function screenshotMark(scope: ReadScope, id: number): { screenshot?: true } {
  if (!anyTaken.has(scope)) anyTaken.set(scope, Boolean(ifExists(() => Deno.statSync(folderIn(scope.home)))));
  return anyTaken.get(scope) && picturedVisit(scope, id) ? { screenshot: true } : {};
}
