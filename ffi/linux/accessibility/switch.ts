/** The desktop's accessibility switch. Qt apps and browsers expose nothing unless it was on when they started. */

import { UserError } from "../../../core/base/errors.ts";
import { openSessionBus } from "../native/dbus/buses.ts";
import { PROPERTIES } from "../native/dbus/standard.ts";
import { attempt, send, type Task } from "../native/dbus/task.ts";
import { type Argument, boolean, string, variant } from "../native/dbus/values.ts";
import type { Problem } from "../../../core/model.ts";

export const LAUNCHER = { bus: "org.a11y.Bus", path: "/org/a11y/bus" };

export const NO_SESSION_BUS: Problem = {
  cause: "There is no D-Bus session bus.",
  remedy: "Run daybook inside your desktop session, where DBUS_SESSION_BUS_ADDRESS is set.",
};
export const NO_ACCESSIBILITY_BUS: Problem = {
  cause: "The accessibility bus is not running and could not be started.",
  remedy: "Install the package at-spi2-core, or log out and in again.",
};
const SWITCHED_OFF: Problem = {
  cause: "Accessibility is switched off on this desktop.",
  remedy: "Run `daybook enable-accessibility`, then restart the apps that are open.",
};

function status(member: string, ...args: Argument[]): Task<unknown[] | undefined> {
  return attempt(
    send({ to: LAUNCHER, face: PROPERTIES, member, args: [string("org.a11y.Status"), ...args], start: true }),
  );
}

/** Why apps do not expose their text, if that is so. */
export function* switchProblem(): Task<Problem | undefined> {
  const [properties] = (yield* status("GetAll")) ?? [];
  if (!Array.isArray(properties)) return NO_ACCESSIBILITY_BUS;
  const { IsEnabled, ScreenReaderEnabled } = Object.fromEntries(properties);
  return IsEnabled || ScreenReaderEnabled ? undefined : SWITCHED_OFF;
}

/** Turns the switch on. No screen reader is started. */
export function enableAccessibility(): string {
  const connection = openSessionBus();
  if (!connection) throw new UserError(`${NO_SESSION_BUS.cause} ${NO_SESSION_BUS.remedy}`);
  try {
    if (!connection.run(switchProblem())) return "Accessibility is already on.";
    connection.run(status("Set", string("IsEnabled"), variant(boolean(true))));
    const problem = connection.run(switchProblem());
    if (!problem) {
      return "Accessibility is on. Restart browsers and other apps that were open, so that they can be read.";
    }
    const remedy = problem === SWITCHED_OFF ? "Turn it on in the desktop's settings." : problem.remedy;
    throw new UserError(`${problem.cause} ${remedy}`);
  } finally {
    connection.close();
  }
}
