import { matchAt, report, type SecretKind, type SecretRule } from "./scan.ts";
import { isStandIn } from "./values.ts";

/** `rule`, but only for text that is being typed. */
export function whileTyping(rule: SecretRule): SecretRule {
  return { cues: rule.cues, apply: (scan, start, end) => scan.typing ? rule.apply(scan, start, end) : undefined };
}

/**
 * A rule that tries `pattern` where a cue begins. The secret is the last group that took part in the match, and it
 * counts unless it is a stand-in or `accepts` declines it.
 */
export function patternRule(
  kind: SecretKind,
  cues: string[],
  pattern: string,
  accepts: (value: string) => boolean = () => true,
): SecretRule {
  const sticky = new RegExp(pattern, "diy");
  return {
    cues,
    apply(scan, offset) {
      const range = matchAt(sticky, scan.text, offset)?.indices?.findLast(Boolean);
      if (!range) return;
      const value = scan.text.slice(...range);
      if (!isStandIn(value) && accepts(value)) return report(scan, kind, ...range);
    },
  };
}
