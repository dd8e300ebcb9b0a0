import * as K from "../native/constants.ts";
import { CALLBACKS, load } from "../native/symbols.ts";
import type { NativeSystem } from "../native/system.ts";

/** "dybk", and the number of the only hot key. */
const HOT_KEY_ID = [0x6479626b, 1];
const NO_OPTIONS = 0;

export interface HotKey {
  /** False if the system refused it. */
  registered: boolean;
  close(): void;
}

/** Registers Ctrl+Cmd+H. The system reports that one combination and no other key, so it needs no permission. */
export function registerHotKey(system: NativeSystem, onPress: () => void): HotKey {
  const carbon = load(system, "Carbon");
  const callback = new Deno.UnsafeCallback(CALLBACKS.EventHandlerProcPtr, () => {
    onPress();
    return K.noErr;
  });
  const target = carbon.GetApplicationEventTarget();
  const handler = new BigUint64Array(1);
  const key = new BigUint64Array(1);
  const pressed = Uint32Array.of(K.kEventClassKeyboard, K.kEventHotKeyPressed);
  const installed = carbon.InstallEventHandler(target, callback.pointer, 1n, pressed, null, handler) === K.noErr;
  const modifiers = K.controlKey | K.cmdKey;
  const id = Uint32Array.from(HOT_KEY_ID);
  const registered = installed &&
    carbon.RegisterEventHotKey(K.kVK_ANSI_H, modifiers, id, target, NO_OPTIONS, key) === K.noErr;
  return {
    registered,
    close() {
      if (registered) carbon.UnregisterEventHotKey(key[0]!);
      if (installed) carbon.RemoveEventHandler(handler[0]!);
      callback.close();
    },
  };
}
