/** Running operations on a chosen computer. With none chosen, nothing about devices is loaded. */

import type { Context } from "../../context.ts";
import { type AnswerOf, type InputOf, load, type Served } from "./table.ts";

export type Run = <Name extends Served>(name: Name, input: InputOf<Name>) => Promise<AnswerOf<Name>>;

/** Runs operations on the one device called `device`, or without one on this computer. */
export function runOn(context: Context, device?: string): Run {
  return async <Name extends Served>(name: Name, input: InputOf<Name>): Promise<AnswerOf<Name>> => {
    if (device === undefined) return await (await load(name))(context, input) as AnswerOf<Name>;
    const { ask, chooseOne } = await import("./reach.ts");
    return await ask(context, chooseOne(context, device), name, input);
  };
}
