/** Where daybook's parts inside GNOME and KDE are kept. */

import { join } from "node:path";
import { runtimeFolder, userDataFolder } from "../native/xdg.ts";

export const EXTENSION_ID = "windows@daybook";

export const extensionFolder = (): string => join(userDataFolder(), "gnome-shell", "extensions", EXTENSION_ID);
/** It exists while the extension runs. */
export const extensionSocket = (): string => join(runtimeFolder(), "daybook-gnome-shell");
/** KWin is given the script only while this copy of it exists. */
export const kwinScript = (): string => join(userDataFolder(), "kwin", "daybook-windows.js");
/** The desktop entry by which KWin lets daybook picture a window. */
export const kwinPictureGrant = (): string => join(userDataFolder(), "applications", "daybook-pictures.desktop");
