/** The fake desktop's Observer. Unlike the tests it is type-checked, so it cannot drift from the real interface. */

import type { Access, Area, Control, Observer, Presence } from "../../core/ports/observer.ts";
import { ReadError, type Signal, type WindowKey } from "../../core/ports/observer.ts";

export type FakeField = Control & { value: string };

export interface FakeWindow {
  key: WindowKey;
  app: string;
  title: string;
  accessible: boolean;
  fields: Map<string, FakeField>;
  focused?: FakeField;
  shell?: true;
  url?: string;
  text?: string;
  selection?: string;
  pageArea?: Area;
  hung?: boolean;
}

export interface FakeState {
  windows: Map<WindowKey, FakeWindow>;
  front: FakeWindow | null;
  watched: WindowKey | null;
  signals: Signal[];
  /** Counts every call that touches a window. */
  reads: number;
  presence: Presence;
  /** The system cannot list its windows. */
  hidesWindows?: boolean;
  blocked?: Access["blocked"];
}

export function fakeObserver(state: FakeState): Observer {
  function readFront(): FakeWindow {
    state.reads++;
    if (!state.front || state.front.hung) throw new ReadError("hung");
    return state.front;
  }
  const controlOf = ({ value: _value, ...control }: FakeField): Control => control;

  return {
    wait: () => state.signals.splice(0),
    watch: (key) => state.watched = key,
    access: () => ({ session: "fake", blocked: state.blocked }),
    presence: () => state.presence,
    front() {
      state.reads++;
      if (!state.front) return null;
      const { key, app, title, accessible, shell } = state.front;
      return { key, pid: 1, app: { id: app, name: app }, aliases: [], title, accessible, shell };
    },
    page() {
      const { title, url } = readFront();
      return { name: title, marks: [], document: url ? { url, title } : undefined };
    },
    pageArea: () => readFront().pageArea ?? null,
    focus() {
      const { focused } = readFront();
      return focused ? controlOf(focused) : null;
    },
    value({ key }, maxChars) {
      if (state.front) readFront();
      const fields = state.windows.values().flatMap((window) => window.fields.values());
      const { value } = fields.find((field) => field.key === key)!;
      return { text: value.slice(-maxChars), partial: value.length > maxChars };
    },
    selection() {
      const { selection } = readFront();
      return selection ? { text: selection, partial: false } : null;
    },
    visible(_, filter) {
      const { text, fields } = readFront();
      const values = [...fields.values()].map((field) => filter.field(controlOf(field), () => field.value));
      return { text: [text, ...values].filter(Boolean).join("\n"), partial: false };
    },
    apps: () => [],
    windowsNow() {
      const keys = new Set(state.windows.keys());
      return state.hidesWindows ? undefined : (key) => keys.has(key);
    },
    monitors: () => 1,
    close: () => state.signals = [],
  };
}
