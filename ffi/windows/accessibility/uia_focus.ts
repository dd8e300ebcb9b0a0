import type { Handle } from "../native/abi.ts";
import { unless } from "../native/com.ts";
import * as C from "../native/constants.ts";
import { IUIAutomationElement } from "../native/interfaces.ts";
import { rootOf } from "../native/window.ts";
import { MAX_DEPTH } from "./node.ts";
import { MISSING, type Uia } from "./uia.ts";
import { UiaNode } from "./uia_node.ts";

/** The element that has the keyboard focus anywhere on the desktop, if UI Automation knows what it is. */
export function uiaFocus(scope: DisposableStack, uia: Uia): UiaNode | null {
  const client = uia.client.in(scope);
  const element = unless(MISSING, () => client.maybe(IUIAutomationElement, "GetFocusedElementBuildCache", uia.request));
  const node = element ? new UiaNode(uia, element) : null;
  return node?.key && node.get(C.UIA_ControlTypePropertyId) ? node : null;
}

/** The ancestors of `node`, innermost first, or null if it is not in the top-level `window`. */
export function ancestorsIn(node: UiaNode, window: Handle): UiaNode[] | null {
  const line: UiaNode[] = [];
  for (let at: UiaNode | null = node; at && line.length < MAX_DEPTH; at = at.step("Parent")) {
    line.push(at);
    if (at.window === window) return line.slice(1);
    // An owned dialog is a child of its owner in this tree, but it is another window.
    if (at.window && rootOf(at.window) !== window) return null;
  }
  return null;
}
