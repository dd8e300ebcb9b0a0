/** `deno task test:windows`: sets up Wine if need be, then runs the Windows tests. Arguments go to `deno test`. */

import { installPath } from "../../core/base/install.ts";
import { installPackages, listedPackages } from "../support/packages.ts";
import { mustRun } from "../support/debian_root.ts";
import { setUpWine } from "./wine_setup.ts";

const cwd = installPath("");
await installPackages([...listedPackages(), "debootstrap"]);
// Deno's Windows build shares this one's cache, and fetches nothing.
await mustRun(Deno.execPath(), ["install", "--frozen", "--quiet"], { cwd });
await setUpWine();

const files = [...Deno.readDirSync(installPath("tests/windows"))].map(({ name }) => `tests/windows/${name}`)
  .filter((name) => /_(?:test|wine)\.ts$/.test(name)).sort();
const args = ["test", "-A", "--no-check", ...Deno.args, ...files];
Deno.exit((await new Deno.Command(Deno.execPath(), { args, cwd, stdin: "null" }).spawn().status).code);
