/** Showing the viewer: in the system's web view, or else in the browser. */

import { text } from "node:stream/consumers";
import type { Context } from "../../context.ts";
import { messageOf, UserError } from "../../base/errors.ts";
import { VIEWER_TITLE } from "../../privacy/rules/self.ts";
import { spawnDetached } from "../../base/install.ts";
import { killIfRunning } from "../../base/kill.ts";
import {
  ensureServer,
  eventually,
  type Instance,
  originOf,
  pagePath,
  readInstance,
  takeTurn,
  tell,
  type ViewerState,
} from "./instance.ts";

const WINDOW_SIZE = { width: 1180, height: 780 };

/** Where the viewer was shown, or the address to show it at. */
export type Opened = { shown: "window" | "browser" } | { url: string };

const stateOf = async (instance: Instance): Promise<ViewerState> => await (await tell(instance, "state")).json();

/** Starts the window's process. Returns whether it went on to show the page. */
async function openWindow(home: string, instance: Instance, page?: string): Promise<boolean> {
  const { looks } = await stateOf(instance);
  const child = spawnDetached(home, ["webview"], "piped");
  let ended: Deno.CommandStatus | undefined;
  child.status.then((status) => ended = status);
  await new Blob([JSON.stringify({ instance, page })]).stream().pipeTo(child.stdin);
  const settled = await eventually(async () => {
    const state = await stateOf(instance);
    return ended || state.window && state.looks > looks;
  });
  if (!settled) killIfRunning(child);
  return Boolean(settled) && (ended?.success ?? true);
}

/** Shows the viewer on `page`, starting its server if need be. An open window is raised and not doubled. */
export async function openViewer(
  context: Context,
  { page, printUrl, browser }: { page?: string; printUrl?: boolean; browser?: boolean },
): Promise<Opened> {
  using _turn = await takeTurn(context.home);
  const instance = await ensureServer(context.home);
  if (!printUrl && !browser) {
    if ((await stateOf(instance)).window) {
      await (await tell(instance, "raise", { page })).json();
      return { shown: "window" };
    }
    if (await openWindow(context.home, instance, page)) return { shown: "window" };
  }
  const { ticket } = await (await tell(instance, "share")).json();
  if (printUrl) return { url: originOf(instance) + pagePath({ token: instance.secret }, page) };
  try {
    await (await context.platform()).openExternal(originOf(instance) + pagePath({ ticket }, page));
  } catch (error) {
    throw new UserError(
      `The viewer could not be shown: ${messageOf(error)} Run \`daybook open --print-url\` and open that address.`,
    );
  }
  return { shown: "browser" };
}

/** The window's process. It reads what to show from stdin, so that the secret is on no command line. */
export async function runWindow(context: Context): Promise<void> {
  const { instance, page }: { instance: Instance; page?: string } = JSON.parse(await text(Deno.stdin.readable));
  const view = await (await context.platform()).openWebView();
  const presence = new AbortController();
  const held = await tell(instance, "window", {}, presence.signal);
  // The server takes the end of this answer for the end of the window.
  held.text().catch(() => {});
  let { raised } = instance;
  function poll(): "raise" | "close" | undefined {
    const current = readInstance(context.home);
    if (current?.secret !== instance.secret) return "close";
    if (current.raised === raised) return undefined;
    raised = current.raised;
    return "raise";
  }
  try {
    const url = originOf(instance) + pagePath({ token: instance.secret }, page);
    await view.run({ url, title: VIEWER_TITLE, ...WINDOW_SIZE, poll });
  } finally {
    presence.abort();
  }
}
