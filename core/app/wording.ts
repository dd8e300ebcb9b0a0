import type { ListedProblem, Status } from "./answers.ts";
import { isFault } from "./report.ts";

const FRONT = {
  recorded: "Recording",
  excluded: "Recording, but not this window",
  textless: "Recording; of this window only the time",
  unseen: "Recording, but no window can be seen in front",
  away: "Recording; nobody is at work just now",
};

const HALTS: Partial<Record<ListedProblem["id"], string>> = {
  stopped: "daybook is not running",
  blocked: "permission is needed",
  key: "the history's key is needed",
  failed: "something is wrong",
  noApps: "no app is chosen",
};

function localClock(iso: string): string {
  const time = new Date(iso);
  const clock = time.toTimeString().slice(0, "00:00".length);
  return time.toDateString() === new Date().toDateString()
    ? clock
    : `${time.toDateString().slice(0, "Mon Jan 01".length)} ${clock}`;
}

/** The state in a few words, as the tray and `status` give it. */
export function summarise(
  { state, front, pausedUntil, problems }: Pick<Status, "state" | "front" | "pausedUntil" | "problems">,
): string {
  const halt = problems.find(({ stopsRecording }) => stopsRecording);
  if (state === "recording") {
    return halt ? `Not recording: ${HALTS[halt.id] ?? HALTS.failed}` : FRONT[front ?? "recorded"];
  }
  if (state === "paused") {
    const pause = pausedUntil ? `Paused until ${localClock(pausedUntil)}` : "Paused until you resume";
    return halt?.id === "stopped" ? `${pause}, and ${HALTS.stopped}` : pause;
  }
  return state === "off" ? "Recording is off" : `Not recording: ${HALTS[halt?.id === "key" ? "key" : state]}`;
}

/** What is wrong, and what the user can do next, a sentence each. */
export function advise({ state, problems }: Pick<Status, "state" | "problems">): string[] {
  // The summary has already said that recording is off, or that the app is not running.
  const sentences = problems.flatMap((problem) =>
    isFault(problem) ? [problem.cause, problem.remedy] : [problem.remedy]
  );
  return state === "paused" ? [...sentences, "`daybook resume` ends the pause."] : sentences;
}

export const SAVE_KEY = "Save your recovery key away from this computer: `daybook key show` prints it.";
export const KEEP_KEY = "Keep it away from this computer, as in a password manager. If this computer's copy is lost, " +
  "nothing else opens your history or its backups.";

/** Where the key is, and whether the user has yet to save it. */
export function describeEncryption({ encryption }: Pick<Status, "encryption">): string {
  const place = encryption.key === "keyring" ? "the system's keyring" : "a private file, until there is a keyring";
  return `The key is in ${place}.${encryption.recoveryKeySaved === false ? ` ${SAVE_KEY}` : ""}`;
}
