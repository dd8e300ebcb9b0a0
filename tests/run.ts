/** The test command: installs what the tests need, then runs every check and every test. Arguments pick test folders. */

import { join } from "node:path";
import { filesUnder } from "../core/app/bundle.ts";
import { installPath } from "../core/base/install.ts";
import { installPackages, listedPackages } from "./support/packages.ts";

const SOURCE = ["cli.ts", "main.ts", "core", "ffi", "ui", "packaging"];
/** Real apps that are short of CPU drop keys and miss time-outs, so few files run at once. The slow ones start first. */
const JOBS = Number(Deno.env.get("DAYBOOK_TEST_JOBS") ?? 2);
const TESTS = ["tests/packaging", "tests/desktop", "tests", "core", "ffi", "ui"];
const FILE_MS = 8 * 60_000;

const filesIn = (paths, name) =>
  [...new Set(paths.map(installPath).flatMap(filesUnder))].filter((file) => name.test(file));

/** Runs Deno, and prints what it said if it fails. */
async function deno(title, ...args) {
  const [began, signal] = [performance.now(), AbortSignal.timeout(FILE_MS)];
  const command = new Deno.Command(Deno.execPath(), { args, signal, cwd: installPath(""), stdin: "null" });
  const { success, stdout, stderr } = await command.output();
  console.log(`${success ? "ok    " : "FAILED"} ${title} (${((performance.now() - began) / 1000).toFixed(1)} s)`);
  if (!success) console.log("%s", new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr));
  return success;
}

/** Whether each test of the file passed. Each file has a process of its own, since some change the environment. */
async function runFile(file, report) {
  const success = await deno(
    file.slice(installPath("").length + 1),
    "test",
    "-A",
    "--no-check",
    `--junit-path=${report}`,
    file,
  );
  const cases = (await Deno.readTextFile(report).catch(() => "")).split("<testcase ").slice(1);
  // A test that is skipped has not passed.
  const outcomes = cases.map((xml) => !/<(?:failure|error|skipped)\b/.test(xml));
  return success || outcomes.includes(false) ? outcomes : [...outcomes, false];
}

await installPackages(listedPackages());
const outcomes = [
  await deno("npm packages", "install", "--frozen", "--quiet"),
  await deno("format", "fmt", "--check"),
  await deno("lint", "lint"),
  await deno("types", "check", "--quiet", ...filesIn(SOURCE, /(?<!_test)\.tsx?$/)),
];

const reports = Deno.makeTempDirSync();
const waiting = filesIn(Deno.args.length ? Deno.args : TESTS, /_test\.tsx?$/).entries();
await Promise.all(Array.from({ length: JOBS }, async () => {
  for (const [index, file] of waiting) outcomes.push(...await runFile(file, join(reports, `${index}.xml`)));
}));
Deno.removeSync(reports, { recursive: true });

const passed = outcomes.filter(Boolean).length;
console.log(`${passed} passed, ${outcomes.length - passed} failed`);
Deno.exit(passed < outcomes.length ? 1 : 0);
