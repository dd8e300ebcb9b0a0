/** Builds, once, a Debian 13 tree that holds Wine 10 and Deno's Windows build. Older Wines cannot start Deno. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildRoot, cacheFolder, mustRun, once } from "../support/debian_root.ts";

export const CACHE = cacheFolder("daybook-wine", "DAYBOOK_WINE_CACHE");
export const ROOTFS = join(CACHE, "trixie");
export const DENO_EXE = join(CACHE, `deno-${Deno.version.deno}`, "deno.exe");

const PACKAGES = ["wine", "wine64", "mingw-w64-common", "fonts-wine"];

async function unpack(name, version, cwd) {
  Deno.mkdirSync(cwd, { recursive: true });
  await mustRun("npm", ["pack", "--silent", `${name}@${version}`], { cwd, stdout: "null" });
  const archive = join(cwd, `${name.slice(1).replace("/", "-")}-${version}.tgz`);
  await mustRun("tar", ["xzf", archive, "--strip-components=1"], { cwd });
  Deno.removeSync(archive);
}

/** Puts the Windows build of `deno bundle`'s helper beside the Linux one in `denoDir`, so that Wine fetches nothing. */
export async function provideBundler(denoDir) {
  await mustRun(Deno.execPath(), ["bundle", "--quiet", import.meta.filename], { stdout: "null" });
  for (const { name } of Deno.readDirSync(join(denoDir, "dl"))) {
    const [version] = /(?<=^esbuild-)[\d.]+/.exec(name) ?? [];
    const target = join(denoDir, "dl", name, "esbuild-win32-x64.exe");
    if (!version || existsSync(target)) continue;
    await once(CACHE, name, () => unpack("@esbuild/win32-x64", version, join(CACHE, name)));
    Deno.copyFileSync(join(CACHE, name, "esbuild.exe"), target);
  }
}

/** Installs what is missing from the cache: about 2.5 GB and a few minutes the first time. */
export async function setUpWine() {
  if (Deno.build.arch !== "x86_64") throw new Error("The Wine tests need an x86-64 machine.");
  await buildRoot(CACHE, "trixie", PACKAGES);
  await once(CACHE, `deno-${Deno.version.deno}`, () => unpack("@deno/win32-x64", Deno.version.deno, dirname(DENO_EXE)));
}
