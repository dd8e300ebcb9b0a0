import type { Status } from "../app/answers.ts";
import { UserError } from "../base/errors.ts";
import type { Context } from "../context.ts";
import { isAll, LOCAL } from "../devices/ids.ts";
import { readDevices } from "../devices/registry.ts";
import type { DeviceNote } from "../history/answers.ts";
import { ask, choose, chooseOne, gather } from "../operations/devices/reach.ts";
import type { Stamps } from "../operations/recorder/stamps.ts";

/** What an open page asks every few seconds, to learn what it must ask again. */
export interface Pulse extends Stamps {
  /** Of the computer that is shown, or of this one if all are. */
  status: Status;
  /** The names of the other computers. */
  devices: string[];
  unanswered: DeviceNote[];
}

/** A broken list of devices must not keep the user from this computer's history. `daybook devices` names the fault. */
function deviceNames({ home }: Context): string[] {
  try {
    return readDevices(home).map(({ name }) => name);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** It answers even if history cannot be read, since the status then says why. */
export async function pulse(context: Context, device = LOCAL): Promise<Pulse> {
  const [{ answers, unanswered }, status] = await Promise.all([
    gather(choose(context, device), (target) => ask(context, target, "stamps", {})),
    ask(context, chooseOne(context, isAll(device) ? LOCAL : device), "status", {}),
  ]);
  // A device that stops answering changes the revision, and so takes its history off the page.
  const joined = (key: keyof Stamps): string => answers.map(({ answer }) => answer[key]).join();
  return {
    status,
    recorded: joined("recorded"),
    revision: joined("revision"),
    devices: deviceNames(context),
    unanswered,
  };
}
