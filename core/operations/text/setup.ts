/** The steps of the first run as plain text. */

import { printable } from "../../base/fence.ts";
import type { ListedStep, StepResult } from "../setup/setup.ts";

const OUTCOMES: Record<StepResult["outcome"], string> = {
  done: "done",
  waiting: "not done yet",
  removed: "removed",
  left: "left as it is",
  unchanged: "nothing to change",
  failed: "FAILED",
};

/** A heading, and beneath it each line that there is. A line may hold what another program said. */
function entry(heading: string, ...lines: (string | undefined)[]): string {
  const details = lines.flatMap((line) => line ? printable(line).split("\n") : []);
  return [heading, ...details.map((line) => `    ${line}`)].join("\n");
}

function renderStep({ id, title, why, changes, done, note, problem }: ListedStep): string {
  return done ? entry(`[x] ${title} (${id})`, note) : entry(`[ ] ${title} (${id})`, why, changes, note, problem);
}

/** The steps that suit this machine, and any other that is done. */
export function renderSteps({ steps }: { steps: ListedStep[] }): string {
  return steps.filter(({ suits, done }) => suits || done).map(renderStep).join("\n");
}

export function renderResults({ results }: { results: StepResult[] }): string {
  const lines = results.map(({ id, title, outcome, key, message }) =>
    entry(`${title} (${id}): ${OUTCOMES[outcome]}.`, key, message)
  );
  return lines.join("\n") || "There was nothing to change.";
}
