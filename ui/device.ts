import type { FromDevice } from "../core/history/answers.ts";
import { device } from "./api.ts";

/** Where something is from, if the page shows several computers. */
export function deviceOf(item: FromDevice): string | undefined {
  if (device !== "all") return undefined;
  return item.device === "local" ? "this computer" : item.device;
}

/** The number of an id, which is text such as "laptop:812" while another computer is shown. */
export const serialOf = (id: number): number => Number(`${id}`.split(":").at(-1));
