/** GLib and GObject, which the tray and the windows share. A `gboolean` is an `i32`. */

/** The GLib symbols in use. */
export const GLIB = {
  g_free: { parameters: ["pointer"], result: "void" },
  g_main_context_iteration: { parameters: ["pointer", "i32"], result: "i32" },
  g_timeout_add: { parameters: ["u32", "function", "pointer"], result: "u32" },
  g_source_remove: { parameters: ["u32"], result: "i32" },
  g_set_prgname: { parameters: ["buffer"], result: "void" },
} as const satisfies Deno.ForeignLibraryInterface;

/** The GObject symbols in use. */
export const GOBJECT = {
  g_signal_connect_data: { parameters: ["pointer", "buffer", "function", "pointer", "pointer", "u32"], result: "u64" },
} as const satisfies Deno.ForeignLibraryInterface;

export const glib = Deno.dlopen("libglib-2.0.so.0", GLIB).symbols;
export const gobject = Deno.dlopen("libgobject-2.0.so.0", GOBJECT).symbols;
