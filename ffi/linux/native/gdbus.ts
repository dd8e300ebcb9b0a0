/** Objects on the session bus, through GDBus. Values are written and read in GVariant's text form. */

import { UserError } from "../../../core/base/errors.ts";
import { cString, stringAt } from "./c.ts";
import { glib } from "./glib.ts";

/** The GIO symbols in use, with those of GLib that it brings along. */
export const GIO = {
  g_bus_get_sync: { parameters: ["i32", "pointer", "pointer"], result: "pointer" },
  g_bus_watch_name_on_connection: {
    parameters: ["pointer", "buffer", "u32", "function", "function", "pointer", "function"],
    result: "u32",
  },
  g_dbus_connection_set_exit_on_close: { parameters: ["pointer", "i32"], result: "void" },
  g_dbus_connection_register_object: {
    parameters: ["pointer", "buffer", "pointer", "buffer", "pointer", "function", "pointer"],
    result: "u32",
  },
  g_dbus_connection_emit_signal: {
    parameters: ["pointer", "buffer", "buffer", "buffer", "buffer", "pointer", "pointer"],
    result: "i32",
  },
  g_dbus_connection_call: {
    parameters: [
      "pointer",
      "buffer",
      "buffer",
      "buffer",
      "buffer",
      "pointer",
      "pointer",
      "u32",
      "i32",
      "pointer",
      "function",
      "pointer",
    ],
    result: "void",
  },
  g_dbus_connection_call_sync: {
    parameters: [
      "pointer",
      "buffer",
      "buffer",
      "buffer",
      "buffer",
      "pointer",
      "pointer",
      "u32",
      "i32",
      "pointer",
      "pointer",
    ],
    result: "pointer",
  },
  g_dbus_node_info_new_for_xml: { parameters: ["buffer", "pointer"], result: "pointer" },
  g_dbus_node_info_lookup_interface: { parameters: ["pointer", "buffer"], result: "pointer" },
  g_dbus_method_invocation_return_value: { parameters: ["pointer", "pointer"], result: "void" },
  g_main_loop_new: { parameters: ["pointer", "i32"], result: "pointer" },
  g_main_loop_run: { parameters: ["pointer"], result: "void", nonblocking: true },
  g_variant_parse: { parameters: ["pointer", "buffer", "pointer", "pointer", "pointer"], result: "pointer" },
  g_variant_print: { parameters: ["pointer", "i32"], result: "pointer" },
  g_variant_unref: { parameters: ["pointer"], result: "void" },
} as const satisfies Deno.ForeignLibraryInterface;

const G_BUS_TYPE_SESSION = 2;
/** A GDBusInterfaceVTable is three functions and eight words of padding. */
const VTABLE_WORDS = 11;
const CALL_MS = 1000;

const gio = Deno.dlopen("libgio-2.0.so.0", GIO).symbols;

/** An interface of one of our objects. Argument lists are signatures with a space between types. */
export interface Served {
  path: string;
  face: string;
  properties: Record<string, [type: string, value: () => string]>;
  methods: Record<string, [takes: string, gives: string, answer: (args: string) => string | void]>;
  signals: Record<string, string>;
}

export type RemoteMember = [name: string, path: string, face: string, member: string];

/** `text` as a string in GVariant's text form, whose escapes include JSON's. */
export function quoted(text: string): string {
  return JSON.stringify(text.toWellFormed().replaceAll("\0", ""));
}

function parse(text: string): Deno.PointerValue {
  return gio.g_variant_parse(null, cString(text), null, null, null);
}

function withVariant<T>(text: string, use: (value: Deno.PointerValue) => T): T {
  const value = parse(text);
  const result = use(value);
  gio.g_variant_unref(value);
  return result;
}

function printed(value: Deno.PointerValue): string {
  const chars = gio.g_variant_print(value, 0);
  const text = stringAt(chars);
  glib.g_free(chars);
  return text;
}

function describe({ face, properties, methods, signals }: Served): string {
  const args = (types: string, more = ""): string => types.replace(/\S+/g, `<arg type="$&" ${more}/>`);
  const members = [
    ...Object.entries(properties).map(([name, [type]]) => `<property name="${name}" type="${type}" access="read"/>`),
    ...Object.entries(methods).map(([name, [takes, gives]]) =>
      `<method name="${name}">${args(takes, 'direction="in"')}${args(gives, 'direction="out"')}</method>`
    ),
    ...Object.entries(signals).map(([name, types]) => `<signal name="${name}">${args(types)}</signal>`),
  ];
  return `<node><interface name="${face}">${members.join("")}</interface></node>`;
}

function pointers(count: number): "pointer"[] {
  return Array.from({ length: count }, () => "pointer");
}

/** The session bus, whose main loop sleeps on a thread of its own. What it serves lasts as long as the process. */
export class SessionBus {
  #handle = gio.g_bus_get_sync(G_BUS_TYPE_SESSION, null, null);

  constructor() {
    if (!this.#handle) throw new UserError("there is no session bus");
    gio.g_dbus_connection_set_exit_on_close(this.#handle, 0);
    gio.g_main_loop_run(gio.g_main_loop_new(null, 0));
  }

  serve(served: Served): void {
    const onCall = Deno.UnsafeCallback.threadSafe({ parameters: pointers(8), result: "void" }, (...given) => {
      const [, , , , member = null, args = null, invocation = null] = given;
      const answer = served.methods[stringAt(member)]![2](printed(args)) ?? "()";
      withVariant(answer, (value) => gio.g_dbus_method_invocation_return_value(invocation, value));
    });
    const onGet = Deno.UnsafeCallback.threadSafe({ parameters: pointers(7), result: "pointer" }, (...given) => {
      const [, , , , name = null] = given;
      const [type, value] = served.properties[stringAt(name)]!;
      return parse(`@${type} ${value()}`);
    });
    const vtable = new BigUint64Array(VTABLE_WORDS);
    vtable.set([onCall, onGet].map(({ pointer }) => Deno.UnsafePointer.value(pointer)));
    const node = gio.g_dbus_node_info_new_for_xml(cString(describe(served)), null);
    const face = gio.g_dbus_node_info_lookup_interface(node, cString(served.face));
    gio.g_dbus_connection_register_object(this.#handle, cString(served.path), face, vtable, null, null, null);
  }

  emit({ path, face }: Served, signal: string, args = "()"): void {
    withVariant(
      args,
      (value) =>
        gio.g_dbus_connection_emit_signal(
          this.#handle,
          null,
          cString(path),
          cString(face),
          cString(signal),
          value,
          null,
        ),
    );
  }

  /** Calls a method without waiting for it. */
  send(remote: RemoteMember, args: string): void {
    withVariant(
      args,
      (value) => gio.g_dbus_connection_call(this.#handle, ...named(remote), value, null, 0, -1, null, null, null),
    );
  }

  /** What a method returns, or "" if it fails. */
  ask(remote: RemoteMember, args: string): string {
    const reply = withVariant(
      args,
      (value) => gio.g_dbus_connection_call_sync(this.#handle, ...named(remote), value, null, 0, CALL_MS, null, null),
    );
    if (!reply) return "";
    const text = printed(reply);
    gio.g_variant_unref(reply);
    return text;
  }

  /** Calls `appeared` each time that a program takes `name`, and at once if one has it. */
  watch(name: string, appeared: () => void): void {
    const callback = Deno.UnsafeCallback.threadSafe({ parameters: pointers(4), result: "void" }, appeared);
    gio.g_bus_watch_name_on_connection(this.#handle, cString(name), 0, callback.pointer, null, null, null);
  }
}

function named([name, path, face, member]: RemoteMember): [BufferSource, BufferSource, BufferSource, BufferSource] {
  return [cString(name), cString(path), cString(face), cString(member)];
}
