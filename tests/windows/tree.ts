/** Trees of elements, for the fake UI Automation client and for the provider that runs under Wine. */

import * as C from "../../ffi/windows/native/constants.ts";

export const ROW = 20;
const WIDTH = 600;
const CHAR = 8;
let lastId = 0;

/** An element of a control type such as "Edit". `more` has properties by name, and `value`, `text` or `inline`. */
export function element(type, name = "", more = {}, children = []) {
  const node = { id: ++lastId, type, Name: name, children, ...more };
  for (const child of children) child.parent = node;
  return node;
}

export const text = (words) => element("Text", words);
export const group = (...children) => element("Group", "", {}, children);
/** A paragraph whose parts stand on one line. */
export const line = (...parts) =>
  element("Group", "", { inline: true }, parts.map((part) => part.type ? part : text(part)));
export const link = (words) => element("Hyperlink", words, {}, [text(words)]);
export const field = (label, value, more = {}) =>
  element("Edit", label, { value, ValueIsReadOnly: false, IsTextPatternAvailable: true, ...more });
export const page = (url, title, ...children) =>
  element(
    "Document",
    title,
    { value: url, FrameworkId: "Chrome", ValueIsReadOnly: true, IsTextPatternAvailable: true },
    children,
  );

/** A Chromium window: a root view with a tab strip, an address bar and `content`. */
export function browser(rootName, ...content) {
  const tabs = element("Tab", "", {}, [element("TabItem", "Another tab")]);
  const bar = element("ToolBar", "", {}, [field("Address", "typed address", { ClassName: "OmniboxViewViews" })]);
  return [element("Pane", rootName, { ClassName: "BrowserRootView" }, [tabs, bar, ...content])];
}

export const descendants = (node) => node.children.flatMap((child) => [child, ...descendants(child)]);

/** Gives each element a box: a leaf is `rows` high, and `scrolled` moves an element's content up by that many rows. */
export function layOut(node, left, top) {
  let [x, y] = [left, top - (node.scrolled ?? 0) * ROW];
  for (const child of node.children) {
    layOut(child, x, y);
    if (node.inline) x += child.box[2];
    else y += child.box[3];
  }
  const words = node.value ?? node.Name;
  const rows = node.rows ?? (node.inline || !node.children.length ? 1 : (y - top) / ROW);
  node.box = [left, top, node.parent?.inline ? words.length * CHAR : WIDTH, rows * ROW];
}

const NAMES = new Map(
  Object.entries(C).flatMap(([name, id]) => /^UIA_\w+PropertyId$/.test(name) ? [[id, name.slice(4, -10)]] : []),
);

/** The property of `node` with this id, or undefined if it has none. */
export function propertyOf(node, id) {
  const name = NAMES.get(id);
  if (name === "RuntimeId") return Int32Array.of(7, node.id);
  if (name === "BoundingRectangle") return Float64Array.from(node.box);
  if (name === "ControlType") return CONTROL_TYPES[node.type] ?? C[`UIA_${node.type}ControlTypeId`];
  if (name === "ValueValue") return node.value;
  if (name === "FrameworkId") return node.FrameworkId ?? (node.parent && propertyOf(node.parent, id));
  return node[name];
}

/** Those that the adapter has no name for. */
const CONTROL_TYPES = { Window: 50032, Pane: 50033, Image: 50006 };
