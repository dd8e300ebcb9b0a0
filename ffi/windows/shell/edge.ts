/** The viewer in an app window of Microsoft Edge, for a machine without the WebView2 runtime. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as C from "../native/constants.ts";
import { user32 } from "../native/libraries.ts";
import { raise } from "../native/own_window.ts";
import { registryStrings } from "../native/registry.ts";
import { childrenOf, pidOf } from "../native/window.ts";
import { POLL_MS, type ViewOptions } from "./view_options.ts";

const EDGE_KEY = String.raw`SOFTWARE\Microsoft\Windows\CurrentVersion\App Paths\msedge.exe`;
const FLAGS = [
  "--inprivate",
  "--no-first-run",
  "--no-default-browser-check",
  "--disable-sync",
  "--disable-extensions",
  "--disable-background-mode",
  "--disable-background-networking",
];

/** Edge's executable, if it is installed. */
export function findEdge(): string | undefined {
  return registryStrings(EDGE_KEY, "").find((path) => existsSync(path));
}

/** The URL holds the viewer's secret, so Edge gets it from a file in the private profile, and not on its command line. */
function writeForwardingPage(profile: string, url: string): string {
  const path = join(profile, "open.html");
  Deno.writeTextFileSync(path, `<script>location.replace(${JSON.stringify(url).replaceAll("<", "\\u003c")})</script>`);
  return pathToFileURL(path).href;
}

/** Shows the page until Edge ends. With a profile of its own, it runs apart from the user's Edge. */
export async function runEdge(edge: string, profile: string, { url, width, height, poll }: ViewOptions): Promise<void> {
  const page = writeForwardingPage(profile, url);
  const args = [...FLAGS, `--user-data-dir=${profile}`, `--window-size=${width},${height}`, `--app=${page}`];
  const child = new Deno.Command(edge, { args, stdin: "null", stdout: "null", stderr: "null" }).spawn();
  const timer = setInterval(() => {
    const asked = poll();
    for (const window of asked ? childrenOf(0n).filter((each) => pidOf(each) === child.pid) : []) {
      if (asked === "raise") raise(window);
      else user32().PostMessageW(window, C.WM_CLOSE, 0n, 0n);
    }
  }, POLL_MS);
  const { success, code } = await child.status;
  clearInterval(timer);
  if (!success) throw new Error(`Edge ended with exit code ${code}.`);
}
