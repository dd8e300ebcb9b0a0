/** Following a line back in time, from one sighting to the one before it. */

import type { Entry } from "../../store/mod.ts";
import { HOUR_MS } from "../../base/time/mod.ts";

/** Sightings of a text, or drafts of it, that are further apart than this have nothing to do with each other. */
export const REACH_MS = HOUR_MS;

/** Whether two events happened in the same visit, or on the same page of the same app. */
export function samePlace(a: Entry, b: Pick<Entry, "visit" | "place">): boolean {
  return a.visit === b.visit || a.place === b.place;
}

interface Sighting<Note> {
  ts: number;
  note: Note;
}

/** By visit or page, and then by line. */
type Sightings<Note> = Map<number | string, Map<string, Sighting<Note>>>;

/** Remembers a note for each line that was shown within reach. It is given events newest first. */
export class Nearby<Note> {
  #recent: Sightings<Note> = new Map();
  #older: Sightings<Note> = new Map();
  #turnedAt = Infinity;

  /**
   * For each of the `lines` that `entry` shows, calls `next` with the notes of its next sighting in the same visit and
   * on the same page, where there is one. What `next` returns is the note of this sighting.
   */
  follow(
    entry: Entry,
    lines: Iterable<string>,
    next: (line: string, inVisit: Note | undefined, onPage: Note | undefined) => Note,
  ): void {
    const { ts } = entry;
    if (this.#turnedAt - ts > REACH_MS) {
      this.#older = this.#recent;
      this.#recent = new Map();
      this.#turnedAt = ts;
    }
    const track = (key: number | string) => {
      const recent = this.#recent.get(key) ?? new Map<string, Sighting<Note>>();
      const older = this.#older.get(key);
      this.#recent.set(key, recent);
      const noteOf = (line: string): Note | undefined => {
        const later = recent.get(line) ?? older?.get(line);
        return later && later.ts - ts <= REACH_MS ? later.note : undefined;
      };
      return { recent, noteOf };
    };
    const visit = track(entry.visit);
    const page = track(entry.place);
    for (const line of lines) {
      const sighting = { ts, note: next(line, visit.noteOf(line), page.noteOf(line)) };
      visit.recent.set(line, sighting);
      page.recent.set(line, sighting);
    }
  }
}
