import { fitted } from "../history/paging/fit.ts";
import type { NextPage } from "../operations/text/history.ts";
import { safeJson, write } from "./command.ts";

/** Prints one page of history. Under a budget JSON has no indentation, which would only use the budget up. */
export async function printPage<T extends object>(
  { json, maxChars }: { json?: boolean; maxChars?: number },
  ask: (maxChars: number | undefined) => Promise<T>,
  render: (answer: T, nextPage: NextPage) => string,
): Promise<void> {
  const format = (answer: T): string =>
    json ? safeJson(answer, maxChars ? 0 : 2) : render(answer, (cursor) => `add --cursor ${cursor}`);
  write((await fitted(maxChars, ask, (answer) => `${format(answer)}\n`)).text);
}
