/** PEM, OpenSSH, PGP and PuTTY keys, with either edge off screen and whatever stands in the margin. */

import { hasBothCases, isRandom } from "../randomness.ts";
import { isBeingTyped, matchAt, report, type SecretRange, type SecretRule, type SecretScan } from "../scan.ts";

const FENCE = /(?:BEGIN|END) ([A-Za-z\d ]{3,40}?) ?-{3,5}/y;
const SECRET_TITLE = /PRIVATE|SECRET|Static key/i;
/** More than the text of the largest keys. */
const REACH = 16_384;
/** Room for headers such as Proc-Type before the first row, and for a margin between rows. */
const FIRST_GAP = 240;
const ROW_GAP = 80;
const FULL_ROW = 60;
const ROW = /(?:(?<!\\)[A-Za-z\d+/]|\\\/){16,}={0,2}/g;
/** A short last row, and the checksum row of PGP. */
const TAIL =
  /(?:(?:\r?\n|(?:\\+r)?\\+n)[ \t>+#-]{0,16}(?:\d{1,5}[ \t:|│]{1,8})?(?:[A-Za-z\d+/]{1,15}={0,2}|=\S{4})(?=[\r\n\\]|$)){1,2}/y;
const PART_ROW = /\s{1,4}[A-Za-z\d+/]{1,15}/y;

function rowsIn(text: string, start: number, end: number, isHexKey: boolean): SecretRange[] {
  return [...text.slice(start, end).matchAll(ROW)]
    .filter(([row]) => isHexKey || hasBothCases(row) && (row.length >= FULL_ROW || isRandom(row)) || /AAAAA/.test(row))
    .map((match) => ({ start: start + match.index, end: start + match.index + match[0].length }));
}

/** The rows that follow each other closely, beginning next to `edge`. */
function chain(rows: SecretRange[], edge: number, firstGap: number): SecretRange | undefined {
  let body: SecretRange | undefined;
  for (const row of rows) {
    const { start, end } = body ?? { start: edge, end: edge };
    if (Math.max(row.start - end, start - row.end) > (body ? ROW_GAP : firstGap)) break;
    body = { start: Math.min(row.start, body?.start ?? Infinity), end: Math.max(row.end, body?.end ?? 0) };
  }
  return body;
}

function applyFence(scan: SecretScan, _start: number, cueEnd: number): void {
  const { text } = scan;
  const at = text.lastIndexOf("-", cueEnd - 1) + 1;
  const fence = matchAt(FENCE, text, text[at] === " " ? at + 1 : at);
  if (!fence) return;
  const after = fence.index + fence[0].length;
  const isHexKey = /Static/.test(fence[1]!);
  const isSecret = SECRET_TITLE.test(fence[1]!);
  let body: SecretRange | undefined;
  if (fence[0].startsWith("BEGIN")) {
    const next = text.slice(after, after + REACH).indexOf("---");
    body = chain(rowsIn(text, after, after + (next < 0 ? REACH : next), isHexKey), after, FIRST_GAP);
    const part = !body && matchAt(PART_ROW, text, after);
    if (part && (isBeingTyped(scan, PART_ROW.lastIndex) || /^\s+(?:M[IHC]|b3B)/.test(part[0]))) {
      body = { start: after + part[0].search(/\S/), end: after + part[0].length };
    }
  } else {
    const dashes = Math.max(0, at - "-----".length);
    const from = Math.max(0, dashes - REACH);
    const last = text.slice(from, dashes).lastIndexOf("---");
    body = chain(rowsIn(text, from + last + 1, dashes, isHexKey).reverse(), dashes, ROW_GAP);
  }
  if (!body) return;
  const tail = matchAt(TAIL, text, body.end)?.[0] ?? "";
  if (!/^\s+[A-Z]?[a-z]+\s*$/.test(tail)) body.end += tail.length;
  if (isSecret) report(scan, "PRIVATE_KEY", body.start, body.end);
  else scan.spared.push(body);
}

const PUTTY_ROWS = /(Private|Public)-Lines: \d+\s+((?:[A-Za-z\d+/=]{1,80}(?:\s{1,12}|$)){1,100})/y;

export const ARMOUR_RULES: SecretRule[] = [
  { cues: ["---begin ", "---end ", "--- begin ", "--- end "], apply: applyFence },
  {
    cues: ["private-lines:", "public-lines:"],
    apply(scan, start) {
      const match = matchAt(PUTTY_ROWS, scan.text, start);
      if (!match) return;
      const from = start + match[0].length - match[2]!.length;
      const end = from + match[2]!.trimEnd().length;
      if (match[1] === "Private") report(scan, "PRIVATE_KEY", from, end);
      else scan.spared.push({ start: from, end });
    },
  },
];
