/** The program that saves one picture from its stdin and ends, which gives back all the memory that encoding takes. */

import { UserError } from "../base/errors.ts";
import { log, origin } from "../base/log.ts";
import { openStore, type Store } from "../store/mod.ts";
import { save } from "./save.ts";
import { unpack } from "./wire.ts";
import { fixedKeys } from "../keys/mod.ts";

const BUSY_MS = 5000;

const home = Deno.args[0]!;
let store: Store | undefined;
try {
  const shot = unpack(Deno.stdin);
  if (shot) {
    store = openStore(home, { busyMs: BUSY_MS, keys: fixedKeys(Uint8Array.fromHex(shot.key)) });
    await save(home, store, shot);
  }
} catch (error) {
  log(home, `a screenshot was not saved: ${error instanceof UserError ? error.message : origin(error)}`);
} finally {
  store?.close();
}
