import type { MenuItem } from "../../../core/ports/platform.ts";
import { type Handle, Struct, wide } from "../native/abi.ts";
import * as C from "../native/constants.ts";
import { user32 } from "../native/libraries.ts";
import { POINT } from "../native/structs.ts";

/** Builds a menu. A command's number is one more than its place in `ids`, since zero means that nothing was chosen. */
function build(items: MenuItem[], ids: string[]): Handle {
  const user = user32();
  const menu = user.CreatePopupMenu();
  for (const item of items) {
    if (item === "separator") {
      user.AppendMenuW(menu, C.MF_SEPARATOR, 0n, null);
      continue;
    }
    const label = wide(item.label.replaceAll("&", "&&").replaceAll("\t", " "));
    if (item.items) user.AppendMenuW(menu, C.MF_POPUP, build(item.items, ids), label);
    else if (item.id === undefined) user.AppendMenuW(menu, C.MF_GRAYED, 0n, label);
    else user.AppendMenuW(menu, C.MF_STRING, BigInt(ids.push(item.id)), label);
  }
  return menu;
}

/** Shows the menu at the pointer until the user chooses an item, whose id is returned, or dismisses it. */
export function chooseFrom(items: MenuItem[], owner: Handle): string | undefined {
  const user = user32();
  const ids: string[] = [];
  const menu = build(items, ids);
  const at = new Struct(POINT);
  user.GetCursorPos(at.bytes);
  // Without the first and the last of these calls, a click elsewhere would not close the menu.
  user.SetForegroundWindow(owner);
  const flags = C.TPM_RETURNCMD | C.TPM_NONOTIFY | C.TPM_RIGHTBUTTON;
  const command = user.TrackPopupMenu(menu, flags, at.number("x"), at.number("y"), 0, owner, null);
  user.PostMessageW(owner, C.WM_NULL, 0n, 0n);
  user.DestroyMenu(menu);
  // What was chosen may open the viewer, which another process shows.
  if (command) user.AllowSetForegroundWindow(C.ASFW_ANY);
  return ids[command - 1];
}
