/** What may be said of a writer's failure. It may have echoed what it was given, and any agent can read `status`. */

import { printable } from "../../base/fence.ts";
import { scrubAndCap } from "../../privacy/scrub/mod.ts";
import { foldForSearch } from "../../base/fold.ts";

const LOOKED_AT_CHARS = 2000;
const MAX_BYTES = 200;
/** A longer word may be captured text in another encoding. */
const LONGEST_WORD = 20;

/** Words that tell nothing of what was captured. */
const COMMON = new Set(
  `a an and api are at be by cannot command connect connection could error failed file for found from has in invalid is it
  key limit line model no not of on or out please request run server the this to try unknown use was with you your`
    .split(/\s+/),
);

const HINTS: [sign: RegExp, hint: string][] = [
  [
    /\/login\b|not (?:logged|signed) in|unauthori[sz]ed|authenticat|invalid api key|using \.env/i,
    "It may need you to sign in.",
  ],
  [/(?:rate|usage) limit|quota|credit balance/i, "It may have reached a usage limit."],
  [
    /(?:unknown|unexpected|unrecognized) (?:option|argument|subcommand|configuration)/i,
    "It lacks an option that daybook uses: update both.",
  ],
];

/**
 * The last line of `complaints` without secrets or any word of `material`, and a hint at the remedy, to follow a
 * sentence. `answer`, where some programs complain, may be all about the material, and so is never quoted.
 */
export function complaintIn(complaints: string, material: string, answer = ""): string {
  const given = foldForSearch(material);
  const lines = printable(complaints.slice(-LOOKED_AT_CHARS)).split("\n").map((line) => line.trim())
    .filter((line) => /\p{L}/u.test(line) && !given.includes(foldForSearch(line)));
  const line = lines.findLast((line) => /error/i.test(line)) ?? lines.at(-1) ?? "";
  const isSafe = (word: string): boolean => COMMON.has(word) || (word.length <= LONGEST_WORD && !given.includes(word));
  const masked = scrubAndCap(line, MAX_BYTES).text
    .replace(
      /\[REDACTED_[A-Z_]+\]|[\p{L}\p{N}\p{M}]+/gu,
      (word) => word.startsWith("[") || isSafe(foldForSearch(word)) ? word : "…",
    )
    .replace(/…(?:[^\p{L}\p{N}]*…)+/gu, "…");
  const hint = HINTS.find(([sign]) => sign.test(`${line}\n${answer.slice(0, MAX_BYTES)}`))?.[1];
  return `${/\p{L}/u.test(masked) ? ` It said: "${masked}".` : ""}${hint ? ` ${hint}` : ""}`;
}
