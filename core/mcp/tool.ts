/** What the entries of the tool table are built from. */

import { Buffer } from "node:buffer";
import * as z from "zod";
import type { Context } from "../context.ts";
import type { Answer } from "../history/answers.ts";
import { fitted } from "../history/paging/fit.ts";
import type { NextPage } from "../operations/text/history.ts";
import type { Grant } from "../agents/grants.ts";
import type { GrantScope } from "../agents/scopes.ts";

/** The most that a tool's text takes on the wire. The rest of 8 KB is for the note on limits and the envelope. */
export const MAX_TEXT_BYTES = 7600;

/** What a tool answers. There is no structured form, since clients show that with no fence around it. */
export interface ToolReply {
  /** All that was captured stands inside a fence. */
  text: string;
  /** The time that was read, for the audit log. */
  range?: Answer["range"];
  /** Its `data` is base64. */
  image?: { data: string; mimeType: string };
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  description: string;
  /** Without one, every client may call it. */
  scope?: GrantScope;
  /** It is not read-only. */
  changes?: true;
  input: Input;
  /** The scope has been checked, and `context.view` holds the grant's limits. A UserError is shown to the agent. */
  run(context: Context, input: z.output<Input>, grant: Grant): Promise<ToolReply>;
}

/** Infers the input of `run` from the schema. */
export const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool<Input> => definition;

export const deviceInput = z.string().optional()
  .describe("Another of the user's computers, as status lists them, or all (default: this computer).");

export const nextPage: NextPage = (cursor) => `repeat the call with cursor "${cursor}"`;

/** The size of `text` in a JSON-RPC message. */
export const wireBytes = (text: string): number => Buffer.byteLength(JSON.stringify(text));

/** As much of an answer as fits. `ask` fits its answer, as JSON, into `maxChars`. */
export async function paged<T extends object>(
  ask: (maxChars: number | undefined) => Promise<T>,
  render: (answer: T, nextPage: NextPage) => string,
): Promise<ToolReply> {
  const { answer, text } = await fitted(MAX_TEXT_BYTES, ask, (answer) => render(answer, nextPage), wireBytes);
  return { text, range: (answer as Partial<Answer>).range };
}
