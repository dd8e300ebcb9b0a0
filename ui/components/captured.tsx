/** Captured text on the page. It is only ever put into text nodes. */

import type { ComponentChildren, JSX } from "preact";
import type { Hit } from "../../core/history/answers.ts";
import type { MatchRange } from "../../core/operations/history/marks.ts";
import type { IconName } from "./icon.tsx";

/** Where a search matches each text that it matches. */
export type Highlights = ReadonlyMap<string, MatchRange[]>;

/** The part of `text` between `from` and `to`, with what a search matched highlighted. */
export function Marked({ text, marks, from = 0, to = text.length }: {
  text: string;
  marks?: Highlights;
  from?: number;
  to?: number;
}): JSX.Element {
  const parts: ComponentChildren[] = [];
  let done = from;
  for (const range of marks?.get(text) ?? []) {
    const start = Math.max(range[0], done);
    const end = Math.min(range[1], to);
    if (start >= end) continue;
    parts.push(text.slice(done, start), <mark>{text.slice(start, end)}</mark>);
    done = end;
  }
  return <>{parts}{text.slice(done, to)}</>;
}

/** What kind of thing an event is, in a word and an icon. */
export function kindOf(event: Pick<Hit, "kind" | "sent" | "exit">): { name: string; icon: IconName } {
  if (event.kind === "command.ran") {
    return event.exit ? { name: "Failed", icon: "alert" } : { name: "Ran", icon: "terminal" };
  }
  if (event.kind === "text.committed") {
    return event.sent ? { name: "Sent", icon: "send" } : { name: "Typed", icon: "pen" };
  }
  if (event.kind === "selection.changed") return { name: "Selected", icon: "select" };
  return event.kind === "content.snapshot" ? { name: "On screen", icon: "screen" } : { name: "Opened", icon: "clock" };
}
