import type { Control, Observer } from "../../ports/observer.ts";
import type { ReadPermits } from "../../privacy/windows/reader.ts";
import { scrub } from "../../privacy/scrub/mod.ts";
import { withoutUnfinished } from "./typing/unfinished.ts";

const SAMPLE_CHARS = 16_000;
/** Of what scrolls past between two snapshots, the start has the command and the end has the outcome. */
const HEAD_CHARS = 3000;
const TAIL_CHARS = 7000;
/** Typing is read at once, since the next change may scroll the command away; a flood ever more slowly. */
const FIRST_PAUSE_MS = 40;
const SCROLLING_PAUSE_MS = 125;
const LONGEST_PAUSE_MS = 500;
/** Output that can be kept up with is sampled each time this share of the screen is new. Past the next it cannot. */
const AIMED_NEW = 0.4;
const MOST_NEW = 0.9;
/** A command line that loses more than this between two samples was not backspaced over. */
const BACKSPACED_CHARS = 3;
const PLACEHOLDER = "[REDACTED";

/** Collects the lines that appear in a terminal, so that those which scroll past between snapshots are kept. */
export class TerminalTail {
  /** The lines of each pane in the last sample. */
  #panes: string[][];
  /** The line that is being typed. */
  #typed?: string;
  #fresh: string[] = [];
  #changed = false;
  #readAt = -Infinity;
  #pause = 0;

  constructor(private readonly observer: Observer, readonly control: Control, private readonly access: ReadPermits) {
    this.#panes = this.#read();
  }

  get #screen(): string[] {
    return this.#panes.flat();
  }

  get due(): number {
    return this.#changed ? this.#readAt + this.#pause : Infinity;
  }

  /** The last sample, if it has lines that no snapshot has taken. */
  get unseen(): string | undefined {
    return this.#fresh.length ? this.#screen.join("\n").trim() : undefined;
  }

  note(at: number): void {
    if (at - this.#readAt > 2 * LONGEST_PAUSE_MS) this.#pause = 0;
    this.#changed = true;
  }

  advance(at: number): void {
    if (at < this.due) return;
    const elapsed = at - this.#readAt;
    this.#changed = false;
    this.#readAt = at;
    const before = this.#panes;
    this.#panes = this.#read();
    const screen = this.#screen;
    const was = new Set(before.flat());
    const redrawn = new Set(before.flatMap((lines, at) => [...redrawnLines(lines, this.#panes[at] ?? [])]));
    const retyped = this.#followTyping(before);
    if (retyped !== undefined) redrawn.add(retyped);
    const added = screen.filter((line) => !was.has(line));
    this.#fresh = bounded([...this.#fresh.filter((line) => !redrawn.has(line)), ...added]);
    const share = added.length / new Set(screen).size;
    if (added.length <= 1) this.#pause /= 4;
    else {
      const keepingUp = share < MOST_NEW ? Math.max(SCROLLING_PAUSE_MS, elapsed * AIMED_NEW / share) : Infinity;
      this.#pause = Math.max(FIRST_PAUSE_MS, Math.min(this.#pause * 1.5, keepingUp, LONGEST_PAUSE_MS));
    }
  }

  /** `visible` after the lines that scrolled past since the last call. */
  take(visible: string): string {
    const rows = scrub(visible).split("\n").map((line) => line.trim());
    const shown = new Set(rows);
    const growing = [this.#typed, ...this.#panes.map((lines) => lines.at(-1))];
    // A line may have grown since it was sampled.
    const isShown = (line: string): boolean =>
      shown.has(line.trim()) || (growing.includes(line) && rows.some((row) => row.startsWith(line.trim())));
    return this.withoutHalfTyped([...this.#fresh.splice(0).filter((line) => !isShown(line)), visible].join("\n"));
  }

  /** `text` without a secret that is only half typed on the command line. */
  withoutHalfTyped(text: string): string {
    const typed = this.#typed;
    if (typed === undefined) return text;
    return withoutUnfinished(scrub(text), { rested: false, isTyped: (line) => isEditOf(typed, line.trimEnd()) });
  }

  /** Finds the line whose end alone has changed, and returns what it was. It is being typed until another follows it. */
  #followTyping(before: string[][]): string | undefined {
    let stands = false;
    for (const [pane, lines] of this.#panes.entries()) {
      const old = before[pane] ?? [];
      for (const [at, line] of lines.entries()) {
        const was = old[at];
        if (was === undefined || old[at + 1] !== lines[at + 1] || old[at - 1] !== lines[at - 1]) continue;
        stands ||= line === this.#typed;
        // Much less than before is a cleared screen, and not a key.
        if (line === was || !isEditOf(was, line) || was.length - line.length > BACKSPACED_CHARS) continue;
        this.#typed = line;
        return was;
      }
    }
    if (!stands) this.#typed = undefined;
  }

  #read(): string[][] {
    const { text } = this.observer.value(this.control, SAMPLE_CHARS);
    // Each sample is cleaned whole, since a line that is kept alone has lost what marks it as secret or as our own.
    return this.access.cleanTerminal(this.control, text)
      .map((pane) => pane.split("\n").map((line) => line.trimEnd()).filter(Boolean));
  }
}

/** Whether `later` is `earlier` with its end typed or taken back. What has grown into a secret shows as a placeholder. */
function isEditOf(earlier: string, later: string): boolean {
  const stem = later.includes(PLACEHOLDER) ? later.slice(0, later.indexOf(PLACEHOLDER)) : later;
  return later.startsWith(earlier) || earlier.startsWith(stem);
}

/** The lines of `before` that were written over, as against those that scrolled off or were cleared away. */
function redrawnLines(before: string[], screen: string[]): Set<string> {
  const remaining = new Set(screen);
  const copies = Map.groupBy(before, (line) => line);
  const prompt = screen.at(-1) ?? "";
  const redrawn = new Set<string>();
  // Scrolling takes the lines above too. A line that repeats, as a prompt does, is no witness of that.
  let anchored = false;
  for (const line of before) {
    if (anchored && !remaining.has(line)) redrawn.add(line);
    if (copies.get(line)!.length === 1 && line !== prompt) anchored = remaining.has(line);
  }
  const last = before.at(-1) ?? "";
  const shrunk = last.startsWith(prompt) && last.length - prompt.length <= BACKSPACED_CHARS;
  // What has grown into a secret now shows as a placeholder.
  const grown = (row: string): boolean =>
    row.startsWith(last) || (row.includes(PLACEHOLDER) && last.startsWith(row.slice(0, row.indexOf(PLACEHOLDER))));
  if (!remaining.has(last) && (shrunk || screen.some(grown))) redrawn.add(last);
  return redrawn;
}

/** How many of `lines` fit in `chars`. */
function fitting(lines: string[], chars: number): number {
  let used = 0;
  for (const [count, line] of lines.entries()) {
    used += line.length + 1;
    if (used > chars) return count;
  }
  return lines.length;
}

function bounded(lines: string[]): string[] {
  const head = fitting(lines, HEAD_CHARS);
  const tail = fitting(lines.slice(head).reverse(), TAIL_CHARS);
  return [...lines.slice(0, head), ...lines.slice(lines.length - tail)];
}
