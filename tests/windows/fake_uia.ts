/** A UI Automation client over trees of elements, with the parts that Wine lacks. It behaves as Microsoft documents. */

import { Struct } from "../../ffi/windows/native/abi.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import * as I from "../../ffi/windows/native/interfaces.ts";
import { VARIANT } from "../../ffi/windows/native/structs.ts";
import { Failure, putInt, putPointer, putVariant } from "./fake_com.ts";
import { textPattern } from "./fake_text.ts";
import { descendants, propertyOf } from "./tree.ts";

/** `desk` has `rootOf(window)`, `focused()` and `roots()`. */
export function fakeUia(heap, strings, desk) {
  const uia = {
    settings: {},
    /** Each value and text that left an app. */
    reads: [],
    /** Each element that an app had to look at. */
    touched: new Set(),
    create,
  };

  const array = (type, items, make) =>
    heap.make(type, {
      get_Length: (out) => putInt(out, items.length),
      GetElement: (index, out) => putPointer(out, make(items[index])),
    });

  function alive(node) {
    if (node.gone) throw new Failure(C.UIA_E_ELEMENTNOTAVAILABLE);
    uia.touched.add(node);
    return node;
  }

  function cacheOf(node, { properties, scope }) {
    uia.touched.add(node);
    const children = scope === C.TreeScope_Subtree &&
      node.children.map((child) => cacheOf(child, { properties, scope }));
    return { node, children, values: new Map(properties.map((id) => [id, propertyOf(node, id)])) };
  }

  const fetched = (node, request) => node ? elementOf(cacheOf(node, heap.at(request))) : 0n;
  const elementFor = (node) => elementOf({ node, values: new Map() });

  function elementOf({ node, values, children }) {
    const within = (scope) => scope === C.TreeScope_Children ? alive(node).children : descendants(alive(node));
    const passing = (condition) => (each) => (uia.touched.add(each), heap.at(condition).test(each));
    return heap.make(I.IUIAutomationElement, {
      node,
      FindFirstBuildCache: (scope, condition, request, out) =>
        putPointer(out, fetched(within(scope).find(passing(condition)), request)),
      FindAllBuildCache(scope, condition, request, out) {
        const found = within(scope).filter(passing(condition)).map((each) => cacheOf(each, heap.at(request)));
        putPointer(out, found.length ? array(I.IUIAutomationElementArray, found, elementOf) : 0n);
      },
      BuildUpdatedCache: (request, out) => putPointer(out, fetched(alive(node), request)),
      GetCurrentPropertyValueEx(id, _ignoreDefault, out) {
        const value = propertyOf(alive(node), id);
        if (id === C.UIA_ValueValuePropertyId && value) uia.reads.push(value);
        putVariant(out, value, strings);
      },
      GetCachedPropertyValueEx(id, _ignoreDefault, out) {
        if (!values.has(id)) throw new Error(`property ${id} was not cached`);
        putVariant(out, values.get(id), strings);
      },
      GetCurrentPatternAs: (_id, _iid, out) =>
        putPointer(out, textPattern(alive(node), { heap, strings, array, elementFor, reads: uia.reads })),
      GetCachedChildren(out) {
        if (!children) throw new Error("the children were not cached");
        putPointer(out, children.length ? array(I.IUIAutomationElementArray, children, elementOf) : 0n);
      },
    });
  }

  function walker() {
    const step = (to) => (element, request, out) => putPointer(out, fetched(to(alive(heap.at(element).node)), request));
    const sibling = (shift) => (node) => node.parent?.children[node.parent.children.indexOf(node) + shift];
    return heap.make(I.IUIAutomationTreeWalker, {
      GetParentElementBuildCache: step((node) => node.parent),
      GetFirstChildElementBuildCache: step((node) => node.children[0]),
      GetNextSiblingElementBuildCache: step(sibling(1)),
      GetPreviousSiblingElementBuildCache: step(sibling(-1)),
    });
  }

  function cacheRequest() {
    const request = {
      properties: [],
      AddProperty: (id) => void request.properties.push(id),
      put_TreeScope: (scope) => void (request.scope = scope),
      put_TreeFilter() {},
    };
    return heap.make(I.IUIAutomationCacheRequest, request);
  }

  function elementAt(point) {
    const [x, y] = new Int32Array(BigUint64Array.of(point).buffer);
    const inside = ({ box: [left, top, width, height] }) =>
      x >= left && x < left + width && y >= top && y < top + height;
    return desk.roots().flatMap(descendants).findLast(inside);
  }

  function create() {
    const condition = (out, test) => putPointer(out, heap.make(I.IUIAutomationCondition, { test }));
    const setting = (name) => (value) => void (uia.settings[name] = value);
    return heap.make(I.IUIAutomation2, {
      ElementFromHandle: (window, out) => putPointer(out, elementFor(alive(desk.rootOf(window)))),
      ElementFromPointBuildCache: (point, request, out) => putPointer(out, fetched(elementAt(point), request)),
      GetFocusedElementBuildCache: (request, out) => putPointer(out, fetched(desk.focused(), request)),
      CreateTreeWalker: (_condition, out) => putPointer(out, walker()),
      CreateCacheRequest: (out) => putPointer(out, cacheRequest()),
      CreateTrueCondition: (out) => condition(out, () => true),
      CreatePropertyCondition(id, address, out) {
        const variant = Struct.at(VARIANT, address);
        const wanted = variant.number("vt") === C.VT_BOOL ? variant.number("boolVal") !== 0 : variant.number("lVal");
        condition(out, (node) => (propertyOf(node, id) ?? false) === wanted);
      },
      CreateOrCondition: (a, b, out) => condition(out, (node) => heap.at(a).test(node) || heap.at(b).test(node)),
      CreateNotCondition: (a, out) => condition(out, (node) => !heap.at(a).test(node)),
      put_AutoSetFocus: setting("autoSetFocus"),
      put_ConnectionTimeout: setting("connectionTimeout"),
      put_TransactionTimeout: setting("transactionTimeout"),
    });
  }

  return uia;
}
