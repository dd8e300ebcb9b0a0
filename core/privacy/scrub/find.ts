/** Runs the rules over a text until nothing more is found. */

import { ARMOUR_RULES } from "./tokens/armour.ts";
import { CARD_RULES } from "./numbers/cards.ts";
import { CODE_RULES } from "./numbers/codes.ts";
import { COMMAND_RULES } from "./credentials/commands.ts";
import { compileCues } from "./cues.ts";
import { findIbans } from "./numbers/ibans.ts";
import { KUBERNETES_RULES } from "./credentials/kubernetes.ts";
import { LABEL_RULES } from "./labels/mod.ts";
import { LOGIN_RULES } from "./credentials/logins.ts";
import { PREFIX_RULES } from "./tokens/prefixes.ts";
import type { Secret, SecretKind, SecretScan } from "./scan.ts";
import { findSeedPhrases } from "./tokens/seed_phrases.ts";
import { findShapes } from "./tokens/shapes.ts";
import { URL_RULES } from "./credentials/urls.ts";

/** Text that still gives up secrets after this many rounds was built to; it is removed whole. */
const MAX_ROUNDS = 12;
/** Where secrets overlap, the earlier kind here names them. */
const VAGUE_KINDS: SecretKind[] = ["PASSWORD", "TOKEN"];

let findCued: ((scan: SecretScan) => void) | undefined;

const placeholder = (kind: SecretKind): string => `[REDACTED_${kind}]`;

/** `secrets` in order, with those that overlap joined. */
export function merged(secrets: Secret[]): Secret[] {
  const result: Secret[] = [];
  for (const secret of secrets.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (!last || secret.start >= last.end) result.push({ ...secret });
    else {
      last.end = Math.max(last.end, secret.end);
      if (VAGUE_KINDS.indexOf(secret.kind) < VAGUE_KINDS.indexOf(last.kind)) last.kind = secret.kind;
    }
  }
  return result;
}

function findOnce(text: string, typing: boolean): Secret[] {
  const scan: SecretScan = { text, typing, secrets: [], spared: [] };
  findCued ??= compileCues([
    ...ARMOUR_RULES,
    ...PREFIX_RULES,
    ...LABEL_RULES,
    ...URL_RULES,
    ...COMMAND_RULES,
    ...LOGIN_RULES,
    ...KUBERNETES_RULES,
    ...CODE_RULES,
    ...CARD_RULES,
  ]);
  findCued(scan);
  findShapes(scan, holdsSecret);
  findIbans(scan);
  findSeedPhrases(scan);
  return scan.secrets.length ? merged(scan.secrets) : scan.secrets;
}

/** Whether any rule finds something in `text`. */
export function holdsSecret(text: string): boolean {
  return findOnce(text, false).length > 0;
}

/** `later`, which was found after `known` had been replaced, with its offsets in the first text. */
function inFirstText(later: Secret[], known: Secret[]): Secret[] {
  let next = 0;
  let shift = 0;
  const move = (offset: number, edge: "start" | "end"): number => {
    for (let secret; (secret = known[next]) && offset + shift > secret.start; next++) {
      const { length } = placeholder(secret.kind);
      if (offset + shift < secret.start + length) return secret[edge];
      shift += secret.end - secret.start - length;
    }
    return offset + shift;
  };
  return later.map(({ kind, start, end }) => ({ kind, start: move(start, "start"), end: move(end, "end") }));
}

/** `text` from `start` to `end`, with a placeholder for each of `secrets` that begins there. */
export function replaced(text: string, secrets: Secret[], start = 0, end = text.length): string {
  let result = "";
  let done = start;
  for (const secret of secrets) {
    if (secret.start >= end) break;
    if (secret.start >= start) result += text.slice(done, secret.start) + placeholder(secret.kind);
    done = Math.max(done, secret.end);
  }
  return result + text.slice(done, end);
}

/** The secrets in `text`, in order and apart. No rule finds anything once they are replaced. */
export function findSecrets(text: string, typing = false): Secret[] {
  let secrets = findOnce(text, typing);
  if (!secrets.length) return secrets;
  for (let round = 1; round < MAX_ROUNDS; round++) {
    const result = replaced(text, secrets);
    let later = findOnce(result, typing);
    if (!later.length && typing) later = findOnce(result, false);
    if (!later.length) return secrets;
    secrets = merged([...secrets, ...inFirstText(later, secrets)]);
  }
  return [{ kind: "TEXT", start: 0, end: text.length }];
}

/** `text` without NUL, which could split a secret, and with U+FFFD for each lone surrogate. */
export function scannable(text: string): string {
  const whole = text.isWellFormed() ? text : text.toWellFormed();
  return whole.includes("\0") ? whole.replaceAll("\0", "") : whole;
}
