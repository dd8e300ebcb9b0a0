/** The UI Automation client, and the requests that are made once and used for every read. */

import { type ComRef, create, unless } from "../native/com.ts";
import * as C from "../native/constants.ts";
import {
  CLASSES,
  IUIAutomation2,
  IUIAutomationCacheRequest,
  IUIAutomationCondition,
  IUIAutomationTreeWalker,
} from "../native/interfaces.ts";
import { variantOf } from "../native/variant.ts";
import { CALL_TIMEOUT_MS } from "../native/window.ts";

type Condition = ComRef<typeof IUIAutomationCondition>;
type Request = ComRef<typeof IUIAutomationCacheRequest>;

export interface Uia {
  client: ComRef<typeof IUIAutomation2>;
  walker: ComRef<typeof IUIAutomationTreeWalker>;
  /** Fetches the properties in `cached` along with each element that is found. */
  request: Request;
  cached: Set<number>;
  onScreen: Condition;
  /** What reading many elements at once needs, where the system has it. */
  bulk?: {
    /** Documents and fields: what core is asked about before it is read. */
    guarded: Condition;
    /** Those, and whatever scrolls and so may hold far more than is shown. */
    guardedOrScrolling: Condition;
    /** Like `request`, for an element and all that is under it. */
    subtreeRequest: Request;
  };
}

const GUARDED_TYPES = [
  C.UIA_DocumentControlTypeId,
  C.UIA_EditControlTypeId,
  C.UIA_ComboBoxControlTypeId,
  C.UIA_SpinnerControlTypeId,
];

/** All that is needed to tell what an element is. No value is among them. */
const PROPERTIES = [
  C.UIA_RuntimeIdPropertyId,
  C.UIA_BoundingRectanglePropertyId,
  C.UIA_ControlTypePropertyId,
  C.UIA_NamePropertyId,
  C.UIA_IsKeyboardFocusablePropertyId,
  C.UIA_AutomationIdPropertyId,
  C.UIA_ClassNamePropertyId,
  C.UIA_IsPasswordPropertyId,
  C.UIA_NativeWindowHandlePropertyId,
  C.UIA_IsOffscreenPropertyId,
  C.UIA_FrameworkIdPropertyId,
  C.UIA_IsTextPatternAvailablePropertyId,
  C.UIA_ValueIsReadOnlyPropertyId,
  C.UIA_ScrollVerticalViewSizePropertyId,
];

/** How an older or partial UI Automation declines what it does not have. */
export const MISSING = [C.E_NOTIMPL, C.E_INVALIDARG, C.E_NOINTERFACE, C.UIA_E_NOTSUPPORTED];

/** Starts a client that lasts until `scope` ends. The thread must be in a COM apartment. */
export function openUia(scope: DisposableStack): Uia {
  const client = create(scope, CLASSES.CLSID_CUIAutomation8, IUIAutomation2);
  unless(MISSING, () => client.call("put_AutoSetFocus", 0));
  unless(MISSING, () => client.call("put_ConnectionTimeout", CALL_TIMEOUT_MS));
  unless(MISSING, () => client.call("put_TransactionTimeout", CALL_TIMEOUT_MS));

  const everything = client.object(IUIAutomationCondition, "CreateTrueCondition");
  const where = (property: number, value: number | boolean): Condition =>
    client.object(IUIAutomationCondition, "CreatePropertyCondition", property, variantOf(value));
  const anyOf = (...conditions: Condition[]): Condition =>
    conditions.reduce((a, b) => client.object(IUIAutomationCondition, "CreateOrCondition", a, b));
  const not = (condition: Condition): Condition =>
    client.object(IUIAutomationCondition, "CreateNotCondition", condition);

  const cached = new Set<number>();
  function requestFor(treeScope: number): Request {
    const request = client.object(IUIAutomationCacheRequest, "CreateCacheRequest");
    // The control view hides the text in cells and list items, and the containers by which a read is pruned.
    request.call("put_TreeFilter", everything);
    request.call("put_TreeScope", treeScope);
    for (const property of PROPERTIES) {
      unless(MISSING, () => {
        request.call("AddProperty", property);
        cached.add(property);
      });
    }
    return request;
  }

  function bulk(): Uia["bulk"] {
    const ofType = (type: number): Condition => where(C.UIA_ControlTypePropertyId, type);
    const guarded = anyOf(
      ...GUARDED_TYPES.map(ofType),
      where(C.UIA_IsPasswordPropertyId, true),
      // An editor that was given no role. Browsers put the Text pattern on plain text too.
      not(anyOf(ofType(C.UIA_TextControlTypeId), where(C.UIA_IsTextPatternAvailablePropertyId, false))),
    );
    const guardedOrScrolling = anyOf(guarded, where(C.UIA_ScrollVerticallyScrollablePropertyId, true));
    return { guarded, guardedOrScrolling, subtreeRequest: requestFor(C.TreeScope_Subtree) };
  }

  return {
    client,
    walker: client.object(IUIAutomationTreeWalker, "CreateTreeWalker", everything),
    request: requestFor(C.TreeScope_Element),
    cached,
    onScreen: not(where(C.UIA_IsOffscreenPropertyId, true)),
    bulk: unless(MISSING, bulk),
  };
}
