/** Serves a tree of elements as a window's UI Automation provider. It runs under Wine. */

import { fn, library, memory, wide } from "../../ffi/windows/native/abi.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import { declare } from "../../ffi/windows/native/interfaces.ts";
import { comHeap, putInt, putPointer, putVariant } from "./fake_com.ts";
import { propertyOf } from "./tree.ts";

export const WM_GETOBJECT = 0x3d;
const ROOT_OBJECT_ID = -25;
const APPEND_RUNTIME_ID = 3;
/** ServerSideProvider and UseComThreading, so that every call comes on the window's thread. */
const PROVIDER_OPTIONS = 0x2 | 0x20;

const FACES = [
  declare("d6dd68d1-86fd-4332-8666-9abedea2d24c", {
    get_ProviderOptions: [3, "buffer"],
    GetPatternProvider: [4, "i32", "buffer"],
    GetPropertyValue: [5, "i32", "buffer"],
    get_HostRawElementProvider: [6, "buffer"],
  }),
  declare("f7063da8-8359-439c-9297-bbc5299a7d87", {
    Navigate: [3, "i32", "buffer"],
    GetRuntimeId: [4, "buffer"],
    get_BoundingRectangle: [5, "buffer"],
    GetEmbeddedFragmentRoots: [6, "buffer"],
    SetFocus: [7],
    get_FragmentRoot: [8, "buffer"],
  }),
  declare("620ce2a5-ab8f-40a9-86cb-de3c75599b58", {
    ElementProviderFromPoint: [3, "f64", "f64", "buffer"],
    GetFocus: [4, "buffer"],
  }),
];
const [SIMPLE, FRAGMENT, FRAGMENT_ROOT] = FACES.keys();

const core = library("uiautomationcore.dll", {
  UiaHostProviderFromHwnd: fn("i32", "usize", "usize"),
  UiaReturnRawElementProvider: fn("isize", "usize", "usize", "isize", "usize"),
});
const automation = library("oleaut32.dll", {
  SysAllocString: fn("usize", "buffer"),
  SafeArrayCreateVector: fn("usize", "u16", "i32", "u32"),
  SafeArrayPutElement: fn("i32", "usize", "buffer", "buffer"),
});

const allocator = {
  string: (text) => automation().SysAllocString(wide(text)),
  array(values) {
    const array = automation().SafeArrayCreateVector(
      values instanceof Int32Array ? C.VT_I4 : C.VT_R8,
      0,
      values.length,
    );
    values.forEach((_, at) => automation().SafeArrayPutElement(array, Int32Array.of(at), values.slice(at)));
    return array;
  },
};

const heap = comHeap();

/** The answer to WM_GETOBJECT for `window`, whose tree is `root`. */
export function provide(window, root, wParam, lParam) {
  if (Number(BigInt.asIntN(32, lParam)) !== ROOT_OBJECT_ID) return undefined;

  function faceOf(node, face) {
    if (!node) return 0n;
    const sibling = (shift) => node.parent?.children[node.parent.children.indexOf(node) + shift];
    const neighbours = () => [node.parent, sibling(1), sibling(-1), node.children[0], node.children.at(-1)];
    node.faces ??= heap.makeAll(node === root ? FACES : FACES.slice(0, FRAGMENT_ROOT), {
      get_ProviderOptions: (out) => putInt(out, PROVIDER_OPTIONS),
      GetPatternProvider: (_id, out) => putPointer(out, 0n),
      GetPropertyValue: (id, out) => putVariant(out, propertyOf(node, id), allocator),
      get_HostRawElementProvider: (out) =>
        node === root ? core().UiaHostProviderFromHwnd(window, out) : putPointer(out, 0n),
      Navigate: (direction, out) => putPointer(out, faceOf(neighbours()[direction], FRAGMENT)),
      GetRuntimeId: (out) =>
        putPointer(out, node === root ? 0n : allocator.array(Int32Array.of(APPEND_RUNTIME_ID, node.id))),
      get_BoundingRectangle: (out) => memory(out, 32).set(new Uint8Array(Float64Array.from(node.box).buffer)),
      GetEmbeddedFragmentRoots: (out) => putPointer(out, 0n),
      get_FragmentRoot: (out) => putPointer(out, faceOf(root, FRAGMENT_ROOT)),
      GetFocus: (out) => putPointer(out, 0n),
    });
    return node.faces[face];
  }

  return core().UiaReturnRawElementProvider(window, wParam, lParam, faceOf(root, SIMPLE));
}
