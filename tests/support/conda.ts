import { join } from "node:path";
import { cacheFolder, mustRun, once } from "./debian_root.ts";

/** Installs a program from conda-forge into a folder of its own, once, and returns that folder's bin/. */
export async function condaProgram(name) {
  const cache = cacheFolder("daybook-conda", "DAYBOOK_CONDA_CACHE");
  const prefix = join(cache, name);
  await once(cache, name, async () => {
    const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge", name];
    await mustRun("micromamba", args).catch((cause) => {
      throw new Error(`${name} could not be installed. This test needs micromamba on the PATH.`, { cause });
    });
  });
  return join(prefix, "bin");
}
