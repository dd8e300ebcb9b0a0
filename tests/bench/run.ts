/** `deno task bench [AREA...] [CRANFIELD_FOLDER]` runs the benchmarks in this folder, one after another. */

import { statSync } from "node:fs";
import { join } from "node:path";
import { installPackages, listedPackages } from "../support/packages.ts";

const all = [...Deno.readDirSync(import.meta.dirname)].flatMap(({ name }) => name.match(/^\w+(?=_bench\.ts$)/) ?? [])
  .sort();
const isFolder = (path) => !all.includes(path) && statSync(path, { throwIfNoEntry: false })?.isDirectory();
const folders = Deno.args.filter(isFolder);
const areas = Deno.args.filter((word) => !folders.includes(word));
const unknown = areas.find((area) => !all.includes(area));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". The benchmarks are: ${all.join(", ")}.`);
  Deno.exit(2);
}

await installPackages(listedPackages());
for (const area of areas.length ? areas : all) {
  console.log(`\n== ${area}\n`);
  const args = ["run", "-A", join(import.meta.dirname, `${area}_bench.ts`), ...area === "find" ? folders : []];
  if (!(await new Deno.Command(Deno.execPath(), { args }).spawn().status).success) Deno.exitCode = 1;
}
