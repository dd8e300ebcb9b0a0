/**
 * Finds the secrets that the edges of a view have cut up. The scrubber sees one text at a time, and a secret that is
 * wrapped at a pane's edge, or whose label has scrolled away, looks like nothing to it.
 */

import { breakMark } from "./gutters.ts";
import { isPrompt } from "../own_output/commands.ts";
import { type Pane, paneText } from "./panes.ts";
import { findSecrets, merged, replaced, scannable } from "../scrub/find.ts";
import { hasBothCases, isHex, isSurelyRandom } from "../scrub/randomness.ts";
import type { Secret, SecretRange } from "../scrub/scan.ts";

const NARROWEST_PANE = 10;
/** A terminal is no narrower, so a gap further left is no gutter inside a wrapped line. */
const NARROWEST_SCREEN = 30;
const NEW_SETTING = /^(?:export )?[A-Z][A-Z\d_]{2,}=[^=]/;
const OPEN_NAME = /(?:^|\s)[A-Z][A-Z\d_]*$/;
/** How a pager or an editor that does not wrap shows that a line goes on out of sight. */
const CHOPPED = /^[^<]*[>…→]$/;
const REMEMBERED_CHARS = 64_000;
const REMEMBERED_LINES = 128;
/** A shorter row is looked for in remembered lines only at the top, where it is the end of one. */
const TELLING_CHARS = 8;
const SHORTEST_END = 3;

const RUN = /^[^\s"'`,;]+/;
const WORD_PARTS = /[A-Z]?[a-z]+|[A-Z]+|\d+/g;
/** Names are made of longer words and numbers than this, on average. */
const RANDOM_PART_CHARS = 2.3;
const SHORTEST_RUN = 6;
const PUBLIC_HEX = /^(?:[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|.{1,12})$/i;
/** The end of the user and password of a URL. */
const BEFORE_HOST = /^[^\s@/]+(?=@(?:[a-z][\w.-]*|\d+(?:\.\d+){3})(?::\d+\b|\/\w))/i;
/** A setting whose name has lost its start, and ends as that of a secret does. */
const CUT_SETTING = /^(?:S?SWORD|W?ORD|RD|E?CRET|RET|O?KEN|EY)=\S+/;
/** A URL that the edge of the view cuts off inside its password. */
const OPEN_PASSWORD = /(?<=:\/\/[^\s:/@]{1,200}:)(?![\d$]|\{)[^\s@/]+$/;
/** A URL that has not yet come to its host's end, or to the end of a password. */
const OPEN_URL = /[a-z]:(?:\/|\/\/[^\s/@]{0,200})$/;

/** How much of the start of `row` looks like the rest of a token, with nothing to say what it is. */
function fragmentLength(row: string): number {
  if (isPrompt(row)) return 0;
  const credentials = (BEFORE_HOST.exec(row) ?? CUT_SETTING.exec(row))?.[0];
  if (credentials) return credentials.length;
  const run = RUN.exec(row)?.[0] ?? "";
  const parts = run.match(WORD_PARTS) ?? [];
  const letters = parts.join("");
  if (letters.length < SHORTEST_RUN || /:\/\/|^\w+=[^=]|\.[a-z]{1,4}(?::|$)/.test(run)) return 0;
  const alone = row.length <= run.length + 2;
  if (isHex(run)) return alone && !PUBLIC_HEX.test(run) ? run.length : 0;
  const choppy = letters.length / parts.length < RANDOM_PART_CHARS;
  const random = hasBothCases(run)
    ? choppy || (run.length >= 2 * SHORTEST_RUN && isSurelyRandom(run))
    : alone && run === letters && (run.match(/\d[a-z]/gi)?.length ?? 0) >= 2;
  return random ? run.length : 0;
}

/** The stretches of the pane's `text` that wrapping may have put into its lines, in order. */
function seamsOf({ rows, bordered, gutter, ragged }: Pane, text: string): SecretRange[] {
  const widest = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const sure = !gutter && !ragged && (bordered || rows.filter((row) => row.length === widest).length > 1);
  const innerGutter = new RegExp(`(?<=\\S) {${gutter || 1},}(?:[↪>+]+ )?(?=[^\\s#])`, "g");
  const seams: SecretRange[] = [];
  let start = 0;
  text.split("\n").forEach((row, at, shown) => {
    for (const { 0: gap, index } of gutter ? row.matchAll(innerGutter) : []) {
      if (gutter + index >= NARROWEST_SCREEN) seams.push({ start: start + index, end: start + index + gap.length });
    }
    const wrapsAgain = (seams.at(-1)?.end ?? -1) === start && rows[at - 1]!.length === rows[at]!.length;
    start += row.length + 1;
    const next = shown[at + 1];
    if (!next || rows[at]!.length < Math.max(NARROWEST_PANE, ragged ? rows[at + 1]!.length : widest)) return;
    const isNewLine = isPrompt(next) || CHOPPED.test(row) || (NEW_SETTING.test(next) && !OPEN_NAME.test(row));
    if (isNewLine || !(sure || wrapsAgain || fragmentLength(next) || OPEN_URL.test(row))) return;
    // Emacs ends a row that goes on with a backslash.
    seams.push({ start: start - (row.endsWith("\\") ? 2 : 1), end: start + breakMark(next).length });
  });
  return seams;
}

/** The secrets whose ends lie beyond the right or the bottom edge of the pane. */
function cutShort({ rows, bordered }: Pane, text: string): Secret[] {
  const widest = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const full = rows.filter((row) => row.length === widest).length;
  const last = rows.findLastIndex((row) => row.trim());
  let next = 0;
  return text.split("\n").flatMap((row, at): Secret[] => {
    const start = next;
    next += row.length + 1;
    const reachesEdge = rows[at]!.length === widest && widest >= NARROWEST_SCREEN;
    const chopped = reachesEdge && CHOPPED.test(row);
    if (!chopped && at !== last && !(reachesEdge && (bordered || full > 1))) return [];
    const shown = chopped ? row.slice(0, -1) : row.trimEnd();
    const open = OPEN_PASSWORD.exec(shown);
    if (open) return [{ kind: "PASSWORD", start: start + open.index, end: start + shown.length }];
    return chopped ? within(findSecrets(shown, true), { start: 0, end: shown.length }, start) : [];
  });
}

function withoutSeams(text: string, seams: SecretRange[]): string {
  const pieces = seams.map((seam, at) => text.slice(seams[at - 1]?.end ?? 0, seam.start));
  return pieces.join("") + text.slice(seams.at(-1)?.end ?? 0);
}

/** `secret`, which was found without the `seams`, with its offsets in the text that has them. */
function acrossSeams(secret: Secret, seams: SecretRange[]): Secret {
  let { start, end } = secret;
  for (const seam of seams) {
    if (seam.start <= start) start += seam.end - seam.start;
    if (seam.start < end) end += seam.end - seam.start;
  }
  return { ...secret, start, end };
}

/** The parts of `secrets` that lie in `range`, with offsets as if that began at `offset`. */
function within(secrets: Secret[], range: SecretRange, offset: number): Secret[] {
  return secrets.filter(({ start, end }) => start < range.end && end > range.start).map(({ kind, start, end }) => ({
    kind,
    start: Math.max(start, range.start) - range.start + offset,
    end: Math.min(end, range.end) - range.start + offset,
  }));
}

/** Remembers, in memory only, the lines of one terminal or editor that held secrets. */
export class CutSecrets {
  #lines = new Map<string, Secret[]>();
  #chars = 0;
  /** The rows of the last screen and of this one that were seen under what explains them, and held no secret. */
  #plainBefore = new Set<string>();
  #plain = new Set<string>();

  /** The panes that follow are of a new screen. */
  nextScreen(): void {
    this.#plainBefore = this.#plain;
    this.#plain = new Set();
  }

  /** The scrubbed text of `pane`, and whether it lost more than the scrubber alone would have taken. */
  scrub(pane: Pane): { text: string; more: boolean } {
    const text = scannable(paneText(pane.rows));
    const plain = findSecrets(text);
    const seams = seamsOf(pane, text);
    const whole = withoutSeams(text, seams);
    const inWhole = seams.length ? findSecrets(whole) : plain;
    const found = [...plain, ...inWhole.map((secret) => acrossSeams(secret, seams))];
    const secrets = merged([...found, ...this.#recalled(text, found), ...cutShort(pane, text)]);
    this.#remember(whole, inWhole);
    if (seams.length) this.#remember(text, plain);
    const scrubbed = replaced(text, secrets);
    return { text: scrubbed, more: scrubbed !== replaced(text, plain) };
  }

  #remember(text: string, secrets: Secret[]): void {
    for (const secret of secrets.slice(0, REMEMBERED_LINES)) {
      const start = text.lastIndexOf("\n", secret.start) + 1;
      const lineEnd = text.indexOf("\n", secret.end);
      const end = lineEnd < 0 ? text.length : lineEnd;
      const line = text.slice(start, end);
      if (!this.#lines.delete(line)) this.#chars += line.length;
      this.#lines.set(line, within(secrets, { start, end }, 0));
    }
    for (const line of this.#lines.keys()) {
      if (this.#lines.size <= REMEMBERED_LINES && (this.#chars <= REMEMBERED_CHARS || this.#lines.size === 1)) break;
      this.#lines.delete(line);
      this.#chars -= line.length;
    }
  }

  /** What was secret in `row`, which stands at `offset`, when it was seen as part of more. */
  #recall(row: string, offset: number, top: boolean): Secret[] {
    if (row.length < (top ? SHORTEST_END : TELLING_CHARS)) return [];
    for (const [line, secrets] of this.#lines) {
      const start = row.length >= TELLING_CHARS || line.endsWith(row) ? line.lastIndexOf(row) : -1;
      const known = start < 0 ? [] : within(secrets, { start, end: start + row.length }, offset);
      if (known.length) return known;
    }
    return [];
  }

  /** The rows that are known to be secret, and the runs at the top that may be parts of secrets. */
  #recalled(text: string, found: Secret[]): Secret[] {
    const secrets: Secret[] = [];
    /** Whether there is nothing above this row but parts of secrets. */
    let top = true;
    for (const { 0: row, index } of text.matchAll(/\S(?:.*\S)?/g)) {
      const known = this.#recall(row, index, top);
      // An editor draws a gutter inside a wrapped line, which the remembered line does not have.
      if (top && !known.length) known.push(...this.#recall(row.split(/ {2,}/, 1)[0]!, index, false));
      const unexplained = top && !known.length && !this.#plainBefore.has(row);
      const length = unexplained ? fragmentLength(row) : 0;
      if (length) known.push({ kind: "TOKEN", start: index, end: index + length });
      if (!known.length) this.#plain.add(row);
      secrets.push(...known);
      const end = index + row.length;
      top &&= [...known, ...found].some((secret) => secret.start < end && secret.end >= end);
    }
    return secrets;
  }
}
