/** The symbol tables and constants of ffi/linux, held against the system's own headers by a C++ compiler. */

import assert from "node:assert/strict";
import * as atspi from "../../ffi/linux/accessibility/constants.ts";
import { ATSPI } from "../../ffi/linux/accessibility/library.ts";
import { DAMAGE } from "../../ffi/linux/camera/x11_damage.ts";
import { EXTENSIONS } from "../../ffi/linux/camera/x11_region.ts";
import { DBUS, ITERATOR_BYTES, MESSAGE_TYPE } from "../../ffi/linux/native/dbus/library.ts";
import { GLIB, GOBJECT } from "../../ffi/linux/native/glib.ts";
import { C, LIBC } from "../../ffi/linux/native/libc.ts";
import { DL } from "../../ffi/linux/native/libraries.ts";
import { MALLOC, TRIM } from "../../ffi/linux/native/release_memory.ts";
import { EXEC } from "../../ffi/linux/native/replace_process.ts";
import { GTK_ENTRY } from "../../ffi/linux/shell/self_test_window.ts";
import { GIO } from "../../ffi/linux/native/gdbus.ts";
import { X as XLIB_VALUES, XLIB } from "../../ffi/linux/shell/tray_hotkey.ts";
import { ENUMS, GTK, WEBKIT } from "../../ffi/linux/shell/webview_symbols.ts";
import { XLIB_TEXT } from "../../ffi/linux/display/x11/compound_text.ts";
import { XCB } from "../../ffi/linux/display/x11/connection.ts";
import { AT, X } from "../../ffi/linux/display/x11/protocol.ts";

const HEADERS =
  `cstddef type_traits dlfcn.h fcntl.h malloc.h poll.h sys/inotify.h sys/mman.h sys/resource.h sys/socket.h sys/un.h unistd.h atspi/atspi.h dbus/dbus.h webkit2/webkit2.h
  gdk/gdkx.h xcb/xcbext.h xcb/randr.h xcb/res.h xcb/screensaver.h X11/keysym.h X11/extensions/composite.h
  X11/Xproto.h X11/extensions/damagewire.h X11/extensions/shapeconst.h X11/extensions/shapeproto.h`.split(/\s+/);

/** A type's shape is -1 for a pointer, 0 for void, and otherwise its size. */
const PRELUDE = `${HEADERS.map((header) => `#include <${header}>\n`).join("")}
  template <class T> constexpr int shape() {
    if constexpr (std::is_void_v<T>) return 0; else return std::is_pointer_v<T> ? -1 : sizeof(T);
  }
  template <int...> struct Shapes {};
  template <class R, class... A> Shapes<shape<R>(), shape<A>()...> shapes(R (*)(A...));
`;
const SHAPES = { void: 0, pointer: -1, buffer: -1, function: -1, u8: 1, i32: 4, u32: 4, u64: 8, usize: 8, isize: 8 };

const shapeOf = (type) =>
  SHAPES[type] ?? type.struct.reduce((size, field) => size + (field === "pointer" ? 8 : SHAPES[field]), 0);

function prototypes(...tables) {
  return tables.flatMap(Object.entries).map(([key, { name = key, parameters, result }]) =>
    `std::is_same_v<decltype(shapes(${name})), Shapes<${[result, ...parameters].map(shapeOf).join(", ")}>>`
  );
}

const values = (prefix, table) => Object.entries(table).map(([name, value]) => `${prefix}${name} == ${value}`);

/** Those of `claims`, which are constant expressions, that the compiler does not agree with. */
async function refuted(claims) {
  const packages = await new Deno.Command("pkg-config", { args: ["--cflags", "atspi-2", "webkit2gtk-4.1"] }).output();
  const flags = new TextDecoder().decode(packages.stdout).trim().split(/\s+/);
  const args = ["-std=c++17", "-fsyntax-only", "-w", ...flags, "-x", "c++", "-"];
  const compiler = new Deno.Command("g++", { args, stdin: "piped", stderr: "piped" }).spawn();
  const source = `${PRELUDE}\n#line 1 "claim"\n${claims.map((claim) => `static_assert(${claim});\n`).join("")}`;
  const [{ stderr }] = await Promise.all([compiler.output(), new Blob([source]).stream().pipeTo(compiler.stdin)]);
  const errors = new TextDecoder().decode(stderr).split("\n").filter((line) => line.includes("error"));
  return [...new Set(errors.map((line) => claims[line.match(/^claim:(\d+)/)?.[1] - 1] ?? line))];
}

Deno.test("every native symbol, constant and offset agrees with the headers", async () => {
  const wrong = [...prototypes({ g_source_remove: { parameters: ["u32"], result: "u8" } }), "ATSPI_ROLE_LINK == 1"];
  const claims = [
    ...prototypes(ATSPI, DBUS, XCB, LIBC, DL, EXEC, TRIM, GLIB, GOBJECT, GIO, GTK, GTK_ENTRY, WEBKIT, XLIB),
    ...prototypes(XLIB_TEXT),
    "offsetof(XTextProperty, encoding) == 8 && offsetof(XTextProperty, format) == 16 && sizeof(XTextProperty) == 32",
    ...Object.entries(atspi).flatMap(([group, table]) =>
      values(`ATSPI_${group.replace("COLLECTION", "Collection")}_`, table)
    ),
    ...values("DBUS_MESSAGE_TYPE_", MESSAGE_TYPE),
    ...values("XCB_", X),
    ...values("", { ...C, ...ENUMS, ...XLIB_VALUES, ...EXTENSIONS, ...DAMAGE, ...MALLOC }),
    ...Object.entries(AT).flatMap(([struct, fields]) =>
      Object.entries(fields).map(([field, offset]) => `offsetof(xcb_${struct}_t, ${field}) == ${offset}`)
    ),
    `sizeof(DBusMessageIter) == ${ITERATOR_BYTES}`,
    "sizeof(msghdr) == 56 && offsetof(msghdr, msg_iov) == 16 && offsetof(msghdr, msg_control) == 32",
    "CMSG_LEN(4) == 20 && CMSG_SPACE(4) == 24 && offsetof(cmsghdr, cmsg_level) == 8",
    "sizeof(pollfd) == 8 && offsetof(pollfd, events) == 4 && offsetof(sockaddr_un, sun_path) == 2",
    "offsetof(xcb_protocol_request_t, opcode) == 16 && offsetof(xcb_protocol_request_t, isvoid) == 17",
  ];
  assert.deepEqual(await refuted([...claims, ...wrong]), wrong);
});
