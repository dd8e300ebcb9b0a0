import type { Options } from "../settings/schema.ts";

type Digests = Options["digests"];

const HOSTED: Partial<Record<Digests["writer"], string>> = {
  claude: "Claude Code",
  codex: "Codex",
  gemini: "Gemini CLI",
};

/** What the user should agree to if the change brings a hosted writer into use. */
export function writerConsequence(before: Digests, after: Digests): string | undefined {
  const hosted = HOSTED[after.writer];
  if (!hosted || !after.enabled || (before.enabled && before.writer === after.writer)) return undefined;
  return `${hosted} will be given what you typed and saw: for every ${after.minutes} minutes of activity from ` +
    "now on, and for the last six hours or so that have no digest. That costs tokens, and the provider keeps its own " +
    "copy, which erasing in daybook does not reach.";
}
