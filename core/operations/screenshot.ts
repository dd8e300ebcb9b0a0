import * as z from "zod";
import type { Context } from "../context.ts";
import { UserError } from "../base/errors.ts";
import { ifExists } from "../base/files.ts";
import { idInput } from "./history/inputs.ts";
import { readScope } from "../history/scope.ts";
import { operation } from "./operation.ts";
import { picturePath } from "../screenshots/files.ts";
import { picturedVisit } from "../screenshots/lookup.ts";
import { ALL_TIME } from "../model.ts";

export const JPEG = "image/jpeg";

/** A visit's picture. `start` is when the visit began, in epoch milliseconds. */
export interface Screenshot {
  visit: number;
  start: number;
  jpeg: Uint8Array<ArrayBuffer>;
}

/** The picture of a visit, or of the visit that an event happened in. What is not granted is as if it were not there. */
export const screenshot = operation(
  z.strictObject({ id: idInput }),
  (context, { id }): Promise<Screenshot | undefined> =>
    readScope(context, { span: () => ALL_TIME }, (scope) => {
      const visit = picturedVisit(scope, scope.reader.visits.find(id)?.id ?? scope.reader.findEvent(id)?.visit ?? id);
      const jpeg = visit && ifExists(() => Deno.readFileSync(picturePath(scope.home, visit)));
      return jpeg && { visit: visit.id, start: visit.since, jpeg };
    }),
);

/** The error for an id that has no picture to give. */
export function noScreenshot(id: number): UserError {
  return new UserError(`There is no screenshot for ${id}. Entries that have one are marked "screenshot".`);
}

/** The picture as the viewer gets it. */
export async function screenshotResponse(context: Context, { visitId }: Record<string, string>): Promise<Response> {
  const id = Number(visitId);
  const found = await screenshot(context, { id });
  if (!found) return Response.json({ error: noScreenshot(id).message }, { status: 404 });
  return new Response(found.jpeg, { headers: { "Content-Type": JPEG, "Cache-Control": "no-store" } });
}
