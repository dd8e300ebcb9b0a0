/** Subscriptions to AT-SPI events. No keyboard or mouse event is ever asked for. */

import { BUS_FACE, match } from "../native/dbus/standard.ts";
import { all, send, type Task } from "../native/dbus/task.ts";
import { array, string } from "../native/dbus/values.ts";
import { REGISTRY } from "./directory.ts";
import type { AccessibleWindow } from "./window.ts";

export const EVENT_FACE = "org.a11y.atspi.Event.";

/** From every app. */
const EVERYWHERE = ["window:activate", "window:deactivate", "object:state-changed:active"];
/** A scroll bar sends this for every frame that it moves. */
const VALUES = "object:property-change:accessible-value";
const CARET = "object:text-caret-moved";
/** From the app that is watched. */
const WATCHED = [
  "object:state-changed:focused",
  "object:state-changed:showing",
  "object:text-changed",
  "object:text-selection-changed",
  "object:selection-changed",
  "object:children-changed",
  "object:visible-data-changed",
  "object:property-change:accessible-name",
  VALUES,
  "document:load-complete",
];

const camel = (name: string): string => name.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase());

function ruleOf(event: string): Record<string, string> {
  const [group, member, detail] = event.split(":");
  return { interface: EVENT_FACE + camel(group!), member: camel(member!), ...detail && { arg0: detail } };
}

function* tellRegistry(member: string, event: string, app?: string): Task<void> {
  const call = { to: { bus: REGISTRY, path: "/org/a11y/atspi/registry" }, face: REGISTRY, member, start: true };
  // A registry older than 2.46 cannot limit a subscription to one app.
  const [reply] = app ? yield [{ ...call, args: [string(event), array("s"), string(app)] }] : [];
  if (!Array.isArray(reply)) yield* send({ ...call, args: [string(event)] });
}

/** Asks for what tells that the front window, or the set of apps, may have changed. */
export function* subscribe(): Task<true> {
  yield* all([
    ...EVERYWHERE.map((event) => match(ruleOf(event))),
    ...EVERYWHERE.map((event) => tellRegistry("RegisterEvent", event)),
  ]);
  yield* all([
    match({ ...ruleOf("object:children-changed"), sender: REGISTRY }),
    match({ sender: BUS_FACE, member: "NameOwnerChanged", arg0: REGISTRY }),
  ]);
  return true;
}

/** Moves the subscription to what happens inside windows from one app to another. */
export function* moveWatch(from: AccessibleWindow | undefined, to: AccessibleWindow | undefined): Task<void> {
  function change(window: AccessibleWindow | undefined, on: boolean): Task<unknown>[] {
    if (!window) return [];
    const sender = window.frame.bus;
    return (window.toolkit.drawsSilently ? [...WATCHED, CARET] : WATCHED).flatMap((event) => [
      match({ ...ruleOf(event), sender }, on),
      on ? tellRegistry("RegisterEvent", event, sender) : tellRegistry("DeregisterEvent", event),
    ]);
  }
  yield* all([...change(from, false), ...change(to, true)]);
}

/** Starts or stops receiving the changes of value of the app that is watched. */
export function hearValues(sender: string, on: boolean): Task<unknown> {
  return match({ ...ruleOf(VALUES), sender }, on);
}
