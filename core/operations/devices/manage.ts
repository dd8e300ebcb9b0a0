/** Adding, listing and removing devices. Only the user reaches these. */

import * as z from "zod";
import { changeGrant, readGrants } from "../../agents/grants.ts";
import { UserError } from "../../base/errors.ts";
import { DeviceError } from "../../devices/failure.ts";
import { linkTo } from "../../devices/link.ts";
import { changeDevices, type Device, deviceName, deviceSchema, readDevices } from "../../devices/registry.ts";
import { operation } from "../operation.ts";
import { ask, choose } from "./reach.ts";

/** The user is waiting for just this device, and daybook's first start there may be slow. */
const TRIAL_SECONDS = 15;

export const listDevices = operation(z.strictObject({}), ({ home }) => ({ devices: readDevices(home) }));

function refuseTaken(devices: Device[], name: string): void {
  if (!devices.some((device) => device.name === name)) return;
  throw new UserError(
    `There is a device "${name}" already. \`daybook devices remove ${name}\` makes room for this one.`,
  );
}

/** Tries the device, and keeps it only if its history can be read. */
export const addDevice = operation(deviceSchema, async (context, device) => {
  refuseTaken(readDevices(context.home), device.name);
  const trial = { ...device, timeoutSeconds: device.timeoutSeconds ?? TRIAL_SECONDS };
  const { version, readOnly } = await linkTo(trial).greeting;
  const { state, problems } = await ask(context, trial, "status", {});
  const locked = problems.find(({ id }) => id === "key");
  if (locked) {
    const cause = "cannot reach the key of its history over SSH, so it was not added. It says:";
    throw new DeviceError(device.name, cause, `${locked.cause} ${locked.remedy}`);
  }
  changeDevices(context.home, (devices) => {
    refuseTaken(devices, device.name);
    return [...devices, device];
  });
  return { ...device, version, readOnly, state };
});

/** The grants lose it too, so that none reaches another computer that is later given its name. */
export const removeDevice = operation(z.strictObject({ name: deviceName }), (context, { name }) => {
  choose(context, name);
  for (const { client } of readGrants(context.home).filter(({ devices }) => devices?.includes(name))) {
    changeGrant(context.home, client, (grant) => grant.devices = grant.devices?.filter((other) => other !== name));
  }
  changeDevices(context.home, (devices) => devices.filter((device) => device.name !== name));
  return { removed: name };
});
