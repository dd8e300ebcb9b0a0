/**
 * The one list of problems. `status`, `doctor`, the tray and the viewer's banners all show it, and judge nothing
 * themselves. To add a problem, give it an id in `ListedProblem` and a check in `CHECKS`. `problemsOf` in report.ts
 * puts the state of the recorder in front of these.
 */

import { findTesseract, NO_TESSERACT } from "../capture/ocr/program.ts";
import { digestStatus } from "../digests/state.ts";
import type { Rules, Settings } from "../settings/schema.ts";
import { pastDamage } from "../store/mod.ts";
import type { ListedProblem } from "./answers.ts";
import { describeDamage } from "./damage.ts";

/** What a check may look at. There are no settings while config.json cannot be read. */
interface Facts {
  home: string;
  now: number;
  settings?: Settings;
}

/** The problems of an include mode whose list is empty. */
export function emptyIncludeLists({ mode, siteMode, list }: Rules): ListedProblem[] {
  const allowed = list.filter(({ include }) => include);
  if (mode === "include" && allowed.every(({ kind }) => kind === "domain")) {
    const cause = "No app is on the include list, so nothing is recorded.";
    const remedy = "Choose the apps to record. `daybook rules add --app NAME --include` adds one.";
    return [{ id: "noApps", cause, remedy, stopsRecording: true }];
  }
  if (siteMode === "include" && allowed.every(({ kind }) => kind !== "domain")) {
    const cause = "No site is on the include list, so no web page is recorded.";
    const remedy = "Choose the sites to record. `daybook rules add --domain SITE --include` adds one.";
    return [{ id: "noSites", cause, remedy, stopsRecording: false }];
  }
  return [];
}

function failingDigests({ home, now, settings }: Facts): ListedProblem[] {
  const error = settings?.digests.enabled && digestStatus(home, true, now).error;
  return error
    ? [{ id: "digests", cause: "Digests are not being written.", remedy: error, stopsRecording: false }]
    : [];
}

function damagedHistory({ home }: Facts): ListedProblem[] {
  const damage = pastDamage(home);
  return damage ? [{ id: "damage", ...describeDamage(damage), stopsRecording: false }] : [];
}

function missingTesseract({ settings }: Facts): ListedProblem[] {
  return settings?.ocr.apps.length && !findTesseract() ? [{ id: "ocr", ...NO_TESSERACT, stopsRecording: false }] : [];
}

/** The gravest first. The recorder runs them every few seconds, so each must be cheap. */
const CHECKS: ((facts: Facts) => ListedProblem[])[] = [
  ({ settings }) => settings ? emptyIncludeLists(settings.rules) : [],
  damagedHistory,
  missingTesseract,
  failingDigests,
];

/** The problems that can be told from the data folder, whatever the recorder is doing. */
export function standingProblems(facts: Facts): ListedProblem[] {
  return CHECKS.flatMap((check) => check(facts));
}
