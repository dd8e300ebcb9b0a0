import type { Task } from "../../native/dbus/task.ts";
import { ROLE } from "../constants.ts";
import type { NodeFacts } from "../control.ts";
import { apart, block, cell, hasBlocks, inline } from "./layout.ts";
import { attributesOf } from "../node.ts";
import { CELL, INLINE, SET_APART, TEXT_RUN } from "../roles.ts";
import type { Toolkit } from "../toolkit.ts";

/** Marks the text of a node in a web page as a run, an inline thing, a cell or a block. */
export function* shaped({ node, role }: NodeFacts, text: string, toolkit: Toolkit): Task<string> {
  if (CELL.has(role)) return cell(text);
  if (!text || TEXT_RUN.has(role)) return text;
  if (INLINE.has(role)) return inline(text);
  if (SET_APART.has(role)) return apart(text);
  // Chromium gives a span the role of a div.
  if (role !== ROLE.SECTION || toolkit.engine !== "chromium" || hasBlocks(text)) return block(text);
  const { display = "" } = yield* attributesOf(node);
  return display === "inline" || display === "ruby" ? text : display.startsWith("inline") ? inline(text) : block(text);
}
