/** How much history an agent may read, as options and as questions. */

import type { Command } from "commander";
import type { Grant } from "../agents/grants.ts";
import { UserError } from "../base/errors.ts";

export interface TypedLimits {
  lookBack?: string;
  apps?: string;
}

export const joined = (names: string, earlier?: string): string => earlier ? `${earlier},${names}` : names;
export const isAll = (text: string): boolean => text.trim().toLowerCase() === "all";

export function withLimits(command: Command): Command {
  return command
    .option("--since, --look-back <length>", "how far back the client may read, with any scope: 8h, 7d, or all")
    .option(
      "--app, --apps <names>",
      "the only apps it may read, by id or name with commas between, or all",
      joined,
    );
}

/** The limits as the operations take them: one that was not given stays, and "all" lifts it. */
export function limitsOf({ lookBack, apps }: TypedLimits) {
  return {
    lookBack: lookBack && isAll(lookBack) ? null : lookBack,
    apps: apps && isAll(apps) ? null : apps?.split(",").filter((name) => name.trim()),
  };
}

/** What the user types, once it is "all" or `valid`. Undefined if they just press Enter. */
function askFor(question: string, usual = "all", valid: (typed: string) => boolean = () => true): string | undefined {
  for (;;) {
    const typed = prompt(`${question} [${usual}]`)?.trim();
    if (typed === undefined) throw new UserError("Nothing was changed.");
    if (!typed || isAll(typed) || valid(typed)) return typed || undefined;
  }
}

/** Asks for each limit that is not `typed` already. Enter keeps the one that is `held`. */
export async function askLimits(typed: TypedLimits, held: Grant): Promise<TypedLimits> {
  const { lookBackLength } = await import("../agents/grants.ts");
  const isLength = (text: string): boolean => lookBackLength.safeParse(text).success;
  return {
    lookBack: typed.lookBack ?? askFor("How far back may it read? Such as 8h, 7d or all.", held.lookBack, isLength),
    apps: typed.apps ?? askFor("Which apps may it read? Names with commas between, or all.", held.apps?.join(", ")),
  };
}
