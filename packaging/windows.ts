/** The Windows zip: a folder that runs from wherever it is unpacked. */

import { join } from "node:path";
import { VERSION } from "../core/base/version.ts";
import { put, workFolder } from "./contents.ts";
import { assemble } from "./runtime.ts";
import { zipFolder } from "./zip.ts";

const RUN = String
  .raw`"%~dp0deno.exe" run -A --quiet --unstable-lazy-dynamic-imports "--env-file=%~dp0assets\deno.env" --no-config "%~dp0dist\app\cli.js"`;

const FILES = {
  "daybook.cmd": [`@${RUN} %*`],
  // daybook hides a console that begins minimised and is its alone.
  "Start daybook.cmd": [
    '@if not exist "%~dp0deno.exe" (echo Extract the whole zip file first, and start daybook from there.& pause& exit /b 1)',
    `@start "daybook" /min ${RUN} open --launch`,
  ],
  "README.txt": [
    `daybook ${VERSION}`,
    "",
    'Keep this folder where it can stay, and double-click "Start daybook". Nothing is recorded until you turn it on.',
    "For the command line, add this folder to PATH and run: daybook --help",
    "This build has been run under Wine, and never on Windows itself.",
  ],
};

/** Packs `contents` into a zip in the folder `out`, and returns its path. */
export async function packWindows(contents: string, out: string): Promise<string> {
  using stage = workFolder();
  const folder = join(stage.path, "daybook");
  await assemble(contents, "win32-x64", folder);
  for (const [name, lines] of Object.entries(FILES)) put(join(folder, name), `${lines.join("\r\n")}\r\n`);
  return zipFolder(folder, join(out, `daybook-${VERSION}-windows-x64.zip`));
}
