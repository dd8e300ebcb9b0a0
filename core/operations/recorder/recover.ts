import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import { operation } from "../operation.ts";
import { type PastDamage, recoverHistory } from "../../store/mod.ts";
import { describeDamage } from "../../app/damage.ts";
import { isRunning, takeLock } from "../../app/tenancy.ts";

export interface RecoverAnswer extends Partial<PastDamage> {
  damaged: boolean;
  summary: string;
}

export const UNDAMAGED: RecoverAnswer = { damaged: false, summary: "The history is not damaged." };

/** Reads the whole history, and if any of it is damaged replaces it with all that can be read. */
export const recover = operation(z.object({}), async (context): Promise<RecoverAnswer> => {
  const { home } = context;
  const store = await context.store();
  if (!store.isDamaged()) return UNDAMAGED;
  if (isRunning(home)) throw new UserError("The history is damaged. Run `daybook stop`, and then this again.");
  // What a recorder wrote meanwhile would go to the file that is set aside.
  using _lock = await takeLock(home);
  store.close();
  const damage = recoverHistory(home, await context.keys());
  // Opening the new history encrypts the file that was set aside, if that was a plain one.
  store.checkFile();
  const { cause, remedy } = describeDamage(damage);
  return { damaged: true, ...damage, summary: `${cause} ${remedy}` };
});
