import { type FrontWindow, type Observer, ReadError, type WindowKey } from "../../../core/ports/observer.ts";
import { LruCache } from "../../../core/base/lru_cache.ts";
import { profileAmong, profileMarks } from "../../shared/firefox_profile.ts";
import type { MatchedWindow } from "../accessibility/bus.ts";
import type { Frame } from "../accessibility/directory.ts";
import { exposesContent } from "../accessibility/main_part.ts";
import { pageArea } from "../accessibility/page_area.ts";
import type { AccessibleWindow, Focused } from "../accessibility/window.ts";
import { attempt, type Task } from "../native/dbus/task.ts";
import { identify } from "./identity.ts";
import type { DisplayWindow } from "../display/window.ts";
import { x11WindowOf } from "../display/window_key.ts";
import { executableOf, openFilesOf } from "../native/process.ts";
import { C, libc } from "../native/libc.ts";
import { runningApps } from "./running_apps.ts";
import { Sources } from "./sources.ts";

const CONTROLS_REMEMBERED = 8;
const WINDOWS_REMEMBERED = 16;
/** A new window may join the accessibility bus a little later, and say nothing. These are the waits between looks. */
const LOOK_AGAIN_MS = [200, 400, 800, 1600, 3200];

/** Reads the desktop through AT-SPI, with the display server as the source for which window is in front. */
export function openObserver(): Observer {
  // A crash must not leave what was on screen in a core dump, which lies outside the data folder.
  libc.setrlimit(C.RLIMIT_CORE, new BigUint64Array(2));
  const sources = new Sources();
  const { display } = sources;
  const controls = new LruCache<{ window: AccessibleWindow; focused: Focused }>(CONTROLS_REMEMBERED);
  const executables = new LruCache<string>(WINDOWS_REMEMBERED);
  let watched: WindowKey | null = null;
  let unmatched = { key: "", looks: 0, at: Infinity };

  function describe(
    { key, owner, title, classes, pid: known, shell }: DisplayWindow,
    bound?: MatchedWindow,
  ): FrontWindow {
    const pid = known || (bound?.frame.pid ?? 0);
    // A process that is exiting no longer tells what it runs, though its window is still there.
    const executable = executables.get(key) || executableOf(pid);
    executables.set(key, executable);
    const identity = identify(executable, classes, bound?.frame.appName);
    return {
      key,
      ...owner && { owner },
      pid,
      ...identity,
      title,
      accessible: bound !== undefined,
      ...shell && { shell },
    };
  }

  function read<Result>(key: WindowKey, task: (window: AccessibleWindow) => Task<Result>): Result {
    const window = sources.bus?.window(key);
    if (!window) throw new ReadError("the window is not on the accessibility bus");
    return window.connection.run(task(window));
  }

  /** A window may be watched before it is accessible, or across a new connection. */
  function renewWatch(): void {
    const { bus } = sources;
    bus?.watch(watched === null ? undefined : bus.window(watched));
  }

  function front(): FrontWindow | null {
    const { bus } = sources;
    const shown = display.front();
    if (!shown) {
      const active = display.hidesWindows ? bus?.connection.run(bus.active((key) => display.lives(key))) : undefined;
      return active ? describe({ key: active.key, pid: 0, title: active.frame.name, classes: [] }, active) : null;
    }
    if (shown.shell) return describe(shown);
    const bound = bus?.connection.run(attempt(bus.bind(shown, (key) => display.lives(key))));
    if (bound) bound.window.pixelWidth = shown.box?.width;
    const looks = unmatched.key === shown.key ? unmatched.looks : 0;
    unmatched = {
      key: shown.key,
      looks,
      at: bound ? Infinity : performance.now() + (LOOK_AGAIN_MS[looks] ?? Infinity),
    };
    return describe(shown, bound);
  }

  return {
    wait(timeoutMs) {
      const signals = sources.wait(Math.min(timeoutMs, unmatched.at - performance.now()));
      if (performance.now() < unmatched.at) return signals;
      unmatched = { ...unmatched, looks: unmatched.looks + 1, at: Infinity };
      return [...signals, { type: "window" }];
    },
    watch(key) {
      watched = key;
      renewWatch();
    },
    wakeOn: (folder) => sources.wakeOn(folder),
    access: () => sources.access(),
    presence: () => sources.presence(),
    front() {
      const window = front();
      renewWatch();
      return window;
    },
    page: (key, { marks }) =>
      read(key, function* (window) {
        const facts = yield* window.page(marks);
        if (marks && window.toolkit.engine === "gecko") {
          facts.marks.push(...profileMarks(profileAmong(openFilesOf(window.pid))));
        }
        return facts;
      }),
    pageArea(key) {
      const shown = display.front();
      return shown?.key === key ? read(key, (window) => pageArea(window, shown)) : null;
    },
    focus: (key) =>
      read(key, function* (window) {
        const found = yield* window.focus();
        if (found) controls.set(found.control.key, { window, focused: found });
        return found?.control ?? null;
      }),
    value(control, maxChars) {
      const held = controls.get(control.key);
      if (!held) throw new ReadError("the control is no longer known");
      return held.window.connection.run(held.window.value(held.focused, maxChars));
    },
    selection: (key, filter, maxChars) => read(key, (window) => window.selection(filter, maxChars)),
    visible: (key, filter, maxChars) => read(key, (window) => window.visible(filter, maxChars)),
    exposesContent: (key) => read(key, ({ frame, toolkit }) => exposesContent(frame, toolkit)),
    apps(examine) {
      const { bus } = sources;
      const apps = bus?.connection.run(attempt(bus.directory.apps())) ?? [];
      // A browser engine builds its tree only when it is read, so there is nothing to examine before then.
      const exposes = ({ node, name, toolkit }: Frame): boolean =>
        !name || Boolean(toolkit.engine) || bus?.connection.run(attempt(exposesContent(node, toolkit))) !== false;
      return runningApps(
        bus?.connection.run(bus.directory.framesOfAll(apps)) ?? [],
        display.all().filter(({ shell }) => !shell),
        (app, frames) => !examine?.(app) || frames.every(exposes),
      );
    },
    windowsNow() {
      // Under Wayland a window that is hidden, such as a drop-down terminal, is in no list.
      const ids = display.session === "x11" ? display.x11.get()?.ids() : undefined;
      return ids && ((key) => ids.has(x11WindowOf(key) ?? 0));
    },
    monitors: () => display.monitors(),
    close: () => sources.close(),
  };
}
