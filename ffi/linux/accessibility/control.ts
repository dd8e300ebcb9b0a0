import { type Control, type ControlRole, ReadError } from "../../../core/ports/observer.ts";
import { LruCache } from "../../../core/base/lru_cache.ts";
import { sizeInPage } from "../../shared/geometry.ts";
import { all, given, type Task } from "../native/dbus/task.ts";
import { ROLE, STATE } from "./constants.ts";
import {
  attributesOf,
  boxOf,
  descriptionOf,
  firstDrawnOf,
  has,
  idOf,
  keyOf,
  labelsOf,
  nameOf,
  type Node,
  roleOf,
  statesOf,
} from "./node.ts";
import { INPUT, WEB_DOCUMENT } from "./roles.ts";
import type { Toolkit } from "./toolkit.ts";

/** A node, with what is always asked of one first. */
export interface NodeFacts {
  node: Node;
  role: number;
  states: number;
}

const HINTS = ["placeholder", "placeholder-text", "id", "html-input-name", "text-input-type", "autocomplete"];
/** GTK 4 names a widget that has no label after its class. */
const CLASS_NAME = /^(?:[A-Z][a-z]+){2,}$/;
const MASK = /^[●•∙·*✱✳]$/u;
const TELLING_CLASS = /Password|Secret/;

const ROLES_REMEMBERED = 1024;

/** The roles of nodes that hold no value. A field's is asked for each time, since it may turn into a password's. */
let lastingRoles = new LruCache<number>(ROLES_REMEMBERED);

/** On a new bus the same names stand for other nodes. */
export function forgetRoles(): void {
  lastingRoles = new LruCache(ROLES_REMEMBERED);
}

/** Whether a node with these states is still there, and takes no input. */
const isPassive = (states: number): boolean =>
  states !== 0 && !has(states, STATE.DEFUNCT) && !has(states, STATE.EDITABLE) && !has(states, STATE.FOCUSED);

/** The role is 0 for a node that has gone. */
export function* factsOf(node: Node): Task<NodeFacts> {
  const remembered = lastingRoles.get(keyOf(node));
  if (remembered) {
    const states = yield* statesOf(node);
    if (isPassive(states)) return { node, role: remembered, states };
  }
  const [states, role] = yield* all([statesOf(node), roleOf(node)]);
  const known = { node, role, states };
  const lasts = isPassive(states) && !isField(known, false);
  lastingRoles.set(keyOf(node), lasts ? role : 0);
  return known;
}

/** Whether the node holds a value, which only core may decide to read. What is merely part of a field is not another. */
export function isField({ role, states }: NodeFacts, inWeb: boolean, inField = false): boolean {
  if (INPUT.has(role)) return true;
  if (inField) return false;
  if (inWeb) return has(states, STATE.EDITABLE);
  return role === ROLE.TEXT || (has(states, STATE.EDITABLE) && role !== ROLE.TABLE_CELL);
}

function roleName(known: NodeFacts, inWeb: boolean): ControlRole {
  const { role, states } = known;
  if (role === ROLE.TERMINAL) return "terminal";
  if (!isField(known, inWeb)) return WEB_DOCUMENT.has(role) ? "document" : "other";
  return has(states, STATE.MULTI_LINE) || WEB_DOCUMENT.has(role) ? "text_area" : "text_field";
}

/** GTK 4 gives the real text of an entry that hides it. Only what is drawn tells, once there is some. */
function mayBeMasked({ role, states }: NodeFacts, toolkit: Toolkit): boolean {
  return !toolkit.marksShowing && (role === ROLE.TEXT || role === ROLE.ENTRY) && !has(states, STATE.MULTI_LINE);
}

/** Whether the text in its events must be dropped: GTK 4 sends a password's characters as they are. */
export function mayHoldPassword(known: NodeFacts, toolkit: Toolkit): boolean {
  return known.role === ROLE.PASSWORD_TEXT || mayBeMasked(known, toolkit);
}

export function* isSecure(known: NodeFacts, toolkit: Toolkit): Task<boolean> {
  return known.role === ROLE.PASSWORD_TEXT ||
    (mayBeMasked(known, toolkit) && MASK.test(yield* firstDrawnOf(known.node)));
}

/** Throws unless `text`, just read from the field, is drawn as it is. An empty entry gives no sign of hiding its text. */
export function* assertPlain(known: NodeFacts, text: string, toolkit: Toolkit): Task<void> {
  if (!text || !mayBeMasked(known, toolkit)) return;
  const drawn = yield* firstDrawnOf(known.node);
  if (!drawn || MASK.test(drawn)) throw new ReadError("a password field is never read");
}

/** Describes a control without reading its value. `frames` are the URLs of the documents around it. */
export function* describe(known: NodeFacts, frames: string[], toolkit: Toolkit): Task<Control> {
  const { node, role, states } = known;
  const inWeb = frames.length > 0;
  const [name, description, attributes, id, labels, box, secure] = yield* all([
    nameOf(node),
    descriptionOf(node),
    attributesOf(node),
    inWeb ? given("") : idOf(node),
    inWeb ? given([]) : labelsOf(node),
    inWeb ? boxOf(node, toolkit.origin) : given(undefined),
    isSecure(known, toolkit),
  ]);
  const unnamed = !toolkit.marksShowing && CLASS_NAME.test(name);
  const labelled = (yield* all(labels.map(nameOf))).join(" ");
  const hints = [...HINTS.map((hint) => attributes[hint]), description, id, labelled].filter((hint) =>
    !!hint
  ) as string[];
  return {
    key: keyOf(node),
    role: roleName(known, inWeb),
    label: (unnamed ? "" : name) || labelled || attributes.placeholder || attributes["placeholder-text"] || "",
    hints,
    ...inWeb && attributes.class && { classes: attributes.class.split(/\s+/) },
    ...sizeInPage(box, frames),
    editable: has(states, STATE.EDITABLE) && role !== ROLE.TERMINAL,
    secure: secure || attributes["text-input-type"] === "password" ||
      (unnamed && TELLING_CLASS.test(name)),
    frames,
  };
}
