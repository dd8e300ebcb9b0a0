"""The keyboard and mouse of a headless GNOME Shell. It takes a line of JSON at a time, and prints a line when that is done."""

import json
import sys
import time

import gi

gi.require_version("Gdk", "4.0")
from gi.repository import Gdk, Gio

NAME = "org.gnome.Mutter.RemoteDesktop"
BUTTONS = {1: 272, 3: 273}
MODIFIERS = {"ctrl": "Control_L", "alt": "Alt_L", "shift": "Shift_L", "super": "Super_L"}


def proxy(path, interface):
    return Gio.DBusProxy.new_sync(bus, 0, None, NAME, path, interface, None)


def press(symbol, down):
    session.NotifyKeyboardKeysym("(ub)", symbol, down)
    time.sleep(0.01)


# The keyboard lasts as long as this connection.
bus = Gio.bus_get_sync(Gio.BusType.SESSION)
session = proxy(proxy("/org/gnome/Mutter/RemoteDesktop", NAME).CreateSession(), NAME + ".Session")
session.Start()
for line in sys.stdin:
    action, *arguments = json.loads(line)
    if action == "type":
        for character in arguments[0]:
            for down in (True, False):
                press(Gdk.KEY_Return if character == "\n" else Gdk.unicode_to_keyval(ord(character)), down)
    elif action == "click":
        x, y, button = arguments
        for move in ((-5000, -5000), (x, y)):
            session.NotifyPointerMotionRelative("(dd)", *move)
            time.sleep(0.1)
        for down in (True, False):
            session.NotifyPointerButton("(ib)", BUTTONS[button], down)
    else:
        press(Gdk.keyval_from_name(MODIFIERS.get(arguments[0], arguments[0])), action == "keydown")
    print(flush=True)
