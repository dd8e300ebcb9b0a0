import { UserError } from "../../../core/base/errors.ts";
import { ifExists } from "../../../core/base/files.ts";

/** An opener that finds nothing to open with fails at once; one that starts a browser may last as long as that does. */
const FAILS_WITHIN_MS = 1500;
const OPENERS = [["xdg-open"], ["gio", "open"]];

async function opens([program, ...args]: string[]): Promise<boolean> {
  const quiet = { stdin: "null", stdout: "null", stderr: "null" } as const;
  const child = ifExists(() => new Deno.Command(program!, { args, detached: true, ...quiet }).spawn());
  if (!child) return false;
  const running = Promise.withResolvers<{ success: boolean }>();
  const timer = setTimeout(() => running.resolve({ success: true }), FAILS_WITHIN_MS);
  const { success } = await Promise.race([child.status, running.promise]);
  clearTimeout(timer);
  child.unref();
  return success;
}

/** Opens a URL in the default browser, or a folder in the file manager. */
export async function openExternal(target: string): Promise<void> {
  for (const opener of OPENERS) if (await opens([...opener, target])) return;
  throw new UserError("Nothing could open it. Install xdg-utils, and choose a default browser and file manager.");
}
