/** Edits of JSON with comments. The parser's own `modify` reformats the lines around an edit and drops comments. */

import {
  createScanner,
  findNodeAtLocation,
  type Node,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { lineEnd } from "../../base/text_blocks.ts";
import type { SettingsFormat } from "./servers.ts";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

function read(text: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, LENIENT);
  const [first] = errors;
  if (!first) return value === undefined ? {} : value;
  const line = text.slice(0, first.offset).split("\n").length;
  throw new Error(`it is not valid JSON (${printParseErrorCode(first.error)} on line ${line})`);
}

const nodeAt = (text: string, path: string[]): Node | undefined => findNodeAtLocation(parseTree(text)!, path);
const splice = (text: string, start: number, end: number, insert = ""): string =>
  text.slice(0, start) + insert + text.slice(end);

/** A new key goes first in its object, where it needs no change to a neighbour. */
function set(text: string, path: string[], value: unknown): string {
  const eol = lineEnd(text);
  if (!parseTree(text)) return set(`${text}${text && eol}{}${eol}`, path, value);
  const outer = path.slice(0, -1);
  const key = path.at(-1)!;
  const old = nodeAt(text, path);
  const parent = nodeAt(text, outer);
  if (!parent) return set(text, outer, { [key]: value });
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const newLine = eol + step.repeat(path.length);
  const json = JSON.stringify(value, null, step).replaceAll("\n", newLine);
  if (old) return splice(text, old.offset, old.offset + old.length, json);
  const tail = parent.children?.length ? "," : parent.length === "{}".length ? eol + step.repeat(outer.length) : "";
  return splice(text, parent.offset + 1, parent.offset + 1, `${newLine}${JSON.stringify(key)}: ${json}${tail}`);
}

/** `text` without the comma that follows `node`, or undefined if none does. */
function withoutComma(text: string, node: Node): string | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  const at = scanner.getTokenOffset();
  return text[at] === "," ? splice(text, at, at + 1) : undefined;
}

function remove(text: string, path: string[]): string {
  const property = nodeAt(text, path)!.parent!;
  const parent = property.parent!;
  const end = property.offset + property.length;
  const close = parent.offset + parent.length - 1;
  const lineStart = text.slice(0, property.offset).trimEnd().length;
  if (lineStart === parent.offset + 1 && !text.slice(end, close).trim()) return splice(text, lineStart, close);
  // Where nothing else ends the line, taking its break would draw what follows into a comment above.
  const above = text.slice(text.lastIndexOf("\n", lineStart - 1) + 1, lineStart);
  const start = above.includes("//") && !/^,?\r?\n/.test(text.slice(end)) ? property.offset : lineStart;
  const rest = withoutComma(text, property);
  if (rest !== undefined) return splice(rest, start, end);
  const previous = parent.children!.at(-2);
  return previous ? withoutComma(splice(text, start, end), previous)! : splice(text, start, end);
}

export const JSON_FORMAT: SettingsFormat = { servers: "mcpServers", read, set, remove };
