/** A named pipe on Linux and macOS. It lies outside the data folder, where it would stall a backup that opened it. */

import { dirname, join } from "node:path";
import { fileIdentity, ifExists, makeRuntimeFolder, readText, replaceFile } from "../../core/base/files.ts";
import type { Pipe } from "../../core/ports/pipe.ts";

/** O_RDWR | O_NONBLOCK | O_CLOEXEC. With both ends open here, a read never meets the end of the file. */
const SYSTEM = Deno.build.os === "darwin"
  ? { library: "/usr/lib/libSystem.B.dylib", flags: 0x2 | 0x4 | 0x1000000 }
  : { library: "libc.so.6", flags: 0o2 | 0o4000 | 0o2000000 };
const CAPACITY = 64 * 1024;
const NAME = "channel.pipe";

const libc = Deno.dlopen(SYSTEM.library, {
  mkfifo: { parameters: ["buffer", "u32"], result: "i32" },
  open: { parameters: ["buffer", "i32"], result: "i32" },
  read: { parameters: ["i32", "buffer", "usize"], result: "isize" },
  close: { parameters: ["i32"], result: "i32" },
}).symbols;

/** The folder is moved first, since a shell that writes to a missing name would make a file of it. */
function removePipe(path: string): void {
  const moved = `${dirname(path)}.closed`;
  ifExists(() => {
    if (!Deno.lstatSync(path).isFifo) return;
    Deno.renameSync(dirname(path), moved);
    Deno.removeSync(join(moved, NAME));
    Deno.removeSync(moved);
  });
}

/** See `OpenPipe`. It also tidies away the pipe of an app that was killed. */
export function openFifo(addressFile: string): Pipe {
  const old = readText(addressFile)?.trim();
  if (old?.endsWith(`/${NAME}`)) removePipe(old);
  using undo = new DisposableStack();
  const folder = makeRuntimeFolder();
  undo.defer(() => ifExists(() => Deno.removeSync(folder)));
  const path = join(folder, NAME);
  const name = new TextEncoder().encode(`${path}\0`);
  libc.mkfifo(name, 0o600);
  undo.defer(() => removePipe(path));
  const descriptor = libc.open(name, SYSTEM.flags);
  if (descriptor < 0) throw new Error("The pipe could not be made.");
  undo.defer(() => libc.close(descriptor));
  replaceFile(addressFile, `${path}\n`);
  undo.defer(() => ifExists(() => Deno.removeSync(addressFile)));
  const opened = undo.move();
  const buffer = new Uint8Array(CAPACITY);
  return {
    folder,
    read: () => buffer.slice(0, Math.max(0, Number(libc.read(descriptor, buffer, BigInt(CAPACITY))))),
    isReachable: () => [path, addressFile].every((file) => fileIdentity(file) !== undefined),
    close: () => opened.dispose(),
  };
}
