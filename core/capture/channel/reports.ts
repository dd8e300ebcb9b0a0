/** Turns a message from the channel into the events that it stands for. */

import type { SourceReport } from "../../privacy/admit_event.ts";
import { withoutOwnOutput } from "../../privacy/own_output/mod.ts";
import { scrub } from "../../privacy/scrub/mod.ts";
import type { ChannelMessage } from "./messages.ts";

export type ContentMessage = Exclude<ChannelMessage, { type: "begin" | "hidden" }>;

/** `text` without the lines that only what is `around` it shows to be secret, or daybook's own. */
function safeLines({ text, around }: { text: string; around: string }): string {
  const cleaned = scrub(withoutOwnOutput(around));
  const isKept = (word: string): boolean => word.includes("[REDACTED_") || cleaned.includes(word);
  return scrub(text).split("\n").filter((line) => line.split(/\s+/).every(isKept)).join("\n");
}

/** The events of `message`, at the time `ts`. */
export function reportsOf(message: ContentMessage, ts: number): SourceReport[] {
  const { source, file, workspace, branch, text } = message;
  const common = { ts, source, file, workspace, branch };
  const element = { role: "text_area" };
  switch (message.type) {
    case "command": {
      const { exit, durationMs, cwd, output } = message;
      const ran = { ...common, kind: "command.ran", text: text.trimEnd(), exit, durationMs, cwd } as const;
      if (!output?.trim()) return [ran];
      // Under a prompt, the output of daybook and of password managers is known for what it is.
      const screen = `$ ${text.trim().replaceAll("\n", "; ")}\n${output}`;
      return [ran, {
        ...common,
        kind: "content.snapshot",
        element: { role: "terminal" },
        text: screen,
        terminal: true,
      }];
    }
    case "typed":
      return [{ ...common, kind: "text.committed", reason: message.reason, element, text: safeLines(message) }];
    case "selection":
      return [{ ...common, kind: "selection.changed", element, text: safeLines(message) }];
    case "visible": {
      const { typing } = message;
      const lines = text.split("\n").map((line) => line === typing ? scrub(line, { typing: true }) : line);
      return [{
        ...common,
        kind: "content.snapshot",
        element,
        text: safeLines({ ...message, text: lines.join("\n") }),
      }];
    }
    case "problems":
      return [{ ...common, kind: "content.snapshot", element: { role: "list", label: "Problems" }, text }];
  }
}
