import type * as z from "zod";
import type { Context } from "../context.ts";
import { check } from "../base/check.ts";

/** One thing daybook can do. The CLI, the HTTP routes and the MCP tools are views of these. */
export interface Operation<Input extends z.ZodType, Output> {
  /** Checks `input`, throwing a UserError that names what is wrong with it, and then does the work. */
  (context: Context, input: z.input<Input>): Promise<Output>;
  input: Input;
}

/** Makes an operation from its input schema and its function. */
export function operation<Input extends z.ZodType, Output>(
  input: Input,
  run: (context: Context, input: z.output<Input>) => Output | Promise<Output>,
): Operation<Input, Output> {
  return Object.assign(async (context: Context, raw: z.input<Input>) => await run(context, check(input, raw)), {
    input,
  });
}
