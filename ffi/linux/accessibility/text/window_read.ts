import type { Excerpt, ReadFilter } from "../../../../core/ports/observer.ts";
import type { Connection } from "../../native/dbus/connection.ts";
import { finish } from "./layout.ts";
import type { Toolkit } from "../toolkit.ts";

/** One read of a window. */
export interface WindowRead {
  connection: Connection;
  toolkit: Toolkit;
  filter: ReadFilter;
  /** How many more nodes may be looked at. Once it is below zero, something was left out. */
  nodes: number;
}

/** The plain text of what was read, cut to `maxChars`. */
export function excerptOf(marked: string, reading: WindowRead, maxChars: number): Excerpt {
  const text = finish(marked);
  return { text: text.slice(0, maxChars).toWellFormed(), partial: text.length > maxChars || reading.nodes < 0 };
}
