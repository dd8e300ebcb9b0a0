/** Why a device gave no answer. */

import { UserError } from "../base/errors.ts";
import { fence, printable } from "../base/fence.ts";
import type { DeviceNote } from "../history/answers.ts";
import { cut } from "../history/paging/mod.ts";

const DETAIL_CHARS = 400;
/** The exit codes of ssh itself, and of shells that cannot find a command. */
const SSH_FAILED = 255;
const NOT_FOUND = [127, 9009];

/** `cause` is in daybook's own words, and follows the name. `said` came from ssh or the device, and is untrusted. */
export function noteOn(device: string, cause: string, said = ""): DeviceNote {
  const detail = cut(printable(said).replace(/\s+/g, " ").trim(), DETAIL_CHARS);
  return { device, cause: `${device} ${cause}`, ...detail && { detail } };
}

export const renderNote = ({ cause, detail }: DeviceNote): string => detail ? `${cause}\n${fence(detail)}` : cause;

export class DeviceError extends UserError {
  readonly note: DeviceNote;

  constructor(device: string, cause: string, said?: string) {
    const note = noteOn(device, cause, said);
    super(renderNote(note));
    this.note = note;
  }
}

/** Why ssh ended before daybook had greeted. */
export function whyNoGreeting(code: number, stderr: string): string {
  if (code === SSH_FAILED && /host key verification failed/i.test(stderr)) {
    return "has a host key that ssh does not know, or that has changed. Connect once with ssh itself to check it.";
  }
  if (code === SSH_FAILED && /permission denied/i.test(stderr)) {
    return "refused the login. daybook never asks for a password, so ssh needs a key that it can use without asking.";
  }
  if (code === SSH_FAILED) return "cannot be reached by ssh.";
  if (/unknown command/.test(stderr)) return "has a daybook that is too old. Upgrade it there.";
  if (NOT_FOUND.includes(code) || /not recognized as/.test(stderr)) {
    return "has no daybook on the PATH that ssh gets: it was not found. Install it there, or give its path with " +
      "`daybook devices add --command`.";
  }
  return "could not start daybook.";
}
