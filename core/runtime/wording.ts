import type { Status } from "./answers.ts";

const FRONT = {
  recorded: "Recording",
  excluded: "Recording, but not this window",
  textless: "Recording; of this window only the time",
  unseen: "Recording, but no window can be seen in front",
  away: "Recording; nobody is at work just now",
};

function localClock(iso: string): string {
  const time = new Date(iso);
  const clock = time.toTimeString().slice(0, "00:00".length);
  return time.toDateString() === new Date().toDateString()
    ? clock
    : `${time.toDateString().slice(0, "Mon Jan 01".length)} ${clock}`;
}

/** The state in a few words, as the tray and `status` give it. */
export function summarise({ state, front, pausedUntil }: Pick<Status, "state" | "front" | "pausedUntil">): string {
  if (state === "recording") return FRONT[front ?? "recorded"];
  if (state === "paused") return pausedUntil ? `Paused until ${localClock(pausedUntil)}` : "Paused until you resume";
  return {
    off: "Recording is off",
    stopped: "Not recording: daybook is not running",
    blocked: "Not recording: permission is needed",
    failed: "Not recording: something is wrong",
  }[state];
}

/** What is wrong, and what the user can do next, a sentence each. */
export function advise({ state, problem, running }: Pick<Status, "state" | "problem" | "running">): string[] {
  return [
    problem?.cause,
    problem?.remedy,
    state === "off" && "`daybook enable` turns it on.",
    state === "paused" && "`daybook resume` ends the pause.",
    !running && state !== "failed" && "`daybook start` runs the app.",
  ].filter((sentence) => typeof sentence === "string");
}
