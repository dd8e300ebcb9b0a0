/** Whether the user is there: idle time, the lock screen and sleep. */

import type { Presence } from "../../../core/ports/observer.ts";
import { Struct } from "../native/abi.ts";
import * as C from "../native/constants.ts";
import { kernel32, powrprof, user32, wtsapi32 } from "../native/libraries.ts";
import { createWindow } from "../native/own_window.ts";
import { LASTINPUTINFO, WTSINFOEXW } from "../native/structs.ts";

/** Asking for the session's state is a call to another process, so between notices it is repeated only this often. */
const SESSION_POLL_MS = 5000;

/** The tick count at the last input. */
export function lastInputTick(): number {
  const info = new Struct(LASTINPUTINFO, { cbSize: LASTINPUTINFO.size });
  user32().GetLastInputInfo(info.bytes);
  return info.number("dwTime");
}

/** The time since the last input. Both counts wrap after 49 days, and input that was injected may be ahead. */
export function idleMs(): number {
  const last = lastInputTick();
  return Math.max(0, (kernel32().GetTickCount() - last) | 0);
}

/** Whether the session is locked or disconnected, if Windows will say. */
function sessionLocked(): boolean | undefined {
  const api = wtsapi32();
  const answer = new BigUint64Array(1);
  if (!api.WTSQuerySessionInformationW(0n, C.WTS_CURRENT_SESSION, C.WTSSessionInfoEx, answer, new Uint32Array(1))) {
    return undefined;
  }
  const info = Struct.at(WTSINFOEXW, answer[0]!);
  api.WTSFreeMemory(answer[0]!);
  return info.number("Data.WTSInfoExLevel1.SessionFlags") === C.WTS_SESSIONSTATE_LOCK ||
    info.number("Data.WTSInfoExLevel1.SessionState") !== C.WTSActive;
}

/** Whether input goes to the secure desktop, as it does for a UAC prompt or Ctrl+Alt+Del. */
function onSecureDesktop(): boolean {
  const desktop = user32().OpenInputDesktop(0, 0, C.DESKTOP_READOBJECTS);
  if (desktop) user32().CloseDesktop(desktop);
  return !desktop;
}

function displayKeptOn(): boolean {
  const state = new Uint32Array(1);
  powrprof().CallNtPowerInformation(C.SystemExecutionState, null, 0, state, state.byteLength);
  return (state[0]! & C.ES_DISPLAY_REQUIRED) !== 0;
}

/** Follows the session until `scope` ends. `changed` is called from the message loop. */
export function followPresence(scope: DisposableStack, changed: () => void): () => Presence {
  let locked = false;
  let asleep = false;
  let askedAt = -Infinity;

  function handle(message: number, wParam: bigint): void {
    const what = Number(wParam);
    if (message === C.WM_WTSSESSION_CHANGE) {
      if (what === C.WTS_SESSION_LOCK || what === C.WTS_SESSION_UNLOCK) locked = what === C.WTS_SESSION_LOCK;
      askedAt = -Infinity;
      changed();
    } else if (message === C.WM_POWERBROADCAST) {
      if (![C.PBT_APMSUSPEND, C.PBT_APMRESUMEAUTOMATIC, C.PBT_APMRESUMESUSPEND].includes(what)) return;
      asleep = what === C.PBT_APMSUSPEND;
      changed();
    }
  }

  const window = createWindow(scope, { title: "daybook session", handle });
  wtsapi32().WTSRegisterSessionNotification(window, C.NOTIFY_FOR_THIS_SESSION);
  scope.defer(() => wtsapi32().WTSUnRegisterSessionNotification(window));
  // A machine with Modern Standby announces sleep only to those who ask.
  const notices = user32().RegisterSuspendResumeNotification(window, C.DEVICE_NOTIFY_WINDOW_HANDLE);
  scope.defer(() => user32().UnregisterSuspendResumeNotification(notices));

  return () => {
    if (performance.now() - askedAt >= SESSION_POLL_MS) {
      askedAt = performance.now();
      locked = sessionLocked() ?? locked;
    }
    return { idleMs: idleMs(), locked: locked || onSecureDesktop(), inhibited: displayKeptOn(), asleep };
  };
}
