/** Roles, grouped by how they are read. */

import { ROLE } from "./constants.ts";

const group = (...names: (keyof typeof ROLE)[]): ReadonlySet<number> => new Set(names.map((name) => ROLE[name]));

/** Menus and decoration, which hold none of a window's content. */
export const FURNITURE = group(
  "MENU",
  "MENU_BAR",
  "MENU_ITEM",
  "CHECK_MENU_ITEM",
  "RADIO_MENU_ITEM",
  "POPUP_MENU",
  "SCROLL_BAR",
  "SEPARATOR",
  "ICON",
  "ANIMATION",
  "TOOL_TIP",
);

/** Documents that have a URL. */
export const WEB_DOCUMENT = group("DOCUMENT_WEB");

export const OFFICE_DOCUMENT = group("DOCUMENT_SPREADSHEET", "DOCUMENT_TEXT");

/** Widgets that show rows. They may have none, or make their cells only on demand. */
export const ROWS = group("TABLE", "TREE", "TREE_TABLE", "LIST", "LIST_BOX");

/** They hold a value even when they are read-only. */
export const INPUT = group("ENTRY", "PASSWORD_TEXT", "SPIN_BUTTON", "TERMINAL");

/** Runs of text, which may begin or end inside a word. */
export const TEXT_RUN = group("STATIC", "SUBSCRIPT", "SUPERSCRIPT", "MARK", "CONTENT_DELETION", "CONTENT_INSERTION");

/** Things of their own that stand within a line of a web page. */
export const INLINE = group("LINK", "IMAGE");

/** The same, but never a part of a word. */
export const SET_APART = group("PUSH_BUTTON", "TOGGLE_BUTTON", "LABEL", "CHECK_BOX", "RADIO_BUTTON", "COMBO_BOX");

/** Widgets that only hold others. */
export const CONTAINER = group("FILLER", "PANEL", "SCROLL_PANE", "VIEWPORT", "PUSH_BUTTON");

export const CELL = group("TABLE_CELL", "COLUMN_HEADER", "ROW_HEADER", "TABLE_COLUMN_HEADER", "TABLE_ROW_HEADER");

/** Widgets whose name is the text that they show. */
export const NAMED = group("LABEL", "STATIC", "PAGE_TAB", "CHECK_BOX", "RADIO_BUTTON", "LIST_ITEM", "TREE_ITEM")
  .union(CELL);

/** In a web page these always have text, so their interfaces need not be asked for. */
export const ALWAYS_TEXT = group("PARAGRAPH", "HEADING", "LINK", "SECTION", "LIST_ITEM", "TABLE_CELL", "DOCUMENT_WEB");

/** The text of these is asked for at once, without first asking how long it is. */
export const USUALLY_SHORT = group("PARAGRAPH", "HEADING", "LINK", "LIST_ITEM", "TABLE_CELL");

/** Widgets that have no web document inside. */
export const NEVER_WEB = group(
  "TOOL_BAR",
  "TABLE",
  "TREE",
  "TREE_TABLE",
  "LABEL",
  "STATIC",
  "IMAGE",
  "TEXT",
  "PUSH_BUTTON",
  "TOGGLE_BUTTON",
  "CHECK_BOX",
  "COMBO_BOX",
).union(FURNITURE).union(INPUT);
