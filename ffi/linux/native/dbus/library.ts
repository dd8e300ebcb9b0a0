import { bindOnUse } from "../c.ts";

/** The libdbus symbols in use. A `dbus_bool_t` is a `u32`, and an iterator is a buffer of ours. */
export const DBUS = {
  dbus_connection_open_private: { parameters: ["buffer", "pointer"], result: "pointer" },
  dbus_connection_close: { parameters: ["pointer"], result: "void" },
  dbus_connection_unref: { parameters: ["pointer"], result: "void" },
  dbus_connection_get_is_connected: { parameters: ["pointer"], result: "u32" },
  dbus_connection_get_unix_fd: { parameters: ["pointer", "buffer"], result: "u32" },
  dbus_connection_send: { parameters: ["pointer", "pointer", "buffer"], result: "u32" },
  dbus_connection_read_write: { parameters: ["pointer", "i32"], result: "u32" },
  dbus_connection_pop_message: { parameters: ["pointer"], result: "pointer" },
  dbus_validate_bus_name: { parameters: ["buffer", "pointer"], result: "u32" },
  dbus_message_new_method_call: { parameters: ["buffer", "buffer", "buffer", "buffer"], result: "pointer" },
  dbus_message_new_method_return: { parameters: ["pointer"], result: "pointer" },
  dbus_message_new_error: { parameters: ["pointer", "buffer", "pointer"], result: "pointer" },
  dbus_message_set_auto_start: { parameters: ["pointer", "u32"], result: "void" },
  dbus_message_unref: { parameters: ["pointer"], result: "void" },
  dbus_message_get_type: { parameters: ["pointer"], result: "i32" },
  dbus_message_get_reply_serial: { parameters: ["pointer"], result: "u32" },
  dbus_message_get_sender: { parameters: ["pointer"], result: "pointer" },
  dbus_message_get_path: { parameters: ["pointer"], result: "pointer" },
  dbus_message_get_interface: { parameters: ["pointer"], result: "pointer" },
  dbus_message_get_member: { parameters: ["pointer"], result: "pointer" },
  dbus_message_get_error_name: { parameters: ["pointer"], result: "pointer" },
  dbus_message_iter_init: { parameters: ["pointer", "buffer"], result: "u32" },
  dbus_message_iter_get_arg_type: { parameters: ["buffer"], result: "i32" },
  dbus_message_iter_get_basic: { parameters: ["buffer", "buffer"], result: "void" },
  dbus_message_iter_recurse: { parameters: ["buffer", "buffer"], result: "void" },
  dbus_message_iter_next: { parameters: ["buffer"], result: "u32" },
  dbus_message_iter_init_append: { parameters: ["pointer", "buffer"], result: "void" },
  dbus_message_iter_append_basic: { parameters: ["buffer", "i32", "buffer"], result: "u32" },
  dbus_message_iter_open_container: { parameters: ["buffer", "i32", "buffer", "buffer"], result: "u32" },
  dbus_message_iter_close_container: { parameters: ["buffer", "buffer"], result: "u32" },
} as const satisfies Deno.ForeignLibraryInterface;

/** The `DBUS_MESSAGE_TYPE_` values. */
export const MESSAGE_TYPE = { METHOD_CALL: 1, METHOD_RETURN: 2, ERROR: 3, SIGNAL: 4 } as const;

/** `sizeof(DBusMessageIter)`. */
export const ITERATOR_BYTES = 72;

export const dbus = bindOnUse("libdbus-1.so.3", DBUS);
