/**
 * What the shell hook and the editor's extension write to the channel. A message is the byte 0x1e, a JSON object and a
 * NUL. Its strings may hold raw control characters, which a shell cannot cheaply escape.
 */

import * as z from "zod";

const START = 0x1e;
const END = 0;
export const MAX_MESSAGE_BYTES = 256 * 1024;

const name = z.string().max(16_384);
const text = z.string();
const sender = {
  source: z.enum(["shell", "editor"]),
  /** The sender's process, a dash, and a number for one command or edit. */
  id: z.string().max(64),
  /** When it was written, in epoch seconds. */
  at: z.number(),
};
const place = { file: name.optional(), workspace: name.optional(), branch: name.optional() };

const schema = z.discriminatedUnion("type", [
  // What is later sent under this id belongs to the window that is in front now.
  z.object({ ...sender, type: z.literal("begin") }),
  // A command has ended that must not be recorded.
  z.object({ ...sender, type: z.literal("hidden") }),
  z.object({
    ...sender,
    ...place,
    type: z.literal("command"),
    text,
    exit: z.int().min(-(2 ** 31)).max(2 ** 31 - 1).optional(),
    durationMs: z.number().transform((ms) => Math.max(0, Math.round(ms))),
    cwd: name.optional(),
    output: text.optional(),
  }),
  // `around` is the text with the lines next to it, where the label of a secret may stand.
  z.object({ ...sender, ...place, type: z.literal("typed"), text, around: text, reason: z.enum(["idle", "blur"]) }),
  z.object({ ...sender, ...place, type: z.literal("selection"), text, around: text }),
  // `typing` is the line that was typed in last, which may end in half a secret.
  z.object({ ...sender, ...place, type: z.literal("visible"), text, around: text, typing: text.optional() }),
  z.object({ ...sender, ...place, type: z.literal("problems"), text }),
]);

export type ChannelMessage = z.output<typeof schema>;

function parse(parts: Uint8Array[]): ChannelMessage | undefined {
  const decoder = new TextDecoder();
  const json = parts.map((part) => decoder.decode(part, { stream: true })).join("")
    .replace(/[^ -\uffff]/g, (control) => JSON.stringify(control).slice(1, -1));
  try {
    return schema.safeParse(JSON.parse(json)).data;
  } catch {
    return undefined;
  }
}

interface Unfinished {
  parts: Uint8Array[];
  bytes: number;
}

/** Finds the valid messages in a stream of bytes, and passes over all else. */
export class MessageReader {
  #open?: Unfinished;
  /** A long message is written in pieces, and another program's may land between two of them. */
  #interrupted?: Unfinished;

  /** The messages that `bytes` completes. */
  push(bytes: Uint8Array): ChannelMessage[] {
    const messages: ChannelMessage[] = [];
    let from = 0;
    bytes.forEach((byte, at) => {
      if (byte !== START && byte !== END) return;
      this.#append(bytes.subarray(from, at));
      from = at + 1;
      if (byte === START) {
        this.#interrupted = this.#open;
        this.#open = { parts: [], bytes: 0 };
        return;
      }
      const message = this.#open && parse(this.#open.parts);
      if (message) messages.push(message);
      this.#open = this.#interrupted;
      this.#interrupted = undefined;
    });
    this.#append(bytes.subarray(from));
    return messages;
  }

  #append(part: Uint8Array): void {
    if (!this.#open || !part.length) return;
    this.#open.bytes += part.length;
    this.#open.parts.push(part.slice());
    if (this.#open.bytes > MAX_MESSAGE_BYTES) this.#open = undefined;
  }
}
