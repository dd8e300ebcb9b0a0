/**
 * GNOME tells no program which window is in front, so this does it from inside the shell. It puts nothing on the session
 * bus. It listens on a socket in the user's runtime folder and hangs up on every program but daybook.
 *
 * A client sends one line. "windows" is answered with a line of JSON now and after each change. "picture ID" is answered
 * with a line of JSON that gives the size of that window, and then its pixels.
 */

import Gio from "gi://Gio";
import GLib from "gi://GLib";
import Meta from "gi://Meta";
import Shell from "gi://Shell";
import { Extension } from "resource:///org/gnome/shell/extensions/extension.js";
import * as Main from "resource:///org/gnome/shell/ui/main.js";
import { pictureOfFront } from "./picture.js";
import { isDaybook } from "./trust.js";
import { isInFront, WindowWatch } from "./windows.js";

const SOCKET = GLib.build_filenamev([GLib.get_user_runtime_dir(), "daybook-gnome-shell"]);
const SHORTCUT = "<Control><Super>h";

Gio._promisify(Gio.DataInputStream.prototype, "read_line_async");
Gio._promisify(Gio.OutputStream.prototype, "splice_async");

/** Writes all of `bytes` without holding up the shell. */
function write(connection, bytes, stop) {
  const source = Gio.MemoryInputStream.new_from_bytes(bytes);
  return connection.output_stream.splice_async(source, Gio.OutputStreamSpliceFlags.NONE, GLib.PRIORITY_DEFAULT, stop);
}

function writeLine(connection, value, stop) {
  return write(connection, new GLib.Bytes(new TextEncoder().encode(`${JSON.stringify(value)}\n`)), stop);
}

/** A client that has gone away is no fault. */
function logFault(error) {
  if (!(error instanceof Gio.IOErrorEnum)) console.error(error);
}

export default class Daybook extends Extension {
  enable() {
    this._stop = new Gio.Cancellable();
    this._windows = new WindowWatch();
    this._service = new Gio.SocketService();
    GLib.unlink(SOCKET);
    this._service.add_address(
      Gio.UnixSocketAddress.new(SOCKET),
      Gio.SocketType.STREAM,
      Gio.SocketProtocol.DEFAULT,
      null,
    );
    this._service.connect("incoming", (_, connection) => {
      this._serve(connection, this._windows, this._stop).catch(logFault).finally(() => connection.close(null));
      return true;
    });

    this._shortcut = global.display.grab_accelerator(SHORTCUT, Meta.KeyBindingFlags.IGNORE_AUTOREPEAT);
    const name = Meta.external_binding_name_for_action(this._shortcut);
    Main.wm.allowKeybinding(name, Shell.ActionMode.NORMAL | Shell.ActionMode.OVERVIEW);
    global.display.connectObject("accelerator-activated", (_, action) => {
      if (action !== this._shortcut) return;
      Main.overview.hide();
      Shell.AppSystem.get_default().lookup_app("daybook.desktop")?.activate();
    }, this);
  }

  // The extension stays on behind the lock screen, in order to say that the screen is locked and when that ends.
  disable() {
    global.display.disconnectObject(this);
    global.display.ungrab_accelerator(this._shortcut);
    this._stop.cancel();
    this._service.stop();
    this._service.close();
    this._windows.destroy();
    GLib.unlink(SOCKET);
    this._stop = null;
    this._service = null;
    this._windows = null;
  }

  async _serve(connection, windows, stop) {
    if (!isDaybook(connection.socket.get_credentials().get_unix_pid(), this.path)) return;
    const input = new Gio.DataInputStream({ base_stream: connection.input_stream, close_base_stream: false });
    const [line] = await input.read_line_async(GLib.PRIORITY_DEFAULT, stop);
    const [request, id] = new TextDecoder().decode(line).split(" ");
    if (request === "windows") {
      for await (const report of windows.reports()) await writeLine(connection, report, stop);
    } else if (request === "picture") {
      if (!isInFront(id)) return;
      const { pixels, ...layout } = await pictureOfFront();
      await writeLine(connection, layout, stop);
      await write(connection, pixels, stop);
    }
  }
}
