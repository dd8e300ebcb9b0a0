import { messageOf } from "../../core/base/errors.ts";
import type { Check } from "../../core/ports/platform.ts";
import { blockage, grantee, whoseGrant } from "./accessibility/permission.ts";
import { withServices } from "./native/services.ts";
import { LIBRARIES, type LibraryName, load } from "./native/symbols.ts";
import type { NativeSystem } from "./native/system.ts";

/** What to do about a call that is missing or wrong. */
export const REPORT =
  "daybook needs macOS 12 or later. If this is one, report the output of `daybook doctor --self-test`.";

/** Whether every framework and function is there. */
export function checkLibraries(system: NativeSystem, names = Object.keys(LIBRARIES) as LibraryName[]): Check {
  try {
    for (const name of names) load(system, name);
    return { name: "libraries", ok: true, detail: "Every framework and function is present." };
  } catch (error) {
    return { name: "libraries", ok: false, detail: messageOf(error), remedy: REPORT };
  }
}

function checkPermission(system: NativeSystem): Check {
  const blocked = withServices(system, blockage);
  if (blocked) return { name: "permission", ok: false, detail: blocked.cause, remedy: blocked.remedy };
  return { name: "permission", ok: true, detail: whoseGrant() };
}

function checkSecureInput(system: NativeSystem): Check {
  const name = "secure input";
  if (!load(system, "Carbon").IsSecureEventInputEnabled()) return { name, ok: true, detail: "It is off." };
  return {
    name,
    ok: false,
    detail: "An app has turned it on, so the control with the focus is not read, in any app.",
    remedy: "Turn off Secure Keyboard Entry in the terminal's menu, or close the password prompt that is open.",
  };
}

/** Screenshots are optional, so the lack of their permission is no fault. */
function checkCamera(system: NativeSystem): Check {
  const detail = load(system, "CoreGraphics").CGPreflightScreenCaptureAccess()
    ? "The Screen Recording permission is given."
    : `No screenshot can be taken until ${grantee()} has the Screen Recording permission, which is asked for when ` +
      "screenshots are turned on. Restart daybook after giving it.";
  return { name: "camera", ok: true, detail };
}

/** The checks of `doctor`. They bring up no prompt and need no main thread. */
export function diagnose(system: NativeSystem): Check[] {
  const libraries = checkLibraries(system);
  if (!libraries.ok) return [libraries];
  return [libraries, checkPermission(system), checkSecureInput(system), checkCamera(system)];
}
