import { type Excerpt, ReadError } from "../../../core/ports/observer.ts";
import type { Box } from "../../shared/geometry.ts";
import { excerpt, NO_TEXT } from "../../shared/text.ts";
import { guid, type Handle } from "../native/abi.ts";
import { type ComRef, unless } from "../native/com.ts";
import * as C from "../native/constants.ts";
import { IUIAutomationElement, IUIAutomationTextPattern } from "../native/interfaces.ts";
import type { VariantValue } from "../native/variant.ts";
import { isField, type Node, type NodeKind } from "./node.ts";
import { MISSING, type Uia } from "./uia.ts";
import { shownChildren } from "./uia_children.ts";
import { isPassword, isWeb, kindOf, type Properties } from "./uia_kind.ts";
import { aroundCaret, joinedText, rangesOf, terminalText, type TextPattern } from "./uia_text.ts";

export type Element = ComRef<typeof IUIAutomationElement>;

const HINTS = [C.UIA_HelpTextPropertyId, C.UIA_FullDescriptionPropertyId, C.UIA_AutomationIdPropertyId];

/** An element that was fetched with its properties. `whole` says that all under it was fetched too. */
export class UiaNode implements Node {
  #known = new Map<number, VariantValue>();

  constructor(readonly uia: Uia, readonly element: Element, readonly whole = false) {}

  /** The top-level element of `window`, held by `scope`. */
  static ofWindow(scope: DisposableStack, uia: Uia, window: Handle): UiaNode {
    return UiaNode.fetch(uia, uia.client.in(scope).object(IUIAutomationElement, "ElementFromHandle", window));
  }

  /** The node for an element that came without its properties. */
  static fetch(uia: Uia, element: Element): UiaNode {
    return new UiaNode(uia, element.object(IUIAutomationElement, "BuildUpdatedCache", uia.request));
  }

  /** A property as it was when first fetched. One that is not in the cache request costs a call to the app. */
  get: Properties = (id) => {
    if (!this.#known.has(id)) {
      this.#known.set(
        id,
        this.#read(this.uia.cached.has(id) ? "GetCachedPropertyValueEx" : "GetCurrentPropertyValueEx", id),
      );
    }
    return this.#known.get(id);
  };

  get key(): string {
    return String(this.get(C.UIA_RuntimeIdPropertyId) ?? "");
  }

  get kind(): NodeKind {
    const kind = kindOf(this.get);
    // In a page, the text of a tree's item is in its children.
    return kind === "branch" && isWeb(this.get) ? "label" : kind;
  }

  get name(): string {
    return this.#text(C.UIA_NamePropertyId);
  }

  get rect(): Box {
    const box = this.get(C.UIA_BoundingRectanglePropertyId);
    const [x = 0, y = 0, width = 0, height = 0] = Array.isArray(box) ? box : [];
    return { x, y, width, height };
  }

  get editable(): boolean {
    if (!isField(this) || this.kind === "terminal") return false;
    const readOnly = this.get(C.UIA_ValueIsReadOnlyPropertyId);
    const type = this.get(C.UIA_ControlTypePropertyId);
    const hasText = this.get(C.UIA_IsTextPatternAvailablePropertyId) === true;
    // A list to choose from has a value that can be set, but nothing is typed into it.
    if (type === C.UIA_ComboBoxControlTypeId) return hasText && readOnly !== true;
    if (type === C.UIA_GroupControlTypeId) return hasText;
    return readOnly === undefined ? type === C.UIA_EditControlTypeId || hasText : !readOnly;
  }

  get secure(): boolean {
    return isPassword(this.get);
  }

  get hints(): string[] {
    return isField(this) ? HINTS.map((id) => this.#text(id)) : [];
  }

  get classes(): string[] {
    return this.#text(C.UIA_ClassNamePropertyId).split(/\s+/).filter(Boolean);
  }

  get marks(): string[] {
    return [this.#text(C.UIA_AutomationIdPropertyId), ...this.classes].filter(Boolean);
  }

  /** The window that this element is, or zero. */
  get window(): Handle {
    return BigInt(Number(this.get(C.UIA_NativeWindowHandlePropertyId) ?? 0));
  }

  /** The node for another element that was fetched the same way. */
  wrap(element: Element, whole = false): UiaNode {
    return new UiaNode(this.uia, element, whole);
  }

  /** The neighbour that one of the walker's methods gives. */
  step(to: "Parent" | "FirstChild" | "NextSibling" | "PreviousSibling"): UiaNode | null {
    const walker = this.uia.walker.in(this.element.scope);
    const element = walker.maybe(IUIAutomationElement, `Get${to}ElementBuildCache`, this.element, this.uia.request);
    return element && this.wrap(element);
  }

  children(view: Box): Node[] {
    return shownChildren(this, view);
  }

  url(): string {
    return this.#currentValue();
  }

  textPattern(): TextPattern | null {
    if (!this.get(C.UIA_IsTextPatternAvailablePropertyId)) return null;
    const type = IUIAutomationTextPattern;
    return unless(
      MISSING,
      () => this.element.maybe(type, "GetCurrentPatternAs", C.UIA_TextPatternId, guid(type.iid)),
    ) ?? null;
  }

  shownText(maxChars: number): Excerpt {
    const pattern = this.#fieldText();
    if (pattern && this.kind === "terminal") return terminalText(pattern, maxChars, 0);
    const ranges = pattern && unless(MISSING, () => rangesOf(pattern, "GetVisibleRanges"));
    return ranges ? joinedText(ranges, maxChars) : this.value(maxChars);
  }

  value(maxChars: number): Excerpt {
    const pattern = this.#fieldText();
    if (!pattern) return excerpt(this.#currentValue(), maxChars);
    return this.kind === "terminal" ? terminalText(pattern, maxChars, maxChars) : aroundCaret(pattern, maxChars);
  }

  selectedText(maxChars: number): Excerpt {
    const pattern = this.#fieldText();
    return pattern ? joinedText(rangesOf(pattern, "GetSelection"), maxChars) : NO_TEXT;
  }

  in(scope: DisposableStack): UiaNode {
    return this.wrap(this.element.in(scope));
  }

  #fieldText(): TextPattern | null {
    if (this.secure) throw new ReadError("a password field is never read");
    return this.textPattern();
  }

  #currentValue(): string {
    const value = this.#read("GetCurrentPropertyValueEx", C.UIA_ValueValuePropertyId) ??
      this.#read("GetCurrentPropertyValueEx", C.UIA_LegacyIAccessibleValuePropertyId);
    return typeof value === "string" ? value : "";
  }

  #text(id: number): string {
    const value = this.get(id);
    return typeof value === "string" ? value : "";
  }

  #read(method: "GetCachedPropertyValueEx" | "GetCurrentPropertyValueEx", id: number): VariantValue {
    const ignoreDefault = 1;
    return unless(MISSING, () => this.element.variant(method, id, ignoreDefault)) as VariantValue;
  }
}
