import { basename } from "node:path";

/** What `read` gives of a process, or "" if the process has gone or is another user's. */
function ifAlive(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

/** The kernel's name for the process: at most the first 15 bytes of its program's name. */
export function commandOf(pid: number): string {
  return ifAlive(() => Deno.readTextFileSync(`/proc/${pid}/comm`).trim());
}

/** The name of the file that the process runs. Password managers and other guarded programs give only their command. */
export function executableOf(pid: number): string {
  return ifAlive(() => basename(Deno.readLinkSync(`/proc/${pid}/exe`)).replace(/ \(deleted\)$/, "")) || commandOf(pid);
}

/** The paths of the files that the process has open. */
export function openFilesOf(pid: number): string[] {
  const folder = `/proc/${pid}/fd`;
  const names = ifAlive(() => [...Deno.readDirSync(folder)].map(({ name }) => name).join(" ")).split(" ");
  return names.map((name) => ifAlive(() => Deno.readLinkSync(`${folder}/${name}`))).filter(Boolean);
}

/** Whether the process is this user's. */
export function isOwn(pid: number): boolean {
  return ifAlive(() => Deno.readTextFileSync(`/proc/${pid}/status`)).match(/^Uid:\s+(\d+)/m)?.[1] === `${Deno.uid()}`;
}

/** Whether the process has ended, and waits only for its parent to notice. */
export function isZombie(pid: number): boolean {
  return /^State:\s+Z/m.test(ifAlive(() => Deno.readTextFileSync(`/proc/${pid}/status`)));
}
