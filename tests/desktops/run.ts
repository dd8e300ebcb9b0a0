/** `deno task test:desktops [FILE...]`: builds the Debian tree if need be, then runs the tests on real GNOME and KDE. */

import { installPath } from "../../core/base/install.ts";
import { mustRun } from "../support/debian_root.ts";
import { installPackages } from "../support/packages.ts";
import { setUpDesktops } from "./box.ts";

const cwd = installPath("");
await installPackages(["debootstrap"]);
await mustRun(Deno.execPath(), ["install", "--frozen", "--quiet"], { cwd });
await setUpDesktops();

// These files do not end in _test.ts, which keeps them out of `deno task test`.
const all = [...Deno.readDirSync(import.meta.dirname)].map(({ name }) => `tests/desktops/${name}`)
  .filter((name) => name.endsWith("_desktop.ts")).sort();
const args = ["test", "-A", "--no-check", ...Deno.args.length ? Deno.args : all];
Deno.exit((await new Deno.Command(Deno.execPath(), { args, cwd, stdin: "null" }).spawn().status).code);
