/**
 * The test command: installs what the tests need, then runs every check and every test. Arguments pick test folders.
 * With --checks it runs only the checks, and with --unit only the tests beside the source. Those need no Debian package.
 */

import { join } from "node:path";
import { filesUnder } from "../core/app/bundle.ts";
import { installPath } from "../core/base/install.ts";
import { installPackages, listedPackages } from "./support/packages.ts";

const SOURCE = ["cli.ts", "main.ts", "core", "ffi", "ui", "packaging"];
/** Tests are not type-checked, but this one file is, which holds it to the real interface. */
const FAKE_OBSERVER = "tests/support/fake_observer.ts";
/** Real apps that are short of CPU drop keys and miss time-outs, so few files run at once. The slow ones start first. */
const JOBS = Number(Deno.env.get("DAYBOOK_TEST_JOBS") ?? 2);
const TESTS = ["tests/packaging", "tests/desktop", "tests", "core", "ffi", "ui"];
const UNIT_TESTS = ["core", "ffi", "ui"];
const FILE_MS = 8 * 60_000;

const filesIn = (paths, name) =>
  [...new Set(paths.map(installPath).flatMap(filesUnder))].filter((file) => name.test(file));

/** Runs Deno, and prints what it said if it fails. */
async function deno(title, ...args) {
  const began = performance.now();
  const signal = AbortSignal.timeout(FILE_MS);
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

async function runChecks() {
  return [
    await deno("format", "fmt", "--check"),
    await deno("lint", "lint"),
    await deno("types", "check", "--quiet", ...filesIn(SOURCE, /(?<!_test)\.tsx?$/), FAKE_OBSERVER),
  ];
}

/** Whether each test at or under `paths` passed. */
async function runTests(paths, jobs) {
  const outcomes = [];
  const reports = Deno.makeTempDirSync();
  const waiting = filesIn(paths, /_test\.tsx?$/).entries();
  await Promise.all(Array.from({ length: jobs }, async () => {
    for (const [index, file] of waiting) outcomes.push(...await runFile(file, join(reports, `${index}.xml`)));
  }));
  Deno.removeSync(reports, { recursive: true });
  return outcomes;
}

const paths = Deno.args.filter((arg) => !arg.startsWith("--"));
const outcomes = [await deno("npm packages", "install", "--frozen", "--quiet")];
if (Deno.args.includes("--checks")) {
  outcomes.push(...await runChecks());
  outcomes.push(...await runTests(["tests/layers_test.ts"], 1));
} else if (Deno.args.includes("--unit")) {
  outcomes.push(...await runTests(paths.length ? paths : UNIT_TESTS, navigator.hardwareConcurrency));
} else {
  await installPackages(listedPackages());
  outcomes.push(...await runChecks());
  outcomes.push(...await runTests(paths.length ? paths : TESTS, JOBS));
}

const passed = outcomes.filter(Boolean).length;
console.log(`${passed} passed, ${outcomes.length - passed} failed`);
Deno.exit(passed < outcomes.length ? 1 : 0);
