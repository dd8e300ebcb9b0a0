/** Choosing devices, within an agent's grant, and asking them. */

import type * as z from "zod";
import { check } from "../../base/check.ts";
import { NotGranted, UserError } from "../../base/errors.ts";
import { listed } from "../../base/wording.ts";
import type { Context } from "../../context.ts";
import { ANSWERS } from "../../devices/answers.ts";
import { DeviceError, noteOn } from "../../devices/failure.ts";
import { ALL, LOCAL } from "../../devices/ids.ts";
import { linkTo } from "../../devices/link.ts";
import { type Device, deviceChoice, readDevices } from "../../devices/registry.ts";
import type { DeviceNote } from "../../history/answers.ts";
import { type AnswerOf, isRead, load, runServed, type Served } from "./table.ts";

/** An erase, or a lower limit on history, may have much to do. */
const CONTROL_SECONDS = 600;
const SLOW: Served[] = ["erase", "previewErase", "setOption", "addRule", "captureApps", "appIds"];

/** The compiler holds each schema to its operation's answer. One that gives nothing gives null on the wire. */
const SCHEMAS: { [Name in Served]: z.ZodType<AnswerOf<Name> | null> } = ANSWERS;

/** Another computer, or this one. */
export type Target = Device | { name: typeof LOCAL };

/** The computers that `device` stands for. An agent learns nothing of a device that its grant does not name. */
export function choose({ home, agent }: Context, device: string): Target[] {
  const name = check(deviceChoice, device);
  if (name === LOCAL) return [{ name }];
  if (agent && name !== ALL && !agent.devices.includes(name)) {
    const devices = [...agent.devices, name].join();
    throw new NotGranted(
      `This client has not been granted the device ${name}.`,
      `daybook agents grant activity.read --client ${agent.client} --devices ${devices}`,
    );
  }
  const devices = readDevices(home).filter(({ name }) => agent?.devices.includes(name) ?? true);
  if (name === ALL) return [{ name: LOCAL }, ...devices];
  const found = devices.find((device) => device.name === name);
  if (found) return [found];
  const known = devices.length ? `The devices are ${listed(devices.map(({ name }) => name))}.` : "";
  throw new UserError(`There is no device "${name}". ${known || "`daybook devices add` adds one."}`);
}

/** `choose`, for what is done on one computer at a time. */
export function chooseOne(context: Context, device: string): Target {
  if (check(deviceChoice, device) === ALL) throw new UserError("This works on one device at a time. Name one.");
  return choose(context, device)[0]!;
}

/** The answer of one computer. That of another is validated, and a fault in getting it is a DeviceError. */
export async function ask<Name extends Served>(
  context: Context,
  target: Target,
  operation: Name,
  input: unknown,
): Promise<AnswerOf<Name>> {
  if (!("ssh" in target)) return await runServed(context, operation, input) as AnswerOf<Name>;
  const link = linkTo(target);
  // A mistake is named here, in this computer's own words. Meanwhile ssh connects.
  check((await load(operation)).input, input);
  if ((await link.greeting).readOnly && !isRead(operation)) {
    throw new DeviceError(target.name, "lets this computer only read its history and status.");
  }
  const zone = { name: Intl.DateTimeFormat().resolvedOptions().timeZone, offset: new Date().getTimezoneOffset() };
  const view = context.view ?? (context.agent && {});
  const answer = await link.ask(
    { operation, input, zone, view },
    SLOW.includes(operation) ? CONTROL_SECONDS : undefined,
  );
  const { success, data } = SCHEMAS[operation].safeParse(answer);
  if (!success) throw new DeviceError(target.name, "gave an answer that is not valid.");
  return data as AnswerOf<Name>;
}

export interface Gathered<T> {
  answers: { device: string; answer: T }[];
  unanswered: DeviceNote[];
}

/** Asks every target at once. Those that fail are named, unless all do: then the first one's error is thrown. */
export async function gather<T>(targets: Target[], askOne: (target: Target) => Promise<T>): Promise<Gathered<T>> {
  const results = await Promise.allSettled(targets.map(askOne));
  const gathered: Gathered<T> = { answers: [], unanswered: [] };
  for (const [at, result] of results.entries()) {
    const device = targets[at]!.name;
    if (result.status === "fulfilled") gathered.answers.push({ device, answer: result.value });
    else if (result.reason instanceof DeviceError) gathered.unanswered.push(result.reason.note);
    else if (result.reason instanceof UserError) {
      gathered.unanswered.push(noteOn(device, "could not answer. Ask it alone to see why."));
    } else throw result.reason;
  }
  if (results.length && !gathered.answers.length) throw (results[0] as PromiseRejectedResult).reason;
  return gathered;
}
