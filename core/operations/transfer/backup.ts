import { resolve } from "node:path";
import * as z from "zod";
import { operation } from "../operation.ts";

/** Writes a consistent copy of the history database to a new file, whatever else is writing. */
export const backup = operation(
  z.strictObject({ path: z.string().min(1, "name the file to write") }),
  async (context, input): Promise<{ path: string; bytes: number }> => {
    const path = resolve(input.path);
    (await context.store()).backup(path);
    return { path, bytes: Deno.statSync(path).size };
  },
);
