/** What the viewer needs from the desktop around it. */

import * as z from "zod";
import { UserError } from "../base/errors.ts";
import type { Context } from "../context.ts";
import { operation } from "../operations/operation.ts";

/** Opens a web address in the default browser. It is captured text, and any other scheme could start a program. */
export const openAddress = operation(z.strictObject({ url: z.string() }), async (context, { url }): Promise<void> => {
  const address = URL.parse(url);
  if (address?.protocol !== "http:" && address?.protocol !== "https:") {
    throw new UserError("Only http and https addresses are opened.");
  }
  await (await context.platform()).openExternal(address.href);
});

/** The icon of the app with this id or name, or an empty answer if the system has none. */
export async function iconResponse(context: Context, { appId }: Record<string, string>): Promise<Response> {
  const icon = await (await context.platform()).appIcon?.(appId!);
  return icon
    ? new Response(icon.bytes, { headers: { "Content-Type": icon.type } })
    : new Response(null, { status: 204 });
}
