/** A menu as the com.canonical.dbusmenu interface shows it. */

import type { MenuItem } from "../../../core/ports/platform.ts";
import { quoted, type Served } from "../native/gdbus.ts";

interface Entry {
  number: number;
  properties: Record<string, string>;
  children: Entry[];
  id?: string;
}

const ROOT = 0;
/** Entries of earlier menus are kept for a click on one that is still open. */
const MAX_NUMBERED = 200;

const numbersIn = (text: string): number[] => (text.match(/-?\d+/g) ?? []).map(Number);

function dictionary({ properties }: Entry): string {
  return `@a{sv} {${Object.entries(properties).map(([name, value]) => `'${name}': <${value}>`)}}`;
}

function layout(entry: Entry, depth: number): string {
  const children = depth === 0 ? [] : entry.children.map((child) => `<${layout(child, depth - 1)}>`);
  return `(${entry.number}, ${dictionary(entry)}, @av [${children}])`;
}

/** The served interface, and a way to replace its items that returns the arguments of `LayoutUpdated`. */
export function createMenu(
  path: string,
  choose: (id: string) => void,
): { served: Served; set(items: MenuItem[]): string } {
  // An item keeps its number from one menu to the next, and a number never comes to mean another item.
  const numbered = new Map<string, Entry>();
  let root: Entry = { number: ROOT, properties: {}, children: [] };
  let revision = 0;
  let lastNumber = ROOT;

  function entryOf(item: MenuItem, place: string): Entry {
    const { label = "", id = undefined, items = undefined } = item === "separator" ? {} : item;
    const key = item === "separator" ? place : `${label}\n${id}`;
    const properties: Entry["properties"] = item === "separator" ? { type: "'separator'" } : {
      label: quoted(label.replaceAll("_", "__")),
      enabled: String(Boolean(id ?? items)),
      ...items && { "children-display": "'submenu'" },
    };
    const children = items?.map((child, index) => entryOf(child, `${place}/${index}`)) ?? [];
    if (!numbered.has(key)) lastNumber++;
    const entry = { number: numbered.get(key)?.number ?? lastNumber, properties, children, id };
    numbered.delete(key);
    numbered.set(key, entry);
    if (numbered.size > MAX_NUMBERED) numbered.delete(numbered.keys().next().value!);
    return entry;
  }

  const all = (): Entry[] => [root, ...numbered.values()];
  const find = (number?: number): Entry | undefined => all().find((entry) => entry.number === number);

  function hear(events: string): void {
    for (const [, number] of events.matchAll(/\((\d+), 'clicked'/g)) {
      const id = find(Number(number))?.id;
      if (id) choose(id);
    }
  }

  const served: Served = {
    path,
    face: "com.canonical.dbusmenu",
    properties: {
      Version: ["u", () => "3"],
      TextDirection: ["s", () => "'ltr'"],
      Status: ["s", () => "'normal'"],
      IconThemePath: ["as", () => "[]"],
    },
    methods: {
      GetLayout: ["i i as", "u (ia{sv}av)", (args) => {
        const [parent, depth] = numbersIn(args);
        return `(uint32 ${revision}, ${layout(find(parent) ?? root, depth!)})`;
      }],
      GetGroupProperties: ["ai as", "a(ia{sv})", (args) => {
        const wanted = numbersIn(args.slice(0, args.indexOf("]")));
        const entries = all().filter(({ number }) => !wanted.length || wanted.includes(number));
        return `(@a(ia{sv}) [${entries.map((entry) => `(${entry.number}, ${dictionary(entry)})`)}],)`;
      }],
      GetProperty: ["i s", "v", (args) => `(<${find(numbersIn(args)[0])?.properties[args.split("'")[1]!] ?? "''"}>,)`],
      Event: ["i s v u", "", hear],
      EventGroup: ["a(isvu)", "ai", (args) => {
        hear(args);
        return "(@ai [],)";
      }],
      AboutToShow: ["i", "b", () => "(false,)"],
      AboutToShowGroup: ["ai", "ai ai", () => "(@ai [], @ai [])"],
    },
    signals: { LayoutUpdated: "u i" },
  };

  function set(items: MenuItem[]): string {
    const children = items.map((item, index) => entryOf(item, `${index}`));
    root = { number: ROOT, properties: { "children-display": "'submenu'" }, children };
    revision++;
    return `(uint32 ${revision}, ${ROOT})`;
  }

  return { served, set };
}
