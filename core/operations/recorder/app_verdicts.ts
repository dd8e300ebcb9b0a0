/** What `doctor` says of one running app. */

import type { DoctorAnswer } from "../../app/answers.ts";
import type { ContentRead } from "../../capture/accessibility/content.ts";
import type { RunningApp } from "../../ports/observer.ts";
import { scrubName } from "../../privacy/admit_event.ts";
import type { RuleSet } from "../../privacy/rules/mod.ts";
import { browserLimit } from "../../privacy/windows/browsers.ts";

type Finding = Omit<DoctorAnswer["apps"][number], "id" | "name">;

const SCREEN_READER_MODE =
  'Set `"editor.accessibilitySupport": "on"` in its settings to expose the lines around the caret.';

const ANOTHER_APP = "No setting of its own changes that. Another app for the same job may expose its text.";

/** `content` is what the recorder got from the app's last window. That counts for more than what the app promises. */
function findingOf({ readable, remedy }: RunningApp, content?: ContentRead): Finding {
  if (content === "read") return { readable: true, detail: "its content has been read" };
  if (content === "no_editor") {
    return { readable: false, detail: "the editor exposes none of its text", remedy: SCREEN_READER_MODE };
  }
  if (readable && !content) return { readable, detail: "it exposes text; none has been read yet" };
  return {
    readable: false,
    detail: "exposes no text of its content, so little but its time is kept",
    remedy: remedy ?? ANOTHER_APP,
  };
}

export function judgeApp(running: RunningApp, content?: ContentRead, rules?: RuleSet): DoctorAnswer["apps"][number] {
  const named = { id: scrubName(running.app.id), name: scrubName(running.app.name) };
  const rule = rules?.blocksWindow(running);
  if (rule) return { ...named, readable: false, excluded: true, detail: `not recorded (${rule})` };
  const limit = browserLimit(running);
  return { ...named, ...limit ? { readable: false, detail: limit } : findingOf(running, content) };
}
