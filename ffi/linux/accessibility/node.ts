/** The AT-SPI calls on one accessible object. They only read. An object that is gone or lacks one gives a blank. */

import type { Box } from "../../shared/geometry.ts";
import { call, property } from "../native/dbus/standard.ts";
import { type Remote, send, type Task } from "../native/dbus/task.ts";
import { type Argument, array, boolean, int, struct, uint } from "../native/dbus/values.ts";
import { COLLECTION, RELATION, TEXT_GRANULARITY } from "./constants.ts";

export type Node = Remote;

const ACCESSIBLE = "org.a11y.atspi.Accessible";
export const TEXT = "org.a11y.atspi.Text";
const COLLECTION_FACE = "org.a11y.atspi.Collection";
export const ROOT_PATH = "/org/a11y/atspi/accessible/root";
export const TABLE = "org.a11y.atspi.Table";
const HYPERTEXT = "org.a11y.atspi.Hypertext";
const COMPONENT = "org.a11y.atspi.Component";
const DOCUMENT = "org.a11y.atspi.Document";
const NULL_PATH = "/org/a11y/atspi/null";

const asString = (value: unknown): string => typeof value === "string" ? value : "";
const asNumber = (value: unknown): number => typeof value === "number" ? value : 0;
const asList = (value: unknown): unknown[] => Array.isArray(value) ? value : [];
const asNodes = (value: unknown): Node[] => asList(value).flatMap((item) => asNode(item) ?? []);

function asNode(value: unknown): Node | undefined {
  const [bus, path] = asList(value).map(asString);
  return bus && path && path !== NULL_PATH && /^(\/\w+)+$/.test(path) ? { bus, path } : undefined;
}

function asBox(value: unknown): Box | undefined {
  const [x = 0, y = 0, width, height = 0] = asList(value).map(asNumber);
  return width === undefined ? undefined : { x, y, width, height };
}

function asRecord(value: unknown): Record<string, string> {
  return Object.fromEntries(asList(value).map((entry) => asList(entry).map(asString)));
}

function* as<Result>(convert: (value: unknown) => Result, task: Task<unknown>): Task<Result> {
  return convert(yield* task);
}

const values = (to: Node, face: string, member: string, ...args: Argument[]) => send({ to, face, member, args });

/** Names `node` for as long as it lives. */
export const keyOf = (node: Node): string => node.bus + node.path;
/** Whether the first word of a state set has `state`. */
export const has = (states: number, state: number): boolean => (states >>> state & 1) === 1;

export const roleOf = (node: Node) => as(asNumber, call(node, ACCESSIBLE, "GetRole"));
export const statesOf = (node: Node) => as((set) => asNumber(asList(set)[0]), call(node, ACCESSIBLE, "GetState"));
export const nameOf = (node: Node) => as(asString, property(node, ACCESSIBLE, "Name"));
export const descriptionOf = (node: Node) => as(asString, property(node, ACCESSIBLE, "Description"));
export const idOf = (node: Node) => as(asString, property(node, ACCESSIBLE, "AccessibleId"));
export const attributesOf = (node: Node) => as(asRecord, call(node, ACCESSIBLE, "GetAttributes"));
export const facesOf = (node: Node) => as(asList, call(node, ACCESSIBLE, "GetInterfaces"));
export const parentOf = (node: Node) => as(asNode, property(node, ACCESSIBLE, "Parent"));
export const indexOf = (node: Node) => as(asNumber, call(node, ACCESSIBLE, "GetIndexInParent"));
export const childCountOf = (node: Node) => as(asNumber, property(node, ACCESSIBLE, "ChildCount"));
export const childrenOf = (node: Node) => as(asNodes, call(node, ACCESSIBLE, "GetChildren"));
export const childAt = (node: Node, index: number) => as(asNode, call(node, ACCESSIBLE, "GetChildAtIndex", int(index)));
export const boxOf = (node: Node, origin: number) => as(asBox, call(node, COMPONENT, "GetExtents", uint(origin)));
export const nodeAtPoint = (node: Node, x: number, y: number, origin: number) =>
  as(asNode, call(node, COMPONENT, "GetAccessibleAtPoint", int(x), int(y), uint(origin)));
export const documentAttributesOf = (node: Node) => as(asRecord, call(node, DOCUMENT, "GetAttributes"));
export const toolkitOf = (root: Node) => as(asString, property(root, "org.a11y.atspi.Application", "ToolkitName"));

export const rangeValueOf = (node: Node, name: "CurrentValue" | "MaximumValue") =>
  as(asNumber, property(node, "org.a11y.atspi.Value", name));

export const tableSizeOf = (node: Node, name: "NRows" | "NColumns") => as(asNumber, property(node, TABLE, name));
export const rowAtIndex = (node: Node, index: number) => as(asNumber, call(node, TABLE, "GetRowAtIndex", int(index)));
export const columnAtIndex = (node: Node, index: number) =>
  as(asNumber, call(node, TABLE, "GetColumnAtIndex", int(index)));
export const cellAt = (node: Node, row: number, column: number) =>
  as(asNode, call(node, TABLE, "GetAccessibleAt", int(row), int(column)));

// There is no GetOffsetAtPoint here: it crashes apps on GTK 4.8, and stalls Chromium on a long text.
/** Offsets and lengths in text count code points. */
export const lengthOf = (node: Node) => as(asNumber, property(node, TEXT, "CharacterCount"));
export const caretOf = (node: Node) => as(asNumber, property(node, TEXT, "CaretOffset"));
export const selectionCountOf = (node: Node) => as(asNumber, call(node, TEXT, "GetNSelections"));
export const selectionOf = (node: Node) =>
  as((ends) => asList(ends).map(asNumber), values(node, TEXT, "GetSelection", int(0)));
export const characterBoxOf = (node: Node, offset: number, origin: number) =>
  as(asBox, values(node, TEXT, "GetCharacterExtents", int(offset), uint(origin)));

/** The first character as it is drawn. */
export const firstDrawnOf = (node: Node) =>
  as(asString, call(node, TEXT, "GetStringAtOffset", int(0), uint(TEXT_GRANULARITY.CHAR)));

/** The run of like text around `offset`, with the attributes in which it differs from the rest. */
export function* runAt(node: Node, offset: number): Task<{ attributes: Record<string, string>; end: number }> {
  const [attributes, , end] = yield* values(node, TEXT, "GetAttributeRun", int(offset), boolean(false));
  return { attributes: asRecord(attributes), end: asNumber(end) };
}

/** The first of the children that are chosen. */
export const chosenChildOf = (node: Node) =>
  as(asNode, call(node, "org.a11y.atspi.Selection", "GetSelectedChild", int(0)));

/** The text between two offsets, or undefined if the object is gone. */
export const textOf = (node: Node, start: number, end: number) =>
  as((text) => typeof text === "string" ? text : undefined, call(node, TEXT, "GetText", int(start), int(end)));

/** The object that the U+FFFC with this number stands for. */
export function* embeddedNumber(node: Node, number: number): Task<Node | undefined> {
  const link = asNode(yield* call(node, HYPERTEXT, "GetLink", int(number)));
  return link && asNode(yield* call(link, "org.a11y.atspi.Hyperlink", "GetObject", int(0)));
}

/** The object that the U+FFFC at `offset` stands for. */
export function* embeddedAt(node: Node, offset: number): Task<Node | undefined> {
  const number = yield* call(node, HYPERTEXT, "GetLinkIndex", int(offset));
  return typeof number === "number" && number >= 0 ? yield* embeddedNumber(node, number) : undefined;
}

/** The objects that label `node`. */
export function* labelsOf(node: Node): Task<Node[]> {
  const relations = asList(yield* call(node, ACCESSIBLE, "GetRelationSet")).map(asList);
  return relations.flatMap(([type, targets]) => type === RELATION.LABELLED_BY ? asNodes(targets) : []);
}

/** The children of `node` that have `state`, found by the app itself. */
export function childrenWith(node: Node, state: number): Task<Node[]> {
  const every = int(COLLECTION.MATCH_ALL);
  const states = array("i", int(1 << state), int(0));
  const rule = struct(states, every, array("{ss}"), every, array("i"), every, array("s"), every, boolean(false));
  const order = uint(COLLECTION.SORT_ORDER_CANONICAL);
  const unlimited = int(0);
  const deep = boolean(false);
  return as(asNodes, call(node, COLLECTION_FACE, "GetMatches", rule, order, unlimited, deep));
}
