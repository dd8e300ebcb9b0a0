/** The web documents in a window, and the browser's own controls around them. */

import { ReadError } from "../../../core/ports/observer.ts";
import { all, type Task } from "../native/dbus/task.ts";
import { collapsed, FEW, isShown } from "./text/children.ts";
import { factsOf } from "./control.ts";
import {
  attributesOf,
  boxOf,
  childCountOf,
  childrenOf,
  documentAttributesOf,
  lengthOf,
  nameOf,
  type Node,
  statesOf,
} from "./node.ts";
import { FURNITURE, NEVER_WEB, WEB_DOCUMENT } from "./roles.ts";
import type { Toolkit } from "./toolkit.ts";

/** A tree is never this deep, unless a fault in the app has made it a loop. */
export const MAX_DEPTH = 96;

/** A web document, and the widget that holds whichever document is current. */
export interface HostedDocument {
  holder: Node;
  document: Node;
}

/** Empty until the document has one. */
export function* urlOf(document: Node): Task<string> {
  const attributes = yield* documentAttributesOf(document);
  return attributes.URI ?? attributes.DocURL ?? "";
}

function* fewChildren(node: Node): Task<Node[]> {
  const count = yield* childCountOf(node);
  return count > 0 && count <= FEW ? yield* childrenOf(node) : [];
}

/** The outermost web documents that show under `holder`. */
export function* documentsUnder(holder: Node, toolkit: Toolkit, depth = 0): Task<HostedDocument[]> {
  function* inspect(node: Node): Task<HostedDocument[]> {
    if (yield* collapsed(node, toolkit)) return [];
    const { states, role } = yield* factsOf(node);
    if (!isShown(states, toolkit) || NEVER_WEB.has(role) || depth > MAX_DEPTH) return [];
    return WEB_DOCUMENT.has(role) ? [{ holder, document: node }] : yield* documentsUnder(node, toolkit, depth + 1);
  }
  return (yield* all((yield* fewChildren(holder)).map(inspect))).flat();
}

/** The ids and classes of `node` and of what shows under it, outside web documents. */
export function* marksUnder(node: Node, toolkit: Toolkit, depth = 0): Task<string[]> {
  const { states, role } = yield* factsOf(node);
  if (!isShown(states, toolkit) || WEB_DOCUMENT.has(role) || FURNITURE.has(role) || depth > MAX_DEPTH) return [];
  const [attributes, children] = yield* all([attributesOf(node), fewChildren(node)]);
  const inner = yield* all(children.map((child) => marksUnder(child, toolkit, depth + 1)));
  return [attributes.id, attributes.class, ...inner.flat()].filter((mark) => !!mark) as string[];
}

/**
 * Firefox fetches each kind of fact from a page only after it was first asked for one, and answers with blanks until
 * then. The box is asked for last, so when it is there the rest is too.
 */
export function* awaitFirefox(document: Node, toolkit: Toolkit): Task<void> {
  const [, , , , box] = yield* all([
    nameOf(document),
    statesOf(document),
    attributesOf(document),
    lengthOf(document),
    boxOf(document, toolkit.origin),
  ]);
  if (!box || box.width < 0) throw new ReadError("the browser has not described its page yet");
}
