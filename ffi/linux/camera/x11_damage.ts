/** Hears when an X11 window draws, which costs nothing while it does not. */

import type { XServer } from "../display/x11/server.ts";

/** Values from the header of the Damage extension. */
export const DAMAGE = {
  X_DamageQueryVersion: 0,
  X_DamageCreate: 1,
  X_DamageSubtract: 3,
  XDamageReportNonEmpty: 3,
} as const;

const VERSION = [1, 1];
const NO_REGION = 0;
/** Extensions number their events from here. This connection asks for those of no other. */
export const FIRST_EXTENSION_EVENT = 64;

/**
 * Has the server send one event when `window` next draws, and another after each call of the result. Undefined if the
 * server cannot.
 */
export function watchDamage(server: XServer, window: number): (() => void) | undefined {
  const { connection } = server;
  const opcode = server.extension("DAMAGE");
  if (!opcode || !connection.ask({ opcode, detail: DAMAGE.X_DamageQueryVersion, words: VERSION })[0]) return undefined;
  const damage = connection.newId();
  connection.tell({ opcode, detail: DAMAGE.X_DamageCreate, words: [damage, window, DAMAGE.XDamageReportNonEmpty] });
  return () => connection.tell({ opcode, detail: DAMAGE.X_DamageSubtract, words: [damage, NO_REGION, NO_REGION] });
}
