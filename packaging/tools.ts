/** The other programs that a build runs. */

import { UserError } from "../core/base/errors.ts";
import { ifExists } from "../core/base/files.ts";

/** Runs a program to its end, and returns what it prints. */
export async function runTool(program: string, args: string[], cwd?: string): Promise<string> {
  const child = ifExists(() =>
    new Deno.Command(program, { args, cwd, stdin: "null", stdout: "piped", stderr: "piped" }).spawn()
  );
  if (!child) throw new UserError(`This package is built with ${program}, which is not installed.`);
  const { success, stdout, stderr } = await child.output();
  const decoder = new TextDecoder();
  if (!success) throw new UserError(`${program} ${args.join(" ")} failed: ${decoder.decode(stderr)}`);
  return decoder.decode(stdout);
}

/** Runs `npm pack` of a folder or of a package in the registry, and returns the tarball's name in `destination`. */
export async function npmPack(what: string, destination: string): Promise<string> {
  const args = ["pack", "--ignore-scripts", "--prefer-offline", "--loglevel=error", what];
  return (await runTool("npm", args, destination)).trim();
}
