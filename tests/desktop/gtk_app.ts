/**
 * A real GTK app for tests: `gtk_app.ts 3|4 FILE [ROWS] [WINDOWS]` shows the object "window" of a GtkBuilder file.
 * It first adds ROWS rows to the list store "rows", and opens and closes WINDOWS other windows.
 */

import { cString } from "../../ffi/linux/native/c.ts";

const [version, file, rows = 0, windows = 0] = Deno.args;
const G_TYPE_STRING = 64n;
const G_VALUE_BYTES = 24;

const gtk = Deno.dlopen(version === "3" ? "libgtk-3.so.0" : "libgtk-4.so.1", {
  gtk_init: { parameters: ["pointer", "pointer"], result: "void" },
  gtk_builder_new_from_file: { parameters: ["buffer"], result: "pointer" },
  gtk_builder_get_object: { parameters: ["pointer", "buffer"], result: "pointer" },
  gtk_window_new: { parameters: ["i32"], result: "pointer" },
  gtk_window_present: { parameters: ["pointer"], result: "void" },
  gtk_widget_show_all: { parameters: ["pointer"], result: "void", optional: true },
  gtk_widget_destroy: { parameters: ["pointer"], result: "void", optional: true },
  gtk_list_store_insert_with_valuesv: {
    parameters: ["pointer", "pointer", "i32", "buffer", "buffer", "i32"],
    result: "void",
  },
  g_value_init: { parameters: ["buffer", "usize"], result: "pointer" },
  g_value_set_string: { parameters: ["buffer", "buffer"], result: "void" },
  g_set_prgname: { parameters: ["buffer"], result: "void" },
  g_main_context_iteration: { parameters: ["pointer", "i32"], result: "i32" },
}).symbols;

gtk.g_set_prgname(cString("gtk-app"));
gtk.gtk_init(null, null);
const builder = gtk.gtk_builder_new_from_file(cString(file));
const object = (id) => gtk.gtk_builder_get_object(builder, cString(id));

const values = new Uint8Array(2 * G_VALUE_BYTES);
const cells = [values.subarray(0, G_VALUE_BYTES), values.subarray(G_VALUE_BYTES)];
for (const cell of cells) gtk.g_value_init(cell, G_TYPE_STRING);
for (let row = 0; row < Number(rows); row++) {
  [`item-${row}`, `price-${row}`].forEach((text, column) => gtk.g_value_set_string(cells[column], cString(text)));
  gtk.gtk_list_store_insert_with_valuesv(object("rows"), null, -1, new Int32Array([0, 1]), values, cells.length);
}

const others = Array.from({ length: Number(windows) }, () => gtk.gtk_window_new(0));
for (const act of [gtk.gtk_window_present, gtk.gtk_widget_destroy]) {
  for (const other of others) {
    act(other);
    gtk.g_main_context_iteration(null, 0);
  }
}

gtk.gtk_widget_show_all?.(object("window"));
gtk.gtk_window_present(object("window"));
while (true) gtk.g_main_context_iteration(null, 1);
