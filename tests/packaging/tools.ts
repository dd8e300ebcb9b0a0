import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { filesUnder } from "../../core/app/bundle.ts";
import { describeProgram } from "../../core/cli/program.ts";
import { BUNDLE, installPath } from "../../core/base/install.ts";
import { addonName, addonSource } from "../../core/base/sqlite_addon.ts";
import { put } from "../../packaging/contents.ts";

const PATIENCE_MS = 180_000;

/** Runs `argv` to its end. */
export async function run([program, ...args], { input = undefined, ...options } = {}) {
  const pipes = { stdin: input === undefined ? "null" : "piped", stdout: "piped", stderr: "piped" };
  const child = new Deno.Command(program, { args, signal: AbortSignal.timeout(PATIENCE_MS), ...pipes, ...options })
    .spawn();
  const feeding = input === undefined || new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), feeding]);
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** The output of `argv`, which must succeed. */
export async function output(argv, options) {
  const { code, stdout, stderr } = await run(argv, options);
  assert.equal(code, 0, `${argv.join(" ")}: ${stderr}`);
  return stdout;
}

/** A folder for the front of PATH, in which each of `programs` fails. */
export function failing(folder, ...programs) {
  for (const name of programs) put(join(folder, name), `#!/bin/sh\necho "${name} was run" >&2\nexit 1\n`, 0o755);
  return folder;
}

/** Every command and subcommand that the help shows, as `{path, command}`. */
export async function everyCommand() {
  const under = (parent, path) =>
    parent.createHelp().visibleCommands(parent).filter((command) => command.name() !== "help")
      .flatMap((
        command,
      ) => [{ path: [...path, command.name()], command }, ...under(command, [...path, command.name()])]);
  return under(await describeProgram(), []);
}

/** Checks that the package in `folder` holds the SQLite libraries of just these `systems`, and every integration. */
export function assertComplete(folder, systems) {
  const libraries = filesUnder(join(folder, BUNDLE)).filter((file) => file.endsWith(".node"));
  assert.deepEqual(libraries, systems.map((system) => join(folder, BUNDLE, addonName(system))).sort());
  const originals = [
    ...systems.map((system) => [join(BUNDLE, addonName(system)), addonSource(system)]),
    ...filesUnder(installPath("integrations")).map((file) => [relative(installPath(""), file), file]),
  ];
  for (const [path, original] of originals) {
    assert.ok(readFileSync(join(folder, path)).equals(readFileSync(original)), `${path} differs`);
  }
}

/** Commits all that is in the repository `folder`. */
export async function commitAll(folder) {
  await output(["git", "add", "--all"], { cwd: folder });
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  await output(["git", ...author, "commit", "--quiet", "--no-verify", "--message=test"], { cwd: folder });
}

/** Makes `folder` a clean clone of the working tree, with what is not yet committed. */
export async function cloneWorkingTree(folder) {
  const listed = await output(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: installPath(""),
  });
  for (const name of listed.split("\0").filter((name) => name && existsSync(installPath(name)))) {
    cpSync(installPath(name), join(folder, name));
  }
  await output(["git", "init", "--quiet", folder]);
  await commitAll(folder);
  return folder;
}

/** Makes the clone in `folder` the release `version`, whose bundle has other chunks. */
export async function release(folder, version) {
  for (const path of ["package.json", "core/base/version.ts"].map((name) => join(folder, name))) {
    Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace(/(version"?(?::| =) )"[^"]+"/i, `$1"${version}"`));
  }
  await commitAll(folder);
}
