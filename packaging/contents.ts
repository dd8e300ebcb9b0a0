/** What every package holds. */

import { cpSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { bundlePrograms, filesUnder } from "../core/app/bundle.ts";
import { BUNDLE, installPath } from "../core/base/install.ts";
import { addonName, addonSource } from "../core/base/sqlite_addon.ts";
import { buildViewer, BUILT } from "../core/http/page.ts";
import { libraryNotices } from "./notices.ts";

/** The file of notices for the code of others. */
export const NOTICES = "dist/THIRD-PARTY-NOTICES.txt";
/** What is built, by its path in a package. The programs come last, since a launcher takes them for the whole. */
export const BUILT_PATHS = [NOTICES, BUILT, BUNDLE];

/** The folders that are shipped as they are. */
export const COPIED_PATHS = ["assets", "integrations"];

/** The systems that the npm package runs on. The other packages keep the SQLite library of their own system alone. */
export const SYSTEMS = (["linux", "darwin", "windows"] as const)
  .flatMap((os) => (["x86_64", "aarch64"] as const).map((arch) => ({ os, arch })));

/** The bundler labels each library's module with its path in the cache, which names the builder's home and registry. */
const CACHE_PATH = /(?<=^\/\/ |^ {2}")\.\.\/.*?\/npm\/[^/]+\//gm;

/** Writes `content` to `path`, making its folders. */
export function put(path: string, content: string | Uint8Array, mode = 0o644): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeFileSync(path, typeof content === "string" ? new TextEncoder().encode(content) : content, { mode });
}

/** Replaces each of `paths` under `to` with a copy of the one under `from`. */
export function copyPaths(from: string, to: string, paths: string[]): void {
  for (const path of paths) {
    rmSync(join(to, path), { recursive: true, force: true });
    cpSync(join(from, path), join(to, path), { recursive: true });
  }
}

/** A temporary folder. Use it with `using`. */
export function workFolder(): { path: string } & Disposable {
  const path = Deno.makeTempDirSync({ prefix: "daybook-package-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

/** Builds the programs, the viewer and the notices into `folder`, and adds what is shipped as it is. */
export async function buildContents(folder: string): Promise<void> {
  await bundlePrograms(join(folder, BUNDLE));
  for (const file of filesUnder(join(folder, BUNDLE)).filter((path) => path.endsWith(".js"))) {
    put(file, Deno.readTextFileSync(file).replace(CACHE_PATH, "npm/"));
  }
  for (const system of SYSTEMS) put(join(folder, BUNDLE, addonName(system)), Deno.readFileSync(addonSource(system)));
  await buildViewer(join(folder, BUILT));
  put(join(folder, NOTICES), await libraryNotices());
  copyPaths(installPath(""), folder, COPIED_PATHS);
}

/** The shell script that runs the command line, where the shell word `root` is the folder of the contents and Deno. */
export function shellLauncher(root: string): string {
  return `#!/bin/sh\nroot=${root}\ndeno=$root/deno\n. "$root/assets/launch.sh"\n`;
}
