/** The values of a Kubernetes Secret, which are secret whatever their names. */

import { patternRule } from "../pattern_rule.ts";
import { lineBefore, matchAt, report, type SecretRange, type SecretRule, type SecretScan } from "../scan.ts";
import { decodedText } from "../tokens/shapes.ts";

/** How far from the line that names its kind an object is followed. */
const REACH = 16_000;
const INLINE_REACH = 4000;
const NARROWEST_ROW = 40;
const MIN_ENCODED = 8;

const SECRET_KIND =
  /(?<![\w-])(?:kind\\?["']?: ?\\?["']?Secret|type\\?["']?: ?\\?["']?(?:Opaque|kubernetes\.io\/[\w-]+))(?![\w-])/y;
/** A line number, the mark of a diff, the indent, and the dash of a list's item. */
const MARGIN = /^(?: {0,8}\d{1,6}[\t :])?((?:[-+](?=\w| {2})|\+)?[ \t]*(- )?)/;
const ENTRY = /^["']?([\w./-]+)["']?(?::| +=)(?:[ \t]+|$)/;
const SECTION = /^(?:data|stringData)$/;
const BASE64_ROW = /^[A-Za-z\d+/=]+"?,?$/;
const VALUE = /^"((?:\\.|[^"\\])*)(?:"|$)|^'([^']*)|^(.*?)(?:\s+#.*)?$/d;
const BLOCK_SCALAR = /^[|>][-+\d]{0,2}$/;
const NO_VALUE = /^(?:\[REDACTED_\w+\]$|\{\{|\$[{(]|\$[A-Z_]+$|<.*>$|ENC\[|[*+]*$|null$|\{\}?$|(?:var|local|data)\.)/;
const INLINE_SECTION = /(?<!\w)(?:data|stringData)\\?["']?: ?(?:\{|map\[)((?:[^{}[\]]|\[REDACTED_\w+\])*)/dg;
const INLINE_ENTRY = /[\w.-]\\?["']?: ?(?:\\?"(.*?)\\?"|'(.*?)'|([^\s,]+))/dg;

/** A line without its margin. */
interface Line extends SecretRange {
  body: string;
  indent: number;
  /** It begins an item of a list. */
  isItem: boolean;
  /** It holds what did not fit on the row above, or nothing but a comment. */
  isFiller: boolean;
  key?: string;
}

function lineAt(text: string, start: number): Line & { next: number } {
  const stop = text.indexOf("\n", start);
  const row = text.slice(start, stop < 0 ? text.length : stop);
  const isWrapped = BASE64_ROW.test(row.trimEnd()) &&
    lineBefore(text, Math.max(0, start - 1), NARROWEST_ROW).length === NARROWEST_ROW;
  const [margin, indent = "", dash] = isWrapped ? [""] : MARGIN.exec(row)!;
  const body = row.slice(margin.length).trimEnd();
  return {
    start: start + margin.length,
    end: start + margin.length + body.length,
    next: start + row.length + 1,
    body,
    indent: indent.length,
    isItem: Boolean(dash),
    isFiller: isWrapped || /^(?:#|\{\{|$|\[REDACTED_\w+\]$)/.test(body),
    key: ENTRY.exec(body)?.[1],
  };
}

const lineStart = (text: string, offset: number): number => offset ? text.lastIndexOf("\n", offset - 1) + 1 : 0;

/** The lines of the object that has a key on the line at `start`. */
function objectLines(text: string, start: number): Line[] {
  const own = lineAt(text, start);
  const belongs = (line: Line): boolean =>
    line.isFiller || line.indent > own.indent ||
    line.indent === own.indent && (line.key ? line.key !== own.key : /^\}|^\w+ \{$/.test(line.body));
  const opens = (line: Line): boolean => line.isItem && line.indent === own.indent;
  const lines: Line[] = [own];
  for (let at = start; at > 0 && at > start - REACH && !opens(lines.at(-1)!);) {
    at = lineStart(text, at - 1);
    const line = lineAt(text, at);
    if (!belongs(line)) break;
    lines.push(line);
  }
  lines.reverse();
  for (let at = own.next; at < Math.min(text.length, start + REACH);) {
    const line = lineAt(text, at);
    if (!belongs(line) || opens(line)) break;
    lines.push(line);
    at = line.next;
  }
  return lines;
}

function reportValue(scan: SecretScan, start: number, end: number): void {
  if (!NO_VALUE.test(scan.text.slice(start, end))) report(scan, "TOKEN", start, end);
}

function valueOf({ body, start }: Line): [start: number, end: number] {
  const offset = ENTRY.exec(body)?.[0].length ?? 0;
  const [from, to] = VALUE.exec(body.slice(offset))?.indices?.findLast(Boolean) ?? [0, 0];
  return [start + offset + from, start + offset + to];
}

/** Reports the values in the sections of `lines`. `isInside` says that the heading of the first is out of view. */
function reportSections(scan: SecretScan, lines: Line[], indent: number, isInside: boolean): void {
  let blockIndent = Infinity;
  for (const line of lines) {
    if (line.indent === indent && !line.isFiller) {
      isInside = SECTION.test(line.key ?? "");
      blockIndent = Infinity;
      if (isInside) reportInline(scan, line.start, line.end);
    } else if (isInside && (line.indent > blockIndent || BASE64_ROW.test(line.body))) {
      reportValue(scan, line.start, line.end);
    } else if (isInside && line.key) {
      const value = valueOf(line);
      blockIndent = BLOCK_SCALAR.test(scan.text.slice(...value)) ? line.indent : Infinity;
      if (blockIndent === Infinity) reportValue(scan, ...value);
    }
  }
}

/** Reports the values of sections that are written on one line, between `start` and `end`. */
function reportInline(scan: SecretScan, start: number, end: number): void {
  for (const section of scan.text.slice(start, end).matchAll(INLINE_SECTION)) {
    const offset = start + section.indices![1]![0];
    for (const entry of section[1]!.matchAll(INLINE_ENTRY)) {
      const [from, to] = entry.indices!.findLast(Boolean)!;
      reportValue(scan, offset + from, offset + to);
    }
  }
}

/** The object on one line that has a key at `offset`, as far as the objects beside it. */
function applyInlineObject(scan: SecretScan, offset: number): number {
  const before = lineBefore(scan.text, offset, INLINE_REACH).split(/\}, ?\{/).at(-1)!;
  const after = scan.text.slice(offset, offset + INLINE_REACH).split(/\n|\}, ?\{/, 1)[0]!;
  reportInline(scan, offset - before.length, offset + after.length);
  return offset + after.length;
}

function applyKind(scan: SecretScan, offset: number): number | undefined {
  const { text } = scan;
  if (!matchAt(SECRET_KIND, text, offset)) return;
  const margin = lineBefore(text, offset, NARROWEST_ROW);
  if (!/^[-+\s\d:"']*$/.test(margin) || margin.length === NARROWEST_ROW) return applyInlineObject(scan, offset);
  const own = lineAt(text, offset - margin.length);
  const lines = objectLines(text, offset - margin.length);
  // kubectl sorts the keys, so what stands directly above `kind` at the top of a screen is the end of `data`.
  const above = lines.filter((line) => line.start < own.start);
  const isCut = own.key === "kind" && lineStart(text, lines[0]!.start) === 0 &&
    above.every((line) => line.isFiller || line.indent > own.indent);
  reportSections(scan, lines, own.indent, isCut);
  return lines.at(-1)!.end;
}

const isEncoded = (value: string): boolean =>
  value.length >= MIN_ENCODED && value.length % 4 === 0 && /[A-Z]/.test(value) && decodedText(value) !== undefined;

const FIRST_ENTRY = /(?<![\w-])data"?:(?: \{)?\r?\n[ \t]{1,40}"?[\w.-]{1,253}"?: "?([\w+/=]{8,400})/y;

/** Text in base64 under `data` is taken for a Secret's while the kind of the object is out of view. */
function applyUnnamed(scan: SecretScan, offset: number): number | undefined {
  const { text } = scan;
  const first = matchAt(FIRST_ENTRY, text, offset)?.[1];
  if (!first || !isEncoded(first.slice(0, first.length & ~3))) return;
  const start = lineStart(text, offset);
  const lines = objectLines(text, start);
  if (!lines.some(({ key }) => key === "kind")) reportSections(scan, lines, lineAt(text, start).indent, false);
  return lines.at(-1)!.end;
}

const PRINTED = /get secrets?\b[^\n]{0,200}\n((?:[^\n]{0,4000}))/dy;

/** What `kubectl get secret` prints of the values alone, with `-o jsonpath` or through `jq`. */
function applyPrinted(scan: SecretScan, offset: number): number | undefined {
  const printed = matchAt(PRINTED, scan.text, offset);
  if (!printed) return;
  const [start] = printed.indices![1]!;
  if (!scan.text.slice(offset, start).includes(".data")) return start;
  const output = /^\{\r?$/.test(printed[1]!)
    ? scan.text.slice(start, start + INLINE_REACH).split("}", 1)[0]!
    : printed[1]!;
  for (const { 0: run, index } of output.matchAll(/[A-Za-z\d+/]{6,}={0,2}(?!"?:)(?![\w=])/g)) {
    if (isEncoded(run)) report(scan, "TOKEN", start + index, start + index + run.length);
  }
  return start + output.length;
}

const RESOURCE = /kubernetes_secret(?:_v1)?" [^\n]{0,100}\{\r?\n/y;

/** A Secret as a resource of Terraform. */
function applyResource(scan: SecretScan, offset: number): number | undefined {
  const heading = matchAt(RESOURCE, scan.text, offset);
  if (!heading) return;
  const start = offset + heading[0].length;
  const lines = objectLines(scan.text, start);
  reportSections(scan, lines, lineAt(scan.text, start).indent, false);
  return lines.at(-1)!.end;
}

export const KUBERNETES_RULES: SecretRule[] = [
  { cues: ["kind", "type: opaque", "type: kubernetes.io/"], apply: applyKind },
  { cues: ["data"], apply: applyUnnamed },
  { cues: ["get secret"], apply: applyPrinted },
  { cues: ["kubernetes_secret"], apply: applyResource },
  patternRule(
    "TOKEN",
    ["--from-literal"],
    String.raw`(?<=\bsecret generic (?:[^\n]|\\\r?\n){0,1000})--from-literal[= ]` +
      String
        .raw`(?:'[\w.-]+=([^'\n]{1,400})'|"[\w.-]+=([^"\n]{1,400})"|[\w.-]+=(?:'([^'\n]{1,400})'|"([^"\n]{1,400})"|([^\s'"]{1,400})))`,
  ),
];
