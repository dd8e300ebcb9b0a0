import type { FrontWindow, Observer } from "../../ports/observer.ts";
import type { Gate, Verdict } from "../../privacy/windows/gate.ts";
import type { RuleSet } from "../../privacy/rules/mod.ts";
import type { Settings } from "../../settings/schema.ts";
import type { SeenPage } from "../ledger.ts";

export interface Policy {
  settings: Settings;
  rules: RuleSet;
}

export type OpenVerdict = Extract<Verdict, { kind: "open" }>;

/** The front window, and what may be read of it. */
export interface JudgedWindow {
  front: FrontWindow;
  verdict: Verdict;
}

/** Null when no window is in front. Throws a ReadError when that cannot be told. */
export function look(observer: Observer, gate: Gate, rules: RuleSet): JudgedWindow | null {
  const front = observer.front();
  return front && { front, verdict: gate.judge(front, rules) };
}

/** Whether both are of one window on one page, whatever its title. */
export function samePage(a: JudgedWindow, b: JudgedWindow): boolean {
  const url = ({ verdict }: JudgedWindow): string | undefined => verdict.kind === "open" ? verdict.url : undefined;
  return a.front.key === b.front.key && a.front.app.id === b.front.app.id && a.verdict.kind === b.verdict.kind &&
    url(a) === url(b);
}

/** Whether the verdict is likely to change within moments. */
export function isPending({ verdict }: JudgedWindow): boolean {
  return verdict.kind === "bare" && verdict.pending;
}

/** What may be kept of the window. Without `content` that leaves out the URL. */
export function placeOf(
  { front: { key: window, app, aliases }, verdict }: JudgedWindow,
  content: boolean,
): SeenPage | undefined {
  if (verdict.kind === "excluded") return undefined;
  if (verdict.kind === "bare") return { window, app, aliases, textless: true };
  return { window, app, aliases, title: verdict.title, url: content ? verdict.url : undefined };
}
