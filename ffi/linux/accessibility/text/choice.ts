import type { Task } from "../../native/dbus/task.ts";
import { childAt, chosenChildOf, nameOf, type Node } from "../node.ts";
import type { Toolkit } from "../toolkit.ts";

/** The item that is chosen in a drop-down, whose list is closed and so is not read. */
export function* choiceOf(dropDown: Node, toolkit: Toolkit): Task<string> {
  let chosen = yield* chosenChildOf(dropDown);
  if (!chosen && toolkit.engine) {
    const list = yield* childAt(dropDown, 0);
    chosen = list && (yield* chosenChildOf(list));
  }
  if (chosen) return yield* nameOf(chosen);
  // Qt names a drop-down after what is chosen in it. In a page, its name is its label.
  return toolkit.engine ? "" : yield* nameOf(dropDown);
}
