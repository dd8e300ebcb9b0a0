/** Microsoft Active Accessibility, for the windows of which UI Automation gives nothing. */

import { type Excerpt, ReadError } from "../../../core/ports/observer.ts";
import type { Box } from "../../shared/geometry.ts";
import { excerpt, NO_TEXT } from "../../shared/text.ts";
import { addressOf, guid, type Handle, Struct } from "../native/abi.ts";
import { check, Com, type ComRef, unless } from "../native/com.ts";
import * as C from "../native/constants.ts";
import { IAccessible, IUnknown } from "../native/interfaces.ts";
import { oleacc } from "../native/libraries.ts";
import { VARIANT } from "../native/structs.ts";
import { takeVariant, variantOf } from "../native/variant.ts";
import { ask, childrenOf, classOf, rectOf } from "../native/window.ts";
import { boxSelection, boxShown, boxValue, hasStyle, isEditBox } from "./edit_box.ts";
import { isField, MAX_CHILDREN, mayShow, type Node, type NodeKind } from "./node.ts";

type Accessible = ComRef<typeof IAccessible>;

/** How a server declines a property that it does not have. */
const MISSING = [C.DISP_E_MEMBERNOTFOUND, C.E_NOTIMPL];

const KINDS = new Map<unknown, NodeKind>([
  [C.ROLE_SYSTEM_CELL, "label"],
  [C.ROLE_SYSTEM_CHECKBUTTON, "label"],
  [C.ROLE_SYSTEM_COLUMNHEADER, "label"],
  [C.ROLE_SYSTEM_LINK, "label"],
  [C.ROLE_SYSTEM_LISTITEM, "label"],
  [C.ROLE_SYSTEM_OUTLINEITEM, "label"],
  [C.ROLE_SYSTEM_PAGETAB, "label"],
  [C.ROLE_SYSTEM_PUSHBUTTON, "label"],
  [C.ROLE_SYSTEM_RADIOBUTTON, "label"],
  [C.ROLE_SYSTEM_STATICTEXT, "label"],
  [C.ROLE_SYSTEM_TEXT, "text_field"],
  [C.ROLE_SYSTEM_COMBOBOX, "text_field"],
  [C.ROLE_SYSTEM_SPINBUTTON, "text_field"],
  [C.ROLE_SYSTEM_TOOLBAR, "bar"],
  [C.ROLE_SYSTEM_MENUBAR, "furniture"],
  [C.ROLE_SYSTEM_MENUITEM, "furniture"],
  [C.ROLE_SYSTEM_MENUPOPUP, "furniture"],
  [C.ROLE_SYSTEM_SCROLLBAR, "furniture"],
  [C.ROLE_SYSTEM_TITLEBAR, "furniture"],
  [C.ROLE_SYSTEM_TOOLTIP, "furniture"],
]);

/** An accessible object, or one of the simple children that it answers for. `window` is set for a window's client area. */
export class MsaaNode implements Node {
  #facts?: { role: unknown; state: number };

  private constructor(
    private readonly object: Accessible,
    private readonly id: number,
    /** The window that it was reached from. */
    private readonly host: Handle,
    private readonly window: Handle = 0n,
  ) {}

  /** The client area of `window`, held by `scope`. */
  static ofWindow(scope: DisposableStack, window: Handle): MsaaNode {
    // MSAA has no time-outs, so the app must first show that it answers.
    ask(window, C.WM_NULL);
    const object = Com.from(scope, IAccessible, (out) => {
      const result = oleacc().AccessibleObjectFromWindow(window, C.OBJID_CLIENT >>> 0, guid(IAccessible.iid), out);
      check("AccessibleObjectFromWindow", result);
    });
    if (!object) throw new ReadError("the window has no accessible object");
    return new MsaaNode(object, C.CHILDID_SELF, window, window);
  }

  /** MSAA gives an object no identity, so one that is not a window or a numbered child is known by its place. */
  get key(): string {
    if (this.window) return `window ${this.window}`;
    const frame = rectOf(this.host);
    const { x, y } = this.rect;
    return `in ${this.host} ${this.id || `at ${x - frame.x},${y - frame.y}`}`;
  }

  get kind(): NodeKind {
    if (this.secure) return "text_field";
    if (this.#box) return hasStyle(this.#box, C.ES_MULTILINE) ? "text_area" : "text_field";
    const { role } = this.#read();
    if (role === C.ROLE_SYSTEM_DOCUMENT) return this.#has(C.STATE_SYSTEM_READONLY) ? "document" : "text_area";
    return KINDS.get(role) ?? (this.window && classOf(this.window) === "Static" ? "label" : "group");
  }

  get name(): string {
    return this.#text("get_accName");
  }

  get rect(): Box {
    if (this.window) return rectOf(this.window);
    const box = new Int32Array(new ArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT));
    unless(
      MISSING,
      () => this.object.call("accLocation", ...[...box.keys()].map((at) => box.subarray(at)), this.#child),
    );
    const [x = 0, y = 0, width = 0, height = 0] = box;
    return { x, y, width, height };
  }

  get editable(): boolean {
    return isField(this) && !this.#has(C.STATE_SYSTEM_READONLY) && this.#read().role !== C.ROLE_SYSTEM_COMBOBOX;
  }

  get secure(): boolean {
    return this.#has(C.STATE_SYSTEM_PROTECTED) || (this.#box !== 0n && hasStyle(this.#box, C.ES_PASSWORD));
  }

  get hints(): string[] {
    return isField(this) ? [this.#text("get_accDescription")] : [];
  }

  readonly classes = [];
  readonly marks = [];

  /** The child that has the focus or holds it, if that is not this node itself. */
  focusedChild(): MsaaNode | null {
    if (this.id !== C.CHILDID_SELF) return null;
    const child = this.#nodeFor(unless(MISSING, () => this.object.variant("get_accFocus")));
    return child && child.#has(C.STATE_SYSTEM_FOCUSED) ? child : null;
  }

  /** The object above this one, up to but not beyond the client area of a window. */
  parent(): MsaaNode | null {
    if (this.id !== C.CHILDID_SELF) return new MsaaNode(this.object, C.CHILDID_SELF, this.host);
    if (this.window) return null;
    const parent = this.#nodeFor(unless(MISSING, () => this.object.maybe(IUnknown, "get_accParent")));
    return parent && parent.#read().role !== C.ROLE_SYSTEM_WINDOW ? parent : null;
  }

  children(view: Box): Node[] {
    if (this.id !== C.CHILDID_SELF) return [];
    const hidden = C.STATE_SYSTEM_INVISIBLE | C.STATE_SYSTEM_OFFSCREEN;
    // Child windows are taken from the window tree, which is there also for servers that do not list them.
    const own = this.#ownChildren().filter((child) =>
      child.#read().role !== C.ROLE_SYSTEM_WINDOW && !child.#has(hidden)
    );
    const windows = this.window
      ? childrenOf(this.window).map((child) => MsaaNode.ofWindow(this.object.scope, child))
      : [];
    windows.sort((a, b) => a.rect.y - b.rect.y || a.rect.x - b.rect.x);
    return [...own, ...windows].filter((child) => mayShow(child.rect, view));
  }

  url(): string {
    return this.#text("get_accValue");
  }

  shownText(maxChars: number): Excerpt {
    return this.#box && !this.secure ? boxShown(this.#box, maxChars) : this.value(maxChars);
  }

  value(maxChars: number): Excerpt {
    if (this.secure) throw new ReadError("a password field is never read");
    return this.#box ? boxValue(this.#box, maxChars) : excerpt(this.#text("get_accValue"), maxChars);
  }

  selectedText(maxChars: number): Excerpt {
    return this.#box && !this.secure ? boxSelection(this.#box, maxChars) : NO_TEXT;
  }

  in(scope: DisposableStack): MsaaNode {
    return new MsaaNode(this.object.in(scope), this.id, this.host, this.window);
  }

  /** A new one for each call, since a callee may change a structure that is passed by value. */
  get #child(): Uint8Array<ArrayBuffer> {
    return variantOf(this.id);
  }

  get #box(): Handle {
    return this.window && isEditBox(this.window) ? this.window : 0n;
  }

  #read(): { role: unknown; state: number } {
    const get = (method: "get_accRole" | "get_accState"): unknown =>
      unless(MISSING, () => this.object.variant(method, this.#child));
    return this.#facts ??= { role: get("get_accRole"), state: Number(get("get_accState") ?? 0) };
  }

  #has(states: number): boolean {
    return (this.#read().state & states) !== 0;
  }

  #text(method: "get_accName" | "get_accValue" | "get_accDescription"): string {
    return unless(MISSING, () => this.object.string(method, this.#child)) ?? "";
  }

  /** The node for what a VARIANT named: a child's id or an object. */
  #nodeFor(value: unknown): MsaaNode | null {
    if (typeof value === "number" && value) return new MsaaNode(this.object, value, this.host);
    const object = value instanceof Com ? value.as(IAccessible) : null;
    return object && new MsaaNode(object, C.CHILDID_SELF, this.host);
  }

  #ownChildren(): MsaaNode[] {
    const count = Math.min(unless(MISSING, () => this.object.number("get_accChildCount")) ?? 0, MAX_CHILDREN);
    if (count <= 0) return [];
    const variants = new Uint8Array(new ArrayBuffer(count * VARIANT.size));
    const got = new Int32Array(1);
    check("AccessibleChildren", oleacc().AccessibleChildren(this.object.address, 0, count, variants, got));
    const adopt = (address: bigint): unknown => new Com(this.object.scope, IUnknown, address);
    return Array.from(
      { length: got[0]! },
      (_, at) => takeVariant(Struct.at(VARIANT, addressOf(variants.subarray(at * VARIANT.size))), adopt),
    )
      .flatMap((value) => this.#nodeFor(value) ?? []);
  }
}
