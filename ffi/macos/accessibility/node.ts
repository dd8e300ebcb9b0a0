import type { Box } from "../../shared/geometry.ts";
import { asElement, asRect, asText, type Ax, FAILED, hasCode } from "../native/ax.ts";
import { kAXErrorInvalidUIElement } from "../native/constants.ts";
import type { Ref } from "../native/symbols.ts";
import { isPoint, shows } from "./geometry.ts";

const SHAPE = ["AXRole", "AXSubrole", "AXPosition", "AXSize", "AXEditableAncestor"] as const;
const SECURE = "AXSecureTextField";
/** The page that Firefox's own toolbars and tab strip are made of. */
const FIREFOX_CHROME = "chrome://browser/";

export const TEXT_ROLES: ReadonlySet<string> = new Set(["AXTextField", "AXTextArea", "AXComboBox", SECURE]);
/** Their rows may be many, and made only when asked for. */
export const COLLECTION_ROLES: ReadonlySet<string> = new Set(["AXTable", "AXOutline", "AXList", "AXGrid"]);

/** What an element is and where, with none of its text. */
export interface Node {
  element: Ref;
  role: string;
  subrole: string;
  frame?: Box;
  /** The editable region of a web page that it is, or is in. */
  editor?: Ref;
  /** Also when the app fails to say whether a text field is. */
  secure: boolean;
}

export function readNode(ax: Ax, element: Ref): Node {
  const got = ax.batch(element, SHAPE);
  const role = asText(got.AXRole);
  const subrole = asText(got.AXSubrole);
  const position = asRect(got.AXPosition);
  const size = asRect(got.AXSize);
  return {
    element,
    role,
    subrole,
    frame: position && size && { ...size, x: position.x, y: position.y },
    editor: asElement(got.AXEditableAncestor),
    secure: role === SECURE || subrole === SECURE || (TEXT_ROLES.has(role) && got.AXSubrole === FAILED),
  };
}

/** What `read` returns, or undefined if its element has vanished, as parts of a live page do. */
export function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, kAXErrorInvalidUIElement)) return undefined;
    throw error;
  }
}

export function isField(node: Node): boolean {
  return node.secure || TEXT_ROLES.has(node.role) || node.editor !== undefined;
}

/** Whether it, or something inside it, may be on screen in `view`. */
export function mayShow({ frame, role }: Node, view: Box | undefined): boolean {
  if (!frame || !view) return true;
  return isPoint(frame) ? role !== "AXStaticText" && !TEXT_ROLES.has(role) : shows(frame, view);
}

/** The URL of a web document, which is empty until it has one; undefined for any other node. */
export function documentUrl(ax: Ax, node: Node): string | undefined {
  if (node.role !== "AXWebArea") return undefined;
  const url = asText(ax.get(node.element, "AXURL"));
  return url.startsWith(FIREFOX_CHROME) ? undefined : url;
}
