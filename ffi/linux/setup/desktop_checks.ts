/** The checks of `doctor` that ask the desktop. None of them reads any text. */

import { ReadError } from "../../../core/ports/observer.ts";
import type { Check, DesktopSetup } from "../../../core/ports/platform.ts";
import { describeCamera } from "../camera/camera.ts";
import { openSessionBus } from "../native/dbus/buses.ts";
import { property } from "../native/dbus/standard.ts";
import { attempt } from "../native/dbus/task.ts";
import { openObserver } from "../observer/observer.ts";
import { NO_DISPLAY, Sources } from "../observer/sources.ts";
import type { Problem } from "../../../core/model.ts";

const TRAY_WATCHER = { bus: "org.kde.StatusNotifierWatcher", path: "/StatusNotifierWatcher" };
const NO_TRAY: Problem = {
  cause: "Nothing on this desktop shows tray icons. Recording works without one.",
  remedy: "On GNOME, install the AppIndicator extension; elsewhere, add a status tray to the panel.",
};
const NO_IDLE: Problem = {
  cause: "The desktop does not tell when you are away, so that time is counted.",
  remedy: "Lock the screen or pause daybook when you leave.",
};

function check(name: string, detail: string, problem?: Problem | false): Check {
  return problem ? { name, ok: false, detail: problem.cause, remedy: problem.remedy } : { name, ok: true, detail };
}

function hasTray(): boolean {
  const bus = openSessionBus();
  const hosted = bus?.run(attempt(property(TRAY_WATCHER, TRAY_WATCHER.bus, "IsStatusNotifierHostRegistered")));
  bus?.close();
  return hosted === true;
}

function checkWindows(hidden: boolean, { missing, advice }: DesktopSetup): Check {
  const offer = missing.length ? `; \`daybook desktop install\` adds ${missing.join(" and ")}` : "";
  const problem = {
    cause: "Native windows without accessibility, such as kitty's, cannot be seen. Their time is an `unseen` gap, " +
      "and their apps are missing from the list of running apps.",
    remedy: advice ?? "daybook has no way to ask this compositor. It can ask GNOME 45 and later, KDE and wlroots.",
  };
  return check("windows", `the title and time of every window are known${offer}`, hidden && problem);
}

export function checkDesktop(setup: DesktopSetup): Check[] {
  const sources = new Sources();
  try {
    const { session, blocked } = sources.access();
    if (blocked === NO_DISPLAY) return [check("display", "", blocked)];
    return [
      check("display", session),
      checkWindows(sources.display.hidesWindows, setup),
      check("accessibility", "it is on, and its bus answers", blocked),
      check("idle time", "the desktop tells it", sources.idleMs() === undefined && NO_IDLE),
      check("tray", "a panel shows tray icons", !hasTray() && NO_TRAY),
      check("screenshots", describeCamera(sources.display)),
    ];
  } finally {
    sources.close();
  }
}

function checkRead(name: string, read: () => string): Check {
  try {
    return check(name, read());
  } catch (error) {
    if (!(error instanceof ReadError)) throw error;
    return { name, ok: false, detail: error.message };
  }
}

export function checkReads(): Check[] {
  const observer = openObserver();
  try {
    return [
      checkRead("presence", () => observer.presence().locked ? "the screen is locked" : "the screen is not locked"),
      checkRead("monitors", () => `${observer.monitors()}`),
      checkRead("apps", () => `${observer.apps().filter(({ readable }) => readable).length} can be read`),
      checkRead("front window", () => {
        const front = observer.front();
        return !front ? "there is none" : front.accessible ? "it is accessible" : "it is not accessible";
      }),
    ];
  } finally {
    observer.close();
  }
}
