import { existsSync, rmSync } from "node:fs";
import { installPath } from "../../../../core/base/install.ts";
import { kwinPictureGrant, kwinScript } from "../../display/integration_paths.ts";
import { publish } from "../../shell/desktop_entry.ts";
import type { Part } from "./part.ts";

/** The observer loads the script once it finds this copy, and unloads it when the copy has gone. */
export const kwinPart: Part = {
  what: "a KWin script that tells daybook which window is in front",
  seesWindows: true,
  installed: () => existsSync(kwinScript()),
  write: () => publish(kwinScript(), Deno.readTextFileSync(installPath("integrations/kwin/windows.js"))),
  remove() {
    rmSync(kwinScript(), { force: true });
    rmSync(kwinPictureGrant(), { force: true });
  },
};
