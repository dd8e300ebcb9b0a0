import { event, load, visit } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { sshd } from "./sshd.ts";

export const SHELL_TEXT = `'; touch $HOME/pwned; echo "$(touch $HOME/pwned)" \`touch $HOME/pwned\` | cat & \\n`;
/** No test may fail because a busy machine was slow. */
export const PATIENT = ["--timeout", "120"];

/**
 * A desk in New York and a laptop in Tokyo. Both were used from 09:05 to 09:10 UTC on 5 January 2026, and the laptop
 * again at 20:00, when it was 6 January in Tokyo.
 */
export async function twoComputers() {
  await using stack = new AsyncDisposableStack();
  const here = stack.use(scratch({ env: { TZ: "America/New_York" } }));
  const there = stack.use(scratch({ env: { TZ: "Asia/Tokyo" } }));
  const notes = (id, app, times) =>
    times.map((seconds) => event(seconds, app, "Notes", `walrus ${seconds}`, { kind: "selection.changed", visit: id }));
  await load(here, [visit(1, 0, 600, "Editor", "Notes"), ...notes(1, "Editor", [10, 20, 320, 500])]);
  await load(there, [
    visit(1, 300, 900, "Mail", "Notes"),
    ...notes(1, "Mail", [310, 320, 700, 710, 720]),
    visit(2, 39_600, 39_660, "Chat", "Evening"),
    event(39_610, "Chat", "Evening", `narwhal ${SHELL_TEXT}`, { visit: 2 }),
  ]);
  const server = stack.use(await sshd(here, there));
  const held = stack.move();
  return { here, there, server, [Symbol.asyncDispose]: () => held.disposeAsync() };
}
