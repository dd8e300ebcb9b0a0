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

/** The switch, and whether a screen reader is on. Undefined if the bus does not answer. */
function* readSwitch(): Task<{ IsEnabled?: boolean; ScreenReaderEnabled?: boolean } | undefined> {
  const [properties] = (yield* status("GetAll")) ?? [];
  return Array.isArray(properties) ? Object.fromEntries(properties) : undefined;
}

const setSwitch = (on: boolean): Task<unknown> => status("Set", string("IsEnabled"), variant(boolean(on)));

/** Why apps do not expose their text, if that is so. */
export function* switchProblem(): Task<Problem | undefined> {
  const state = yield* readSwitch();
  if (!state) return NO_ACCESSIBILITY_BUS;
  return state.IsEnabled || state.ScreenReaderEnabled ? undefined : SWITCHED_OFF;
}

const refusal = ({ cause, remedy }: Problem): UserError => new UserError(`${cause} ${remedy}`);

function onSessionBus<T>(task: Task<T>): T {
  const connection = openSessionBus();
  if (!connection) throw refusal(NO_SESSION_BUS);
  try {
    return connection.run(task);
  } finally {
    connection.close();
  }
}

function* turnOn(): Task<string> {
  if (!(yield* switchProblem())) return "Accessibility is already on.";
  yield* setSwitch(true);
  const problem = yield* switchProblem();
  if (!problem) return "Accessibility is on. Restart browsers and other apps that were open, so that they can be read.";
  throw refusal(problem === SWITCHED_OFF ? { ...problem, remedy: "Turn it on in the desktop's settings." } : problem);
}

function* turnOff(): Task<string | undefined> {
  const state = yield* readSwitch();
  if (!state) throw refusal(NO_ACCESSIBILITY_BUS);
  if (state.ScreenReaderEnabled) return "A screen reader is using it.";
  yield* setSwitch(false);
  if ((yield* readSwitch())?.IsEnabled) throw new UserError("The desktop did not turn it off. Do so in its settings.");
}

/** Turns the switch on. No screen reader is started. */
export const enableAccessibility = (): string => onSessionBus(turnOn());

/** Turns the switch off, or says why it stays on. */
export const disableAccessibility = (): string | undefined => onSessionBus(turnOff());

/** Whether apps expose their text, or undefined if there is no bus to ask. */
export function accessibilityEnabled(): boolean | undefined {
  const connection = openSessionBus();
  if (!connection) return undefined;
  const problem = connection.run(switchProblem());
  connection.close();
  return problem === NO_ACCESSIBILITY_BUS ? undefined : !problem;
}
