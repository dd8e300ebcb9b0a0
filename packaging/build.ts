/** `deno task package [npm] [deb] [windows] [macos]`: builds those packages, or all of them, into dist/packages/. */

import { printError, UserError } from "../core/base/errors.ts";
import { installPath } from "../core/base/install.ts";
import { buildContents, workFolder } from "./contents.ts";
import { packDeb } from "./deb.ts";
import { packMacos } from "./macos.ts";
import { packNpm } from "./npm.ts";
import { packWindows } from "./windows.ts";

type Packer = (contents: string, out: string) => Promise<string>;

const KINDS: Record<string, Packer[]> = {
  npm: [packNpm],
  deb: [packDeb],
  windows: [packWindows],
  macos: (["arm64", "x64"] as const).map((arch) => (contents, out) => packMacos(contents, out, arch)),
};

async function build(kinds: string[]): Promise<void> {
  const unknown = kinds.find((kind) => !Object.hasOwn(KINDS, kind));
  if (unknown) throw new UserError(`There is no package "${unknown}". Name any of ${Object.keys(KINDS).join(", ")}.`);
  const out = installPath("dist/packages");
  Deno.mkdirSync(out, { recursive: true });
  using contents = workFolder();
  await buildContents(contents.path);
  // One that cannot be built here, such as the .deb on a Mac, does not stop the others.
  for (const pack of kinds.flatMap((kind) => KINDS[kind]!)) {
    await pack(contents.path, out).then(console.log, printError);
  }
}

await build(Deno.args.length ? Deno.args : Object.keys(KINDS)).catch(printError);
