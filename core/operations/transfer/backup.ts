import { resolve } from "node:path";
import * as z from "zod";
import { SAVE_KEY } from "../../app/wording.ts";
import { operation } from "../operation.ts";

/** Writes a consistent copy of the history database to a new file, whatever else is writing. Unless it is `plain`, it is encrypted with the history's key. */
export const backup = operation(
  z.strictObject({ path: z.string().min(1, "name the file to write"), plain: z.boolean().default(false) }),
  async (context, input): Promise<{ path: string; bytes: number; encrypted: boolean; reminder?: string }> => {
    const path = resolve(input.path);
    (await context.store()).backup(path, { plain: input.plain });
    const needsKey = !input.plain && !(await context.keys()).isSaved();
    const reminder = `On another computer, only the recovery key opens this backup. ${SAVE_KEY}`;
    return { path, bytes: Deno.statSync(path).size, encrypted: !input.plain, ...needsKey && { reminder } };
  },
);
