import { attempt } from "../ports/attempt.ts";
import { describe, describeElement } from "../privacy/admit_event.ts";
import { isPending, type JudgedWindow, look, placeOf } from "../capture/accessibility/judged_window.ts";
import type { Context } from "../context.ts";
import { UserError } from "../base/errors.ts";
import type { Observer } from "../ports/observer.ts";
import { createGate } from "../privacy/windows/gate.ts";
import { compileRules } from "../privacy/rules/mod.ts";
import { readSettings } from "../settings/file.ts";
import { isPaused, type Settings } from "../settings/schema.ts";
import type { NowAnswer } from "./answers.ts";

/** A browser that is asked for the first time needs a moment to expose its page. */
const PATIENCE_MS = 1500;
const ASK_AGAIN_MS = 100;

/** The settings, unless a pause forbids looking at the desktop. */
function settingsUnlessPaused({ home, now }: Context): Settings {
  const settings = readSettings(home);
  if (isPaused(settings, now())) {
    throw new UserError("daybook is paused, so it does not look at the screen. `daybook resume` ends the pause.");
  }
  return settings;
}

function patientLook(observer: Observer, settings: Settings): JudgedWindow | null | undefined {
  const gate = createGate(observer);
  const rules = compileRules(settings.rules);
  for (const deadline = performance.now() + PATIENCE_MS;; observer.wait(ASK_AGAIN_MS)) {
    const judged = attempt(() => look(observer, gate, rules));
    if ((judged && !(isPending(judged) && judged.front.accessible)) || performance.now() > deadline) return judged;
  }
}

function describeFront(observer: Observer, settings: Settings): Omit<NowAnswer, "untrusted"> {
  if (observer.presence().locked) return { warning: "The screen is locked." };
  const { blocked } = observer.access();
  const hint = blocked && `${blocked.cause} ${blocked.remedy}`;
  const judged = patientLook(observer, settings);
  if (!judged) return { warning: hint ?? (judged === null ? "No window is in front." : "The desktop did not answer.") };
  const { front, verdict } = judged;
  if (verdict.kind === "excluded") return { blockedBy: verdict.rule };
  const seen = describe(placeOf(judged, settings.content)!);
  if (verdict.kind === "bare") return { ...seen, warning: `Only the app is given: ${verdict.why}.` };
  if (!front.accessible) return { ...seen, warning: hint ?? "The app does not expose its controls." };
  const control = settings.content ? attempt(() => observer.focus(front.key)) : null;
  if (control === undefined) return { ...seen, warning: "The app did not say which control has the focus." };
  return {
    ...seen,
    ...control && { element: describeElement(verdict.mayRead(control) ? control : { ...control, label: "" }) },
  };
}

/** What is in front, as far as the rules allow. It stores nothing, and blocks this thread while it reads. */
export async function readNow(context: Context): Promise<NowAnswer> {
  const settings = settingsUnlessPaused(context);
  const observer = await (await context.platform()).openObserver();
  try {
    return { untrusted: true, ...describeFront(observer, settings), monitors: attempt(() => observer.monitors()) };
  } finally {
    observer.close();
  }
}
