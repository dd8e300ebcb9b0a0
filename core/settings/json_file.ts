import type * as z from "zod";
import { messageOf, UserError } from "../base/errors.ts";
import { readText, replaceFile } from "../base/files.ts";
import { withLock } from "../base/locks.ts";
import { check } from "../base/check.ts";

/** V8 gives a line number for most faults, and for the rest quotes the text around them over several lines. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(messageOf(error).replace(/\s+/g, " "));
  }
}

/** The file as `schema` reads it; a missing file reads as `{}`. Anything else that is wrong throws a UserError. */
export function readJsonFile<Schema extends z.ZodType>(path: string, schema: Schema): z.output<Schema> {
  try {
    return check(schema, parseJson(readText(path) ?? "{}"));
  } catch (error) {
    throw new UserError(`${path} cannot be read: ${messageOf(error)}. Correct the file; it has been left as it is.`);
  }
}

/** Checks `content`, and saves it. The caller holds the file's lock. */
export function writeJsonFile(path: string, schema: z.ZodType, content: unknown): void {
  replaceFile(path, `${JSON.stringify(check(schema, content), null, 2)}\n`);
}

/** Lets `change` alter the file's content under a lock, then checks and saves it. Returns what `change` returns. */
export function updateJsonFile<Schema extends z.ZodType, T>(
  path: string,
  schema: Schema,
  change: (content: z.output<Schema>) => T,
): T {
  return withLock(path, () => {
    const content = readJsonFile(path, schema);
    const result = change(content);
    writeJsonFile(path, schema, content);
    return result;
  });
}
