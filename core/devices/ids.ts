/** The names of devices, and ids that say which device they are from. */

/** Stands for this computer wherever a device is named. */
export const LOCAL = "local";
/** Stands for this computer and every device that the caller may read. */
export const ALL = "all";

export const isAll = (typed?: string): boolean => typed?.trim().toLowerCase() === ALL;

const QUALIFIED = /^\s*\[?([a-z\d][\w.-]{0,31}):(\d{1,15})\]?\s*$/i;

/** Every device counts its ids from one, so beside another device's an id is written as "laptop:812". */
export const qualifiedId = (device: string, id: number): string => `${device}:${id}`;

/** The opposite of `qualifiedId`, or undefined if `text` is no such id. */
export function readQualifiedId(text: string): { device: string; id: number } | undefined {
  const [, device, id] = QUALIFIED.exec(text) ?? [];
  return device ? { device: device.toLowerCase(), id: Number(id) } : undefined;
}
