/** Screen lockers that tell no bus that the screen is locked. */

import { commandOf, isOwn, isZombie } from "../native/process.ts";

const LOCKER =
  /^(?:i3lock.*|slock|xsecurelock|xtrlock|xlock|alock|sxlock|sflock|xscreensaver.*|swaylock.*|hyprlock|gtklock|waylock)$/;

/** Whether the process is a well-known screen locker. */
export function isLocker(pid: number): boolean {
  return LOCKER.test(commandOf(pid));
}

/** The locker that the last search found, and the newest process at that time. */
let searched: { locker?: number; newest?: string } = {};

const isLiveLocker = (pid: number): boolean => pid > 0 && isLocker(pid) && isOwn(pid) && !isZombie(pid);

/** Whether this user runs a locker. Under Wayland, where lockers run only while they lock, there is no other sign. */
export function lockerRuns(): boolean {
  if (searched.locker && isLiveLocker(searched.locker)) return true;
  const newest = Deno.readTextFileSync("/proc/loadavg").split(" ").at(-1);
  if (newest === searched.newest && !searched.locker) return false;
  searched = { newest, locker: [...Deno.readDirSync("/proc")].map(({ name }) => Number(name)).find(isLiveLocker) };
  return searched.locker !== undefined;
}
