/** Pictures by the protocol ext-image-copy-capture, in which the compositor draws one window by itself into our memory. */

import type { Pixels } from "../../../core/ports/platform.ts";
import type { WaylandClient } from "../display/wayland/client.ts";
import { encodeRequest } from "../display/wayland/wire.ts";
import type { DisplayWindow } from "../display/window.ts";
import { cString } from "../native/c.ts";
import { C, libc } from "../native/libc.ts";
import { type ByteOrder, type ImageLayout, PIXEL_BYTES, readExactly, toPixels } from "./pixels.ts";

const SOURCES = "ext_foreign_toplevel_image_capture_source_manager_v1";
/** The opcodes of requests and events. The only request that is used of a manager or a pool is its first. */
const CREATE = 0;
const TOPLEVEL = { added: 0, title: 2, appId: 3 };
const SESSION = { bufferSize: 0, shmFormat: 1, done: 4, stopped: 5 };
const FRAME = { attachBuffer: 1, damageBuffer: 2, capture: 3, ready: 3, failed: 4 };
/** The values of wl_shm.format for ARGB8888, XRGB8888, ABGR8888 and XBGR8888. */
const ORDERS: Record<number, ByteOrder> = { 0: "bgra", 1: "bgra", 0x34324241: "rgba", 0x34324258: "rgba" };

export function picturesWindows(client: WaylandClient): boolean {
  return [...client.globals.values()].some(({ face }) => face === SOURCES);
}

/** Only its title and app id link a window to its handle in this protocol, and its twin may be a private window. */
function handleOf(client: WaylandClient, window: DisplayWindow): number | undefined {
  const handles: { id: number; title: string; appId?: string }[] = [];
  client.bind("ext_foreign_toplevel_list_v1", 1, (added) => {
    if (added.opcode !== TOPLEVEL.added) return;
    const handle: typeof handles[number] = { id: added.word(), title: "" };
    handles.push(handle);
    client.listeners.set(handle.id, (event) => {
      if (event.opcode === TOPLEVEL.title) handle.title = event.string();
      if (event.opcode === TOPLEVEL.appId) handle.appId = event.string();
    });
  });
  client.sync();
  const alike = handles.filter(({ title, appId }) => title === window.title && appId === window.classes[0]);
  return alike.length === 1 ? alike[0]!.id : undefined;
}

interface Session extends ImageLayout {
  id: number;
  format?: number;
}

/** Starts to capture, and waits for the compositor to say what kind of buffer that takes. */
function openSession(client: WaylandClient, handle: number): Session | undefined {
  const sources = client.bind(SOURCES, 1);
  const manager = client.bind("ext_image_copy_capture_manager_v1", 1);
  if (!sources || !manager) return undefined;
  const source = client.create();
  client.send(sources, CREATE, source, handle);
  const session: Session = { id: 0, width: 0, height: 0, stride: 0 };
  let last: number | undefined;
  session.id = client.create((event) => {
    last = event.opcode;
    if (event.opcode === SESSION.bufferSize) {
      session.width = event.word();
      session.height = event.word();
      session.stride = session.width * PIXEL_BYTES;
    } else if (event.opcode === SESSION.shmFormat) {
      const format = event.word();
      if (format in ORDERS) session.format = format;
    }
  });
  client.send(manager, CREATE, session.id, source, 0);
  client.receiveUntil(() => last === SESSION.done || last === SESSION.stopped);
  return last === SESSION.done ? { ...session } : undefined;
}

/** Has the compositor draw into `memory`, and says whether it did. */
function captureInto(client: WaylandClient, session: Session, format: number, memory: number): boolean {
  const { width, height, stride } = session;
  const shm = client.bind("wl_shm", 1)!;
  const pool = client.create();
  client.socket.sendWithDescriptor(encodeRequest(shm, CREATE, pool, height * stride), memory);
  const buffer = client.create();
  client.send(pool, CREATE, buffer, 0, width, height, stride, format);
  let last: number | undefined;
  const frame = client.create(({ opcode }) => last = opcode);
  client.send(session.id, CREATE, frame);
  client.send(frame, FRAME.attachBuffer, buffer);
  client.send(frame, FRAME.damageBuffer, 0, 0, width, height);
  client.send(frame, FRAME.capture);
  client.receiveUntil(() => last === FRAME.ready || last === FRAME.failed);
  return last === FRAME.ready;
}

/** What this makes in the compositor lasts until `client` is closed. */
export function shootInWayland(client: WaylandClient, window: DisplayWindow): Pixels | null {
  const handle = handleOf(client, window);
  const session = handle ? openSession(client, handle) : undefined;
  if (session?.format === undefined) return null;
  const length = session.height * session.stride;
  const memory = libc.memfd_create(cString("daybook-picture"), C.MFD_CLOEXEC);
  try {
    const drawn = libc.ftruncate(memory, BigInt(length)) === 0 && captureInto(client, session, session.format, memory);
    const bytes = drawn && readExactly(memory, length);
    return bytes ? toPixels(bytes, session, ORDERS[session.format]!) : null;
  } finally {
    libc.close(memory);
  }
}
