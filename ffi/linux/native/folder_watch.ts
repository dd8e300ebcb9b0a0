import { cString } from "./c.ts";
import { C, libc } from "./libc.ts";

/** Room for many events, and for at least one with the longest name. */
const EVENT_BYTES = 4096;

/** A descriptor that can be read whenever a folder is moved, or a file in it is written, moved or removed. */
export class FolderWatch {
  private constructor(readonly descriptor: number) {}

  /** Undefined if the user has run out of watches. */
  static open(): FolderWatch | undefined {
    const descriptor = libc.inotify_init1(C.IN_NONBLOCK | C.IN_CLOEXEC);
    if (descriptor < 0) return undefined;
    return new FolderWatch(descriptor);
  }

  /** Watches `folder` too, for as long as it exists. False if the user has run out of watches. */
  add(folder: string): boolean {
    const changes = C.IN_CLOSE_WRITE | C.IN_MOVED_FROM | C.IN_MOVED_TO | C.IN_DELETE | C.IN_MOVE_SELF;
    return libc.inotify_add_watch(this.descriptor, cString(folder), changes) >= 0;
  }

  /** Discards what has been reported. */
  drain(): void {
    libc.read(this.descriptor, new Uint8Array(EVENT_BYTES), BigInt(EVENT_BYTES));
  }

  close(): void {
    libc.close(this.descriptor);
  }
}
