/** A cached Debian tree, for programs that this machine's own release lacks. Whatever is mounted in it stays private. */

import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";

/** Runs a program to its end, with its output on this terminal, and throws if it fails. */
export async function mustRun(program, args, options = {}) {
  const { success } = await new Deno.Command(program, { args, stdin: "null", ...options }).spawn().status;
  if (!success) throw new Error(`${program} ${args.join(" ")} failed`);
}

/** The folder `name` in the user's cache, unless the environment `variable` names another. */
export function cacheFolder(name, variable) {
  return Deno.env.get(variable) ?? join(Deno.env.get("XDG_CACHE_HOME") ?? join(Deno.env.get("HOME"), ".cache"), name);
}

/** Runs `build` unless `cache` says that it has been run to its end before. */
export async function once(cache, name, build) {
  const marker = join(cache, `${name}.done`);
  Deno.mkdirSync(cache, { recursive: true });
  using lock = Deno.openSync(join(cache, "lock"), { create: true, write: true });
  await lock.lock(true);
  if (existsSync(marker)) return;
  console.log(`Setting up ${name} in ${cache}`);
  await build();
  Deno.writeTextFileSync(marker, "");
}

/** Makes sure that `cache`/`release` is a tree of that release with `packages` in it. */
export async function buildRoot(cache, release, packages) {
  if (Deno.build.os !== "linux" || Deno.uid() !== 0) {
    throw new Error("These tests need root on Linux, to run debootstrap and chroot.");
  }
  const root = join(cache, release);
  const isolated = (...args) => mustRun("unshare", ["-m", ...args], { env: { DEBIAN_FRONTEND: "noninteractive" } });
  await once(cache, release, async () => {
    rmSync(root, { recursive: true, force: true });
    // All releases share the script "sid". Naming it lets debootstrap build one that is newer than itself.
    await isolated("debootstrap", "--variant=minbase", release, root, "http://deb.debian.org/debian", "sid");
    // No package may start a service, and none needs its manuals.
    Deno.writeTextFileSync(join(root, "usr/sbin/policy-rc.d"), "#!/bin/sh\nexit 101\n", { mode: 0o755 });
    const skipped = ["doc", "man", "help"].map((folder) => `path-exclude=/usr/share/${folder}/*\n`);
    Deno.writeTextFileSync(join(root, "etc/dpkg/dpkg.cfg.d/lean"), `force-unsafe-io\n${skipped.join("")}`);
  });
  // The tree uses the same mirror as this machine, so it holds that mirror's dates to the same standard.
  const dates = new Deno.Command("apt-config", { args: ["dump", "Acquire::Check-Valid-Until"] }).outputSync();
  Deno.writeFileSync(join(root, "etc/apt/apt.conf.d/dates"), dates.stdout);
  const list = createHash("sha256").update(packages.join(" ")).digest("hex").slice(0, 8);
  const install = `mount -t proc proc /proc && apt-get update && apt-get install -y --no-install-recommends "$@"`;
  await once(
    cache,
    `${release}-packages-${list}`,
    () => isolated("chroot", root, "sh", "-c", install, "sh", ...packages),
  );
  // Programs wait for the machine's own name to resolve.
  Deno.writeTextFileSync(join(root, "etc/hosts"), `127.0.0.1 localhost ${Deno.hostname()}\n`);
}
