/** The questions that can be asked about visits and gaps. All lists are uncut, and by their start. */

import type { Span } from "../../model.ts";
import type { Database } from "../file/database.ts";
import { CHECKPOINT_MS } from "../journal.ts";
import { coveredIn } from "./coverage.ts";
import { findVisitRow, type GapRow, ROWS, type Table, touches, type VisitRow, VISITS } from "./stretches.ts";

/** The condition that a visit touches the span from ?1 to ?2, in one of the apps whose ids are listed in ?3. */
const IN_SPAN_AND_APPS = `${touches("visits")}
  AND (?3 IS NULL OR app IN (SELECT id FROM apps WHERE key IN (SELECT value FROM json_each(?3))))`;

/** A span, and the ids of the apps to look at, if not all. */
export interface Within {
  span: Span;
  apps?: Set<string>;
}

function valuesOf({ span, apps }: Within): [number, number, string | null] {
  return [span.since, span.until, apps ? JSON.stringify([...apps]) : null];
}

class StretchReader<Row extends Span & { id: number }> {
  constructor(protected readonly db: Database, private readonly table: Table) {}

  /** Those that touch `span`, as they are stored. */
  in({ since, until }: Span): Row[] {
    return this.db.all(`${ROWS[this.table]} WHERE ${touches(this.table)} ORDER BY since`, since, until);
  }

  /** The one that a running recorder is in the middle of, with its end moved up to `now`. */
  live(now: number): Row | undefined {
    const column = this.table === "visits" ? "live_visit" : "live_gap";
    const row = this.db.get<Row>(`${ROWS[this.table]} WHERE ${this.table}.id = (SELECT ${column} FROM state)`);
    if (!row || Math.abs(now - row.until) >= 2 * CHECKPOINT_MS) return undefined;
    return { ...row, until: Math.max(now, row.until) };
  }

  /** Those that touch `span`, with the live one running up to `now`. */
  upTo(now: number, span: Span): Row[] {
    return this.withLive(now, span, this.in(span));
  }

  protected withLive<Some extends Span & { id: number }>(now: number, span: Span, rows: Some[]): (Some | Row)[] {
    const live = this.live(now);
    if (!live || live.since >= span.until || live.until < span.since) return rows;
    if (rows.some(({ id }) => id === live.id)) return rows.map((row) => row.id === live.id ? live : row);
    return [...rows, live].sort((a, b) => a.since - b.since);
  }
}

export type VisitTime = Pick<VisitRow, "id" | "since" | "until" | "app">;

export class VisitReader extends StretchReader<VisitRow> {
  constructor(db: Database) {
    super(db, "visits");
  }

  find(id: number): VisitRow | undefined {
    return findVisitRow(this.db, id);
  }

  /** Like `upTo`, but only in some apps. The live visit is among them whatever its app. */
  inApps(now: number, within: Within): VisitRow[] {
    const rows = this.db.all<VisitRow>(`${VISITS} WHERE ${IN_SPAN_AND_APPS} ORDER BY since`, ...valuesOf(within));
    return this.withLive(now, within.span, rows);
  }

  /** Like `in`, or with `now` like `upTo`, but without names, which is much quicker over a long span. */
  times(span: Span, now?: number): VisitTime[] {
    const sql = `SELECT id, since, until, app FROM visits WHERE ${touches("visits")} ORDER BY since`;
    const rows = this.db.all<VisitTime>(sql, span.since, span.until);
    return now === undefined ? rows : this.withLive(now, span, rows);
  }

  /** The newest `count`, newest first, of those that come before the visit `before`. */
  newest(within: Within, count: number, before?: { ts: number; id: number }): VisitRow[] {
    const sql = `${VISITS} WHERE ${IN_SPAN_AND_APPS} AND (?4 IS NULL OR (since, visits.id) < (?4, ?5))
      ORDER BY since DESC, visits.id DESC LIMIT ?6`;
    return this.db.all(sql, ...valuesOf(within), before?.ts ?? null, before?.id ?? null, count);
  }

  /** Whether there is any, or any that exposed text. */
  any(within: Within, { withText = false } = {}): boolean {
    const sql = `SELECT 1 FROM visits WHERE ${IN_SPAN_AND_APPS} ${withText ? "AND NOT textless" : ""} LIMIT 1`;
    return this.db.value(sql, ...valuesOf(within)) !== undefined;
  }

  /** The names of up to `count` of the apps that were used. */
  appNames(within: Within, count: number): string[] {
    const sql = `SELECT DISTINCT name FROM apps WHERE id IN (SELECT app FROM visits WHERE ${IN_SPAN_AND_APPS})`;
    return this.db.all<{ name: string }>(`${sql} LIMIT ?4`, ...valuesOf(within), count).map(({ name }) => name);
  }

  /** The latest end of any visit that began before `time`. */
  latestEnd(time: number): number | undefined {
    const sql = `SELECT max(until) FROM visits WHERE since < ?1
      AND since >= (SELECT max(since) FROM visits WHERE since < ?1) - (SELECT longest_visits FROM state)`;
    return this.db.value(sql, time);
  }

  /** Whether a recorder last said that it was in this visit, however long ago. */
  wasLive(id: number): boolean {
    return this.db.value("SELECT live_visit FROM state") === id;
  }
}

export class GapReader extends StretchReader<GapRow> {
  constructor(db: Database) {
    super(db, "gaps");
  }

  /** The stretches that some visit or stored gap covers, and that overlap or touch `span`. The rest is a gap too. */
  covered(span: Span): Span[] {
    return coveredIn(this.db, span);
  }

  /** The start of the stored gap in `span` that has `later` others after it. */
  startBefore({ since, until }: Span, later: number): number | undefined {
    const sql = `SELECT since FROM gaps WHERE ${touches("gaps")} ORDER BY since DESC LIMIT 1 OFFSET ?3`;
    return this.db.value(sql, since, until, later);
  }

  /** How many stored gaps, and holes in what is covered, there are in `span`. */
  count({ since, until }: Span): number {
    const sql = `SELECT (SELECT count(*) FROM gaps WHERE ${touches("gaps")}) +
      (SELECT count(*) FROM covered WHERE since > ?1 AND since <= ?2)`;
    return this.db.value(sql, since, until)!;
  }
}
