/** Replaces secrets in text with placeholders such as `[REDACTED_API_KEY]`. */

import { findSecrets, holdsSecret, replaced, scannable } from "./find.ts";

declare const scrubbed: unique symbol;

/** Text that has been through the scrubber. Only this module makes it. */
export type Scrubbed = string & { readonly [scrubbed]: true };

export interface ScrubOptions {
  /** The text is a field still being typed, so a secret at its end may be unfinished. */
  typing?: boolean;
}

const MAX_BYTES_PER_UNIT = 3;
const LONGEST_PLACEHOLDER = 24;
/** How often a cut may uncover a secret before the text is halved instead. */
const EXACT_CUTS = 4;

/** `text` without secrets, NUL or lone surrogates. Scrubbing the result again changes nothing. */
export function scrub(text: string, options?: ScrubOptions): Scrubbed {
  const clean = scannable(text);
  const secrets = findSecrets(clean, options?.typing);
  return (secrets.length ? replaced(clean, secrets) : clean) as Scrubbed;
}

/** The most of `text` that fits in `maxBytes`, cut between characters and outside placeholders. */
function cut(text: string, maxBytes: number, keep: "start" | "end"): string {
  if (text.length * MAX_BYTES_PER_UNIT <= maxBytes) return text;
  const fitting = (part: string): number => new TextEncoder().encodeInto(part, new Uint8Array(maxBytes)).read;
  if (fitting(text) === text.length) return text;
  let at = keep === "start"
    ? fitting(text)
    : text.length - fitting([...text.slice(Math.max(0, text.length - maxBytes))].reverse().join(""));
  const from = Math.max(0, at - LONGEST_PLACEHOLDER);
  for (const match of text.slice(from, at + LONGEST_PLACEHOLDER).matchAll(/\[REDACTED_[A-Z_]+\]/g)) {
    const start = from + match.index;
    const end = from + match.index + match[0].length;
    if (start < at && at < end) at = keep === "start" ? start : end;
  }
  return keep === "start" ? text.slice(0, at) : text.slice(at);
}

/** Scrubs `text`, then keeps at most `maxBytes` of UTF-8 from its start or end. */
export function scrubAndCap(
  text: string,
  maxBytes: number,
  options: ScrubOptions & { keep?: "start" | "end" } = {},
): { text: Scrubbed; truncated: boolean } {
  let result = scrub(text, options);
  for (let cuts = 0;; cuts++) {
    const part = cut(
      result,
      cuts < EXACT_CUTS ? maxBytes : maxBytes >> (cuts - EXACT_CUTS + 1),
      options.keep ?? "start",
    );
    if (part.length === result.length) return { text: result, truncated: cuts > 0 };
    // A cut can take away what showed a string to be harmless, and stored text must not change when scrubbed again.
    result = scrub(part);
  }
}

/** Whether the scrubber would remove a secret from `text`. */
export function hasSecret(text: string): boolean {
  return holdsSecret(scannable(text));
}
