import { printable } from "./fence.ts";

/** A fault the user can put right. Its message names the cause and the remedy, and is shown as it is. */
export class UserError extends Error {
  override name = "UserError";
}

/** An agent asked for what it has not been granted. `command` is how the user would grant it. */
export class NotGranted extends UserError {
  constructor(message: string, readonly command: string) {
    super(message);
  }
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The one place that prints an error. It also makes the program end in failure. */
export function printError(error: unknown): void {
  const advice = error instanceof UserError ? "" : " (unexpected; `daybook doctor` may say more)";
  console.error("%s", `daybook: ${printable(messageOf(error))}${advice}`);
  Deno.exitCode = 1;
}

/** Runs the steps one after another, each even if an earlier one failed. Then throws what went wrong, if anything. */
export async function runEach(steps: (() => unknown)[]): Promise<void> {
  const errors: unknown[] = [];
  for (const step of steps) {
    try {
      await step();
    } catch (error) {
      errors.push(error);
    }
  }
  const messages = new Set(errors.map(messageOf));
  if (messages.size > 1) throw new UserError([...messages].join("\n"));
  if (errors.length) throw errors[0];
}
