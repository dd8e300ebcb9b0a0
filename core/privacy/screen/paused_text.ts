/**
 * Keeps out what came into one terminal or field during a pause. Nothing is read while recording is paused, so that is
 * whatever it holds at the first look afterwards and was not seen to hold before.
 */

import { isPrompt, promptOf } from "../own_output/commands.ts";

const REMEMBERED_LINES = 4000;
/** Less than this is part of another line by chance, unless it is cut off by the top of the view. */
const PART_CHARS = 12;
const SHORTEST_PART = 3;
const MOSTLY = 0.6;

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** What `row` has besides `line`, if it is that line after some editing. Otherwise it is `row`. */
function besides(row: string, line: string): string {
  const head = sharedStart(row, line);
  let tail = 0;
  while (head + tail < Math.min(row.length, line.length) && row.at(-1 - tail) === line.at(-1 - tail)) tail++;
  const mostlyKept = head + tail === line.length || head + tail >= Math.max(PART_CHARS, line.length * MOSTLY);
  if (mostlyKept && line.length >= SHORTEST_PART) return row.slice(head, row.length - tail).trim();
  return line.length >= PART_CHARS / 2 ? row.replaceAll(line, "").trim() : row;
}

/** Whether most of `row` after its prompt is found in `line`, piece by piece. */
function isMostlyIn(row: string, line: string): boolean {
  const text = row.slice(promptOf(row)?.length);
  const pieces = text.length - SHORTEST_PART;
  let found = 0;
  for (let at = 0; at < pieces; at++) if (line.includes(text.slice(at, at + SHORTEST_PART + 1))) found++;
  return pieces > 0 && found * 2 >= pieces;
}

function trim(lines: Set<string> | Map<string, number>): void {
  for (const line of lines.keys().take(Math.max(0, lines.size - REMEMBERED_LINES))) lines.delete(line);
}

export class PausedText {
  /** The lines that were kept, each with the number of pauses that there had been when it first was. */
  #kept = new Map<string, number>();
  #hidden = new Set<string>();
  /** The hidden lines that can be typed into. In a terminal, only the last prompt of a pane can. */
  #editable = new Set<string>();
  #tops: (string | undefined)[] = [];
  /** Whether a pause has printed more than fits on the screen, so that there is more of it to scroll back to. */
  #overflowed = false;
  /** The rows of each pane that was waiting at an empty prompt when its end was last in sight. */
  #waiting: (Set<string> | undefined)[] = [];

  /** It is known not to hold anything from the first `pauses` pauses. `garbled` text differs from read to read. */
  constructor(private readonly terminal: boolean, private pauses: number, private readonly garbled = false) {}

  /** The text of each pane without what is from a pause. `pauses` is how many there have been. */
  without(panes: string[], pauses: number): string[] {
    const rows = new Set(panes.flatMap((pane) => pane.split("\n").map((row) => row.trim())));
    if (pauses > this.pauses) rows.forEach((row) => this.#hide(row));
    this.pauses = pauses;
    const edited = [...this.#editable].filter((line) => !rows.has(line));
    const kept = panes.map((pane, at) => this.#filter(pane.split("\n"), at, edited));
    if (this.terminal) this.#editable = new Set(panes.map(lastPrompt).filter((row) => this.#hidden.has(row)));
    else this.#editable = this.#editable.union(rows.intersection(this.#hidden));
    for (const lines of [this.#kept, this.#hidden, this.#editable]) trim(lines);
    return kept;
  }

  /** Whether any line of `text` holds something from a pause. */
  touches(text: string): boolean {
    const rows = text.split("\n").map((row) => row.trim()).filter((row) => row && !this.#kept.has(row));
    return rows.some((row) => this.#hidden.values().some((line) => line.includes(row) || row.includes(line)));
  }

  #hide(row: string): void {
    if (row && !this.#kept.has(row) && promptOf(row) !== row) this.#hidden.add(row);
  }

  #isPart(row: string, top: boolean): boolean {
    if (row.length < SHORTEST_PART || promptOf(row) === row) return false;
    const anywhere = top || row.length >= PART_CHARS;
    return this.#hidden.values().some((line) => anywhere ? line.includes(row) : line.startsWith(row));
  }

  /** What scrolling back brings into sight after a pause is from that pause, as far as it is new. */
  #followScrolling(rows: string[], pane: number): void {
    const top = this.#tops[pane];
    this.#tops[pane] = rows[0];
    this.#overflowed ||= this.#hidden.has(rows[0]!);
    if (!this.#overflowed) return;
    const prompt = lastPrompt(rows.join("\n"));
    const atPrompt = promptOf(prompt) === prompt;
    const waiting = this.#waiting[pane];
    // With no command given, a screenful of other rows cannot have been printed now. A status line does not scroll.
    const jumped = waiting && !atPrompt && !rows.slice(0, -1).some((row) => row && waiting.has(row));
    const above = top && this.#hidden.has(top) ? Math.max(0, rows.indexOf(top)) : 0;
    for (const row of jumped ? rows : rows.slice(0, above)) this.#hide(row);
    if (!jumped && !above) this.#waiting[pane] = atPrompt ? new Set(rows) : undefined;
  }

  #filter(shown: string[], pane: number, edited: string[]): string {
    const rows = shown.map((row) => row.trim());
    if (this.terminal) this.#followScrolling(rows, pane);
    /** Whether a command that was given after the pause stands above. It may print the same lines again. */
    let sincePause = false;
    return rows.flatMap((row, at) => {
      if (!row) return shown[at]!;
      if (!sincePause && !this.#kept.has(row) && this.#hidden.size) {
        if (this.#hidden.has(row) || this.#isPart(row, at === 0)) return [];
        if (this.garbled && this.#hidden.values().some((line) => isMostlyIn(row, line))) return [];
        const sources = this.terminal ? edited.filter((line) => row.startsWith(line)) : edited;
        const rest = sources.reduce(besides, row);
        if (rest !== row && this.terminal) this.#hidden.add(row);
        if (rest !== row) return rest || [];
      }
      if (!this.#hidden.has(row)) this.#kept.set(row, this.#kept.get(row) ?? this.pauses);
      sincePause ||= this.terminal && this.#kept.get(row) === this.pauses && isPrompt(row) && promptOf(row) !== row;
      return shown[at]!;
    }).join("\n");
  }
}

function lastPrompt(pane: string): string {
  const rows = pane.trim().split("\n");
  return (rows.findLast(isPrompt) ?? rows.at(-1)!).trim();
}
