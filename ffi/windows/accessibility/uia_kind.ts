import * as C from "../native/constants.ts";
import type { VariantValue } from "../native/variant.ts";
import type { NodeKind } from "./node.ts";

/** Gives a property of one element. */
export type Properties = (id: number) => VariantValue;

const WEB_FRAMEWORKS = new Set<VariantValue>(["Chrome", "Gecko", "InternetExplorer", "MicrosoftEdge"]);
/** Windows Terminal, and the copy of it in Visual Studio. */
const TERMINAL_CLASSES = new Set<VariantValue>(["TermControl", "WPFTermControl"]);
/** The id of the classic console's screen, in every language. */
const CONSOLE_ID = "Text Area";

/** Chromium's views that hold a page. They are called documents, but have no URL. */
const PAGE_HOLDER = /Web(?:UI)?View/;

const KINDS = new Map<VariantValue, NodeKind>([
  [C.UIA_ButtonControlTypeId, "label"],
  [C.UIA_CheckBoxControlTypeId, "label"],
  [C.UIA_DataItemControlTypeId, "label"],
  [C.UIA_HeaderItemControlTypeId, "label"],
  [C.UIA_HyperlinkControlTypeId, "label"],
  [C.UIA_ListItemControlTypeId, "label"],
  [C.UIA_RadioButtonControlTypeId, "label"],
  [C.UIA_SplitButtonControlTypeId, "label"],
  [C.UIA_TabItemControlTypeId, "label"],
  [C.UIA_TextControlTypeId, "label"],
  [C.UIA_TreeItemControlTypeId, "branch"],
  [C.UIA_ToolBarControlTypeId, "bar"],
  [C.UIA_TabControlTypeId, "bar"],
  [C.UIA_MenuControlTypeId, "furniture"],
  [C.UIA_MenuBarControlTypeId, "furniture"],
  [C.UIA_MenuItemControlTypeId, "furniture"],
  [C.UIA_ScrollBarControlTypeId, "furniture"],
  [C.UIA_TitleBarControlTypeId, "furniture"],
  [C.UIA_ToolTipControlTypeId, "furniture"],
  [C.UIA_ComboBoxControlTypeId, "text_field"],
  [C.UIA_SpinnerControlTypeId, "text_field"],
]);

/** Whether a browser engine draws the element. */
export function isWeb(get: Properties): boolean {
  return WEB_FRAMEWORKS.has(get(C.UIA_FrameworkIdPropertyId));
}

function isGecko(get: Properties): boolean {
  return get(C.UIA_FrameworkIdPropertyId) === "Gecko";
}

/** Some versions of Firefox tell a password or a background tab only through MSAA, which costs a call to ask. */
function hasGeckoState(get: Properties, type: number, state: number): boolean {
  return isGecko(get) && get(C.UIA_ControlTypePropertyId) === type &&
    (Number(get(C.UIA_LegacyIAccessibleStatePropertyId)) & state) !== 0;
}

/** Whether the element hides what is typed into it. */
export function isPassword(get: Properties): boolean {
  return get(C.UIA_IsPasswordPropertyId) === true ||
    hasGeckoState(get, C.UIA_EditControlTypeId, C.STATE_SYSTEM_PROTECTED);
}

/** Whether the app says that the element is not on screen. */
export function isOffscreen(get: Properties): boolean {
  return get(C.UIA_IsOffscreenPropertyId) === true ||
    hasGeckoState(get, C.UIA_DocumentControlTypeId, C.STATE_SYSTEM_OFFSCREEN);
}

/** What an element is to a read. */
export function kindOf(get: Properties): NodeKind {
  const type = get(C.UIA_ControlTypePropertyId);
  const hasText = get(C.UIA_IsTextPatternAvailablePropertyId) === true;
  const hasValue = get(C.UIA_ValueIsReadOnlyPropertyId) !== undefined;
  if (get(C.UIA_IsPasswordPropertyId)) return "text_field";
  if (TERMINAL_CLASSES.has(get(C.UIA_ClassNamePropertyId))) return "terminal";
  if (type === C.UIA_EditControlTypeId) {
    return isWeb(get) && /\bmultiline=true/.test(String(get(C.UIA_AriaPropertiesPropertyId)))
      ? "text_area"
      : "text_field";
  }
  if (type === C.UIA_DocumentControlTypeId) {
    if (isWeb(get)) return !hasValue && PAGE_HOLDER.test(String(get(C.UIA_ClassNamePropertyId))) ? "group" : "document";
    if (hasText && get(C.UIA_AutomationIdPropertyId) === CONSOLE_ID) return "terminal";
    return hasText || hasValue ? "text_area" : "group";
  }
  // A spreadsheet's cell is named "A1". In a page, a grid's cells claim a value too, but their text is in their children.
  if (type === C.UIA_DataItemControlTypeId && get(C.UIA_ValueIsReadOnlyPropertyId) === false && !isWeb(get)) {
    return "text_field";
  }
  // In Firefox a page takes the role of its body, such as "application". It still has its text, and its URL as a value.
  if (isGecko(get) && hasText && hasValue && !KINDS.has(type)) return "document";
  // A contenteditable element that was given no role, or an app's own editor.
  return KINDS.get(type) ?? (hasText && get(C.UIA_IsKeyboardFocusablePropertyId) ? "text_area" : "group");
}
