/** `console_app.ts FILE` prepares as the app does, and writes what then is known of its console. It runs under Wine. */

import { kernel32, user32 } from "../../ffi/windows/native/libraries.ts";
import { platform } from "../../ffi/windows/mod.ts";

const look = () => ({
  attached: kernel32().GetConsoleProcessList(new Uint32Array(1), 1) > 0,
  visible: user32().IsWindowVisible(kernel32().GetConsoleWindow()) !== 0,
});

const before = look();
await platform.prepare();
Deno.writeTextFileSync(Deno.args[0], JSON.stringify({ before, after: look() }));
