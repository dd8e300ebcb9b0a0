/** How names and titles are compared. */

import type { App } from "../../model.ts";

/** `text` without letter case, invisible marks, variant forms and differences in spacing. */
export function comparableName(text: string): string {
  return text.normalize("NFKC").replace(/\p{DI}/gu, "").replace(/\s+/g, " ").trim().toLowerCase()
    .replaceAll("i\u0307", "i");
}

/** An app's id or name, folded and without the ending of its file. */
export function appKey(name: string): string {
  return comparableName(name).replace(/(?<=.)\.(?:exe|desktop|app|appimage)$/, "");
}

/** Every name that the app goes by. */
export function appKeys({ app, aliases = [] }: { app: App; aliases?: string[] }): string[] {
  return [...new Set([app.id, app.name, ...aliases])].map(appKey).filter(Boolean);
}

/** A pattern that matches any of the blank-separated patterns in `list`. In them, `~` stands for an optional separator. */
export function anyOf(list: string): string {
  return `(?:${list.trim().split(/\s+/).join("|").replaceAll("~", "[ ._-]?")})`;
}
