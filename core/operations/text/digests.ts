/** Digests as plain text, for a terminal or an agent. They derive from captured text, so they stand inside a fence. */

import { fence } from "../../base/fence.ts";
import type { NextPage } from "./history.ts";
import { counted, localStretch, localTime } from "../../base/wording.ts";
import type { DigestsAnswer, Listed } from "../digests/list.ts";

export const TURN_ON = "Digests are off. `daybook config digests.enabled true` turns them on.";

function digestLines({ id, kind, start, end, title, description, edited, excerpt, text }: Listed): string {
  const notes = [kind === "6h" && "roll-up", edited && "edited", excerpt && "excerpt"].filter(Boolean).join(", ");
  const head = `[${id}] ${localStretch(start, end)}${notes && ` (${notes})`}: ${title}`;
  return [`${head}\n${description}`.trim(), text].filter(Boolean).join("\n\n");
}

export function renderDigests(answer: DigestsAnswer, nextPage: NextPage): string {
  const { range: { since, until }, digests, enabled, next } = answer;
  const range = Date.parse(since) <= 0 ? `all history to ${localTime(until)}` : localStretch(since, until, true);
  return [
    `${counted(digests.length, "digest")}, ${range}${digests.length > 1 ? ", newest first" : ""}`,
    digests.length > 0 && fence(digests.map(digestLines).join("\n\n\n")),
    !enabled && TURN_ON,
    enabled && !digests.length && "None matches. A digest is written when a window with activity has closed.",
    next && `More was left out. For the next page, ${nextPage(next)}`,
  ].filter(Boolean).join("\n");
}
