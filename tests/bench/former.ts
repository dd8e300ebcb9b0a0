/** Version 0.1.0, taken from git, which the benchmarks of cost run beside the present one. */

import { join } from "node:path";
import { installPath } from "../../core/base/install.ts";
import { mustRun } from "../support/debian_root.ts";
import { layOutAround } from "./installed.ts";

const FORMAT_1 = "c504ec0";

/** Lays it out in `folder`. `load` imports one of its modules under core/, and `command` is what npm installs. */
export async function installFormerIn(folder) {
  Deno.mkdirSync(folder, { recursive: true });
  await mustRun("sh", ["-c", 'git -C "$0" archive "$1" | tar -xC "$2"', installPath(""), FORMAT_1, folder]);
  const load = (path) => import(join(folder, "core", path));
  const { bundlePrograms } = await load("bundle.ts");
  await bundlePrograms(join(folder, "dist/app"));
  return { load, command: layOutAround(folder) };
}
