/** The capture worker: it sleeps in the observer, steps the recorder, and reports what it is doing. */

import { UserError } from "../base/errors.ts";
import { fileIdentity, writeAll } from "../base/files.ts";
import type { Signal } from "../ports/observer.ts";
import type { Observer, Platform } from "../ports/platform.ts";
import type { ListedProblem } from "./answers.ts";
import { log } from "../base/log.ts";
import { standingProblems } from "./problems.ts";
import { failure, HEARTBEAT_MS, type Report, withoutKey } from "./report.ts";
import { lockIdentity } from "./tenancy.ts";
import { tidier } from "../base/memory.ts";
import type { Screenshots } from "../screenshots/mod.ts";
import { saveSwitches, settingsStamp, watchSettings } from "../settings/file.ts";
import type { Settings } from "../settings/schema.ts";
import { historyPath, openStore, recoverHistory, removeAbandonedDraft, StoreError } from "../store/mod.ts";
import { systemClock } from "../base/clock.ts";
import { channelFile } from "../base/home.ts";
import { ChannelSource } from "../capture/channel/source.ts";
import { sleep } from "../base/sleep.ts";
import type { OcrSource } from "../capture/ocr/mod.ts";
import { Recorder } from "../capture/recorder.ts";
import type { Problem } from "../model.ts";
import { type HistoryKeys, KeyError, type Keys, openKeys } from "../keys/mod.ts";

/** The longest sleep, and so the longest that a change of settings goes unnoticed where nothing wakes the worker. */
const WAKE_MS = 500;
/** Signals that come in a rush are taken together. */
const PACE_MS = 20;
/** While only the front window's text changes, steps are brief, but for one in this time. */
const BRIEF_MS = 2000;
/** Where the observer tells of changes in the data folder, it is looked through this often all the same. */
const FOLDER_MS = 14_000;
/** The store is not waited for: what is captured queues instead. Writing needs only the last pages of each table. */
const STORE = { busyMs: 100, cacheKib: 256, sealing: false, isRecorder: true };
/** The event loop runs for this long between steps while a picture goes to Tesseract and its words come back. */
const OCR_TURN_MS = 40;
const RETRY_MS = 2000;
/** A history that has gone is not made again at once, since its folder may be on its way out too. */
const SETTLE_MS = 500;
/** A recovery copies the whole history, so one that has failed is not tried again at once. */
const RETRY_RECOVERY_MS = 15_000;

const FOLDER_GONE = {
  cause: "The data folder, or the lock in it, was deleted or moved.",
  remedy: "Without its folder daybook stops. `daybook start` runs it again.",
};
const RECOVERING = {
  cause: "The history is damaged, and what can be read of it is being recovered.",
  remedy: "Recording then goes on by itself. `daybook status` will say what was recovered.",
};

const encrypting = (share = 0): Problem => ({
  cause: `The history is being encrypted, which is done only once (${Math.floor(100 * share)}%).`,
  remedy: "Recording then goes on by itself.",
});

const isOfText = ({ type }: Signal): boolean => type === "edit" || type === "content";

export interface Capture {
  home: string;
  platform: Platform;
  /** The `lockIdentity` of the data folder that is to be recorded into. */
  lock?: number;
  /** Sleeps for at most `ms`, and says whether the worker is to stop. */
  stopsWithin(ms: number): boolean;
  /** Hears of each report that differs from the one before. */
  tell(report: Report): void;
}

/** Sends reports to the tray, and to the supervisor on stdout without the parts that only the tray needs. */
function reporter(tell: Capture["tell"]): (report: Report) => void {
  let told: Pick<Report, "app" | "visit"> = {};
  let last = { line: "", at: 0 };
  return (report) => {
    const { app, visit, ...rest } = report;
    const line = JSON.stringify(rest);
    const at = performance.now();
    if (line !== last.line || visit !== told.visit || app?.id !== told.app?.id) {
      told = report;
      tell(report);
    }
    if (line === last.line && at - last.at < HEARTBEAT_MS) return;
    last = { line, at };
    writeAll(Deno.stdout, `${line}\n`);
  };
}

/** Throws a KeyError while a new history could not have a key. Other faults are reported by the first write. */
function requireKey(keys: Keys): void {
  try {
    keys.create();
  } catch (error) {
    if (error instanceof KeyError) throw error;
  }
}

/** Records until it is told to stop, or until the history or its folder is no longer the one that it began with. */
async function record(
  { home, platform, lock, stopsWithin }: Capture,
  observer: Observer,
  keys: Keys,
  report: (report: Report) => void,
): Promise<void> {
  using stack = new DisposableStack();
  removeAbandonedDraft(home);
  const onUpgrade = (share?: number): void => report(failure(encrypting(share)));
  const store = stack.adopt(openStore(home, { ...STORE, keys, onUpgrade }), (store) => store.close());
  // This upgrades an old history, after which it is another file.
  store.checkFile();
  let history = fileIdentity(historyPath(home));
  // Nothing is read from the screen until there is a key to store it with.
  if (history === undefined) requireKey(keys);
  store.checkFile();
  const isDisplaced = (): boolean =>
    lockIdentity(home) !== lock || (history !== undefined && fileIdentity(historyPath(home)) !== history);
  /** No file can have changed since the settings were read. Inside a transaction that is never taken on trust. */
  let isFolderKnown = false;
  const journal: typeof store = {
    ...store,
    write(work) {
      // The ids that the recorder holds mean nothing in another file.
      if (isDisplaced()) throw new StoreError("busy", "The history was deleted or moved.");
      const result = store.write((...tools) => {
        isFolderKnown = false;
        return work(...tools);
      });
      history ??= fileIdentity(historyPath(home));
      return result;
    },
  };
  const readSettings = watchSettings(home);
  let settings: Settings | undefined;

  function currentSettings(): Settings {
    if (isFolderKnown && settings) return settings;
    isFolderKnown = false;
    settings = readSettings();
    isFolderKnown = true;
    return settings;
  }

  let woken = observer.wakeOn?.(home);
  const openPipe = await platform.loadPipe?.();
  const channel = new ChannelSource(() => {
    const pipe = openPipe?.(channelFile(home));
    if (pipe?.folder) woken &&= observer.wakeOn?.(pipe.folder);
    return pipe;
  });
  stack.defer(() => channel.close());
  const recorder = new Recorder({
    observer,
    journal,
    clock: systemClock,
    settings: currentSettings,
    sources: [channel],
  });
  stack.defer(() => recorder.close());
  const tidy = tidier(platform.releaseMemory);
  let screenshots: Screenshots | undefined;
  let ocr: OcrSource | undefined;
  let checked = { stamp: "", due: 0, standing: [] as ListedProblem[] };

  /** Looks for what is wrong beside the recorder, when the settings have changed or it is time to. */
  function checkStanding(stamp: string, at: number): void {
    if (stamp === checked.stamp && at < checked.due) return;
    keys.moveToKeyring();
    const standing = standingProblems({ home, now: Date.now(), settings });
    const unlisted = standing.every(({ id }) => id !== "ocr") ? ocr?.problem : undefined;
    if (unlisted) standing.push({ id: "ocr", ...unlisted, stopsRecording: false });
    checked = { stamp, due: at + RETRY_MS, standing };
  }

  function reportCondition(): void {
    const { stamp, standing } = checked;
    const digestMinutes = settings?.digests.enabled ? settings.digests.minutes : undefined;
    report({ ...recorder.condition, stamp, pausedUntil: settings?.pause?.until, digestMinutes, standing });
  }

  /** Looks through the data folder, and returns the stamp of the settings. */
  function checkFolder(at: number): string {
    if (at >= checked.due) saveSwitches(home);
    store.checkFile();
    isFolderKnown = false;
    return settingsStamp(home);
  }

  const due = { folder: 0, fullStep: 0 };
  for (let signals = observer.wait(0), steppedAt = 0;;) {
    const at = performance.now();
    const checksFolder = !woken || at >= due.folder || signals.some(({ type }) => type === "system");
    if (checksFolder && isDisplaced()) return;
    const stamp = checksFolder ? checkFolder(at) : undefined;
    if (checksFolder) due.folder = at + FOLDER_MS;
    const brief = !checksFolder && at < due.fullStep && signals.length > 0 && signals.every(isOfText);
    if (!brief) due.fullStep = at + BRIEF_MS;
    recorder.step(signals, { brief });
    if (recorder.ledger.fault?.fault === "damaged") throw recorder.ledger.fault;
    if (stamp !== undefined) checkStanding(stamp, at);
    if (!brief) reportCondition();
    if (settings?.screenshots.enabled && !screenshots) {
      screenshots = stack.use(
        await (await import("../screenshots/mod.ts")).openScreenshots(home, platform, observer, keys),
      );
      recorder.photographer = screenshots.photographer;
    }
    if (settings?.ocr.apps.length && !ocr) {
      ocr = stack.use(await (await import("../capture/ocr/mod.ts")).openOcr(platform, observer, () => settings));
      recorder.addSource(ocr);
    }
    if (ocr?.busy) await sleep(OCR_TURN_MS);
    if (screenshots?.encoder.busy) await screenshots.encoder.turn();
    tidy(signals.length > 0);
    const rush = signals.length > 0 && performance.now() - steppedAt < 2 * PACE_MS;
    steppedAt = performance.now();
    const gatherMs = Math.min(recorder.gatherMs, recorder.due - steppedAt);
    if (stopsWithin(Math.max(rush ? PACE_MS : 0, signals.every(isOfText) ? gatherMs : 0))) return;
    const longest = woken && !screenshots?.encoder.busy ? HEARTBEAT_MS : WAKE_MS;
    signals = observer.wait(Math.ceil(Math.max(1, Math.min(longest, recorder.due - performance.now()))));
  }
}

/** Replaces a damaged history. Reports go on meanwhile, so that a long recovery is not taken for a hang. */
function recover(home: string, keys: HistoryKeys, report: (report: Report) => void): void {
  const showProgress = (): void => report(failure(RECOVERING));
  const { kept, recovered } = recoverHistory(home, keys, showProgress);
  log(home, `the history was damaged, and is kept as ${kept}; ${recovered.events} events were recovered`);
}

const isDamage = (error: unknown): boolean => error instanceof StoreError && error.fault === "damaged";

/** Records until it is told to stop. What the user can put right is reported, and tried again. */
export async function capture(job: Capture): Promise<void> {
  const report = reporter(job.tell);
  const keys = await openKeys(job.home, job.platform, 0);
  let observer: Observer | undefined;

  /** Shows `trouble` for `ms`, or until the worker is to stop. */
  function waitOut(trouble: Report, ms: number): void {
    for (let waited = 0; waited < ms; waited += RETRY_MS) {
      report(trouble);
      observer?.wait(0);
      if (job.stopsWithin(RETRY_MS)) return;
    }
  }

  function waitOutError(error: unknown, ms: number): void {
    if (!(error instanceof UserError)) throw error;
    if (error instanceof KeyError) return waitOut(withoutKey(error.problem), RETRY_MS);
    waitOut(failure({ cause: error.message, remedy: "Recording goes on by itself once that is put right." }), ms);
  }

  do {
    try {
      if (lockIdentity(job.home) !== job.lock) waitOut(failure(FOLDER_GONE), RETRY_MS);
      else await record(job, observer ??= await job.platform.openObserver(), keys, report);
    } catch (error) {
      if (isDamage(error)) {
        await Promise.try(recover, job.home, keys, report).catch((cause) => waitOutError(cause, RETRY_RECOVERY_MS));
      } else waitOutError(error, RETRY_MS);
    }
  } while (!job.stopsWithin(SETTLE_MS));
}
