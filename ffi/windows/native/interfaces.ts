/**
 * The COM interfaces that are used, each method with its slot and then its parameters. Every method returns an HRESULT.
 * A structure of more than 16 bytes, such as a VARIANT, is passed by reference even where the header has it by value.
 */

/** A method's place in the vtable, and its parameters after `this`. */
export type Method = readonly [slot: number, ...parameters: Deno.NativeType[]];

export interface Interface<Name extends string = string> {
  iid: string;
  methods: Record<Name, Method>;
}

/** Declares an interface. */
export function declare<Name extends string>(iid: string, methods: Record<Name, Method>): Interface<Name> {
  return { iid, methods };
}

export const IUnknown = declare("00000000-0000-0000-c000-000000000046", {
  QueryInterface: [0, "buffer", "buffer"],
  AddRef: [1],
  Release: [2],
});

export const IUIAutomation2 = declare("34723aff-0c9d-49d0-9896-7ab52df8cd8a", {
  ElementFromHandle: [6, "usize", "buffer"],
  ElementFromPointBuildCache: [11, "u64", "usize", "buffer"],
  GetFocusedElementBuildCache: [12, "usize", "buffer"],
  CreateTreeWalker: [13, "usize", "buffer"],
  CreateCacheRequest: [20, "buffer"],
  CreateTrueCondition: [21, "buffer"],
  CreatePropertyCondition: [23, "i32", "buffer", "buffer"],
  CreateOrCondition: [28, "usize", "usize", "buffer"],
  CreateNotCondition: [31, "usize", "buffer"],
  put_AutoSetFocus: [59, "i32"],
  put_ConnectionTimeout: [61, "u32"],
  put_TransactionTimeout: [63, "u32"],
});

export const IUIAutomationCondition = declare("352ffba8-0973-437c-a61f-f64cafd81df9", {});

export const IUIAutomationCacheRequest = declare("b32a92b5-bc25-4078-9c08-d7ee95c48e03", {
  AddProperty: [3, "i32"],
  put_TreeScope: [7, "i32"],
  put_TreeFilter: [9, "usize"],
});

export const IUIAutomationElement = declare("d22108aa-8ac5-49a5-837b-37bbb3d7591e", {
  FindFirstBuildCache: [7, "i32", "usize", "usize", "buffer"],
  FindAllBuildCache: [8, "i32", "usize", "usize", "buffer"],
  BuildUpdatedCache: [9, "usize", "buffer"],
  GetCurrentPropertyValueEx: [11, "i32", "i32", "buffer"],
  GetCachedPropertyValueEx: [13, "i32", "i32", "buffer"],
  GetCurrentPatternAs: [14, "i32", "buffer", "buffer"],
  GetCachedChildren: [19, "buffer"],
});

export const IUIAutomationElementArray = declare("14314595-b4bc-4055-95f2-58f2e42c9855", {
  get_Length: [3, "buffer"],
  GetElement: [4, "i32", "buffer"],
});

export const IUIAutomationTreeWalker = declare("4042c624-389c-4afc-a630-9df854a541fc", {
  GetParentElementBuildCache: [9, "usize", "usize", "buffer"],
  GetFirstChildElementBuildCache: [10, "usize", "usize", "buffer"],
  GetNextSiblingElementBuildCache: [12, "usize", "usize", "buffer"],
  GetPreviousSiblingElementBuildCache: [13, "usize", "usize", "buffer"],
});

export const IUIAutomationTextPattern = declare("32eba289-3583-42c9-9c59-3b6d9a1e9b6a", {
  RangeFromChild: [4, "usize", "buffer"],
  GetSelection: [5, "buffer"],
  GetVisibleRanges: [6, "buffer"],
  get_DocumentRange: [7, "buffer"],
});

export const IUIAutomationTextRange = declare("a543cc6a-f4ae-494b-8239-c814481187a8", {
  Clone: [3, "buffer"],
  CompareEndpoints: [5, "i32", "usize", "i32", "buffer"],
  GetEnclosingElement: [11, "buffer"],
  GetText: [12, "i32", "buffer"],
  MoveEndpointByUnit: [14, "i32", "i32", "i32", "buffer"],
  MoveEndpointByRange: [15, "i32", "usize", "i32"],
});

export const IUIAutomationTextRangeArray = declare("ce4ae76a-e717-4c98-81ea-47371d028eb6", {
  get_Length: [3, "buffer"],
  GetElement: [4, "i32", "buffer"],
});

export const IAccessible = declare("618736e0-3c3d-11cf-810c-00aa00389b71", {
  get_accParent: [7, "buffer"],
  get_accChildCount: [8, "buffer"],
  get_accName: [10, "buffer", "buffer"],
  get_accValue: [11, "buffer", "buffer"],
  get_accDescription: [12, "buffer", "buffer"],
  get_accRole: [13, "buffer", "buffer"],
  get_accState: [14, "buffer", "buffer"],
  get_accFocus: [18, "buffer"],
  accLocation: [22, "buffer", "buffer", "buffer", "buffer", "buffer"],
});

export const IShellLinkW = declare("000214f9-0000-0000-c000-000000000046", {
  SetDescription: [7, "buffer"],
  SetArguments: [11, "buffer"],
  SetShowCmd: [15, "i32"],
  SetPath: [20, "buffer"],
});

export const IPersistFile = declare("0000010b-0000-0000-c000-000000000046", {
  Save: [6, "buffer", "i32"],
});

/** The classes that are created. */
export const CLASSES = {
  CLSID_CUIAutomation8: "e22ad333-b25f-460c-83d0-0581107395c9",
  CLSID_ShellLink: "00021401-0000-0000-c000-000000000046",
} as const;
