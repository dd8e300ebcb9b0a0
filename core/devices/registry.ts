/** The user's other computers. The file says how to reach each, and holds nothing that any of them has answered. */

import { join } from "node:path";
import * as z from "zod";
import { readJsonFile, updateJsonFile } from "../settings/json_file.ts";
import { ALL, LOCAL } from "./ids.ts";

const MAX_DEVICES = 16;

/** A device's name, or "local" or "all". It is safe to put into a shell command. */
export const deviceChoice = z.string().trim().toLowerCase()
  .regex(/^[a-z\d][a-z\d._-]{0,31}$/, "a device's name is up to 32 letters from a to z, digits, dots, - and _");

export const deviceName = deviceChoice.refine(
  (name) => ![LOCAL, ALL, "none"].includes(name),
  `give one device's own name; "${LOCAL}", "${ALL}" and "none" cannot be one`,
);

export const deviceSchema = z.strictObject({
  name: deviceName,
  // ssh may put the host into a ProxyCommand, which a shell runs.
  ssh: z.string().trim().max(255).regex(
    /^[\p{L}\p{N}_[:][\p{L}\p{N}_.@:%+/[\]-]*$/u,
    "give a host as ssh takes it, such as laptop, me@laptop or ssh://me@laptop:2222. Options go in ~/.ssh/config",
  ),
  /** How the shell there starts daybook, if not as `daybook`. */
  command: z.string().trim().max(1024).regex(/^[^-\p{Cc}]\P{Cc}*$/u, "give the path of daybook there").optional(),
  timeoutSeconds: z.number().min(1).max(600).optional(),
});
export type Device = z.output<typeof deviceSchema>;

const fileSchema = z.strictObject({
  devices: z.array(deviceSchema).max(MAX_DEVICES, `there can be at most ${MAX_DEVICES}`).default([])
    .refine((devices) => new Set(devices.map(({ name }) => name)).size === devices.length, "a name is there twice"),
});

export const devicesFile = (home: string): string => join(home, "devices.json");

/** Throws a UserError if the file cannot be read. */
export function readDevices(home: string): Device[] {
  return readJsonFile(devicesFile(home), fileSchema).devices;
}

/** Replaces the list with what `change` makes of it. */
export function changeDevices(home: string, change: (devices: Device[]) => Device[]): void {
  updateJsonFile(devicesFile(home), fileSchema, (file) => file.devices = change(file.devices));
}
