import { Recorder } from "../../core/capture/recorder.ts";
import { settingsSchema } from "../../core/settings/schema.ts";
import { fakeObserver } from "./fake_observer.ts";
import { scratch } from "./scratch.ts";
import { openTestStore } from "./store.ts";

const START = Date.parse("2027-03-10T09:00:00Z");
const WAKE_MS = 250;

/** An Observer over windows that the test moves about. `reads` counts every call that touches a window. */
export function fakeDesktop() {
  const windows = new Map();
  const presence = { idleMs: 0, locked: false, inhibited: false, asleep: false };
  const desktop = { windows, front: null, watched: null, signals: [], reads: 0, presence };

  function signal(type, more) {
    const heard = type === "window" || type === "system" || desktop.watched === desktop.front?.key;
    if (heard) desktop.signals.push({ type, ...more });
  }

  function field(label, options = {}) {
    if (!desktop.front.fields.has(label)) {
      const usual = { role: "text_field", hints: [], editable: true, secure: false, frames: [], value: "" };
      desktop.front.fields.set(label, { key: `${desktop.front.key}/${label}`, label, ...usual });
    }
    return Object.assign(desktop.front.fields.get(label), options);
  }

  function focus(label, options) {
    if (desktop.front.focused !== (desktop.front.focused = field(label, options))) signal("focus");
    return desktop.front.focused;
  }

  function set(label, value, change = {}) {
    const control = focus(label);
    control.value = value;
    signal("edit", { control: control.key, ...!desktop.bareEdits && change });
  }

  return Object.assign(desktop, {
    observer: fakeObserver(desktop),
    focus,
    set,
    /** Brings the window `key` to the front, making it if need be; with no key, no window is in front. */
    open(key, options = {}) {
      if (key && !windows.has(key)) {
        windows.set(key, { key, app: key, title: key, accessible: true, fields: new Map() });
      }
      desktop.front = key ? Object.assign(windows.get(key), options) : null;
      signal("window");
    },
    /** Changes the front window's `title`, `url`, `text`, `selection` or `hung`. */
    change(options) {
      Object.assign(desktop.front, options);
      signal("text" in options ? "content" : "selection" in options ? "selection" : "window");
    },
    type(label, text) {
      for (const inserted of text) set(label, field(label).value + inserted, { inserted });
    },
    backspace: (label) => set(label, field(label).value.slice(0, -1), { removed: field(label).value.at(-1) }),
    clear: (label) => set(label, "", { removed: field(label).value }),
    system(presence) {
      Object.assign(desktop.presence, presence);
      signal("system");
    },
  });
}

/** A recorder on a fake desktop and clock, writing to a real store. Use it with `await using`. */
export function recorderWithFakeDesktop(initial = {}, sources = []) {
  const moment = { wallMs: START, monotonicMs: 0 };
  const box = scratch({ now: () => moment.wallMs });
  const store = openTestStore(box.home, { busyMs: 0 });
  const desktop = fakeDesktop();
  let settings = settingsSchema.parse({ enabled: true, ...initial });
  const start = () =>
    new Recorder({
      observer: desktop.observer,
      journal: store,
      sources,
      clock: () => ({ ...moment }),
      settings() {
        if (settings instanceof Error) throw settings;
        return settings;
      },
    });
  let recorder = start();

  /** Lets time pass as the worker would. With `idle` the user touches nothing meanwhile. */
  function advance(ms, { idle = false } = {}) {
    for (const end = moment.monotonicMs + ms;;) {
      recorder.step(desktop.observer.wait(0));
      const step = Math.min(
        end - moment.monotonicMs,
        Math.max(1, Math.min(WAKE_MS, recorder.due - moment.monotonicMs)),
      );
      if (step <= 0) return;
      moment.monotonicMs += step;
      moment.wallMs += step;
      desktop.presence.idleMs = idle ? desktop.presence.idleMs + step : 0;
    }
  }

  const seconds = ({ start, end }) => Math.round((Date.parse(end) - Date.parse(start)) / 1000);
  const events = (kind) => [...store.events()].filter((event) => !kind || event.kind === kind);
  return {
    ...box,
    desktop,
    get recorder() {
      return recorder;
    },
    /** Starts a new recorder, without letting the old one finish. */
    crash: () => recorder = start(),
    store,
    clock: { advance, now: () => moment.wallMs, jump: (ms) => moment.wallMs += ms },
    /** Replaces the settings; an Error makes them unreadable. */
    configure: (next) => settings = next instanceof Error ? next : settingsSchema.parse({ enabled: true, ...next }),
    events,
    typed: () => events("text.committed").map(({ text, reason }) => [text, reason]),
    snapshots: () => events("content.snapshot").map(({ text }) => text),
    /** Ends the recording, and gives each visit and gap in order, with its seconds. */
    finish() {
      recorder.close();
      const visits = [...store.visits()].map((visit) => ({ ...visit, what: visit.window.title ?? visit.app.id }));
      const gaps = [...store.gaps()].map((gap) => ({ ...gap, what: `(${gap.reason})` }));
      return [...visits, ...gaps].sort((a, b) => a.start.localeCompare(b.start) || a.end.localeCompare(b.end))
        .map((stretch) => [stretch.what, seconds(stretch)]);
    },
    async [Symbol.asyncDispose]() {
      store.close();
      await box[Symbol.asyncDispose]();
    },
  };
}
