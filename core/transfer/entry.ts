/** One record of a history file, checked. */

import * as z from "zod";
import { UserError } from "../base/errors.ts";
import { readTime } from "../base/time/parse.ts";
import {
  type App,
  COMMIT_REASONS,
  type CommitReason,
  type ElementInfo,
  EVENT_KINDS,
  EVENT_SOURCES,
  type EventExtras,
  type EventKind,
  GAP_REASONS,
  type WindowInfo,
} from "../model.ts";
import type { NewGap } from "../store/mod.ts";
import { check } from "../base/check.ts";

/** One thing found in a file. `at` says where, such as "line 7", and is empty for the file as a whole. */
export type FileFinding =
  | { at: string; fault: string }
  | { at: string; record: unknown }
  /** An event of an ActivityWatch bucket. */
  | { at: string; bucket: string; event: unknown }
  | { bucket: string; property: "type" | "hostname"; value: unknown };

/** An app and window as the file has them. */
export interface Where {
  app: App;
  window: WindowInfo;
  /** The file says that the window was private, or its recorder did not look. */
  privacy?: "private" | "unknown";
  /** The file shows that the app is a browser, whatever its name. */
  browser?: true;
  /** The URL of a browser's tab that had the same title at the time. It can exclude the window, and is not kept. */
  twinUrl?: string;
}

export interface EventEntry extends Where, EventExtras {
  kind: EventKind;
  ts: number;
  reason?: CommitReason;
  element?: ElementInfo;
  text?: string;
  truncated?: boolean;
  /** The id that its visit has in the file. */
  visit?: string;
  /** The store has this very event, so its text has been left off. */
  stored?: true;
}

export interface VisitEntry extends Where {
  kind: "visit";
  id?: string;
  start: number;
  end: number;
  textless?: boolean;
  /** It was worked out from another recorder's samples, and has no events. */
  estimated?: boolean;
  /** Another computer in the files had a window in front at the same time. */
  contested?: boolean;
}

export interface GapEntry extends NewGap {
  kind: "gap";
}

export type ImportEntry = EventEntry | VisitEntry | GapEntry;

const IN_UTC = /^\d{4}-.*(Z|\+00:00)$/;

/** The instant in a file's time stamp, or what is wrong with it. It is never quoted: it may be misplaced text. */
function instantOf(stamp: string): number | string {
  const ms = Date.parse(stamp);
  // The usual spellings of UTC need no more than this. Date.parse alone would take 30 February.
  const usual = ms >= 0 && IN_UTC.test(stamp) && stamp.startsWith(new Date(ms).toISOString().split(".")[0]!);
  if (usual) return ms;
  try {
    const { start, absolute, zoned, clock } = readTime(stamp, 0);
    if (!absolute || !(zoned || clock) || start < 0) return "is not a date and time since 1970; write ISO 8601";
    return zoned || new Date(start).getTimezoneOffset() === 0
      ? start
      : "is ambiguous: it has no time zone. Add Z or an offset, or run with TZ=UTC if the file is in UTC";
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return error.message.includes("is ambiguous")
      ? "is ambiguous: its day and month could be swapped; write ISO 8601"
      : "is not a date and time; write ISO 8601";
  }
}

const absent = (what: string) => ({
  error: ({ input }: { input?: unknown }): string => input === undefined || input === null ? "is missing" : what,
});
const scalar = z.union([z.string(), z.number().transform(String)], absent("must be text"));
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);
const numeric = scalar.transform((given) => given.trim() ? Number(given) : NaN);
const word = z.string(absent("must be text")).trim().toLowerCase();

/** True or false, which may be missing. */
export const flag = optional(z.union([z.boolean(), scalar.pipe(z.stringbool())], absent("must be true or false")));

/** Text that may be missing. */
export const optionalText = optional(scalar);

/** A time stamp, as epoch milliseconds. */
export const instant = scalar.transform((stamp, context) => {
  const ms = instantOf(stamp);
  if (typeof ms === "number") return ms;
  context.addIssue(ms);
  return z.NEVER;
});

const where = {
  app: z.preprocess(
    (app) => typeof app === "string" ? { id: app } : app,
    z.object({ id: optionalText, name: optionalText }, absent("must have an id and a name")),
  ).transform(({ id, name }) => ({ id: id?.trim() || name?.trim() || "", name: name ?? id ?? "" }))
    .refine((app) => app.id, "has neither id nor name"),
  window: z.object({ title: optionalText, url: optionalText }, absent("must have a title or url")).nullish()
    .transform((window): WindowInfo => window ?? {}),
};
const stretch = { start: instant, end: instant };
const inOrder = ({ start, end }: { start: number; end: number }): boolean => !(end < start);

const kindSchema = z.compile(z.object({ kind: word }, "is not a JSON object"));
const eventSchema = z.compile(z.object({
  ...where,
  ts: instant,
  reason: optional(word).transform((given) => COMMIT_REASONS.find((reason) => reason === given)),
  element: optional(z.object({ role: optionalText.transform((role) => role ?? "other"), label: optionalText })),
  text: optionalText,
  truncated: flag,
  source: optional(word).transform((given) => EVENT_SOURCES.find((source) => source === given)),
  exit: optional(numeric.pipe(z.int32("must be an exit code"))),
  durationMs: optional(numeric.pipe(z.number("must be a number").min(0))),
  cwd: optionalText,
  file: optionalText,
  workspace: optionalText,
  branch: optionalText,
  visit: optionalText,
}));
const visitSchema = z.compile(
  z.object({ ...where, ...stretch, id: optionalText, textless: flag })
    .refine(inOrder, "ends before it starts"),
);
const gapSchema = z.object({ ...stretch, reason: word.pipe(z.enum(GAP_REASONS)) })
  .refine(inOrder, "ends before it starts");

/** The entry in `record`, or undefined for a kind that daybook does not keep. Throws a UserError that names a fault. */
export function readEntry(record: unknown): ImportEntry | undefined {
  const given = check(kindSchema, record).kind;
  const fields = record as { start?: unknown; ts?: unknown };
  const started = (): object => ({ ...fields, start: fields.start ?? fields.ts });
  if (given === "visit") return { kind: given, ...check(visitSchema, started()) };
  if (given === "gap") return { kind: given, ...check(gapSchema, started()) };
  const kind = EVENT_KINDS.find((known) => known === given);
  return kind && { kind, ...check(eventSchema, record) };
}
