/** The answers about the desktop as plain text, for a terminal or an agent. */

import { fence } from "../../base/fence.ts";
import type { Check } from "../../ports/platform.ts";
import type { DoctorAnswer, NowAnswer } from "../../app/answers.ts";

const present = (...parts: unknown[]): string => parts.filter(Boolean).join("\n");

export function renderNow({ app, window, element, monitors, blockedBy, warning }: NowAnswer): string {
  const seen = app && present(
    `app: ${app.name} (${app.id})`,
    window?.title && `title: ${window.title}`,
    window?.url && `url: ${window.url}`,
    element && `focus: ${element.role} ${element.label ?? ""}`.trim(),
  );
  const blocked = blockedBy && `The front window is not shown. It is blocked by ${blockedBy}.`;
  return present(seen && fence(seen), blocked, monitors && `Monitors: ${monitors}`, warning);
}

function row(ok: boolean, name: string, detail: string, remedy?: string): string {
  return present(`${ok ? "ok " : "NO "} ${name}: ${detail}`, !ok && remedy && `    ${remedy}`);
}

export function renderChecks(checks: Check[]): string {
  return present(...checks.map(({ ok, name, detail, remedy }) => row(ok, name, detail, remedy)));
}

export function renderDoctor({ session, checks, apps }: DoctorAnswer): string {
  const rows = apps.map(({ id, name, readable, excluded, detail, remedy }) =>
    row(excluded ?? readable, `${name} (${id})`, detail, remedy)
  );
  const running = rows.length ? `Running apps:\n${fence(present(...rows))}` : "No app with a window was found.";
  return `Session: ${session ?? "none"}\n${renderChecks(checks)}\n\n${running}`;
}
