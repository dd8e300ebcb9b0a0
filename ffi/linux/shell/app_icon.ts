/** An app's icon, as its desktop entry names it, looked for where the Icon Theme specification puts icons. */

import { extname, isAbsolute, join } from "node:path";
import type { AppIcon } from "../../../core/ports/platform.ts";
import { dataFolders } from "../native/xdg.ts";
import { entryIcon } from "../observer/desktop_entries.ts";

const TYPES: Record<string, string> = { ".png": "image/png", ".svg": "image/svg+xml" };
/** Apps install their icons in hicolor. The other themes have the general ones, such as utilities-terminal. */
const THEMES = ["hicolor", "Adwaita", "AdwaitaLegacy"];
/** Those that look best in a small badge on a dense screen come first. */
const SIZES = ["64x64", "scalable", "128x128", "96x96", "48x48", "256x256", "512x512", "32x32"];
const MAX_BYTES = 2_000_000;

function candidates(name: string): string[] {
  if (isAbsolute(name)) return [name];
  const themed = THEMES.flatMap((theme) =>
    SIZES.flatMap((size) => ["apps", "legacy"].map((kind) => join("icons", theme, size, kind)))
  );
  const files = extname(name) in TYPES ? [name] : Object.keys(TYPES).map((extension) => name + extension);
  return [...themed, "pixmaps"].flatMap((place) =>
    dataFolders().flatMap((folder) => files.map((file) => join(folder, place, file)))
  );
}

function isUsable(path: string): boolean {
  try {
    const { isFile, size } = Deno.statSync(path);
    return isFile && size <= MAX_BYTES && extname(path) in TYPES;
  } catch {
    return false;
  }
}

export function appIcon(id: string): AppIcon | undefined {
  const name = entryIcon(id);
  const path = name && candidates(name).find(isUsable);
  return path ? { type: TYPES[extname(path)]!, bytes: Deno.readFileSync(path) } : undefined;
}
