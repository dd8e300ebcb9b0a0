/** The viewer's window: WebKitGTK with an ephemeral context, so that nothing it shows reaches the disk. */

import { UserError } from "../../../core/base/errors.ts";
import { assetPath } from "../../../core/base/install.ts";
import type { WebView } from "../../../core/ports/platform.ts";
import { cString } from "../native/c.ts";
import { glib, gobject } from "../native/glib.ts";
import { ENUMS, GTK, WEBKIT } from "./webview_symbols.ts";

const POLL_MS = 200;
const TRUE = 1;
const FALSE = 0;

/** The two APIs differ only in the version of libsoup behind them. */
const LIBRARIES = ["libwebkit2gtk-4.1.so.0", "libwebkit2gtk-4.0.so.37"];

function openWebKit(): Deno.DynamicLibrary<typeof WEBKIT>["symbols"] {
  for (const name of LIBRARIES) {
    try {
      return Deno.dlopen(name, WEBKIT).symbols;
    } catch {
      continue;
    }
  }
  throw new UserError("WebKitGTK is not installed. Install libwebkit2gtk-4.1-0 to give the viewer its own window.");
}

function connect(emitter: Deno.PointerValue, signal: string, handler: { pointer: Deno.PointerValue }): void {
  gobject.g_signal_connect_data(emitter, cString(signal), handler.pointer, null, null, 0);
}

/** Throws if WebKitGTK is not installed. */
export function openWebView(): WebView {
  const webkit = openWebKit();
  const gtk = Deno.dlopen("libgtk-3.so.0", GTK).symbols;

  /** GTK 3 knows only dark themes, and not the desktop's dark style. Asking for a setting that is missing aborts. */
  function followDarkStyle(): void {
    const name = cString("org.gnome.desktop.interface");
    const key = cString("color-scheme");
    const source = gtk.g_settings_schema_source_get_default();
    const schema = source && gtk.g_settings_schema_source_lookup(source, name, TRUE);
    if (!schema || !gtk.g_settings_schema_has_key(schema, key)) return;
    const style = gtk.g_settings_get_string(gtk.g_settings_new(name), key);
    if (Deno.UnsafePointerView.getCString(style!) !== "prefer-dark") return;
    const property = cString("gtk-application-prefer-dark-theme");
    gtk.gtk_settings_set_long_property(gtk.gtk_settings_get_default(), property, BigInt(TRUE), cString("daybook"));
  }

  function createView(): Deno.PointerValue {
    const context = webkit.webkit_web_context_new_ephemeral();
    webkit.webkit_web_context_set_cache_model(context, ENUMS.WEBKIT_CACHE_MODEL_DOCUMENT_VIEWER);
    webkit.webkit_website_data_manager_set_network_proxy_settings(
      webkit.webkit_web_context_get_website_data_manager(context),
      ENUMS.WEBKIT_NETWORK_PROXY_MODE_NO_PROXY,
      null,
    );
    const view = webkit.webkit_web_view_new_with_context(context);
    // The page needs no GPU, and WebKitGTK draws a blank window with some drivers when it uses one.
    webkit.webkit_settings_set_hardware_acceleration_policy(
      webkit.webkit_web_view_get_settings(view),
      ENUMS.WEBKIT_HARDWARE_ACCELERATION_POLICY_NEVER,
    );
    return view;
  }

  /** X11 gives the focus to a request with a fresh time on it. Wayland gives it only to a window that appears. */
  function raise(window: Deno.PointerValue): void {
    const surface = gtk.gtk_widget_get_window(window);
    if (Deno.UnsafePointerView.getCString(gtk.g_type_name_from_instance(surface)!) === "GdkX11Window") {
      return gtk.gtk_window_present_with_time(window, gtk.gdk_x11_get_server_time!(surface));
    }
    gtk.gtk_widget_hide(window);
    gtk.gtk_window_present(window);
  }

  /** Where the navigation that `decision` is about would go. */
  function destination(decision: Deno.PointerValue): URL | null {
    const action = webkit.webkit_navigation_policy_decision_get_navigation_action(decision);
    const uri = webkit.webkit_uri_request_get_uri(webkit.webkit_navigation_action_get_request(action));
    return uri && URL.parse(Deno.UnsafePointerView.getCString(uri));
  }

  return {
    run({ url, title, width, height, poll }): void {
      glib.g_set_prgname(cString("daybook"));
      if (!gtk.gtk_init_check(null, null)) throw new UserError("There is no display to show a window on.");
      followDarkStyle();
      const window = gtk.gtk_window_new(ENUMS.GTK_WINDOW_TOPLEVEL);
      const view = createView();
      let state = "open" as "open" | "closed" | "crashed";

      const onClose = new Deno.UnsafeCallback({ parameters: ["pointer", "pointer", "pointer"], result: "i32" }, () => {
        state = "closed";
        return TRUE;
      });
      const onCrash = new Deno.UnsafeCallback({ parameters: ["pointer", "u32", "pointer"], result: "void" }, () => {
        state = "crashed";
      });
      const onDecide = new Deno.UnsafeCallback(
        { parameters: ["pointer", "pointer", "u32", "pointer"], result: "i32" },
        (_, decision, type) => {
          if (type === ENUMS.WEBKIT_POLICY_DECISION_TYPE_RESPONSE) return FALSE;
          const inPlace = type === ENUMS.WEBKIT_POLICY_DECISION_TYPE_NAVIGATION_ACTION;
          if (inPlace && destination(decision)?.origin === new URL(url).origin) return FALSE;
          webkit.webkit_policy_decision_ignore(decision);
          return TRUE;
        },
      );
      // Cut, copy and paste stay; reload, save and open-in-new-window do not belong in an app.
      const onMenu = new Deno.UnsafeCallback(
        { parameters: ["pointer", "pointer", "pointer", "pointer", "pointer"], result: "i32" },
        (_view, _menu, _event, hit) =>
          webkit.webkit_hit_test_result_context_is_editable(hit) ||
            webkit.webkit_hit_test_result_context_is_selection(hit)
            ? FALSE
            : TRUE,
      );
      const onTick = new Deno.UnsafeCallback({ parameters: ["pointer"], result: "i32" }, () => {
        const request = poll();
        if (request === "close") state = "closed";
        if (request === "raise" && !gtk.gtk_window_is_active(window)) raise(window);
        return TRUE;
      });
      connect(window, "delete-event", onClose);
      connect(view, "web-process-terminated", onCrash);
      connect(view, "decide-policy", onDecide);
      connect(view, "context-menu", onMenu);
      const timer = glib.g_timeout_add(POLL_MS, onTick.pointer, null);

      gtk.gtk_window_set_title(window, cString(title));
      gtk.gtk_window_set_icon_from_file(window, cString(assetPath("icons/daybook.png")), null);
      gtk.gtk_window_set_default_size(window, width, height);
      gtk.gtk_container_add(window, view);
      webkit.webkit_web_view_load_uri(view, cString(url));
      gtk.gtk_widget_show_all(window);
      gtk.gtk_widget_grab_focus(view);
      while (state === "open") glib.g_main_context_iteration(null, TRUE);

      glib.g_source_remove(timer);
      gtk.gtk_widget_destroy(window);
      for (const callback of [onClose, onCrash, onDecide, onMenu, onTick]) callback.close();
      if (state === "crashed") throw new UserError("WebKitGTK's web process ended.");
    },
  };
}
