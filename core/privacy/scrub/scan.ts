/** What the rules share: the text under search, and the stretches found in it. */

/** Names a placeholder: `API_KEY` becomes `[REDACTED_API_KEY]`. */
export type SecretKind =
  | "API_KEY"
  | "TOKEN"
  | "JWT"
  | "PRIVATE_KEY"
  | "PASSWORD"
  | "CODE"
  | "SEED_PHRASE"
  | "CARD"
  | "IBAN"
  | "ID_NUMBER"
  | "TEXT";

export interface SecretRange {
  start: number;
  end: number;
}

export interface Secret extends SecretRange {
  kind: SecretKind;
}

export interface SecretScan {
  text: string;
  /** A secret at the end of the text may be unfinished. */
  typing: boolean;
  /** In any order; they may overlap. */
  secrets: Secret[];
  /** Stretches that look random and are known to be public, in order. */
  spared: SecretRange[];
}

/** A rule that runs only where one of its cues stands in the text. */
export interface SecretRule {
  /** Lower case, with `0` for any digit. */
  cues: string[];
  /** Returns the offset before which it need not run again. Its work is bounded, or in proportion to what it skips. */
  apply(scan: SecretScan, start: number, end: number): number | void;
}

/** Notes a secret and returns its end. */
export function report(scan: SecretScan, kind: SecretKind, start: number, end: number): number {
  scan.secrets.push({ kind, start, end });
  return end;
}

/** What the sticky `pattern` matches at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Where the sticky `pattern` ends if it matches at `offset`, and otherwise -1. */
export function endAt(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** Whether the sticky `pattern`, often a look-behind, matches at `offset`. */
export function holdsAt(pattern: RegExp, text: string, offset: number): boolean {
  return endAt(pattern, text, offset) >= 0;
}

/** The part of the line before `offset`, at most `limit` characters of it. */
export function lineBefore(text: string, offset: number, limit: number): string {
  const part = text.slice(Math.max(0, offset - limit), offset);
  return part.slice(part.lastIndexOf("\n") + 1);
}

const LINE_END = /[ \t]{0,200}(?:[\r\n]|$)/y;
const TEXT_END = /[\s-]{0,4}$/y;

/** Whether only blanks follow `offset` on its line. */
export function endsLine(text: string, offset: number): boolean {
  return holdsAt(LINE_END, text, offset);
}

/** Whether the user is still typing at `offset`. */
export function isBeingTyped(scan: SecretScan, offset: number): boolean {
  return scan.typing && holdsAt(TEXT_END, scan.text, offset);
}

/** The words of a list written with white space between them. */
export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** A group that matches any of the white-space-separated patterns in `list`. */
export function anyOf(list: string): string {
  return `(?:${words(list).join("|")})`;
}
