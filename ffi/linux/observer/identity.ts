/** Which app a window belongs to. */

import type { App } from "../../../core/model.ts";
import { entryName } from "./desktop_entries.ts";

export interface Identity {
  app: App;
  aliases: string[];
}

/** Programs that run many different apps, or stand between an app and us. */
const HOST =
  /^(?:python[\d.]*|perl[\d.]*|ruby[\d.]*|java|node|deno|electron\d*|gjs.*|mono.*|dotnet|wish[\d.]*|wine.*|ssh|bwrap|xdg-dbus-proxy|AppRun.*|ld-linux.*)$/;
/** Under Wayland, the id of a browser's app window holds the address of its page. */
const WEB_APP = /^(chrome|chromium|msedge|brave)-.+-\w+$/;

/** Names an app by its executable, its window classes and its accessible name, any of which may be missing. */
export function identify(executable: string, classes: string[], accessibleName = ""): Identity {
  const claimed = classes.map((name) => name.replace(WEB_APP, "$1"));
  const own = HOST.test(executable) ? "" : executable.replace(/[.-]bin$/, "");
  const id = own || (claimed[0] || accessibleName || executable || "unknown").toLowerCase();
  const entry = [id, ...claimed.slice(0, 1)].map(entryName).find(Boolean);
  const spelled = [...claimed, accessibleName].find((name) => name.toLowerCase() === id);
  const name = entry ?? spelled ?? id;
  const aliases = new Set([executable, ...classes, accessibleName].filter((alias) => alias && alias !== id));
  return { app: { id, name }, aliases: [...aliases] };
}
