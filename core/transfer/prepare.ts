/** Makes an entry fit to store: `admit`, the settings and the scrubber apply to it as they do to the recorder. */

import { MAX_FIELD_BYTES } from "../model.ts";
import { admit, type BareCause } from "../privacy/admit.ts";
import { admitEvent, describe, isSwitch, type Source } from "../privacy/admit_event.ts";
import { familyOf } from "../privacy/windows/browsers.ts";
import { appKey, appKeys } from "../privacy/rules/names.ts";
import { compileRules } from "../privacy/rules/mod.ts";
import type { Settings } from "../settings/schema.ts";
import type { NewEvent, NewVisit } from "../store/mod.ts";
import type { EventEntry, GapEntry, ImportEntry, VisitEntry, Where } from "./entry.ts";

export type AdmittedWindow = Pick<NewVisit, "app" | "window">;

/** `key` ties events to their visit. Without `place`, the rules exclude it. */
export interface AdmittedVisit
  extends Pick<VisitEntry, "kind" | "start" | "end" | "textless" | "estimated" | "contested"> {
  key?: string;
  place?: AdmittedWindow;
}

/** Without `event` it shows only where the user was; without `place`, that this was somewhere excluded. */
export interface ImportedMoment {
  kind: "moment";
  start: number;
  key?: string;
  place?: AdmittedWindow;
  event?: Omit<NewEvent, "ts" | "app" | "window">;
  /** A field lost the focus. */
  blur: boolean;
}

/** An entry that is fit to store. */
export type Admitted = AdmittedVisit | ImportedMoment | GapEntry;

/** How many entries lost something, by the cause. */
export interface Withheld {
  /** Left out by a rule, or as a private window, a secret's field or daybook's own output. */
  excluded: number;
  /** Text left out by the settings `content` and `snapshots`. */
  bySettings: number;
  /** Browser entries of which only the app is kept, since they name no site that a rule could be tested on. */
  withoutUrl: number;
  /** Browser visits of which only the app is kept, since they may have been private. */
  unverified: number;
  /** Entries of a browser's own pages, such as its history, of which only the app is kept. */
  browserPages: number;
}

/** Another program, or another version, chose what went into the file. */
const IMPORT: Source = { readsThroughGate: false };
const KEY_CHARS = 128;

const COUNTED_AS = {
  maybePrivate: "unverified",
  noAddress: "withoutUrl",
  browserPage: "browserPages",
} as const satisfies Record<BareCause, keyof Withheld>;

type Judged = { place?: AdmittedWindow; bare?: BareCause };

/** The settings that decide what is admitted. */
export const policyOf = ({ rules, content, snapshots }: Settings): string =>
  JSON.stringify([rules, content, snapshots]);

export interface Preparing {
  entries: ImportEntry[];
  settings: Settings;
  /** A browser's window that may have been private counts as an ordinary one. */
  browserTitles: boolean;
}

export interface Prepared {
  /** One for each entry, in their order. */
  admitted: Admitted[];
  withheld: Withheld;
  /** How many of the events that the store has would have been admitted. */
  duplicates: number;
}

export const nothingWithheld = (): Withheld => ({
  excluded: 0,
  bySettings: 0,
  withoutUrl: 0,
  unverified: 0,
  browserPages: 0,
});

/** Prepares a batch of entries, and counts what it leaves out. */
export function prepare({ entries, settings, browserTitles }: Preparing): Prepared {
  const withheld = nothingWithheld();
  let duplicates = 0;
  const rules = compileRules(settings.rules);
  const known = new Map<string, Judged>();

  function judge({ app, window, privacy, browser, twinUrl }: Where): Judged {
    const facts = { app, ...window, browser, privacy: browserTitles && privacy === "unknown" ? undefined : privacy };
    if (twinUrl && admit({ ...facts, url: twinUrl }, rules).kind === "excluded") return {};
    const admission = admit(facts, rules);
    if (admission.kind === "excluded") return {};
    if (admission.kind === "bare") return { bare: admission.cause, place: describe({ app }) };
    const { title, url } = admission.window;
    return { place: describe({ app, title, url: settings.content ? url : undefined }) };
  }

  function judged(where: Where): Judged {
    const key = JSON.stringify([where.app, where.window, where.privacy, where.browser, where.twinUrl]);
    if (key.length > MAX_FIELD_BYTES) return judge(where);
    return known.get(key) ?? known.set(key, judge(where)).get(key)!;
  }

  function eventOf(entry: EventEntry, bare: boolean): ImportedMoment["event"] {
    if (bare) return isSwitch(entry.kind) ? { kind: entry.kind } : undefined;
    const event = admitEvent(IMPORT, { ...entry, terminal: entry.element?.role === "terminal" }, settings);
    if (typeof event === "string") return void withheld[event]++;
    if (entry.stored) return void duplicates++;
    const { ts: _ts, ...timeless } = event;
    return timeless;
  }

  function admittedOf(entry: ImportEntry): Admitted {
    if (entry.kind === "gap") return entry;
    const { place, bare } = judged(isUnverified(entry) ? { ...entry, privacy: "unknown" } : entry);
    if (!place) withheld.excluded++;
    if (bare) withheld[COUNTED_AS[bare]]++;
    // An id alone could be that of another computer's visit.
    const keyOf = (id?: string): string | undefined => id && `${id}\n${appKey(entry.app.id)}`.slice(0, KEY_CHARS);
    if (entry.kind === "visit") {
      const { kind, start, end, textless, estimated, contested } = entry;
      return { kind, start, end, textless, estimated, contested, place, key: keyOf(entry.id) };
    }
    const event = place && eventOf(entry, bare !== undefined);
    return { kind: "moment", start: entry.ts, key: keyOf(entry.visit), place, event, blur: entry.reason === "blur" };
  }

  const admitted = entries.map(admittedOf);
  return { admitted, withheld, duplicates };
}

/** An event with no visit is another recorder's, which cannot have told this browser's private windows either. */
function isUnverified(entry: EventEntry | VisitEntry): boolean {
  return entry.kind !== "visit" && !entry.visit && familyOf(appKeys(entry)) === "opaque";
}
