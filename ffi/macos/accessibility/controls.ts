import { type Control, type ControlRole, ReadError } from "../../../core/ports/observer.ts";
import { sizeInPage } from "../../shared/geometry.ts";
import { asElement, asText, type Ax } from "../native/ax.ts";
import type { Ref } from "../native/symbols.ts";
import { nodesOf } from "./children.ts";
import type { ElementKeys } from "./keys.ts";
import { documentUrl, isField, type Node, readNode } from "./node.ts";

const HINTS = ["AXPlaceholderValue", "AXDescription", "AXHelp", "AXIdentifier", "AXDOMIdentifier"] as const;
const ABOUT = ["AXTitle", "AXTitleUIElement", "AXDOMClassList", "AXFocused", ...HINTS] as const;
const LABEL_PARTS = 4;
const MAX_DEPTH = 256;
/** macOS has no role for a terminal: each of these apps shows its screen as a text area. */
const TERMINAL_APPS =
  /^(com\.apple\.Terminal|com\.googlecode\.iterm2|com\.mitchellh\.ghostty|net\.kovidgoyal\.kitty|com\.github\.wez\.wezterm|org\.alacritty|dev\.warp\.Warp.*)$/;

/** The window being read, and the means to read it. */
export interface WindowReading {
  ax: Ax;
  keys: ElementKeys;
  pid: number;
  appId: string;
  window: Ref;
  secureInput(): boolean;
  now(): number;
}

/** The text of the element that labels a control, or of its parts. A field is never read as a label. */
function labelText(ax: Ax, label: Ref): string {
  const node = readNode(ax, label);
  if (isField(node)) return "";
  const parts = node.role === "AXStaticText" ? [node] : [...nodesOf(ax, ax.children(label, 0, LABEL_PARTS))];
  return parts.filter((part) => part.role === "AXStaticText" && !isField(part))
    .map((part) => asText(ax.get(part.element, "AXValue")).trim()).join(" ");
}

function roleOf({ appId }: WindowReading, node: Node, frames: string[]): ControlRole {
  if (node.role === "AXTextArea") return frames.length === 0 && TERMINAL_APPS.test(appId) ? "terminal" : "text_area";
  if (node.secure || node.role === "AXTextField" || node.role === "AXComboBox") return "text_field";
  if (node.editor !== undefined) return "text_area";
  return node.role === "AXWebArea" ? "document" : "other";
}

/** Says what a control is, without reading its value. */
export function describe(reading: WindowReading, node: Node, frames: string[], hasFocus = false): Control {
  const { ax } = reading;
  const got = ax.batch(node.element, ABOUT);
  const role = roleOf(reading, node, frames);
  const labeller = asElement(got.AXTitleUIElement);
  const names = [asText(got.AXTitle), labeller ? labelText(ax, labeller) : "", asText(got.AXDescription)];
  const label = names.find(Boolean) ?? "";
  const hints = new Set([...names, ...HINTS.map((name) => asText(got[name]))]);
  const classes = Array.isArray(got.AXDOMClassList) ? got.AXDOMClassList.map(asText) : [];
  return {
    key: reading.keys.of(reading.pid, node.element),
    role,
    label,
    hints: [...hints].filter((hint) => hint && hint !== label),
    ...classes.length > 0 && { classes },
    ...sizeInPage(node.frame, frames),
    editable: isField(node) && role !== "terminal" &&
      (node.editor !== undefined || ["AXValue", "AXSelectedText"].some((name) => ax.isSettable(node.element, name))),
    secure: node.secure || ((hasFocus || got.AXFocused === true) && reading.secureInput()),
    frames,
  };
}

/** The nodes from `element` up to the window, innermost first; undefined if it is in another window. */
export function ancestry({ ax, window }: WindowReading, element: Ref): Node[] | undefined {
  const path: Node[] = [];
  for (let at: Ref | undefined = element; at && path.length < MAX_DEPTH; at = asElement(ax.get(at, "AXParent"))) {
    const node = readNode(ax, at);
    path.push(node);
    if (ax.cf.equal(at, window)) return path;
    if (node.role === "AXWindow" || node.role === "AXApplication") return undefined;
  }
  // Without all its ancestors, the site that it belongs to is unknown.
  throw new ReadError("The control could not be traced to its window.");
}

export interface FocusedControl {
  node: Node;
  control: Control;
  /** The innermost web document around it. */
  document?: Ref;
}

/** The control with the keyboard focus, if it is in the window. */
export function readFocus(reading: WindowReading): FocusedControl | undefined {
  const { ax } = reading;
  const focused = asElement(ax.get(ax.application(reading.pid), "AXFocusedUIElement"));
  const path = focused ? ancestry(reading, readNode(ax, focused).editor ?? focused) : undefined;
  if (!path || path.length < 2) return undefined;
  const documents = path.flatMap((node) => {
    const url = documentUrl(ax, node);
    return url === undefined ? [] : [{ url, element: node.element }];
  });
  const node = path[0]!;
  const control = describe(reading, node, documents.map(({ url }) => url), true);
  return { node, control, document: documents[0]?.element };
}
