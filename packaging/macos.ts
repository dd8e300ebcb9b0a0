/**
 * The macOS app. It is not signed, and has never been run on a Mac. A double click passes no arguments, which Deno
 * needs, so its main executable is a script. It asks for no permission: see ffi/macos/shell/recorder_app.ts.
 */

import { join } from "node:path";
import { VERSION } from "../core/base/version.ts";
import { executableIn, infoPlist, writeBundle } from "../ffi/macos/shell/bundle.ts";
import { put, shellLauncher, workFolder } from "./contents.ts";
import { assemble } from "./runtime.ts";
import { zipFolder } from "./zip.ts";

const EXECUTABLE = 0o755;

const COMMAND_LINE = shellLauncher('$(dirname "$(readlink -f "$0")")');
const DOUBLE_CLICK = `#!/bin/sh
exec "$(dirname "$0")/../Resources/daybook" open --launch
`;

/** Writes the parts of the app at `app` that macOS itself reads, around its Contents/Resources. */
export function wrapApp(app: string, arch: "arm64" | "x64"): void {
  writeBundle(
    app,
    infoPlist({ id: "local.daybook", name: "daybook", version: VERSION, arch: arch === "x64" ? "x86_64" : arch }),
  );
  put(executableIn(app), DOUBLE_CLICK, EXECUTABLE);
  put(join(app, "Contents/Resources/daybook"), COMMAND_LINE, EXECUTABLE);
}

/** Packs `contents` into a zipped app in the folder `out`, and returns its path. */
export async function packMacos(contents: string, out: string, arch: "arm64" | "x64"): Promise<string> {
  using stage = workFolder();
  const app = join(stage.path, "daybook.app");
  await assemble(contents, `darwin-${arch}`, join(app, "Contents/Resources"));
  wrapApp(app, arch);
  return zipFolder(app, join(out, `daybook-${VERSION}-macos-${arch}-untested.zip`));
}
