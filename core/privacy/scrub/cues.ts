/** Finds the cues of all rules in one pass over the text, with an Aho-Corasick automaton. */

import type { SecretRule, SecretScan } from "./scan.ts";

/** Symbols of the automaton. Characters outside ASCII share the upper ones, so their cues are checked again. */
const SYMBOLS = 64;
const FIRST_SHARED_SYMBOL = 48;
const UTF16_UNITS = 0x10000;
const NOT_ASCII = /\P{ASCII}/u;

interface Hit {
  rule: SecretRule;
  index: number;
  length: number;
  recheck?: string;
}

function symbolTable(cues: string[]): Uint8Array {
  const table = new Uint8Array(UTF16_UNITS);
  let ascii = 0;
  let shared = 0;
  for (const character of new Set(cues.join(""))) {
    const symbol = NOT_ASCII.test(character)
      ? FIRST_SHARED_SYMBOL + shared++ % (SYMBOLS - FIRST_SHARED_SYMBOL)
      : 1 + ascii++ % (FIRST_SHARED_SYMBOL - 1);
    const upper = character.toUpperCase();
    const forms = character === "0" ? "0123456789０１２３４５６７８９" : character + (upper.length === 1 ? upper : "");
    for (const form of forms) table[form.charCodeAt(0)] ||= symbol;
  }
  if (ascii >= FIRST_SHARED_SYMBOL) throw new Error("the cues use too many different ASCII characters");
  return table;
}

/** Fills in each missing step from the longest suffix that is also a state, breadth first. */
function linkSuffixes(steps: Uint16Array, hits: (Hit[] | undefined)[]): void {
  const suffixes = new Uint16Array(hits.length);
  const queue = [...steps.subarray(0, SYMBOLS)].filter(Boolean);
  for (const state of queue) {
    const suffix = suffixes[state]!;
    if (hits[suffix]) hits[state] = [...hits[state] ?? [], ...hits[suffix]];
    for (let symbol = 0; symbol < SYMBOLS; symbol++) {
      const child = steps[state * SYMBOLS + symbol]!;
      const fallback = steps[suffix * SYMBOLS + symbol]!;
      if (child) {
        suffixes[child] = fallback;
        queue.push(child);
      } else steps[state * SYMBOLS + symbol] = fallback;
    }
  }
}

/** A function that applies each of `rules` wherever one of its cues stands. */
export function compileCues(rules: SecretRule[]): (scan: SecretScan) => void {
  const cues = rules.flatMap((rule) => rule.cues);
  const symbols = symbolTable(cues);
  const steps = new Uint16Array((cues.join("").length + 1) * SYMBOLS);
  const hits: (Hit[] | undefined)[] = [undefined];
  rules.forEach((rule, index) => {
    for (const cue of rule.cues) {
      let state = 0;
      for (let i = 0; i < cue.length; i++) {
        state = steps[state * SYMBOLS + symbols[cue.charCodeAt(i)]!] ||= hits.push(undefined) - 1;
      }
      (hits[state] ??= []).push({ rule, index, length: cue.length, recheck: NOT_ASCII.test(cue) ? cue : undefined });
    }
  });
  linkSuffixes(steps, hits);
  const accepting = Uint8Array.from(hits, (hit) => hit ? 1 : 0);

  function fire(scan: SecretScan, state: number, end: number, resume: Map<number, number>): void {
    for (const { rule, index, length, recheck } of hits[state]!) {
      const start = end - length;
      if (start < (resume.get(index) ?? 0)) continue;
      if (recheck && scan.text.slice(start, end).toLowerCase() !== recheck) continue;
      const next = rule.apply(scan, start, end);
      if (next) resume.set(index, next);
    }
  }

  return (scan) => {
    const { text } = scan;
    let resume: Map<number, number> | undefined;
    for (let i = 0, state = 0, length = text.length; i < length; i++) {
      state = steps[state * SYMBOLS + symbols[text.charCodeAt(i)]!]!;
      if (accepting[state]) fire(scan, state, i + 1, resume ??= new Map());
    }
  };
}
