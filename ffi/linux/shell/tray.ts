/** The tray icon as a StatusNotifierItem. Speaking the protocol through GDBus spares the recorder all of GTK. */

import { assetPath } from "../../../core/base/install.ts";
import type { Tray, TrayView } from "../../../core/ports/platform.ts";
import { quoted, type Served, SessionBus } from "../native/gdbus.ts";
import { onHotkey } from "./tray_hotkey.ts";
import { createMenu } from "./tray_menu.ts";

const WATCHER = "org.kde.StatusNotifierWatcher";
const WATCHER_PATH = "/StatusNotifierWatcher";
const NOTIFICATIONS = "org.freedesktop.Notifications";

function itemOf(view: () => TrayView, menuPath: string, activate: () => void): Served {
  return {
    path: "/StatusNotifierItem",
    face: "org.kde.StatusNotifierItem",
    properties: {
      Category: ["s", () => "'ApplicationStatus'"],
      Id: ["s", () => "'daybook'"],
      Title: ["s", () => "'daybook'"],
      Status: ["s", () => "'Active'"],
      IconName: ["s", () => `'tray-${view().look}'`],
      IconThemePath: ["s", () => quoted(assetPath("icons"))],
      ToolTip: ["(sa(iiay)ss)", () => `('', [], ${quoted(view().tooltip)}, '')`],
      ItemIsMenu: ["b", () => "true"],
      Menu: ["o", () => quoted(menuPath)],
    },
    methods: { SecondaryActivate: ["i i", "", activate], Scroll: ["i s", "", () => {}] },
    signals: { NewIcon: "", NewToolTip: "" },
  };
}

export function openTray(): Tray {
  const bus = new SessionBus();
  let choice = Promise.withResolvers<string[]>();
  const choose = (id: string): void => choice.resolve([id]);
  const menu = createMenu("/Menu", choose);
  let view: TrayView | undefined;
  const item = itemOf(() => view!, menu.served.path, () => choose("open"));
  // Without Xlib there is no shortcut, and the icon works all the same.
  onHotkey(() => choose("open")).catch(() => {});

  function register(): void {
    bus.serve(item);
    bus.serve(menu.served);
    bus.watch(
      WATCHER,
      () => bus.send([WATCHER, WATCHER_PATH, WATCHER, "RegisterStatusNotifierItem"], `('${item.path}',)`),
    );
  }

  return {
    hosted: () =>
      bus.ask(
        [WATCHER, WATCHER_PATH, "org.freedesktop.DBus.Properties", "Get"],
        `('${WATCHER}', 'IsStatusNotifierHostRegistered')`,
      ).includes("true"),
    show(next): void {
      const before = view;
      view = next;
      if (!before) register();
      if (next.look !== before?.look) bus.emit(item, "NewIcon");
      if (next.tooltip !== before?.tooltip) bus.emit(item, "NewToolTip");
      bus.emit(menu.served, "LayoutUpdated", menu.set(next.menu));
    },
    notify(title, body): void {
      const markup = body.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
      const icon = quoted(assetPath("icons/daybook.png"));
      bus.send(
        [NOTIFICATIONS, "/org/freedesktop/Notifications", NOTIFICATIONS, "Notify"],
        `('daybook', uint32 0, ${icon}, ${quoted(title)}, ${quoted(markup)}, @as [], @a{sv} {}, -1)`,
      );
    },
    wait: () => choice.promise.finally(() => choice = Promise.withResolvers()),
    // The icon and the shortcut go with the process's connections.
    close(): void {},
  };
}
