/** Having a command of daybook's do the work, so that a server does not wait on it. */

import { UserError } from "../base/errors.ts";
import { selfCommand, spawnSelf } from "../base/install.ts";
import { killIfRunning } from "../base/kill.ts";
import type { Context } from "../context.ts";

/** The answer of `daybook ...args --json`, or undefined if it crashed or ran out of time. */
export async function askChild<Answer>(
  { home }: Context,
  args: string[],
  { timeoutMs, input }: { timeoutMs?: number; input?: string },
): Promise<Answer | undefined> {
  const child = spawnSelf(selfCommand("cli", ...args, "--json"), {
    env: { DAYBOOK_HOME: home },
    stdin: input ? "piped" : "null",
    stdout: "piped",
    stderr: "piped",
  });
  // A child that has no need of its input may end without reading it.
  if (input) new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const timer = timeoutMs && setTimeout(() => killIfRunning(child, "SIGKILL"), timeoutMs);
  const { success, stdout, stderr } = await child.output().finally(() => clearTimeout(timer));
  if (success) return JSON.parse(new TextDecoder().decode(stdout));
  const refusal = new TextDecoder().decode(stderr).match(/^daybook: (.*)/ms)?.[1];
  if (refusal) throw new UserError(refusal.trim());
}
