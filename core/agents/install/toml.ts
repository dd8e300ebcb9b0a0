/** Edits of TOML, by the places that its parser gives. */

import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { appendBlock, cutBlock } from "../../base/text_blocks.ts";
import type { SettingsFormat } from "./servers.ts";

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new Error(`it is not valid TOML (${error.message} on line ${error.lineNumber})`);
  }
}

function pairs(table: object): string[] {
  return Object.entries(table).map(([key, value]) => `${/^[\w-]+$/.test(key) ? key : inline(key)} = ${inline(value)}`);
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  return typeof value === "object" ? `{ ${pairs(value!).join(", ")} }` : JSON.stringify(value);
}

/** Takes out every table and dotted key at or under `path`. */
function remove(text: string, path: string[]): string {
  const within = (keys: (string | number)[]): boolean => path.every((key, at) => keys[at] === key);
  const ours = parse(text).body[0].body.flatMap((node): AST.TOMLNode[] => {
    if (node.type === "TOMLKeyValue") return within(getStaticTOMLValue(node.key)) ? [node] : [];
    if (within(node.resolvedKey)) return [node];
    return node.body.filter((pair) => within([...node.resolvedKey, ...getStaticTOMLValue(pair.key)]));
  });
  return ours.reduceRight((rest, { range }) => cutBlock(rest, ...range), text);
}

export const TOML_FORMAT: SettingsFormat = {
  servers: "mcp_servers",
  read: (text) => getStaticTOMLValue(parse(text)),
  set: (text, path, value) => appendBlock(remove(text, path), [`[${path.join(".")}]`, ...pairs(value)].join("\n")),
  remove,
};
