/** What the history operations return. `--json`, the HTTP routes and the MCP tools all show these shapes. */

import type { App, Gap, GapReason, HistoryEvent, Visit } from "../model.ts";

/** A gap shorter than this hides too little to be worth its room in an answer that has something to show. */
export const BRIEF_GAP_MS = 15_000;

/** In an answer for which a device was named: the computer that it is from. Its ids are then text, as "laptop:812". */
export interface FromDevice {
  device?: string;
}

/** Why a device has not answered. */
export interface DeviceNote {
  device: string;
  /** A sentence of daybook's own, which names the device. */
  cause: string;
  /** What ssh or the device said, which is untrusted. */
  detail?: string;
}

/** What every answer about a stretch of time has. */
export interface Answer {
  untrusted: true;
  /** Local time, with its offset. */
  range: { since: string; until: string };
  /** The newest gaps in the range, bounded in number. */
  gaps: (Gap & FromDevice)[];
  /** How many older gaps were left out, and in a search how many brief ones. */
  moreGaps?: number;
  /** Why an empty answer is empty. */
  empty?: FromDevice & {
    reason: "no_match" | "not_recorded" | "no_text";
    message: string;
    /** The apps that the message names as having given no text. */
    unread?: string[];
  };
  /** Part of the range could not be read, because the file is damaged. */
  warning?: string;
  /** The devices that were asked and have no part in this answer. */
  unanswered?: DeviceNote[];
}

export interface Paging {
  count: number;
  /** Something was left out, by `limit` or `maxChars`. */
  limited: boolean;
  /** Pass it as `cursor` for the next page. */
  next?: string;
}

/** An event in an answer. In a search, `text` is the matching lines with their context. */
export interface Hit extends HistoryEvent, FromDevice {
  /** `text` is only a part of the event's text; `show` has it all. */
  excerpt?: true;
  /** For text that stood on screen through several snapshots. */
  seen?: { first: string; last: string; times: number };
  /** For `cleared`: whether the text then appeared in the window. */
  sent?: boolean;
  /** Its visit has a screenshot. */
  screenshot?: true;
}

/** Newest first. */
export interface QueryAnswer extends Answer, Paging {
  events: Hit[];
  /** When a search for text finds nothing: the first few hits that `find` has for the same words. */
  similar?: Pick<FindAnswer, "events" | "corrected" | "missing">;
}

export interface RankedHit extends Hit {
  /** From 0 to 1. It is a share of what a perfect match would get, so scores from two histories can be compared. */
  score: number;
  /** The words that it matched by, as they stand in it. */
  matched: string[];
}

export interface FindAnswer extends Answer, Paging {
  order: "best" | "newest";
  events: RankedHit[];
  /** The words that were never recorded, each with the recorded word that it was taken for. */
  corrected?: { from: string; to: string }[];
  /** The words that nothing was found for. */
  missing?: string[];
}

export interface TimelineVisit extends Visit, FromDevice {
  counts: { typed: number; selected: number; snapshots: number; commands?: number };
}

/** Newest first. */
export interface TimelineAnswer extends Answer, Paging {
  /** The time that passes the filters in the whole range, and not only on this page. */
  totalSeconds: number;
  visits: TimelineVisit[];
}

export const GROUPINGS = ["project", "site", "app", "title", "day"] as const;
export type Grouping = typeof GROUPINGS[number];

/** The name of the time that has no project, no site or no title. */
export const OTHER = "Other";

/** It has its name under each grouping too. With two groupings, `name` joins both. */
export interface ReportRow extends Partial<Record<Grouping, string>> {
  name: string;
  seconds: number;
  /** How many names past the limit were added to Other. */
  folded?: number;
}

/** The rows add up to `totalSeconds`. */
export interface ReportAnswer extends Answer {
  by: Grouping[];
  totalSeconds: number;
  /** The time in the range, up to now, of which nothing is known. No filter changes it. */
  notRecordedSeconds: number;
  rows: ReportRow[];
}

/** Most time first. Visits are cut to the range. */
export interface AppsAnswer extends Answer {
  apps: (App & { seconds: number; visits: number })[];
}

/** The range cut into equal local stretches, for the activity strip. */
export interface ActivityAnswer extends Answer {
  buckets: {
    start: string;
    end: string;
    /** Seconds by app id. */
    apps: Record<string, number>;
    /** Seconds by reason. */
    gaps: Partial<Record<GapReason, number>>;
  }[];
}

/** A visit's events are oldest first, with drafts collapsed; each snapshot holds only the lines that were new. */
export type ShowAnswer =
  | ({ untrusted: true; event: Hit } & Partial<Pick<Paging, "limited" | "next">>)
  | ({ untrusted: true; visit: Visit; events: Hit[] } & Paging);

/** What an erase removed, or with `dryRun` would remove. Of the optional counts, those that are zero are left out. */
export interface EraseAnswer {
  erased: boolean;
  /** The events and visits that go whole. */
  events: number;
  visits: number;
  /** Events that stay, and lose a copy of the erased text. */
  trimmedEvents?: number;
  /** Visits that lose their start or their end, their middle, or only a title or URL. */
  shortenedVisits?: number;
  splitVisits?: number;
  retitledVisits?: number;
  screenshots?: number;
  /** Digests and roll-ups that go, and digests that lose only their prior context. */
  digests?: number;
  trimmedDigests?: number;
  /** Damaged databases that were set aside, and that go or are written again without what is erased. */
  damagedCopies?: number;
  rewrittenCopies?: number;
  /** For how long the erased text is not recorded again from the apps and sites that it was in. */
  keptOutHours?: number;
  /** The times of the first and last thing concerned. */
  range?: { since: string; until: string };
  /** Where a copy may remain that daybook failed to change. */
  warning?: string;
}
