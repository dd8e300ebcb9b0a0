/** Deno's own builds, from npm, for the packages that carry one. */

import { join } from "node:path";
import { BUNDLE } from "../core/base/install.ts";
import { addonName } from "../core/base/sqlite_addon.ts";
import manifest from "../package.json" with { type: "json" };
import { COPIED_PATHS, copyPaths, NOTICES, SYSTEMS, workFolder } from "./contents.ts";
import { notice } from "./notices.ts";
import { npmPack, runTool } from "./tools.ts";

const DENO_VERSION = manifest.optionalDependencies.deno;

/** Takes the file `name` out of one of Deno's packages, into `folder`. */
async function extract(from: string, name: string, folder: string): Promise<void> {
  using download = workFolder();
  const tarball = join(download.path, await npmPack(`${from}@${DENO_VERSION}`, download.path));
  await runTool("tar", ["xzf", tarball, "--strip-components=1", `package/${name}`], folder);
}

/** Fills `folder` with `contents` and the Deno for `target`, such as "darwin-arm64", whose notice is added. */
export async function assemble(contents: string, target: string, folder: string): Promise<void> {
  copyPaths(contents, folder, [...COPIED_PATHS, "dist"]);
  const ownLibrary = `sqlite-${target.replace("-glibc", "")}.node`;
  for (const name of SYSTEMS.map(addonName)) {
    if (name !== ownLibrary) Deno.removeSync(join(folder, BUNDLE, name));
  }
  await extract(`@deno/${target}`, target.startsWith("win32") ? "deno.exe" : "deno", folder);
  using licence = workFolder();
  await extract("deno", "LICENSE", licence.path);
  const text = Deno.readTextFileSync(join(licence.path, "LICENSE"));
  Deno.writeTextFileSync(join(folder, NOTICES), notice(`Deno ${DENO_VERSION} (MIT)`, text), { append: true });
}
