/** X11 requests through libxcb, which unlike Xlib never ends the process over an error or a lost server. */

import { ReadError } from "../../../../core/ports/observer.ts";
import { addressOf } from "../../native/c.ts";
import { libc, poll } from "../../native/libc.ts";

/** The libxcb symbols in use. */
export const XCB = {
  xcb_connect: { parameters: ["pointer", "pointer"], result: "pointer" },
  xcb_disconnect: { parameters: ["pointer"], result: "void" },
  xcb_connection_has_error: { parameters: ["pointer"], result: "i32" },
  xcb_get_file_descriptor: { parameters: ["pointer"], result: "i32" },
  xcb_get_setup: { parameters: ["pointer"], result: "pointer" },
  xcb_setup_roots_iterator: { parameters: ["pointer"], result: { struct: ["pointer", "i32", "i32"] } },
  xcb_send_request: { parameters: ["pointer", "i32", "buffer", "buffer"], result: "u32" },
  xcb_generate_id: { parameters: ["pointer"], result: "u32" },
  xcb_flush: { parameters: ["pointer"], result: "i32" },
  xcb_poll_for_reply: { parameters: ["pointer", "u32", "buffer", "pointer"], result: "i32" },
  xcb_discard_reply: { parameters: ["pointer", "u32"], result: "void" },
  xcb_poll_for_event: { parameters: ["pointer"], result: "pointer" },
} as const satisfies Deno.ForeignLibraryInterface;

const xcb = Deno.dlopen("libxcb.so.1", XCB).symbols;

const WORD = 4;
/** The size of an event, and of a reply before its variable part. */
export const HEADER_BYTES = 32;
const REPLY_MS = 2000;
const XCB_REQUEST_CHECKED = 1;
/** libxcb uses the two entries before the one that it is given. */
const SPARE_VECTORS = 2;

/** A request: its opcode, the byte after it (an extension's minor opcode), then 32-bit words and an optional name. */
export interface X11Request {
  opcode: number;
  detail?: number;
  words?: number[];
  name?: string;
}

function encode({ detail = 0, words = [], name = "" }: X11Request): Uint8Array<ArrayBuffer> {
  const head = new Uint8Array(new Uint32Array([detail << 8, ...words]).buffer);
  const bytes = new Uint8Array(head.length + Math.ceil(name.length / WORD) * WORD);
  bytes.set(head);
  bytes.set(new TextEncoder().encode(name), head.length);
  return bytes;
}

/** Copies `length` bytes that libxcb allocated, and frees them. */
function take(pointer: Deno.PointerObject, length: number): DataView<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  Deno.UnsafePointerView.copyInto(pointer, bytes);
  libc.free(pointer);
  return new DataView(bytes.buffer);
}

/** A connection to the X server in DISPLAY. */
export class XConnection {
  readonly root: number;
  readonly descriptor: number;

  private constructor(private readonly handle: Deno.PointerValue) {
    this.descriptor = xcb.xcb_get_file_descriptor(handle);
    const screens = new DataView(xcb.xcb_setup_roots_iterator(xcb.xcb_get_setup(handle)).buffer);
    this.root = new Deno.UnsafePointerView(Deno.UnsafePointer.create(screens.getBigUint64(0, true))!).getUint32();
  }

  /** Connects, if there is a server that accepts us. */
  static open(): XConnection | undefined {
    const handle = xcb.xcb_connect(null, null);
    if (!xcb.xcb_connection_has_error(handle)) return new XConnection(handle);
    xcb.xcb_disconnect(handle);
  }

  get connected(): boolean {
    return xcb.xcb_connection_has_error(this.handle) === 0;
  }

  /** An id for a new resource. */
  newId(): number {
    return xcb.xcb_generate_id(this.handle);
  }

  /** Sends a request that has no reply. An error, as for a window that has vanished, comes as an event of type 0. */
  tell(request: X11Request): void {
    this.#send(request, false);
    xcb.xcb_flush(this.handle);
  }

  /** The replies to `requests`, in one round trip; undefined for one that the server refused. */
  ask(...requests: X11Request[]): (DataView<ArrayBuffer> | undefined)[] {
    const sequences = requests.map((request) => this.#send(request, true));
    xcb.xcb_flush(this.handle);
    const deadline = performance.now() + REPLY_MS;
    const slot = new BigUint64Array(1);
    return sequences.map((sequence, index) => {
      while (!xcb.xcb_poll_for_reply(this.handle, sequence, slot, null)) {
        if (performance.now() > deadline) {
          for (const unanswered of sequences.slice(index)) xcb.xcb_discard_reply(this.handle, unanswered);
          throw new ReadError("the X server does not answer");
        }
        poll([this.descriptor], deadline - performance.now());
      }
      const reply = Deno.UnsafePointer.create(slot[0]!);
      return reply ? take(reply, HEADER_BYTES + WORD * new Deno.UnsafePointerView(reply).getUint32(WORD)) : undefined;
    });
  }

  /** The events that have arrived. */
  takeEvents(): DataView[] {
    const events = [];
    for (;;) {
      const event = xcb.xcb_poll_for_event(this.handle);
      if (!event) return events;
      events.push(take(event, HEADER_BYTES));
    }
  }

  close(): void {
    xcb.xcb_disconnect(this.handle);
  }

  #send(request: X11Request, replied: boolean): number {
    const bytes = encode(request);
    const vectors = new BigUint64Array([...Array(2 * SPARE_VECTORS).fill(0n), addressOf(bytes), BigInt(bytes.length)]);
    // An xcb_protocol_request_t: one vector, no extension to look up, then a byte each for the opcode and "is void".
    const protocol = new BigUint64Array([1n, 0n, BigInt(request.opcode | Number(!replied) << 8)]);
    const flags = replied ? XCB_REQUEST_CHECKED : 0;
    const sequence = xcb.xcb_send_request(this.handle, flags, vectors.subarray(2 * SPARE_VECTORS), protocol);
    // Touching the request keeps it from being collected while libxcb holds only its address.
    bytes.fill(0);
    return sequence;
  }
}
