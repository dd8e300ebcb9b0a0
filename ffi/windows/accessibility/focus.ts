/** Finds the control that has the keyboard focus, and keeps hold of the last two. */

import { type Control, type Excerpt, ReadError, type ReadFilter } from "../../../core/ports/observer.ts";
import type { Handle } from "../native/abi.ts";
import { focusIn } from "../native/window.ts";
import { MsaaNode } from "./msaa_node.ts";
import { controlOf, framesOf, isField, type Lineage, MAX_DEPTH, type Node, throughFilter } from "./node.ts";
import type { Uia } from "./uia.ts";
import { ancestorsIn, uiaFocus } from "./uia_focus.ts";
import { UiaNode } from "./uia_node.ts";
import { pageSelection } from "./uia_selection.ts";

/** A control that core may yet ask the value of, with the documents around it. */
interface Held {
  scope: DisposableStack;
  window: Handle;
  key: string;
  node: Node;
  documents: Node[];
}

const HELD_CONTROLS = 2;

function msaaFocus(scope: DisposableStack, window: Handle): Lineage | null {
  const focused = focusIn(window);
  if (!focused) return null;
  const client = MsaaNode.ofWindow(scope, focused);
  const lineage: [MsaaNode, ...MsaaNode[]] = [client.focusedChild() ?? client];
  for (let up = lineage[0].parent(); up; up = up.parent()) {
    if (lineage.push(up) > MAX_DEPTH) throw new ReadError("the control's ancestors have no end");
  }
  return lineage;
}

/** Reads what has the focus, by UI Automation or else by MSAA. */
export class FocusReader implements Disposable {
  /** The latest first. */
  #held: Held[] = [];

  constructor(private readonly uia: Uia) {}

  /** The focused control, which is then held for `value`. */
  take(window: Handle): Control | null {
    using scope = new DisposableStack();
    const lineage = this.#find(scope, window);
    if (!lineage) return null;
    const [node, ...ancestors] = lineage;
    const control = controlOf(node, framesOf(lineage));
    const kept = new DisposableStack();
    const documents = ancestors.filter(({ kind }) => kind === "document").map((document) => document.in(kept));
    const latest = { scope: kept, window, key: control.key, node: node.in(kept), documents };
    const held = [latest, ...this.#held.filter(({ key }) => key !== control.key)].slice(0, HELD_CONTROLS);
    for (const old of this.#held) if (!held.includes(old)) old.scope.dispose();
    this.#held = held;
    return control;
  }

  /** The focused control, without letting go of one that is held. */
  peek(window: Handle): Control | null {
    using scope = new DisposableStack();
    const lineage = this.#find(scope, window);
    return lineage && controlOf(lineage[0], framesOf(lineage));
  }

  value({ key }: Control, maxChars: number): Excerpt {
    const held = this.#held.find((each) => each.key === key);
    if (!held) throw new ReadError("the control is no longer known");
    using scope = new DisposableStack();
    return held.node.in(scope).value(maxChars);
  }

  selection(window: Handle, filter: ReadFilter, maxChars: number): Excerpt | null {
    using scope = new DisposableStack();
    const lineage = this.#find(scope, window);
    if (!lineage) return null;
    const [node] = lineage;
    const frames = framesOf(lineage);
    if ((filter.webOnly && !frames.length) || !frames.toReversed().every((url) => filter.frame(url))) return null;
    const document = lineage.find((each) => each.kind === "document" && each.url());
    const selected = isField(node)
      ? throughFilter(filter, node, frames, () => node.selectedText(maxChars))
      : document instanceof UiaNode && pageSelection(document, window, filter, maxChars);
    return selected && selected.text ? selected : null;
  }

  [Symbol.dispose](): void {
    for (const { scope } of this.#held.splice(0)) scope.dispose();
  }

  /** The focused node and at least the documents above it. Those of a held control are not looked for again. */
  #find(scope: DisposableStack, window: Handle): Lineage | null {
    const node = uiaFocus(scope, this.uia);
    const held = node && this.#held.find((each) => each.key === node.key && each.window === window);
    const ancestors = held?.documents.map((document) => document.in(scope)) ?? (node && ancestorsIn(node, window));
    // A bare window is all that UI Automation makes of a control that it does not know.
    const known = node && ancestors && (node.kind !== "group" || !node.window);
    return known ? [node, ...ancestors] : msaaFocus(scope, window);
  }
}
