/** What daybook adds to the desktop. It goes into the user's own folders, and needs no native library. */

import type { DesktopSetup, SetupChange } from "../../../../core/ports/platform.ts";
import { gnomePart, shellTakesExtension } from "./gnome.ts";
import { kwinPart } from "./kwin.ts";
import { menuEntry } from "./menu_entry.ts";
import type { Part } from "./part.ts";

const ALL_PARTS = [gnomePart, kwinPart, menuEntry];

function partsForThisDesktop(): Part[] {
  const desktops = Deno.env.get("WAYLAND_DISPLAY") ? Deno.env.get("XDG_CURRENT_DESKTOP")?.split(":") : [];
  if (desktops?.includes("KDE")) return [kwinPart, menuEntry];
  if (desktops?.includes("GNOME") && shellTakesExtension()) return [gnomePart, menuEntry];
  return [menuEntry];
}

export function desktopParts(): { parts: string[]; removable: boolean } {
  return {
    parts: partsForThisDesktop().map(({ what }) => what),
    removable: ALL_PARTS.some((part) => part.removable?.() ?? part.installed()),
  };
}

export async function setUpDesktop(change?: SetupChange): Promise<DesktopSetup> {
  const parts = partsForThisDesktop();
  if (change === "install") {
    for (const part of parts) part.write();
    for (const part of parts) await part.activate?.();
  } else if (change === "update") {
    for (const part of ALL_PARTS) if (part.installed()) part.write();
  } else if (change === "uninstall") {
    for (const part of ALL_PARTS) part.remove();
  }
  const missing = parts.filter((part) => !part.installed());
  const pending = parts.filter((part) => part.installed()).map((part) => part.pending?.()).find(Boolean);
  const needed = missing.some(({ seesWindows }) => seesWindows);
  const offer = "This desktop hides some windows from daybook. `daybook desktop install` lets it see them all.";
  return {
    missing: missing.map(({ what }) => what),
    needed,
    loginNeeded: pending?.login ?? false,
    advice: needed ? offer : pending?.advice,
  };
}
