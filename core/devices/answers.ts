/**
 * What a device's answers must look like. Keys that are not named here are dropped. Times and ids have a fixed form,
 * since views print them outside the fence.
 */

import * as z from "zod";
import { printable } from "../base/fence.ts";
import { COMMIT_REASONS, EVENT_KINDS, EVENT_SOURCES, GAP_REASONS, MAX_SNAPSHOT_BYTES } from "../model.ts";
import { PRESET_NAMES } from "../privacy/rules/presets.ts";
import { optionsSchema } from "../settings/schema.ts";

const MAX_ITEMS = 100_000;

/** Captured text, which views fence. Scrubbing and marks can make it longer than what is kept of a snapshot. */
export const text = z.string().max(4 * MAX_SNAPSHOT_BYTES);
/** A sentence or name of daybook's own, which is printed to a terminal as it is. */
const words = z.string().max(4096).overwrite((said) => printable(said).replaceAll("\n", " "));
export const time = z.iso.datetime({ offset: true }).max(40);
export const id = z.int().nonnegative();
export const count = z.number().nonnegative();
const mark = z.literal(true).optional();
const cursor = z.string().regex(/^c[a-z\d.-]{1,80}$/);
export const list = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).max(MAX_ITEMS);

export const app = z.object({ id: text, name: text });
const window = z.object({ title: text.optional(), url: text.optional() });
const range = z.object({ since: time, until: time });
const gaps = list(z.object({ start: time, end: time, reason: z.enum(GAP_REASONS) }));
const paging = { count, limited: z.boolean(), next: cursor.optional() };
const marks = list(z.tuple([text, list(z.tuple([id, id]))]));

export const frame = z.object({
  untrusted: z.literal(true),
  range,
  gaps,
  moreGaps: count.optional(),
  empty: z.object({
    reason: z.enum(["no_match", "not_recorded", "no_text"]),
    message: words,
    unread: list(words).optional(),
  }).optional(),
  warning: words.optional(),
});

const hit = z.object({
  id,
  ts: time,
  kind: z.enum(EVENT_KINDS),
  reason: z.enum(COMMIT_REASONS).optional(),
  app,
  window,
  element: z.object({ role: text, label: text.optional() }).optional(),
  text: text.optional(),
  truncated: mark,
  visit: id,
  source: z.enum(EVENT_SOURCES).optional(),
  exit: z.int().optional(),
  durationMs: count.optional(),
  cwd: text.optional(),
  file: text.optional(),
  workspace: text.optional(),
  branch: text.optional(),
  excerpt: mark,
  seen: z.object({ first: time, last: time, times: count }).optional(),
  sent: z.boolean().optional(),
  screenshot: mark,
});

const visit = z.object({ id, start: time, end: time, seconds: count, app, window, textless: mark, screenshot: mark });
const counts = z.object({ typed: count, selected: count, snapshots: count, commands: count.optional() });
const visits = list(visit.extend({ counts }));

const ranked = z.object({
  events: list(hit.extend({ score: z.number().min(0).max(1), matched: list(text) })),
  corrected: list(z.object({ from: text, to: text })).optional(),
  missing: list(text).optional(),
});

/** A page, with the cursor that goes on after each of its items. */
const page = frame.extend({ ...paging, cursors: list(cursor) });

const found = page.extend({ order: z.enum(["best", "newest"]), ...ranked.shape });

const instant = z.number().min(0).max(Date.UTC(2200, 0));
const span = z.object({ since: z.number(), until: z.number() });
/** A total is worked out day by day, so times are held to those that a computer's clock may show. */
const stretch = z.tuple([instant, instant, id]).refine(([since, until]) => since <= until);
const label = z.object({ project: text, site: text.optional(), title: text, app });

const deviceTime = frame.extend({
  past: span,
  recorded: z.array(span),
  labels: z.array(z.object({ label, wanted: z.boolean(), stretches: z.array(stretch) })),
});
const note = z.object({
  kind: z.enum(["commit", "message", "failing", "fixed", "draft", "todo"]),
  project: text,
  id,
  ts: instant,
  text,
  detail: text.default(""),
  fixedIn: id.optional(),
});

const problem = z.object({ cause: words, remedy: words });
const status = z.object({
  state: z.enum(["off", "stopped", "recording", "paused", "blocked", "failed"]),
  summary: words,
  enabled: z.boolean(),
  running: z.boolean(),
  pid: id.nullable(),
  session: words.nullable(),
  front: z.enum(["recorded", "excluded", "textless", "unseen", "away"]).optional(),
  pausedUntil: time.optional(),
  problem: problem.optional(),
  problems: list(problem.extend({
    id: z.enum(["failed", "blocked", "key", "off", "stopped", "noApps", "noSites", "digests", "damage", "ocr"])
      .catch("failed"),
    stopsRecording: z.boolean(),
  })),
  lastCapture: time.nullable(),
  sizeBytes: count,
  screenshots: z.object({ enabled: z.boolean(), sizeBytes: count }),
  home: words,
  encryption: z.object({ key: z.enum(["keyring", "file"]), recoveryKeySaved: z.boolean().nullable() }),
  digests: z.object({ enabled: z.boolean(), lastSuccess: time.optional(), error: words.optional() }),
});

const mode = z.enum(["include", "exclude"]);
const target = z.object({ kind: z.enum(["app", "domain", "title"]), value: text, word: z.boolean().optional() });
const rule = target.extend({ id, include: z.boolean(), preset: words.optional() });
const rules = z.object({ mode, siteMode: mode, rules: list(rule), builtIn: list(words), warning: words.optional() });

const erased = z.object({
  erased: z.boolean(),
  events: count,
  visits: count,
  trimmedEvents: count.optional(),
  shortenedVisits: count.optional(),
  splitVisits: count.optional(),
  retitledVisits: count.optional(),
  screenshots: count.optional(),
  digests: count.optional(),
  trimmedDigests: count.optional(),
  damagedCopies: count.optional(),
  rewrittenCopies: count.optional(),
  keptOutHours: count.optional(),
  range: range.optional(),
  warning: words.optional(),
});

/** By the name of the operation. */
export const ANSWERS = {
  status,
  stamps: z.object({ recorded: words, revision: words }),
  query: page.extend({ events: list(hit), similar: ranked.optional() }),
  find: found,
  search: z.union([found.extend({ marks }), page.extend({ events: list(hit), marks })]),
  timeline: page.extend({ visits, totalSeconds: count }),
  deviceTime,
  deviceRecap: deviceTime.extend({ notes: list(note) }),
  show: z.union([
    z.object({ untrusted: z.literal(true), event: hit, limited: z.boolean().optional(), next: cursor.optional() }),
    z.object({ untrusted: z.literal(true), visit, ...paging, events: list(hit) }),
  ]),
  visits: frame.pick({ gaps: true, empty: true, warning: true }).extend({
    visits,
    totalSeconds: count,
    next: cursor.optional(),
  }),
  visitEvents: z.object({ events: list(hit), next: cursor.optional(), marks }),
  previews: z.record(
    z.string().regex(/^\d+$/),
    list(hit.pick({ id: true, kind: true, sent: true, exit: true, text: true })),
  ),
  apps: frame.extend({ apps: list(app.extend({ seconds: count, visits: count })) }),
  activity: frame.extend({
    buckets: list(
      z.object({
        start: time,
        end: time,
        apps: z.record(text, count),
        gaps: z.partialRecord(z.enum(GAP_REASONS), count),
      }),
    ),
  }),
  enable: status,
  disable: status,
  pause: status,
  resume: status,
  listRules: rules,
  setRuleMode: rules,
  undoRules: rules,
  addRule: z.object({ rule, warning: words.optional() }),
  removeRule: rules.extend({ removed: rule }),
  rulePresets: z.object({
    presets: list(
      z.object({
        name: z.enum(PRESET_NAMES),
        label: words,
        description: words,
        rules: list(target),
        added: z.boolean(),
      }),
    ),
  }),
  addPreset: z.object({ added: list(rule) }),
  removePreset: z.object({ removed: list(rule) }),
  appIds: list(text),
  captureApps: z.object({
    apps: list(app.extend({
      aliases: list(text),
      seconds: count,
      recorded: z.boolean(),
      builtIn: words.optional(),
      ocr: z.boolean().optional(),
    })),
  }),
  setAppRecorded: z.null(),
  setAppOcr: z.object({ apps: list(words), problem: problem.optional() }),
  getOptions: optionsSchema.strip(),
  setOption: z.union([
    z.object({ applied: z.literal(true), notice: words.optional() }),
    z.object({ applied: z.literal(false), consequence: words }),
  ]),
  previewErase: z.object({ plan: erased, asOf: z.object({ at: z.int(), until: z.int(), lastId: z.int() }) }),
  erase: erased,
};
