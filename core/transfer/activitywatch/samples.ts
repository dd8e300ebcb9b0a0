/** The events of an ActivityWatch export, which come in any order and may come before their bucket's type. */

import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { DAY_MS, SECOND_MS } from "../../base/time/mod.ts";
import type { Span } from "../../model.ts";
import { flag, instant, optionalText } from "../entry.ts";
import { check } from "../../base/check.ts";
import { ScratchDatabase } from "../../base/sqlite.ts";

const BUCKET_TYPES = { window: "currentwindow", afk: "afkstatus", tab: "web.tab.current" } as const;

const LONGEST_SECONDS = 366 * DAY_MS / SECOND_MS;
const ZONELESS = /^\d{4}-\d\d-\d\d[T ][\d:.]+$/;

const dataSchema = z.object({
  app: optionalText,
  package: optionalText,
  title: optionalText,
  url: optionalText,
  incognito: flag,
  status: optionalText,
}, "must be an object");

const sampleSchema = z.object({
  // ActivityWatch keeps all times in UTC.
  timestamp: z.preprocess((stamp) => typeof stamp === "string" && ZONELESS.test(stamp) ? `${stamp}Z` : stamp, instant),
  duration: z.preprocess(
    (seconds) => typeof seconds === "string" && seconds.trim() ? Number(seconds) : seconds,
    z.number("must be a number of seconds").max(LONGEST_SECONDS, "is longer than a year").default(0),
  ),
  data: dataSchema,
}, "is not a JSON object");

export type Sample = Span & z.output<typeof dataSchema> & { bucket: string };

export class Samples {
  readonly #db: ScratchDatabase;

  constructor(home: string, private readonly now: number) {
    this.#db = new ScratchDatabase(
      home,
      `CREATE TABLE samples (bucket, since, until, data);
       CREATE INDEX by_time ON samples (since, until);
       CREATE TABLE buckets (bucket PRIMARY KEY, type, hostname DEFAULT '')`,
    );
  }

  /** Throws a UserError that names what is wrong with `event`. One that has not yet ended is cut at the present. */
  add(bucket: string, event: unknown): void {
    const { timestamp, duration, data } = check(sampleSchema, event);
    if (timestamp > this.now) throw new UserError("timestamp: is in the future");
    const until = Math.min(this.now, timestamp + Math.round(Math.max(0, duration) * SECOND_MS));
    this.#db.run("INSERT INTO samples VALUES (?, ?, ?, ?)", bucket, timestamp, until, JSON.stringify(data));
  }

  describe(bucket: string, property: "type" | "hostname", value: unknown): void {
    // Some watchers pad a hostname with NULs.
    const text = typeof value === "string" ? value.replaceAll("\0", "").trim().toLowerCase() : "";
    const sql = `INSERT INTO buckets (bucket, ${property}) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET ${property} = ?2`;
    this.#db.run(sql, bucket, text);
  }

  /** The computers that have a bucket of windows. */
  hosts(): string[] {
    const sql = "SELECT DISTINCT hostname FROM buckets WHERE type = ? ORDER BY hostname";
    return this.#db.all<{ hostname: string }>(sql, BUCKET_TYPES.window).map(({ hostname }) => hostname);
  }

  /** The type of bucket without which the others cannot be read rightly, if one is missing. */
  missing(): "window" | "afk" | undefined {
    const has = (type: string): boolean => Boolean(this.#db.get("SELECT 1 FROM buckets WHERE type = ?", type));
    if (!has(BUCKET_TYPES.window)) return has(BUCKET_TYPES.afk) || has(BUCKET_TYPES.tab) ? "window" : undefined;
    return has(BUCKET_TYPES.afk) ? undefined : "afk";
  }

  /** How many events are in buckets of the types that daybook does not keep. */
  others(): number {
    const sql = "SELECT count(*) FROM samples WHERE bucket NOT IN (SELECT bucket FROM buckets WHERE type IN (?, ?, ?))";
    return this.#db.value(sql, ...Object.values(BUCKET_TYPES))!;
  }

  /** The events of `host` in buckets of `type`, oldest first. Browser extensions often do not know their host. */
  *of(type: keyof typeof BUCKET_TYPES, host: string): Generator<Sample> {
    const rows = this.#db.each<Span & { data: string }>(
      `SELECT samples.* FROM samples CROSS JOIN buckets USING (bucket)
       WHERE type = ?1 AND (hostname = ?2 OR (type != '${BUCKET_TYPES.window}' AND hostname NOT IN
         (SELECT hostname FROM buckets WHERE type = '${BUCKET_TYPES.window}'))) ORDER BY since, until`,
      BUCKET_TYPES[type],
      host,
    );
    for (const { data, ...row } of rows) yield { ...JSON.parse(data), ...row };
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }
}
