/** The buttons that mend a problem, or lead to the page that does. */

import type { JSX } from "preact";
import type { ListedProblem } from "../../core/app/answers.ts";
import type { PageName } from "../../core/app/viewer/pages.ts";
import { device } from "../api.ts";
import { Button } from "../components/controls.tsx";
import { act } from "../components/feedback.tsx";
import { writeDue } from "../digests/write_due.ts";
import { allowAccess, turnOn } from "../recorder.tsx";
import { go, route } from "../route.ts";
import { importBackup, repairHistory, showDataFolder } from "../settings/mend.tsx";
import { restoreRecoveryKey } from "../settings/recovery_key.tsx";

/** `note` stands for the problem's own remedy. */
type Fix = { label: string; note?: string } & ({ run(): unknown } | { page: PageName });

/** A problem that is not here has a banner all the same, with no button. */
export const FIXES: Partial<Record<ListedProblem["id"], Fix>> = {
  off: { label: "Turn on…", note: "Nothing new is being kept.", page: "welcome" },
  stopped: { label: "Start recording", note: "Nothing is recorded until it starts.", run: () => act(turnOn) },
  blocked: { label: "Allow access", run: allowAccess },
  key: { label: "Enter recovery key…", run: restoreRecoveryKey },
  failed: { label: "Run the doctor", page: "doctor" },
  noApps: { label: "Choose apps", page: "capture" },
  noSites: { label: "Choose sites", page: "capture" },
  digests: { label: "Try now", run: writeDue },
};

/** The fixes that stand for what a message advises. */
const ADVISED: [RegExp, Fix][] = [
  [/`daybook enable-accessibility`/, FIXES.blocked!],
  [/`daybook recover`/, { label: "Repair", run: repairHistory }],
  [/`daybook import`/, { label: "Import…", run: importBackup }],
  [/`daybook (desktop|editor|hook) /, { label: "Open Setup", page: "setup" }],
  [/`daybook ocr add /, { label: "Open Capture", page: "capture" }],
  [/\.json cannot be read/, { label: "Show folder", run: showDataFolder }],
];

/** The button for what `message` advises or else for the problem `id`, unless the user is already where it leads. */
export function FixButton({ id, message }: { id?: ListedProblem["id"]; message: string }): JSX.Element | null {
  const fix = ADVISED.find(([advice]) => advice.test(message))?.[1] ?? (id && FIXES[id]);
  if (!fix || device || "page" in fix && fix.page === route.value.page) return null;
  return <Button onClick={"run" in fix ? fix.run : () => go({ page: fix.page })}>{fix.label}</Button>;
}
