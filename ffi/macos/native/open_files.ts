/** The files that another process has open, from libproc. The numbers and layouts are those of sys/proc_info.h. */

import { Buffer } from "node:buffer";
import { ReadError } from "../../../core/ports/observer.ts";
import { load } from "./symbols.ts";
import type { NativeSystem } from "./system.ts";

const PROC_PIDLISTFDS = 1;
const PROC_PIDFDVNODEPATHINFO = 2;
const PROX_FDTYPE_VNODE = 1;
/** struct proc_fdinfo begins with the descriptor. */
const DESCRIPTOR = { size: 8, typeAt: 4 };
/** struct vnode_fdinfowithpath ends with the path. */
const FILE = { size: 1200, pathAt: 176 };

/** The paths of the files that the process has open. Throws if macOS does not say. */
export function openFilesOf(system: NativeSystem, pid: number): string[] {
  const { proc_pidinfo, proc_pidfdinfo } = load(system, "libSystem");
  // Given no buffer, it answers with the room that the list needs.
  const room = proc_pidinfo(pid, PROC_PIDLISTFDS, 0n, null, 0);
  const list = Buffer.alloc(Math.max(room, 0));
  const filled = room > 0 ? proc_pidinfo(pid, PROC_PIDLISTFDS, 0n, list, room) : 0;
  if (filled <= 0) throw new ReadError("The app's open files cannot be listed.");

  const paths: string[] = [];
  const file = Buffer.alloc(FILE.size);
  for (let at = 0; at < filled; at += DESCRIPTOR.size) {
    if (list.readUInt32LE(at + DESCRIPTOR.typeAt) !== PROX_FDTYPE_VNODE) continue;
    // A file may have been closed since the list was made.
    if (proc_pidfdinfo(pid, list.readInt32LE(at), PROC_PIDFDVNODEPATHINFO, file, FILE.size) !== FILE.size) continue;
    paths.push(file.toString("utf8", FILE.pathAt, file.indexOf(0, FILE.pathAt)));
  }
  return paths;
}
