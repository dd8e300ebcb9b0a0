import { UserError } from "../../../core/base/errors.ts";
import { cString } from "../native/c.ts";
import { glib } from "../native/glib.ts";
import { loads } from "../native/libraries.ts";
import { ENUMS, GTK } from "./webview_symbols.ts";

/** What the window uses of GTK 3, beside what the viewer's does. */
export const GTK_ENTRY = {
  gtk_entry_new: { parameters: [], result: "pointer" },
  gtk_entry_set_text: { parameters: ["pointer", "buffer"], result: "void" },
} as const satisfies Deno.ForeignLibraryInterface;

const LIBRARY = "libgtk-3.so.0";
const SIZE = [480, 80] as const;
const G_SOURCE_REMOVE = 0;

/** Shows a window in front with `text` in a field, and returns after `ms`. */
export function showTestWindow({ title, text, ms }: { title: string; text: string; ms: number }): void {
  if (!loads(LIBRARY)) throw new UserError("The test window needs GTK 3. Install libgtk-3-0.");
  const gtk = Deno.dlopen(LIBRARY, { ...GTK, ...GTK_ENTRY }).symbols;
  // Under daybook's own name it would never be recorded.
  glib.g_set_prgname(cString("self-test"));
  if (!gtk.gtk_init_check(null, null)) throw new UserError("There is no display to show a window on.");
  const window = gtk.gtk_window_new(ENUMS.GTK_WINDOW_TOPLEVEL);
  const entry = gtk.gtk_entry_new();
  gtk.gtk_window_set_title(window, cString(title));
  gtk.gtk_window_set_default_size(window, ...SIZE);
  gtk.gtk_entry_set_text(entry, cString(text));
  gtk.gtk_container_add(window, entry);
  gtk.gtk_widget_show_all(window);
  gtk.gtk_window_present(window);
  let over = false;
  const onTimeout = new Deno.UnsafeCallback({ parameters: ["pointer"], result: "i32" }, () => {
    over = true;
    return G_SOURCE_REMOVE;
  });
  glib.g_timeout_add(ms, onTimeout.pointer, null);
  while (!over) glib.g_main_context_iteration(null, 1);
  onTimeout.close();
  gtk.gtk_widget_hide(window);
}
