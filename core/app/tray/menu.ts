/** What the tray shows. The id of a menu item is the command line that it runs, as JSON. */

import type { App } from "../../model.ts";
import type { MenuItem, TrayLook, TrayView } from "../../ports/platform.ts";
import type { ListedProblem } from "../answers.ts";
import { isFault, problemsOf, type Report } from "../report.ts";
import { summarise } from "../wording.ts";

/** The id that ends the app. */
export const QUIT = "quit";
const MAX_LABEL_CHARS = 70;
const MAX_NAME_CHARS = 30;

/** An app that was recorded lately, and its last visit. */
export interface LastVisit {
  app: App;
  visit: number;
}

const item = (label: string, ...args: string[]): MenuItem => ({ label, id: JSON.stringify(args) });

function shortened(text: string, chars: number): string {
  const line = [...text.replace(/[\s\p{C}]+/gu, " ")];
  return line.length > chars ? `${line.slice(0, chars - 1).join("")}…` : line.join("");
}

/** `text` as lines of a menu. */
function wrapped(text: string): MenuItem[] {
  const lines = text.replaceAll("`", "").match(new RegExp(String.raw`\S.{0,${MAX_LABEL_CHARS}}(?=\s|$)|\S+`, "g")) ??
    [];
  return lines.map((line) => ({ label: shortened(line, MAX_LABEL_CHARS + 1) }));
}

function lookOf({ state, front }: Report, faults: ListedProblem[]): TrayLook {
  if (state === "blocked" || state === "failed") return "trouble";
  if (state === "recording" && faults.some(({ stopsRecording }) => stopsRecording)) return "trouble";
  return state === "recording" && front === "excluded" ? "excluded" : state;
}

function switches({ state, problem }: Report): MenuItem[] {
  if (state === "off") return [item("Turn on recording…", "open")];
  if (state === "paused") return [item("Resume", "resume")];
  return [
    ...state === "blocked" && problem?.id !== "key" ? [item("Turn on accessibility", "enable-accessibility")] : [],
    item("Pause for 15 minutes", "pause", "--for", "15m"),
    item("Pause for an hour", "pause", "--for", "1h"),
    item("Pause until resumed", "pause"),
  ];
}

/** `recent` is newest first. */
export function trayView(report: Report, recent: LastVisit[]): TrayView {
  const problems = problemsOf(report);
  const faults = problems.filter(isFault);
  const summary = summarise({ ...report, problems });
  const name = ({ name }: App): string => shortened(name, MAX_NAME_CHARS);
  const current = report.app;
  const lastVisits = recent.map(({ app, visit }) =>
    item(`The last visit to ${name(app)}`, "delete", `${visit}`, "--yes")
  );
  return {
    look: lookOf(report, faults),
    tooltip: `daybook: ${summary}`,
    menu: [
      { label: summary },
      ...faults.flatMap(({ cause, remedy }) => wrapped(`${cause} ${remedy}`)),
      "separator",
      ...switches(report),
      "separator",
      item("Open the timeline", "open"),
      ...current ? [item(`Never record ${name(current)}`, "rules", "add", `--app=${current.id}`)] : [],
      {
        label: "Clear",
        items: [
          item("The last 10 minutes", "clear", "--since", "10m", "--yes"),
          item("The last hour", "clear", "--since", "1h", "--yes"),
          ...lastVisits.length ? ["separator" as const, ...lastVisits] : [],
        ],
      },
      item("Settings", "open", "--page", "settings"),
      "separator",
      { label: "Quit", id: QUIT },
    ],
  };
}
