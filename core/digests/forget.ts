/** Digests as an erase or a prune sees them. Where digests were never used, this costs nothing. */

import { ifExists } from "../base/files.ts";
import { digestsFolder, whileDigestsStand } from "./folder.ts";
import { stateFile } from "./state.ts";
import type { Derived } from "../history/erase/derived.ts";

/** A run makes the state file before it reads any history. */
async function removalIfUsed(home: string): Promise<typeof import("./removal.ts") | undefined> {
  const used = [stateFile(home), digestsFolder(home)].some((path) => ifExists(() => Deno.statSync(path)));
  return used ? await import("./removal.ts") : undefined;
}

export const widen: Derived["widen"] = async (context, removed, sought) => {
  const removal = await removalIfUsed(context.home);
  if (!removal) return removed;
  const since = (await context.store()).read((reader) => reader.firstMoment());
  const digests = whileDigestsStand(context.home, () => removal.digestsHolding(context.home, sought, since));
  return { ...removed, digests };
};

export const count: Derived["count"] = async ({ home }, removed) => {
  const plan = (await removalIfUsed(home))?.planDigests(home, removed);
  return { digests: plan?.doomed.filter(({ copy }) => !copy).length, trimmedDigests: plan?.trimmed.length };
};

export const forget: Derived["forget"] = async ({ home }, removed) => {
  const removal = await removalIfUsed(home);
  if (removal) whileDigestsStand(home, () => removal.removeDigests(home, removed));
};
