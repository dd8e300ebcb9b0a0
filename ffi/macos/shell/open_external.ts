import { isAbsolute } from "node:path";
import { UserError } from "../../../core/base/errors.ts";
import { withCf } from "../native/core_foundation.ts";
import { Objc } from "../native/objc.ts";
import { NIL } from "../native/symbols.ts";
import type { NativeSystem } from "../native/system.ts";

/** Opens a URL or a folder. The `open` command would show a signed-in URL to every user, in the list of processes. */
export function openExternal(system: NativeSystem, target: string): void {
  const opened = withCf(system, (cf) => {
    const objc = new Objc(system);
    const url = objc.call(
      isAbsolute(target) ? "+[NSURL fileURLWithPath:]" : "+[NSURL URLWithString:]",
      cf.string(target),
    );
    return url !== NIL && objc.send(objc.call("+[NSWorkspace sharedWorkspace]"), "-[NSWorkspace openURL:]", url) !== 0;
  });
  if (!opened) {
    throw new UserError("macOS could not open it. Check that a default browser is set, or that the folder exists.");
  }
}
