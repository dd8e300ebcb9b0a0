/** The first half of an import: every file is read, checked and scrubbed before anything is stored. */

import { UserError } from "../base/errors.ts";
import { isSwitch } from "../privacy/admit_event.ts";
import type { Settings } from "../settings/schema.ts";
import { activityEntries } from "./activitywatch/mod.ts";
import { Samples } from "./activitywatch/samples.ts";
import { batches } from "./batches.ts";
import { nothingWithheld, type Prepared, type Withheld } from "./prepare.ts";
import { type EventEntry, type FileFinding, type ImportEntry, readEntry } from "./entry.ts";
import { readRecords } from "./reading/formats.ts";
import type { InputFile } from "./reading/sources.ts";
import type { Spool } from "./spool.ts";
import { type FindKey, type Store } from "../store/mod.ts";
import { findStored } from "./storing/duplicates.ts";
import type { Workshop } from "./workshop.ts";

const PROBLEMS_LISTED = 100;
/** A batch of a file that is out of order lies all over the store, and reading that would cost more than it spares. */
const BLOCKS_LOOKED_IN = 6;

/** What reading the files showed. */
export interface Gathered {
  withheld: Withheld;
  /** Events that were there already. */
  duplicates: number;
  /** Records of kinds that daybook does not keep. */
  otherKinds: number;
  /** What an ActivityWatch export lacks: the buckets of windows, or those of time away. */
  missingBuckets?: "window" | "afk";
  /** How many records could not be read. */
  bad: number;
  /** The first of those, such as "a.jsonl line 7: is not valid JSON". They quote nothing from the files. */
  problems: string[];
}

export interface Gathering {
  /** The data folder, which holds the temporary files. */
  home: string;
  now: number;
  settings: Settings;
  browserTitles: boolean;
  findKey: FindKey;
  store: Store;
  workshop: Workshop;
  /** Called with the number of bytes read so far. */
  onRead(bytes: number): void;
}

/** The text of an entry, and its names, which a file may make as long. */
function charsOf(entry: ImportEntry): number {
  if (entry.kind === "gap") return 0;
  const { title = "", url = "" } = entry.window;
  return title.length + url.length + (entry.kind === "visit" ? 0 : entry.text?.length ?? 0);
}

/** Takes the text off the events that the store has just as they are. What is not stored again needs no scrubbing. */
function spareStored(store: Store, entries: ImportEntry[]): void {
  const withText = entries.filter((entry): entry is EventEntry =>
    "ts" in entry && !!entry.text && !isSwitch(entry.kind)
  );
  for (const event of store.read((reader) => findStored(reader, withText, BLOCKS_LOOKED_IN))) {
    event.stored = true;
    event.text = undefined;
  }
}

/** Puts all that may be kept of `sources` into `spool`. */
export async function gather(sources: InputFile[], spool: Spool, gathering: Gathering): Promise<Gathered> {
  const { home, now, settings, browserTitles, store, workshop, onRead } = gathering;
  const result: Gathered = { duplicates: 0, withheld: nothingWithheld(), otherKinds: 0, bad: 0, problems: [] };
  // A folder may hold one file a bucket, and a window's sample needs those of the other buckets.
  using samples = new Samples(home, now);
  let bytes = 0;

  function* measured(source: InputFile): Generator<Uint8Array> {
    for (const chunk of source.chunks()) {
      yield chunk;
      onRead(bytes += chunk.length);
    }
  }

  /** The entry in `found`, if it has one, or what is wrong with it. */
  function take(found: FileFinding, file: number): ImportEntry | string | undefined {
    if ("fault" in found) return found.fault;
    try {
      if ("property" in found) return void samples.describe(`${file} ${found.bucket}`, found.property, found.value);
      if ("event" in found) return void samples.add(`${file} ${found.bucket}`, found.event);
      const entry = readEntry(found.record);
      if (!entry) result.otherKinds++;
      return entry;
    } catch (error) {
      if (error instanceof UserError) return error.message;
      throw error;
    }
  }

  function* entriesIn(source: InputFile, file: number): Generator<ImportEntry> {
    for (const found of readRecords(measured(source), gathering, source.path)) {
      const taken = take(found, file);
      if (typeof taken === "object") yield taken;
      if (typeof taken !== "string" || ++result.bad > PROBLEMS_LISTED) continue;
      result.problems.push(`${source.name}${"at" in found && found.at ? ` ${found.at}` : ""}: ${taken}`);
    }
  }

  function keep({ admitted, withheld, duplicates }: Prepared, file: number): void {
    for (const entry of admitted) spool.add(entry, file);
    for (const cause of Object.keys(withheld) as (keyof Withheld)[]) result.withheld[cause] += withheld[cause];
    result.duplicates += duplicates;
  }

  async function admitAll(all: Iterable<ImportEntry>, file: number): Promise<void> {
    for (const entries of batches(all, charsOf)) {
      spareStored(store, entries);
      await workshop.add("prepare", { entries, settings, browserTitles }, (prepared) => keep(prepared, file));
    }
  }

  for (const [file, source] of sources.entries()) await admitAll(entriesIn(source, file), file);
  await admitAll(activityEntries(samples), sources.length);
  await workshop.finish();
  result.otherKinds += samples.others();
  const missingBuckets = samples.missing();
  return { ...result, ...missingBuckets && { missingBuckets } };
}
