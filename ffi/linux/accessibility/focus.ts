/** Which control has the focus, and where it stands. */

import type { Box } from "../../shared/geometry.ts";
import { all, type Task } from "../native/dbus/task.ts";
import { collapsed, isShown, nearChildren } from "./text/children.ts";
import { ROLE, STATE } from "./constants.ts";
import { factsOf, isField, type NodeFacts } from "./control.ts";
import { MAX_DEPTH } from "./documents.ts";
import { has, keyOf, type Node, parentOf, ROOT_PATH } from "./node.ts";
import { FURNITURE, INPUT, WEB_DOCUMENT } from "./roles.ts";
import type { Toolkit } from "./toolkit.ts";

const MAX_SEARCHED = 2000;
/** The cells of a toolkit's table are made on demand, and the table itself has the focus. */
const LAZY = new Set<number>([ROLE.TABLE, ROLE.TREE, ROLE.TREE_TABLE]);

/** `node` and its ancestors below `frame`, innermost first. Undefined if it has gone or is in another window. */
export function* lineage(node: Node, frame: Node): Task<NodeFacts[] | undefined> {
  const line: NodeFacts[] = [];
  for (let next: Node | undefined = node; next && next.path !== ROOT_PATH && line.length < MAX_DEPTH;) {
    if (keyOf(next) === keyOf(frame)) return line;
    const [known, parent]: [NodeFacts, Node | undefined] = yield* all([factsOf(next), parentOf(next)]);
    line.push(known);
    next = parent;
  }
}

/** The part of a lineage from the control on: in a rich text editor, that is the editor and not one of its paragraphs. */
export function fromControl(line: NodeFacts[]): NodeFacts[] {
  const inWeb = line.some(({ role }) => WEB_DOCUMENT.has(role));
  const isPart = ({ role, states }: NodeFacts, i: number): boolean =>
    !INPUT.has(role) && has(states, STATE.EDITABLE) && has(line[i + 1]?.states ?? 0, STATE.EDITABLE);
  return inWeb ? line.slice(line.findIndex((known, i) => !isPart(known, i))) : line;
}

/** Looks through what shows under `frame` for the focused node, for when no event has named it. */
export function* findFocused(frame: Node, view: Box, toolkit: Toolkit): Task<Node | undefined> {
  let searched = 0;
  function* search(node: Node, inWeb: boolean, depth: number): Task<NodeFacts[]> {
    searched++;
    if (searched > MAX_SEARCHED || depth > MAX_DEPTH || (yield* collapsed(node, toolkit))) return [];
    const known = yield* factsOf(node);
    if (!isShown(known.states, toolkit) || FURNITURE.has(known.role)) return [];
    const own = has(known.states, STATE.FOCUSED) ? [known] : [];
    inWeb ||= WEB_DOCUMENT.has(known.role);
    if ((own.length && isField(known, inWeb)) || (!inWeb && LAZY.has(known.role))) return own;
    const children = yield* nearChildren(node, view, toolkit);
    return [...(yield* all(children.map((child) => search(child, inWeb, depth + 1)))).flat(), ...own];
  }
  // Qt calls the current tab focused as well.
  const found = (yield* search(frame, false, 0)).filter(({ role }) => role !== ROLE.PAGE_TAB);
  return (found.find((known) => isField(known, false)) ?? found[0])?.node;
}
