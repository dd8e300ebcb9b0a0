import type { Status } from "../app/answers.ts";
import type { Context } from "../context.ts";
import { type Stamps, stamps } from "../operations/recorder/stamps.ts";
import { status } from "../operations/recorder/status.ts";

/** What an open page asks every few seconds, to learn what it must ask again. */
export interface Pulse extends Stamps {
  status: Status;
}

/** It answers even if history cannot be read, since the status then says why. */
export async function pulse(context: Context): Promise<Pulse> {
  return { ...await stamps(context, {}), status: await status(context, {}) };
}
