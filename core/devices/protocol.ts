/** What passes over SSH: lines of JSON. The device greets, and then answers each request in turn. */

import * as z from "zod";
import { UserError } from "../base/errors.ts";

/** It goes up when one side could no longer understand the other. */
export const PROTOCOL = 1;
export const MAX_REQUEST_BYTES = 1024 * 1024;
export const MAX_REPLY_BYTES = 32 * 1024 * 1024;

export const greetingSchema = z.object({
  daybook: z.int(),
  version: z.string().regex(/^\d{1,4}\.\d{1,4}\.\d{1,4}(-[a-z\d.]{1,12})?$/),
  readOnly: z.boolean(),
});
export type Greeting = z.output<typeof greetingSchema>;

/** An unknown key is an error, since it may be a limit that this version would not apply. */
export const requestSchema = z.strictObject({
  operation: z.string().max(64),
  input: z.unknown(),
  /** The asker's time zone, and its minutes west of UTC now. "today" is the asker's day on every device. */
  zone: z.strictObject({ name: z.string().regex(/^[\w+:-][\w+:/-]{0,63}$/).optional(), offset: z.number() }),
  /** An agent's limits. It is present, if empty, whenever an agent asks. */
  view: z.strictObject({ since: z.number().optional(), apps: z.array(z.string()).optional() }).optional(),
});
export type Request = z.output<typeof requestSchema>;

export const replySchema = z.union([z.strictObject({ error: z.string() }), z.strictObject({ answer: z.unknown() })]);
export type Reply = z.output<typeof replySchema>;

export class LineTooLong extends UserError {}

const NEWLINE = 0x0a;

/** The whole lines of a stream of UTF-8. What follows the last line break was cut short, and is dropped. */
export async function* boundedLines(stream: AsyncIterable<Uint8Array>, maxBytes: number): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let line = "";
  let size = 0;
  for await (let chunk of stream) {
    while (chunk.length) {
      const end = chunk.indexOf(NEWLINE) + 1;
      const part = chunk.subarray(0, end || chunk.length);
      chunk = chunk.subarray(part.length);
      size += part.length;
      if (size > maxBytes) throw new LineTooLong(`A message is larger than ${maxBytes} bytes.`);
      line += decoder.decode(part, { stream: true });
      if (!end) continue;
      yield line;
      line = "";
      size = 0;
    }
  }
}

/** The line as `schema` reads it, or undefined if it is anything else. */
export function readLine<Schema extends z.ZodType>(schema: Schema, line: string): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
