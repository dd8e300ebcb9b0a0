import { bindOnUse } from "./c.ts";

/** The C library symbols in use. */
export const LIBC = {
  free: { parameters: ["pointer"], result: "void" },
  poll: { parameters: ["buffer", "usize", "i32"], result: "i32" },
  socket: { parameters: ["i32", "i32", "i32"], result: "i32" },
  connect: { parameters: ["i32", "buffer", "u32"], result: "i32" },
  send: { parameters: ["i32", "buffer", "usize", "i32"], result: "isize" },
  sendmsg: { parameters: ["i32", "buffer", "i32"], result: "isize" },
  memfd_create: { parameters: ["buffer", "u32"], result: "i32" },
  ftruncate: { parameters: ["i32", "isize"], result: "i32" },
  setrlimit: { parameters: ["i32", "buffer"], result: "i32" },
  pipe2: { parameters: ["buffer", "i32"], result: "i32" },
  read: { parameters: ["i32", "buffer", "usize"], result: "isize" },
  inotify_init1: { parameters: ["i32"], result: "i32" },
  inotify_add_watch: { parameters: ["i32", "buffer", "u32"], result: "i32" },
  close: { parameters: ["i32"], result: "i32" },
} as const satisfies Deno.ForeignLibraryInterface;

/** Values from the C library's headers. */
export const C = {
  POLLIN: 1,
  AF_UNIX: 1,
  SOCK_STREAM: 1,
  SOCK_CLOEXEC: 0x80000,
  RLIMIT_CORE: 4,
  SOL_SOCKET: 1,
  SCM_RIGHTS: 1,
  MFD_CLOEXEC: 1,
  O_CLOEXEC: 0x80000,
  MSG_NOSIGNAL: 0x4000,
  IN_NONBLOCK: 0x800,
  IN_CLOEXEC: 0x80000,
  IN_CLOSE_WRITE: 0x8,
  IN_MOVED_FROM: 0x40,
  IN_MOVED_TO: 0x80,
  IN_DELETE: 0x200,
  IN_MOVE_SELF: 0x800,
} as const;

export const libc = bindOnUse("libc.so.6", LIBC);

/** Sleeps until one of `descriptors` can be read or has closed, for at most `timeoutMs`. Gives those that are ready. */
export function poll(descriptors: number[], timeoutMs: number): number[] {
  // A struct pollfd is two words: the descriptor, then the events asked for and the events found.
  const entries = new Int32Array(descriptors.flatMap((descriptor) => [descriptor, C.POLLIN]));
  if (libc.poll(entries, BigInt(descriptors.length), Math.max(0, Math.ceil(timeoutMs))) <= 0) return [];
  return descriptors.filter((_, index) => entries[2 * index + 1] !== C.POLLIN);
}
