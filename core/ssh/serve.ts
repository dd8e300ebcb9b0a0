/** The view that another computer gets over SSH: the operations, as lines of JSON on stdio. */

import { messageOf, UserError } from "../base/errors.ts";
import { writeAll } from "../base/files.ts";
import { log, origin } from "../base/log.ts";
import { VERSION } from "../base/version.ts";
import type { Context } from "../context.ts";
import {
  boundedLines,
  type Greeting,
  MAX_REQUEST_BYTES,
  PROTOCOL,
  readLine,
  type Reply,
  type Request,
  requestSchema,
} from "../devices/protocol.ts";
import { isRead, isServed, runServed } from "../operations/devices/table.ts";

const TOO_OLD = "daybook is too old here for this request. Upgrade it on this device.";

const send = (message: Greeting | Reply): void => writeAll(Deno.stdout, `${JSON.stringify(message)}\n`);

/** This process serves one asker, one request at a time, so it can take that asker's zone for its own. */
function adoptZone({ name, offset }: Request["zone"]): void {
  if (name && name !== Intl.DateTimeFormat().resolvedOptions().timeZone) Deno.env.set("TZ", name);
  if (new Date().getTimezoneOffset() === offset) return;
  throw new UserError(
    "The asking computer's time zone is not known here. Set TZ there to a name such as Europe/Paris.",
  );
}

async function run(context: Context, request: Request | undefined, readOnly: boolean): Promise<unknown> {
  if (!request || !isServed(request.operation)) throw new UserError(TOO_OLD);
  const { operation, input, zone, view } = request;
  if ((readOnly || view) && !isRead(operation)) throw new UserError("Only history and status may be read.");
  adoptZone(zone);
  const isLimited = view?.since !== undefined || view?.apps !== undefined;
  return await runServed(isLimited ? { ...context, view } : context, operation, input);
}

/** Only a UserError is known to hold no captured text, and one about the settings may quote what the user excludes. */
function explain({ home }: Context, error: unknown, mayKnowRules: boolean): string {
  if (!mayKnowRules && messageOf(error).includes("config.json")) return "The settings cannot be read.";
  if (error instanceof UserError) return error.message;
  log(home, `a request over SSH failed: ${origin(error)}`);
  return "Something unexpected went wrong. `daybook doctor` may say more on this device.";
}

/** Answers requests until stdin ends. */
export async function serveDevice(context: Context, readOnly: boolean): Promise<void> {
  // What a login script printed may lack its line break.
  writeAll(Deno.stdout, "\n");
  send({ daybook: PROTOCOL, version: VERSION, readOnly });
  for await (const line of boundedLines(Deno.stdin.readable, MAX_REQUEST_BYTES)) {
    const request = readLine(requestSchema, line);
    send(
      await run(context, request, readOnly).then(
        (answer) => ({ answer }),
        (error) => ({ error: explain(context, error, !readOnly && !request?.view) }),
      ),
    );
  }
}
