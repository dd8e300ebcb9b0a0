/** What is said about other computers, as plain text. */

import type { Status } from "../../app/answers.ts";
import { fence } from "../../base/fence.ts";
import { renderNote } from "../../devices/failure.ts";
import { LOCAL } from "../../devices/ids.ts";
import type { StatusAcross } from "../devices/history.ts";

/** Each device's status under its name. Another computer's holds its own words, and so stands in a fence. */
export function renderStatuses({ devices, unanswered = [] }: StatusAcross, render: (status: Status) => string): string {
  const answered = devices.map((status) =>
    `${status.device}:\n${status.device === LOCAL ? render(status) : fence(render(status))}`
  );
  return [...answered, ...unanswered.map(renderNote)].join("\n\n");
}
