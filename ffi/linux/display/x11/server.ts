import type { Box } from "../../../shared/geometry.ts";
import { decodeCompoundText } from "./compound_text.ts";
import { HEADER_BYTES, type X11Request, type XConnection } from "./connection.ts";
import { AT, X } from "./protocol.ts";

/** The most 32-bit words read of a property. */
const PROPERTY_WORDS = 4096;
/** In a reply to QueryClientIds, the pid comes after the client, the mask and the length. */
const PID_WORD = 3;

/** A property's value, both ways that it may be meant. */
export interface Property {
  text: string;
  numbers: number[];
}

const tailOf = (reply?: DataView): number[] => reply ? [...new Uint32Array(reply.buffer, HEADER_BYTES)] : [];

/** What can be asked of an X server. A window that has vanished gives blanks. */
export class XServer {
  #atoms = new Map<string, number>();
  #extensions = new Map<string, number>();

  constructor(readonly connection: XConnection) {}

  atom(name: string): number {
    if (!this.#atoms.has(name)) {
      const [reply] = this.connection.ask({ opcode: X.INTERN_ATOM, words: [name.length], name });
      this.#atoms.set(name, reply?.getUint32(AT.intern_atom_reply.atom, true) ?? 0);
    }
    return this.#atoms.get(name)!;
  }

  /** Asks for the events in `mask` from `window`, and for no others. */
  listen(window: number, mask: number): void {
    this.connection.tell({ opcode: X.CHANGE_WINDOW_ATTRIBUTES, words: [window, X.CW_EVENT_MASK, mask] });
  }

  properties<const Names extends string[]>(window: number, ...names: Names): { [I in keyof Names]: Property } {
    const requests = names.map((name) => ({
      opcode: X.GET_PROPERTY,
      words: [window, this.atom(name), 0, 0, PROPERTY_WORDS],
    }));
    return this.connection.ask(...requests).map((reply) => this.#decode(reply)) as { [I in keyof Names]: Property };
  }

  /** Where the window is on the screen. */
  box(window: number): Box | undefined {
    const [size, place] = this.connection.ask(
      { opcode: X.GET_GEOMETRY, words: [window] },
      { opcode: X.TRANSLATE_COORDINATES, words: [window, this.connection.root, 0] },
    );
    return size && place && {
      x: place.getInt16(AT.translate_coordinates_reply.dst_x, true),
      y: place.getInt16(AT.translate_coordinates_reply.dst_y, true),
      width: size.getUint16(AT.get_geometry_reply.width, true),
      height: size.getUint16(AT.get_geometry_reply.height, true),
    };
  }

  /** The window with the keyboard focus, or 0. */
  focus(): number {
    const [reply] = this.connection.ask({ opcode: X.GET_INPUT_FOCUS });
    const window = reply?.getUint32(AT.get_input_focus_reply.focus, true) ?? 0;
    return window > X.INPUT_FOCUS_POINTER_ROOT ? window : 0;
  }

  family(window: number): { parent: number; children: number[] } {
    const [reply] = this.connection.ask({ opcode: X.QUERY_TREE, words: [window] });
    return { parent: reply?.getUint32(AT.query_tree_reply.parent, true) ?? 0, children: tailOf(reply) };
  }

  /** Those of `windows` that are on screen and bypass the window manager. */
  overlays(windows: number[]): number[] {
    const { map_state, override_redirect } = AT.get_window_attributes_reply;
    const replies = this.connection.ask(...windows.map((id) => ({ opcode: X.GET_WINDOW_ATTRIBUTES, words: [id] })));
    return windows.filter((_, i) =>
      replies[i]?.getUint8(map_state) === X.MAP_STATE_VIEWABLE && replies[i].getUint8(override_redirect)
    );
  }

  /** The process that made the window, as the server knows it: a sandboxed app's own idea of its pid is wrong. */
  pidOf(window: number): number {
    const words = [1, window, X.RES_CLIENT_ID_MASK_LOCAL_CLIENT_PID];
    return tailOf(this.#askExtension("X-Resource", { detail: X.RES_QUERY_CLIENT_IDS, words }))[PID_WORD] ?? 0;
  }

  /** The server's own count of the time since the last input. */
  idleMs(): number | undefined {
    return this.#askExtension("MIT-SCREEN-SAVER", { detail: X.SCREENSAVER_QUERY_INFO, words: [this.connection.root] })
      ?.getUint32(AT.screensaver_query_info_reply.ms_since_user_input, true);
  }

  monitors(): number {
    return this.#askExtension("RANDR", { detail: X.RANDR_GET_MONITORS, words: [this.connection.root, 1] })
      ?.getUint32(AT.randr_get_monitors_reply.nMonitors, true) ?? 0;
  }

  /** The major opcode of an extension, or 0 if the server lacks it. */
  extension(name: string): number {
    if (!this.#extensions.has(name)) {
      const { present, major_opcode } = AT.query_extension_reply;
      const [reply] = this.connection.ask({ opcode: X.QUERY_EXTENSION, words: [name.length], name });
      this.#extensions.set(name, reply?.getUint8(present) ? reply.getUint8(major_opcode) : 0);
    }
    return this.#extensions.get(name)!;
  }

  #decode(reply?: DataView<ArrayBuffer>): Property {
    const at = AT.get_property_reply;
    if (reply?.getUint8(at.format) !== 8) return { text: "", numbers: tailOf(reply) };
    const bytes = new Uint8Array(reply.buffer, HEADER_BYTES, reply.getUint32(at.value_len, true));
    const type = reply.getUint32(at.type, true);
    if (type === this.atom("COMPOUND_TEXT")) return { text: decodeCompoundText(bytes, type), numbers: [] };
    return { text: new TextDecoder(type === X.ATOM_STRING ? "latin1" : "utf-8").decode(bytes), numbers: [] };
  }

  #askExtension(name: string, request: Omit<X11Request, "opcode">): DataView | undefined {
    const opcode = this.extension(name);
    return opcode ? this.connection.ask({ opcode, ...request })[0] : undefined;
  }
}
