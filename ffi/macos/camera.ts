import { join } from "node:path";
import { ifExists } from "../../core/base/files.ts";
import { dataFolder, makePrivateFolder } from "../../core/base/home.ts";
import type { Camera, Pixels, WindowKey } from "../../core/ports/platform.ts";
import { kCGBitmapByteOrder32Little, kCGImageAlphaNoneSkipFirst } from "./native/constants.ts";
import { Cf } from "./native/core_foundation.ts";
import { type Library, load, NIL } from "./native/symbols.ts";
import type { NativeSystem } from "./native/system.ts";
import { numberIn } from "./native/window_server.ts";

/** No sound, no shadow, and no sheet or other attached window. */
const ONLY_THE_WINDOW = ["-x", "-o", "-a", "-tpng"];
const BITS_PER_COMPONENT = 8n;
const BYTES_PER_PIXEL = 4;
const BGRX = kCGImageAlphaNoneSkipFirst | kCGBitmapByteOrder32Little;

/** Spotlight leaves a folder with this ending alone. */
function captureFolder(): string {
  return join(dataFolder(), "camera.noindex");
}

/** Removes the folder that a picture passes through, with anything that a killed process left in it. */
export function removeCaptureFolder(): void {
  ifExists(() => Deno.removeSync(captureFolder(), { recursive: true }));
}

/** Pictures of one window, by `screencapture`: CGWindowListCreateImage is gone since macOS 15. */
export class MacCamera implements Camera {
  readonly #cf: Cf;
  readonly #cg: Library<"CoreGraphics">;
  readonly #io: Library<"ImageIO">;

  constructor(readonly system: NativeSystem) {
    this.#cf = new Cf(system);
    this.#cg = load(system, "CoreGraphics");
    this.#io = load(system, "ImageIO");
  }

  shoot(window: WindowKey): Pixels | null {
    // Without the permission, `screencapture` would bring up the system's prompt.
    if (!this.#cg.CGPreflightScreenCaptureAccess()) return null;
    const png = this.#capture(numberIn(window));
    return png ? this.decode(png) : null;
  }

  /** The pixels of an image file, or null if it is none. */
  decode(file: Uint8Array<ArrayBuffer>): Pixels | null {
    const cf = this.#cf;
    const cg = this.#cg;
    const io = this.#io;
    return cf.scope(() => {
      const data = cf.own(cf.c.CFDataCreate(NIL, file, BigInt(file.length)));
      const source = cf.own(io.CGImageSourceCreateWithData(data, NIL));
      const image = source && cf.own(io.CGImageSourceCreateImageAtIndex(source, 0n, NIL));
      if (image === NIL) return null;
      const columns = cg.CGImageGetWidth(image);
      const rows = cg.CGImageGetHeight(image);
      const width = Number(columns);
      const height = Number(rows);
      const bgra = new Uint8Array(width * height * BYTES_PER_PIXEL);
      const space = cf.own(cg.CGColorSpaceCreateWithName(cg.kCGColorSpaceSRGB));
      const stride = BigInt(width * BYTES_PER_PIXEL);
      const context = cf.own(cg.CGBitmapContextCreate(bgra, columns, rows, BITS_PER_COMPONENT, stride, space, BGRX));
      if (context === NIL) return null;
      cg.CGContextDrawImage(context, Float64Array.of(0, 0, width, height), image);
      return { width, height, bgra };
    });
  }

  close(): void {
    this.#cf.close();
  }

  /** The command can write only to a file, which is gone when this returns. */
  #capture(number: number): Uint8Array<ArrayBuffer> | undefined {
    makePrivateFolder(captureFolder());
    try {
      const path = join(Deno.makeTempDirSync({ dir: captureFolder() }), "window.png");
      const taken = this.system.run("/usr/sbin/screencapture", [...ONLY_THE_WINDOW, `-l${number}`, path]);
      return taken ? ifExists(() => Deno.readFileSync(path)) : undefined;
    } finally {
      removeCaptureFolder();
    }
  }
}
