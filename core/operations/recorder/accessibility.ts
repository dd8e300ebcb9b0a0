/** Turning accessibility on, and back. These block the thread while they ask, so desktop.ts runs them in a child. */

import type { Context } from "../../context.ts";
import { changeTraces, readTraces } from "../../integrations/traces.ts";

export interface AccessibilityState {
  /** Undefined if there is nothing to turn on, or no desktop to ask. */
  on?: boolean;
  /** daybook turned it on. */
  ours: boolean;
  /** Why it was not turned back. */
  reason?: string;
}

export async function readState(context: Context): Promise<AccessibilityState> {
  const on = await (await context.platform()).accessibilityEnabled?.();
  return { on, ours: readTraces(context.home).turnedOnAccessibility };
}

/** Returns what the user should know or do next. */
export async function turnOn(context: Context): Promise<string> {
  const platform = await context.platform();
  const wasOff = await platform.accessibilityEnabled?.() === false;
  const message = await platform.enableAccessibility();
  if (wasOff) changeTraces(context.home, (traces) => traces.turnedOnAccessibility = true);
  return message;
}

/** Turns it off only if daybook turned it on, since a screen reader may depend on it. */
export async function turnBack(context: Context): Promise<AccessibilityState> {
  const before = await readState(context);
  if (!before.ours) return before;
  const reason = before.on === false ? undefined : await (await context.platform()).disableAccessibility?.();
  changeTraces(context.home, (traces) => traces.turnedOnAccessibility = false);
  return { ...await readState(context), reason };
}
