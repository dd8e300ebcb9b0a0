/** The small parent of the tray process. It restarts that process when it ends or its heartbeat stops. */

import { messageOf, UserError } from "../base/errors.ts";
import { holdBundle, selfCommand, spawnSelf } from "../base/install.ts";
import { sleep } from "../base/sleep.ts";
import { killIfRunning } from "../base/kill.ts";
import { Chores } from "./chores.ts";
import { linesOf } from "../base/lines.ts";
import { log } from "../base/log.ts";
import { failure, type Orders, problemsOf, type Report, type Running } from "./report.ts";
import { takeLock, Tenancy, TENANCY_CHECK_MS } from "./tenancy.ts";
import { tidier } from "../base/memory.ts";
import { advise, summarise } from "./wording.ts";

/** A child that is silent for more checks than this in a row is hung. */
const SILENT_CHECKS = 5;
/** This many crashes in a row are a failure, and each further one doubles the wait. */
const CRASHES_TO_FAIL = 3;
const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 60_000;
/** A process that has captured for this long has broken the row. */
const HEALTHY_MS = 30_000;
const RESTART_MS = 200;
const STOP_MS = 8000;

function holdAfter(crashes: number, ending: string): Orders["hold"] {
  if (crashes < CRASHES_TO_FAIL) return undefined;
  const ms = Math.min(FIRST_WAIT_MS * 2 ** (crashes - CRASHES_TO_FAIL), LONGEST_WAIT_MS);
  const problem = {
    cause: `The recorder has stopped ${crashes} times in a row, last with ${ending}.`,
    remedy: `It is tried again after ${ms / 1000} s. \`daybook doctor --self-test\` may say why.`,
  };
  return { ms, report: failure(problem) };
}

function printState(report: Report, json: boolean): void {
  const { state, problem, pausedUntil } = report;
  const news = { state, problem, problems: problemsOf(report), pausedUntil, running: true };
  try {
    console.log("%s", json ? JSON.stringify(news) : [summarise(news), ...advise(news)].join("\n  "));
  } catch {
    // The output may go to a file on the disk that is full.
  }
}

/** Runs the app until it is told to stop, and prints each change of state. */
export async function supervise({ home, tray, json }: { home: string; tray: boolean; json: boolean }): Promise<void> {
  using _bundle = holdBundle();
  const running: Running = { supervisor: Deno.pid, pid: null };
  const chores = new Chores(home);
  let child: Deno.ChildProcess | undefined;
  let stopping = false;
  let missed = 0;
  let evicted = false;
  /** The child that was told to end, and so has not crashed. */
  let dismissed: Deno.ChildProcess | undefined;
  const tidy = tidier();
  using tenancy = new Tenancy(home, await takeLock(home), (request) => {
    if (request === "stop") stop();
    return running;
  });

  function dismissChild(): void {
    const ending = child;
    dismissed = ending;
    ending?.stdin.close().catch(() => {});
    Deno.unrefTimer(setTimeout(() => killIfRunning(ending, "SIGKILL"), STOP_MS));
  }

  function stop(): void {
    stopping = true;
    dismissChild();
  }

  /** Ends the app if it has lost its folder, and replaces the child if its orders no longer hold. */
  function checkTenancy(): void {
    if (stopping) return;
    const { identity, obstacle } = tenancy;
    evicted = !tenancy.renew();
    if (evicted) stop();
    else if (tenancy.identity !== identity || tenancy.obstacle !== obstacle) dismissChild();
  }

  function hear(report: Report): void {
    const before = running.report;
    running.report = report;
    missed = 0;
    tidy(false);
    if (report.state === before?.state && report.problem?.cause === before.problem?.cause) return;
    // A new log would keep a folder that is being deleted from going.
    if (tenancy.isIntact()) log(home, `${report.state} ${report.problem?.cause ?? ""}`.trim());
    printState(report, json);
  }

  function startChild(orders: Orders): Deno.ChildProcess | undefined {
    try {
      return spawnSelf(selfCommand("main", JSON.stringify(orders)), { stdin: "piped", stdout: "piped" });
    } catch (error) {
      hear(failure({
        cause: `The recorder cannot be started: ${messageOf(error)}`,
        remedy: "It is tried again until it can be. Unless an upgrade is under way, install daybook again.",
      }));
    }
  }

  async function followChild(started: Deno.ChildProcess, orders: Orders): Promise<Deno.CommandStatus> {
    running.pid = started.pid;
    missed = -Math.ceil((orders.hold?.ms ?? 0) / TENANCY_CHECK_MS);
    for await (const line of linesOf(started.stdout)) {
      if (!line.startsWith('{"')) continue;
      hear(JSON.parse(line));
      // The worker is the first to notice that the folder has gone.
      if (running.report?.state === "failed") checkTenancy();
    }
    const status = await started.status;
    child = undefined;
    running.pid = null;
    await started.stdin.close().catch(() => {});
    return status;
  }

  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP"];
  for (const signal of signals) Deno.addSignalListener(signal, stop);
  // Checks are counted and not timed, so that the machine's sleep is not taken for a hang.
  const watchdog = setInterval(() => {
    checkTenancy();
    if (stopping || tenancy.obstacle) return;
    missed++;
    if (missed > SILENT_CHECKS) killIfRunning(child, "SIGKILL");
    chores.runDue(Date.now(), running.report?.digestMinutes);
  }, TENANCY_CHECK_MS);
  if (!tenancy.obstacle) chores.runDue(Date.now(), undefined);

  for (let orders: Orders = { tray, first: true }, crashes = 0; !stopping;) {
    const began = performance.now();
    orders.lock = tenancy.identity;
    if (tenancy.obstacle) {
      orders.hold = { report: failure(tenancy.obstacle) };
      hear(orders.hold.report);
    } else if (orders.hold?.ms === undefined) orders.hold = undefined;
    const started = startChild(orders);
    child = started;
    if (!started) {
      await sleep(FIRST_WAIT_MS);
      continue;
    }
    const { success, code, signal } = await followChild(started, orders);
    if (success || stopping) break;
    if (started === dismissed) {
      orders = { tray: orders.tray, first: false };
      running.report = undefined;
      continue;
    }
    const captured = performance.now() - began - (orders.hold?.ms ?? 0);
    const ending = missed > SILENT_CHECKS ? "a hang" : signal ?? `exit code ${code}`;
    log(home, `the capture process ended with ${ending}`);
    crashes = captured > HEALTHY_MS ? 1 : crashes + 1;
    // A process that ends before it has begun to capture may have been ended by its tray.
    orders = { tray: tray && captured >= 0, first: false, hold: holdAfter(crashes, ending) };
    if (orders.hold) hear(orders.hold.report);
    else running.report = undefined;
    await sleep(captured < 0 ? FIRST_WAIT_MS : RESTART_MS);
  }
  clearInterval(watchdog);
  for (const signal of signals) Deno.removeSignalListener(signal, stop);
  await chores.stop();
  if (evicted) throw new UserError(`The data folder ${home} was deleted or moved, so daybook has stopped.`);
  log(home, "stopped");
}
