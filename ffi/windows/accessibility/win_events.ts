/** Which WinEvents are listened for, and what each means. */

import type { Handle } from "../native/abi.ts";
import * as C from "../native/constants.ts";
import { user32 } from "../native/libraries.ts";

export type Meaning = "window" | "system" | "focus" | "selection" | "content" | "edit" | "name";

/** A run of event numbers that mean the same. */
export type EventRange = readonly [meaning: Meaning, first: number, last?: number];

export interface WinEvent {
  meaning: Meaning;
  window: Handle;
  object: number;
  child: number;
}

/** The events of IAccessible2, which browsers and LibreOffice send, are in none of Windows' headers. */
const IA2_EVENT_DOCUMENT_LOAD_COMPLETE = 0x105;
const IA2_EVENT_TEXT_INSERTED = 0x11e;
const IA2_EVENT_TEXT_UPDATED = 0x120;
const IA2_EVENT_TEXT_SELECTION_CHANGED = 0x121;

/** From every process. These are rare. */
export const DESKTOP_EVENTS: EventRange[] = [
  ["window", C.EVENT_SYSTEM_FOREGROUND],
  ["window", C.EVENT_SYSTEM_MINIMIZESTART, C.EVENT_SYSTEM_MINIMIZEEND],
  ["system", C.EVENT_SYSTEM_DESKTOPSWITCH],
];

/** From the front window's process, watched or not: a new title may change what the rules say. */
export const FRONT_EVENTS: EventRange[] = [
  ["name", C.EVENT_OBJECT_NAMECHANGE],
  ["window", IA2_EVENT_DOCUMENT_LOAD_COMPLETE],
];

/** From the processes that draw the watched window. Changes of location are left out, since every mouse move is one. */
export const WATCHED_EVENTS: EventRange[] = [
  ["focus", C.EVENT_OBJECT_FOCUS],
  ["edit", C.EVENT_OBJECT_VALUECHANGE],
  ["edit", C.UIA_Text_TextChangedEventId],
  ["selection", C.EVENT_OBJECT_TEXTSELECTIONCHANGED],
  ["selection", IA2_EVENT_TEXT_SELECTION_CHANGED],
  ["selection", C.EVENT_SYSTEM_CAPTUREEND],
  ["content", C.EVENT_OBJECT_REORDER],
  ["content", C.EVENT_OBJECT_SHOW],
  ["content", C.EVENT_OBJECT_SELECTION],
  ["content", C.EVENT_OBJECT_CONTENTSCROLLED],
  ["content", C.EVENT_OBJECT_LIVEREGIONCHANGED],
  ["content", C.EVENT_SYSTEM_SCROLLINGEND],
  ["content", IA2_EVENT_TEXT_INSERTED, IA2_EVENT_TEXT_UPDATED],
];

/** From every process, while a console is watched: its window claims to be the shell's, but conhost.exe sends these. */
export const CONSOLE_EVENTS: EventRange[] = [["edit", C.EVENT_CONSOLE_UPDATE_REGION, C.EVENT_CONSOLE_UPDATE_SCROLL]];

const PROCEDURE = {
  parameters: ["usize", "u32", "usize", "i32", "i32", "u32", "u32"],
  result: "void",
} as const;

/** Hooks that put nothing into other processes, and whose events arrive in this thread's message loop. */
export class Hooks implements Disposable {
  #meanings = new Map<Handle, Meaning>();
  #groups = new Map<EventRange[], { pids: string; hooks: Handle[] }>();
  #procedure: Deno.UnsafeCallback<typeof PROCEDURE>;

  constructor(receive: (event: WinEvent) => void) {
    this.#procedure = new Deno.UnsafeCallback(PROCEDURE, (hook, _event, window, object, child) => {
      const meaning = this.#meanings.get(hook);
      if (meaning) receive({ meaning, window, object, child });
    });
  }

  /** Listens for `events` from just these processes, where zero stands for all. */
  set(events: EventRange[], pids: number[]): void {
    const old = this.#groups.get(events);
    if (old?.pids === pids.join()) return;
    for (const hook of old?.hooks ?? []) {
      user32().UnhookWinEvent(hook);
      this.#meanings.delete(hook);
    }
    const hooks = pids.flatMap((pid) =>
      events.map(([meaning, first, last = first]) => {
        const hook = user32().SetWinEventHook(
          first,
          last,
          0n,
          this.#procedure.pointer,
          pid,
          0,
          C.WINEVENT_OUTOFCONTEXT,
        );
        this.#meanings.set(hook, meaning);
        return hook;
      })
    );
    this.#groups.set(events, { pids: pids.join(), hooks });
  }

  [Symbol.dispose](): void {
    for (const events of this.#groups.keys()) this.set(events, []);
    this.#procedure.close();
  }
}
