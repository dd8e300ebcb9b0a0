/** The first half of an import: every file is read, checked and scrubbed before anything is stored. */

import { UserError } from "../base/errors.ts";
import type { Settings } from "../settings/schema.ts";
import { activityEntries } from "./activitywatch/mod.ts";
import { Samples } from "./activitywatch/samples.ts";
import { createPreparation, type Withheld } from "./prepare.ts";
import { type FileFinding, type ImportEntry, readEntry } from "./entry.ts";
import { readRecords } from "./reading/formats.ts";
import type { InputFile } from "./reading/sources.ts";
import type { Spool } from "./spool.ts";
import type { FindKey } from "../store/mod.ts";

const PROBLEMS_LISTED = 100;

/** What reading the files showed. */
export interface Gathered {
  withheld: Withheld;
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
  /** Called with the number of bytes read so far. */
  onRead(bytes: number): void;
}

/** Puts all that may be kept of `sources` into `spool`. */
export function gather(sources: InputFile[], spool: Spool, gathering: Gathering): Gathered {
  const { home, now, settings, browserTitles, onRead } = gathering;
  const withheld = { excluded: 0, bySettings: 0, withoutUrl: 0, unverified: 0, browserPages: 0 };
  const result: Gathered = { withheld, otherKinds: 0, bad: 0, problems: [] };
  const prepare = createPreparation(settings, withheld, browserTitles);
  // A folder may hold one file a bucket, and a window's sample needs those of the other buckets.
  using samples = new Samples(home, now);
  let bytes = 0;

  function* measured(source: InputFile): Generator<Uint8Array> {
    for (const chunk of source.chunks()) {
      yield chunk;
      onRead(bytes += chunk.length);
    }
  }

  /** Returns what is wrong with `found`, if anything is. */
  function take(found: FileFinding, file: number): string | undefined {
    if ("fault" in found) return found.fault;
    let entry: ImportEntry | undefined;
    try {
      if ("property" in found) return void samples.describe(`${file} ${found.bucket}`, found.property, found.value);
      if ("event" in found) return void samples.add(`${file} ${found.bucket}`, found.event);
      entry = readEntry(found.record);
    } catch (error) {
      if (error instanceof UserError) return error.message;
      throw error;
    }
    if (entry) spool.add(prepare(entry), file);
    else result.otherKinds++;
  }

  for (const [file, source] of sources.entries()) {
    for (const found of readRecords(measured(source), gathering, source.path)) {
      const fault = take(found, file);
      if (!fault || ++result.bad > PROBLEMS_LISTED) continue;
      result.problems.push(`${source.name}${"at" in found && found.at ? ` ${found.at}` : ""}: ${fault}`);
    }
  }
  for (const entry of activityEntries(samples)) spool.add(prepare(entry), sources.length);
  result.otherKinds += samples.others();
  const missingBuckets = samples.missing();
  return { ...result, ...missingBuckets && { missingBuckets } };
}
