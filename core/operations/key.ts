/** The recovery key. Only the user reaches these, and no agent does. */

import * as z from "zod";
import { UserError } from "../base/errors.ts";
import { formatRecoveryKey, type KeyPlace, parseRecoveryKey } from "../keys/mod.ts";
import { opensHistory, StoreError } from "../store/mod.ts";
import { operation } from "./operation.ts";

const NO_INPUT = z.strictObject({});

/** The key of the history. If there is no history yet, it is the key that the first one will have. */
export const showKey = operation(NO_INPUT, async (context): Promise<{ key: string }> => {
  try {
    // Opening the history settles which key is its own, or throws the reason why that cannot be had.
    (await context.store()).lastEventAt();
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
  }
  return { key: formatRecoveryKey((await context.keys()).create()) };
});

/** Ends the reminders to save the recovery key. */
export const markKeySaved = operation(NO_INPUT, async (context) => (await context.keys()).markSaved());

/** Keeps a recovery key on this machine. One that is not the history's is refused. */
export const restoreKey = operation(
  z.strictObject({ key: z.string() }),
  async (context, input): Promise<{ restored: true; place: KeyPlace; hasHistory: boolean }> => {
    const key = parseRecoveryKey(input.key);
    if (!key) throw new UserError("That is not a recovery key, which is daybook-key- and then 64 letters and digits.");
    const keys = await context.keys();
    // Reading the file while it is open here would end this process's locks on it.
    (await context.store()).close();
    const opens = opensHistory(context.home, key);
    // A history that its own key does not open is damaged, and needs that key to be recovered.
    const asOwn = opens || keys.isOwn(key);
    if (opens === false && !asOwn) {
      throw new UserError(
        `That key does not open the history in ${context.home}, so nothing was changed. ` +
          "For another machine's backup, give its key to `daybook import`.",
      );
    }
    keys.restore(key, { asOwn });
    return { restored: true, place: keys.place(), hasHistory: opens !== undefined };
  },
);
