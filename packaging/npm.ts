/** The npm package. */

import { join } from "node:path";
import { installPath } from "../core/base/install.ts";
import { buildContents, BUILT_PATHS, COPIED_PATHS, copyPaths, put, workFolder } from "./contents.ts";
import { npmPack } from "./tools.ts";

const LAUNCHER = "packaging/npm";

/**
 * Tells npm to pack what is built and no source. package.json has no `files`, so that where npm runs no script, and
 * nothing is built, it packs the source, which the launcher builds at its first run.
 */
function leaveSourceOut(root: string): void {
  const shipped = [...COPIED_PATHS, LAUNCHER, ...BUILT_PATHS].map((path) => `!/${path}`);
  put(join(root, ".npmignore"), ["/*", "!/dist", "/dist/*", "!/packaging", "/packaging/*", ...shipped, ""].join("\n"));
}

/** Builds into `root`, a checkout or an unbuilt package, so that it runs and `npm pack` takes just the result. */
export async function buildForNpm(root: string): Promise<void> {
  using contents = workFolder();
  await buildContents(contents.path);
  copyPaths(contents.path, root, BUILT_PATHS);
  leaveSourceOut(root);
}

/** Packs `contents` into a tarball in the folder `out`, and returns its path. */
export async function packNpm(contents: string, out: string): Promise<string> {
  using stage = workFolder();
  copyPaths(contents, stage.path, [...COPIED_PATHS, "dist"]);
  copyPaths(installPath(""), stage.path, ["package.json", "README.md", LAUNCHER]);
  return join(out, await npmPack(stage.path, out));
}
