import { Recorder } from "../../core/capture/recorder.ts";
import { ReadError } from "../../core/ports/observer.ts";
import { settingsSchema } from "../../core/settings/schema.ts";
import { openStore } from "../../core/store/mod.ts";
import { scratch } from "./scratch.ts";

const START = Date.parse("2027-03-10T09:00:00Z");
const WAKE_MS = 250;

/** An Observer over windows that the test moves about. `reads` counts every call that touches a window. */
export function fakeDesktop() {
  const windows = new Map();
  let front = null;
  let watched = null;
  let signals = [];
  const signal = (type, more) =>
    (type === "window" || type === "system" || watched === front?.key) && signals.push({ type, ...more });
  const desktop = {
    reads: 0,
    presence: { idleMs: 0, locked: false, inhibited: false, asleep: false },
    blocked: undefined,
  };

  const reading = (read) => (...args) => {
    desktop.reads++;
    if (front?.hung) throw new ReadError("hung");
    return read(...args);
  };
  const controlOf = ({ value: _value, ...control }) => control;
  const fields = () => [...windows.values()].flatMap((window) => [...window.fields.values()]);

  function field(label, options = {}) {
    if (!front.fields.has(label)) {
      const usual = { role: "text_field", hints: [], editable: true, secure: false, frames: [], value: "" };
      front.fields.set(label, { key: `${front.key}/${label}`, label, ...usual });
    }
    return Object.assign(front.fields.get(label), options);
  }

  function focus(label, options) {
    if (front.focused !== (front.focused = field(label, options))) signal("focus");
    return front.focused;
  }

  function set(label, value, change = {}) {
    const control = focus(label);
    control.value = value;
    signal("edit", { control: control.key, ...!desktop.bareEdits && change });
  }

  const observer = {
    wait: () => signals.splice(0),
    watch: (key) => watched = key,
    access: () => ({ session: "fake", blocked: desktop.blocked }),
    presence: () => desktop.presence,
    front() {
      desktop.reads++;
      if (!front) return null;
      const { key, app, title, accessible, shell } = front;
      return { key, pid: 1, app: { id: app, name: app }, aliases: [], title, accessible, shell };
    },
    page: reading(() => ({
      name: front.title,
      marks: [],
      document: front.url && { url: front.url, title: front.title },
    })),
    pageArea: reading(() => front.pageArea ?? null),
    focus: reading(() => front.focused ? controlOf(front.focused) : null),
    value: reading(({ key }, maxChars) => {
      const { value } = fields().find((field) => field.key === key);
      return { text: value.slice(-maxChars), partial: value.length > maxChars };
    }),
    selection: reading(() => front.selection ? { text: front.selection, partial: false } : null),
    visible: reading((_, filter) => {
      const values = [...front.fields.values()].map((field) => filter.field(controlOf(field), () => field.value));
      return { text: [front.text, ...values].filter(Boolean).join("\n"), partial: false };
    }),
    apps: () => [],
    monitors: () => 1,
    close: () => signals = [],
  };

  return Object.assign(desktop, {
    observer,
    focus,
    set,
    /** Brings the window `key` to the front, making it if need be; with no key, no window is in front. */
    open(key, options = {}) {
      if (key && !windows.has(key)) {
        windows.set(key, { key, app: key, title: key, accessible: true, fields: new Map() });
      }
      front = key ? Object.assign(windows.get(key), options) : null;
      signal("window");
    },
    /** Changes the front window's `title`, `url`, `text`, `selection` or `hung`. */
    change(options) {
      Object.assign(front, options);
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
  const store = openStore(box.home, { busyMs: 0 });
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
