/**
 * Text outlives the event that caught it: the next snapshot shows the same lines. An erase takes these echoes too, and
 * only what is surely the same text:
 *
 * - a line that equals an erased line;
 * - typed text where the next snapshot shows it after a name or a prompt, or where the next draft goes on from it;
 * - typed or selected text that is too particular to turn up by chance, wherever it stands in a line.
 *
 * Text that is part of a longer line is cut out of it, and the rest of the line stays.
 */

import { ALL_TIME, type Span } from "../../model.ts";
import { type BlockRow, byTime, type Entry, type Reader, type Removal } from "../../store/mod.ts";
import { samePlace } from "../search/nearby.ts";
import { DAY_MS } from "../../base/time/mod.ts";

type Trimmer = ReturnType<NonNullable<Removal["trimmer"]>>;

/** Stands where text was cut out of a line. */
const CUT = "…";
/** A text with at least this many characters and words does not turn up by chance. */
const TELLING_CHARS = 20;
const TELLING_WORDS = 3;
/** Nor does one with a word like a code or a number: six characters or more, with a digit among them. */
const CODE = /(?=\S*\p{N})\S{6}/u;
/** Nor does a long run without spaces, which is a path, an address, or a sentence in a script that uses none. */
const LONG_RUN = /\S{20}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]{8}/u;
/** A line of this length that is part of a telling text is that text, wrapped or still being typed. */
const TELLING_PART_CHARS = 12;
/** The end of a name in a chat, or of a prompt. */
const LEAD_IN = /[:$#%>❯]\s+$/;
const WORD_START = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]/u;
const WORD_END = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]$/u;

function isTelling(text: string): boolean {
  if (CODE.test(text) || LONG_RUN.test(text)) return true;
  return text.length >= TELLING_CHARS && text.split(/\s+/).length >= TELLING_WORDS;
}

const splitsWord = (left: string, right: string): boolean => WORD_END.test(left.slice(-1)) && WORD_START.test(right);

/** `line` without `phrase`, where that stands as whole words. */
function withoutPhrase(line: string, phrase: string): string {
  return line.replaceAll(phrase, (_, at: number) => {
    const inWord = splitsWord(line.slice(0, at), phrase) || splitsWord(phrase, line.slice(at + phrase.length));
    return inWord ? phrase : CUT;
  });
}

const linesOf = (entry: Entry): string[] => entry.lines().map((line) => line.trim()).filter(Boolean);
const fieldOf = (entry: Entry): string => `${entry.name("role")}\n${entry.name("label")}`;

/** The text that is to go from one visit or page. It is given all events in order of time before it trims any. */
class Doomed {
  /** What is left of each line that has been judged. */
  readonly #left = new Map<string, string>();
  readonly #phrases = new Set<string>();
  /** The lines that were there before, and so are no echo. */
  readonly #spared = new Set<string>();
  /** What was typed since the last snapshot. */
  #unshown: string[] = [];
  /** What was typed in each field that has been neither cleared nor left. */
  readonly #drafts = new Map<string, string[]>();

  /** `entry` came before what is erased. */
  spare(entry: Entry): void {
    for (const line of linesOf(entry)) this.#spared.add(line);
  }

  /** `entry` is erased. */
  add(entry: Entry): void {
    const lines = linesOf(entry).filter((line) => !this.#spared.has(line));
    for (const line of lines) this.#left.set(line, "");
    if (entry.kind === "content.snapshot") return;
    for (const line of lines.filter(isTelling)) {
      if (!this.#spared.values().some((known) => known.includes(line))) this.#phrases.add(line);
    }
    if (entry.kind !== "selection.changed") this.#unshown.push(...lines);
    if (entry.kind !== "text.committed") return;
    this.#drafts.set(fieldOf(entry), entry.reason === "idle" ? lines : []);
  }

  /** `entry` comes after what is erased, and may show what was typed in a new form. */
  follow(entry: Entry): void {
    if (entry.kind === "content.snapshot") {
      for (const typed of this.#unshown.splice(0)) {
        const shown = linesOf(entry).findLast((line) =>
          line.endsWith(typed) && LEAD_IN.test(line.slice(0, -typed.length))
        );
        if (shown && !this.#spared.has(shown)) this.#left.set(shown, "");
      }
    } else if (entry.kind === "text.committed") {
      const drafts = (this.#drafts.get(fieldOf(entry)) ?? []).toSorted((a, b) => b.length - a.length);
      for (const line of drafts.length ? linesOf(entry) : []) {
        const draft = drafts.find((draft) => line.startsWith(draft) && !splitsWord(draft, line.slice(draft.length)));
        if (draft && !this.#left.has(line) && !this.#spared.has(line)) {
          this.#left.set(line, CUT + this.#judge(line.slice(draft.length)));
        }
      }
      if (entry.reason !== "idle") this.#drafts.delete(fieldOf(entry));
    }
  }

  #judge(line: string): string {
    if (this.#spared.has(line)) return line;
    const phrases = [...this.#phrases];
    if (line.length >= TELLING_PART_CHARS && phrases.some((phrase) => phrase.includes(line))) return "";
    // The longest go first, since a shorter one may be a draft of them.
    return phrases.filter((phrase) => line.includes(phrase)).sort((a, b) => b.length - a.length)
      .reduce(withoutPhrase, line);
  }

  /** The text of `entry` without what is to go, or undefined if it has none of that. */
  trim(entry: Entry): string | undefined {
    const rows = entry.lines().flatMap((row) => {
      const line = row.trim();
      if (!line) return [row];
      if (!this.#left.has(line)) this.#left.set(line, this.#judge(line));
      const left = this.#left.get(line)!;
      return left ? [row.replace(line, () => left)] : [];
    });
    const text = rows.join("\n");
    if (text === (entry.text ?? "")) return undefined;
    return text.trim() ? text : "";
  }
}

/** Takes the text of `erased` out of the snapshots of its visit, and of its page within a day of them. */
export function echoesOfEvents(reader: Reader, erased: Entry[]): Trimmer {
  const first = erased[0]!;
  if (!first.text?.trim()) return { rows: [], trim: () => undefined };
  // Its block may be gone by the time that another is trimmed.
  const where = { visit: first.visit, place: first.place };
  const echoes = (entry: Entry): boolean =>
    entry.kind === "content.snapshot" && samePlace(entry, where) &&
    (entry.visit === first.visit || Math.abs(entry.ts - first.ts) < DAY_MS);
  const near = { since: first.ts - DAY_MS, until: first.ts + DAY_MS };
  const found = [...reader.blocks(near), ...reader.blocks({ visits: [first.visit] })];
  const rows = [...new Map(found.map((row) => [row.id, row])).values()];
  const doomed = new Doomed();
  for (const entry of erased) doomed.add(entry);
  const next = reader.scan({ span: { ...ALL_TIME, since: first.ts }, rows })
    .find((entry) => byTime(entry, first) > 0 && echoes(entry));
  if (next) doomed.follow(next);
  return { rows, trim: (entry) => echoes(entry) ? doomed.trim(entry) : undefined };
}

/** For those of `visits` that go on after `span`: takes the text first seen in it out of what follows. */
export function echoesOfSpan(reader: Reader, span: Span, visits: Set<number>, damaged: Map<number, BlockRow>): Trimmer {
  const rows = reader.blocks({ visits }).filter((row) => row.until >= span.until);
  const after = reader.scan({ span: { ...ALL_TIME, since: span.until }, rows, damaged });
  const goingOn = new Set(after.map((entry) => entry.visit).filter((visit) => visits.has(visit)));
  const doomedIn = new Map(goingOn.values().map((visit) => [visit, new Doomed()]));
  for (const entry of reader.scan({ visits: goingOn, damaged })) {
    const doomed = doomedIn.get(entry.visit);
    if (entry.ts < span.since) doomed?.spare(entry);
    else if (entry.ts < span.until) doomed?.add(entry);
    else doomed?.follow(entry);
  }
  return {
    rows: rows.filter((row) => !damaged.has(row.id)),
    trim: (entry) => entry.ts >= span.until ? doomedIn.get(entry.visit)?.trim(entry) : undefined,
  };
}
