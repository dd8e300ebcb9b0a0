import { attempt } from "../../../core/ports/attempt.ts";
import type { Camera, Pixels } from "../../../core/ports/platform.ts";
import { around, bottomOf, type Box } from "../../shared/geometry.ts";
import { PIXEL_BYTES } from "./pixels.ts";
import { FIRST_EXTENSION_EVENT, watchDamage } from "./x11_damage.ts";
import { ownRegion } from "./x11_region.ts";
import { x11WindowOf } from "../display/window_key.ts";
import { HEADER_BYTES, XConnection } from "../display/x11/connection.ts";
import { AT, X } from "../display/x11/protocol.ts";
import { XServer } from "../display/x11/server.ts";

const ALL_PLANES = 0xffffffff;
/** The depths at which a pixel is a byte each of blue, green and red. */
const DEPTHS = [24, 32];
const GREY = 0x80;
/** The top bit of an event's type says that a client sent it. */
const EVENT_TYPE_BITS = 0x7f;

const pair = (low: number, high: number): number => (low | high << 16) >>> 0;

/** The parts of the window that are in `region`; the rest is grey. */
function picture(server: XServer, window: number, region: Box[]): Pixels | null {
  const size = server.box(window);
  if (!size || !region.length) return null;
  const read = around(region);
  const words = [window, pair(read.x, read.y), pair(read.width, read.height), ALL_PLANES];
  const [reply] = server.connection.ask({ opcode: X.GET_IMAGE, detail: X.IMAGE_FORMAT_Z_PIXMAP, words });
  if (!reply || !DEPTHS.includes(reply.getUint8(AT.get_image_reply.depth))) return null;
  const source = new Uint8Array(reply.buffer, HEADER_BYTES);
  const { width, height } = size;
  const bgra = new Uint8Array(width * height * PIXEL_BYTES).fill(GREY);
  for (const box of region) {
    for (let y = box.y; y < bottomOf(box); y++) {
      const from = ((y - read.y) * read.width + box.x - read.x) * PIXEL_BYTES;
      bgra.set(source.subarray(from, from + box.width * PIXEL_BYTES), (y * width + box.x) * PIXEL_BYTES);
    }
  }
  return { width, height, bgra };
}

/** A connection that hears of each change to the top-level windows, and of drawing in one of them. */
class DesktopWatch implements Disposable {
  readonly server: XServer;
  /** Whether any window has appeared, gone or moved since the last picture, and whether the watched one may have drawn. */
  #news = { rearranged: false, drawn: false };
  #rearm?: () => void;

  constructor(private readonly connection: XConnection, window: number) {
    this.server = new XServer(connection);
    this.server.listen(connection.root, X.EVENT_MASK_SUBSTRUCTURE_NOTIFY);
    this.#rearm = attempt(() => watchDamage(this.server, window));
  }

  /** Whether the window has drawn since this was last asked. Undefined if the server does not tell. */
  redrawn(): boolean | undefined {
    this.#listen();
    const { drawn } = this.#news;
    this.#news.drawn = false;
    if (drawn) this.#rearm?.();
    return this.#rearm && drawn;
  }

  /** The result of `take`, unless the desktop was rearranged before it ended. What comes after that is news again. */
  whileStill<T>(take: () => T): T | undefined {
    const taken = take();
    this.#listen();
    const { rearranged } = this.#news;
    this.#news.rearranged = false;
    return rearranged ? undefined : taken;
  }

  #listen(): void {
    for (const event of this.connection.takeEvents()) {
      const type = event.getUint8(0) & EVENT_TYPE_BITS;
      // Type 0 is an error, and no news.
      this.#news.drawn ||= type !== 0;
      this.#news.rearranged ||= type !== 0 && type < FIRST_EXTENSION_EVENT;
    }
  }

  [Symbol.dispose](): void {
    this.connection.close();
  }
}

/**
 * Pictures of X11 windows, also under XWayland. A window keeps the pixels of what covered it until its app has drawn
 * again, so there is no picture unless the desktop has stood still since `aim` or the last `shoot`.
 */
export function openX11Camera(): Required<Camera> {
  let aimed: DesktopWatch | undefined;
  return {
    aim(key) {
      const stack = new DisposableStack();
      const window = x11WindowOf(key);
      const connection = window ? XConnection.open() : undefined;
      aimed = stack.use(connection && new DesktopWatch(connection, window!));
      stack.defer(() => aimed = undefined);
      return stack;
    },
    shoot(key) {
      const window = x11WindowOf(key);
      if (!aimed || !window) return null;
      const { server } = aimed;
      return aimed.whileStill(() => attempt(() => picture(server, window, ownRegion(server, window)))) ?? null;
    },
    redrawn: () => aimed?.redrawn(),
    close: () => aimed = undefined,
  };
}

/** Why the windows of this server cannot be pictured, if that is so. */
export function x11CameraProblem({ connection }: XServer): string | undefined {
  const [root] = connection.ask({ opcode: X.GET_GEOMETRY, words: [connection.root] });
  const depth = root?.getUint8(AT.get_geometry_reply.depth) ?? 0;
  return DEPTHS.includes(depth) ? undefined : `the screen has ${depth} bits a pixel, and 24 are needed`;
}
