/** What `doctor` says of one running app. */

import type { DoctorAnswer } from "../../app/answers.ts";
import type { ContentRead } from "../../capture/accessibility/content.ts";
import type { RunningApp } from "../../ports/observer.ts";
import { scrubName } from "../../privacy/admit_event.ts";
import type { RuleSet } from "../../privacy/rules/mod.ts";
import { browserLimit } from "../../privacy/windows/browsers.ts";
import { isBrowser, ocrEntriesFor } from "../../privacy/windows/ocr_apps.ts";
import type { Settings } from "../../settings/schema.ts";

type Finding = Omit<DoctorAnswer["apps"][number], "id" | "name">;

const EXTENSION = "`daybook editor install` adds an extension that reports its text.";
/** VS Code and its forks, by the name of their executable or bundle. */
const VS_CODE = /^(?:code(?:[ -](?:insiders|oss))?|(?:vs)?codium|cursor|windsurf|com\.microsoft\.vscode.*)(?:\.exe)?$/i;
/** An app chooses its own id, so only a plain one is put into a command that the user may paste. */
const PLAIN_ID = /^\w[\w.+-]*$/;

/** The source that can read an app where accessibility cannot. */
function otherSource(running: RunningApp, settings?: Settings): string | undefined {
  const { app: { id }, aliases } = running;
  if ([id, ...aliases].some((name) => VS_CODE.test(name))) return EXTENSION;
  if (isBrowser(running)) return undefined;
  if (settings && ocrEntriesFor(settings, running).length) {
    return "OCR is on for it, and reads its window once that has been in front for a few seconds.";
  }
  return `\`daybook ocr add ${PLAIN_ID.test(id) ? scrubName(id) : "APP"}\` has its window read by OCR.`;
}

/** `content` is what the recorder got from the app's last window. That counts for more than what the app promises. */
function findingOf(running: RunningApp, content?: ContentRead, settings?: Settings): Finding {
  if (content === "read") return { readable: true, detail: "its content has been read" };
  if (content === "no_editor") {
    return { readable: false, detail: "VS Code's editor exposes none of its text", remedy: EXTENSION };
  }
  if (running.readable && !content) return { readable: true, detail: "it exposes text; none has been read yet" };
  return {
    readable: false,
    detail: "exposes no text of its content, so little but its time is kept",
    remedy: [running.remedy, otherSource(running, settings)].filter(Boolean).join(" "),
  };
}

export function judgeApp(
  running: RunningApp,
  content?: ContentRead,
  rules?: RuleSet,
  settings?: Settings,
): DoctorAnswer["apps"][number] {
  const named = { id: scrubName(running.app.id), name: scrubName(running.app.name) };
  const rule = rules?.blocksWindow(running);
  if (rule) return { ...named, readable: false, excluded: true, detail: `not recorded (${rule})` };
  const limit = browserLimit(running);
  if (limit) return { ...named, readable: false, detail: limit };
  return { ...named, ...findingOf(running, content, settings) };
}
