/** Values that follow a label, in settings, code, markup, commands, tables, forms and prose. */

import { type Label, LABEL_WORDS, readLabel, type Strength } from "../label_names.ts";
import { LINKS, OPERAND_BEFORE } from "./links.ts";
import { fullEnd, type LabelledValue, readNoise, readValue } from "./read_value.ts";
import { tellsOfFailure } from "./reasons.ts";
import { endAt, holdsAt, matchAt, report, type SecretRule, type SecretScan } from "../scan.ts";
import { cellsUnder } from "./tables.ts";
import { isVocabulary } from "../values.ts";
import { isSecret } from "./verdict.ts";
import { wrappedEnd } from "../wrapping.ts";

const PASSPHRASE = /[a-z]{3,12}(?: [a-z]{3,12}){2,11}(?=[ \t]*(?:[\r\n]|$))/y;
/** No label has a value after these, which is how most names in code end. */
const DEAD_END =
  /(?:\(\))?(?:\.(?!eq|Eq|co|to[BES]|isE|value|text|trim|strip)\w|\)(?![. ]))|\[(?!\w{0,24}\] ?=)|\((?!["')])/y;
/** What a hint needs after it. Testing this first spares most of the work on prose and code. */
const HINT_FOLLOWER =
  /[\w-]{0,48}[\\"'\]*]{0,4} {0,40}(?:[:=>|,]|%3D|(?<= )is |\r?\n)\s{0,40}[\\"'`]{0,4}[\w+/%.~=-]{16}|(?<=[A-Za-z][-_. ]?(?:[Kk]ey|KEY)|_[A-Z]{3,9}|_pat)/y;

function reportValue(scan: SecretScan, label: Label, value: LabelledValue): number {
  const kind = label.strength === "password" ? "PASSWORD" : /api.?key/i.test(label.name) ? "API_KEY" : "TOKEN";
  const end = fullEnd(scan.text, value);
  return report(scan, kind, value.start, value.quoted ? end : wrappedEnd(scan.text, end));
}

/** Judges the column that `label` heads, and says whether it heads one. */
function applyHeading(scan: SecretScan, label: Label): boolean {
  const cells = label.strength === "hint" ? [] : cellsUnder(scan.text, label);
  for (const value of cells) {
    if (isSecret({ scan, label, value, tie: "paired", between: "|" })) reportValue(scan, label, value);
  }
  return cells.length > 0;
}

/** Judges the value in a comparison that is written the other way round. */
function applyOperandBefore(scan: SecretScan, label: Label): void {
  const range = matchAt(OPERAND_BEFORE, scan.text, label.start)?.indices?.slice(1).find(Boolean);
  if (!range) return;
  const value = { start: range[0], end: range[1], text: scan.text.slice(...range), quoted: true };
  if (isSecret({ scan, label, value, tie: "operand", between: "" })) reportValue(scan, label, value);
}

function applyLabel(scan: SecretScan, label: Label): number {
  const { text } = scan;
  const isHeading = applyHeading(scan, label);
  applyOperandBefore(scan, label);
  if (holdsAt(DEAD_END, text, label.end)) return label.end;
  for (const [tie, pattern] of LINKS) {
    const offset = endAt(pattern, text, label.end);
    if (offset < 0 || isHeading && (tie === "below" || tie === "near")) continue;
    const between = text.slice(label.end, offset);
    const isPassword = tie === "assigned" && label.strength === "password";
    const noise = isPassword && readNoise(text, offset);
    if (noise) return reportValue(scan, label, noise);
    const value = readValue(text, offset, between.startsWith("%"));
    if (!value) continue;
    const phrase = isPassword && matchAt(PASSPHRASE, text, offset)?.[0];
    if (phrase && !phrase.split(" ").some(isVocabulary) && !tellsOfFailure(text, label, between)) {
      return report(scan, "PASSWORD", offset, offset + phrase.length);
    }
    if (isSecret({ scan, label, value, tie, between })) return reportValue(scan, label, value);
    if (tie === "assigned") break;
  }
  return label.end;
}

export const LABEL_RULES: SecretRule[] = (Object.entries(LABEL_WORDS) as [Strength, string[]][]).map((
  [strength, cues],
) => ({
  cues,
  apply(scan, start, end) {
    if (strength === "hint" && !holdsAt(HINT_FOLLOWER, scan.text, end)) return;
    const label = readLabel(scan.text, start, end, strength);
    return label && applyLabel(scan, label);
  },
}));
