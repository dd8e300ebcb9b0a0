import assert from "node:assert/strict";
import { addressOf, fromWide, Struct, wide } from "../../ffi/windows/native/abi.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import { NOTIFYICONDATAW } from "../../ffi/windows/native/structs.ts";
import { openTray } from "../../ffi/windows/shell/tray.ts";
import { fakeSystem } from "./fake_windows.ts";

const VIEW = {
  look: "recording",
  tooltip: "daybook: Recording",
  menu: [{ label: "Recording" }, "separator", { label: "Clear", items: [{ label: "R&D\tnotes", id: "erase" }] }],
};

/** A tray on a shell whose `icon` is what it shows, and whose menus choose the item labelled `choice`. */
function trayOnShell() {
  const shell = { running: true, icon: undefined, choice: undefined, items: new Map() };
  const system = fakeSystem({
    Shell_NotifyIconW(action, bytes) {
      if (!shell.running || (action === C.NIM_ADD) === Boolean(shell.icon)) return 0;
      shell.icon = action === C.NIM_DELETE ? undefined : Struct.at(NOTIFYICONDATAW, addressOf(bytes));
      return 1;
    },
    AppendMenuW: (_menu, _flags, command, label) => void shell.items.set(label && fromWide(label), Number(command)),
    TrackPopupMenu: () => shell.items.get(shell.choice),
  });
  const tray = openTray();
  function dispose() {
    tray.close();
    assert.equal(shell.icon, undefined);
    system[Symbol.dispose]();
  }
  return { shell, tray, user: system.user, [Symbol.dispose]: dispose };
}

Deno.test("the icon comes back when Explorer restarts, or starts late", () => {
  using desk = trayOnShell();
  const { shell, tray, user } = desk;
  shell.running = false;
  tray.show(VIEW);
  assert.equal(tray.hosted(), false);
  for (let start = 0; start < 2; start++) {
    Object.assign(shell, { running: true, icon: undefined });
    user.broadcast(user.functions.RegisterWindowMessageW(wide("TaskbarCreated")));
    tray.wait(0);
    assert.deepEqual([tray.hosted(), shell.icon.text("szTip")], [true, VIEW.tooltip]);
  }
});

Deno.test("a click opens the menu, whose labels are plain text, and the shortcut opens the viewer", () => {
  using desk = trayOnShell();
  const { shell, tray, user } = desk;
  tray.show(VIEW);
  const click = () => (user.broadcast(shell.icon.number("uCallbackMessage"), 1, C.WM_RBUTTONUP), tray.wait(0));
  assert.deepEqual(click(), []);
  shell.choice = "R&&D notes";
  assert.deepEqual([click(), tray.wait(0)], [["erase"], []]);
  user.broadcast(C.WM_HOTKEY, 1);
  assert.deepEqual(tray.wait(0), ["open"]);
});

Deno.test("a long notification is cut to fit", () => {
  using desk = trayOnShell();
  desk.tray.show(VIEW);
  desk.tray.notify("t".repeat(500), "b".repeat(500));
  assert.deepEqual([desk.shell.icon.text("szInfoTitle"), desk.shell.icon.text("szInfo")], [
    "t".repeat(63),
    "b".repeat(255),
  ]);
});
