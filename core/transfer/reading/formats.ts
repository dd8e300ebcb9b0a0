/** Tells the formats of history files apart, and reads each as a stream of records. */

import { type DatabaseAccess, isForeignDatabase, readDatabase } from "./database_file.ts";
import { jsonParts } from "./json_document.ts";
import { jsonLines } from "./json_lines.ts";
import type { FileFinding } from "../entry.ts";
import { kindOf } from "../../store/mod.ts";

const CONTAINER = /"(buckets|events)"\s*:\s*[[{]/;
const BUCKET_PARTS = ["type", "hostname", "events.*"];

/** What is in JSONL, a backup, an ActivityWatch export, the answer of `query --json`, or a JSON array of records. */
export function* readRecords(
  source: Generator<Uint8Array>,
  access: DatabaseAccess,
  path?: string,
): Generator<FileFinding> {
  const first: Uint8Array | undefined = source.next().value;
  if (!first) return;
  const chunks = (function* (): Generator<Uint8Array> {
    yield first;
    yield* source;
  })();
  const head = new TextDecoder().decode(first).trimStart();
  if (isForeignDatabase(first)) return yield { at: "", fault: "is a database that is not daybook's" };
  if (kindOf(first) !== "unknown" || path?.endsWith(".db")) return yield* readDatabase(chunks, access, path);
  const paths = documentPaths(head);
  if (paths) return yield* readDocument(chunks, paths);
  for (const found of jsonLines(chunks)) {
    const at = `line ${found.line}`;
    yield "fault" in found ? { at, fault: found.fault } : { at, record: found.value };
  }
}

/** Where the records lie in a file that begins with `head`, or undefined if it is JSONL. */
function documentPaths(head: string): string[] | undefined {
  const [first = "", ...others] = head.split("\n");
  const holdsOthers = (line: string): boolean => CONTAINER.test(line.split('"kind"', 1)[0]!);
  const isRecord = (line: string): boolean => line[0] === "{" && line.includes('"kind"') && !holdsOthers(line);
  if (isRecord(first) || others.some((line) => isRecord(line) && /\},?\s*$/.test(line.slice(-4)))) return undefined;
  if (/^\[\s*[{\]]/.test(head)) return ["$.*"];
  if (!/^\{\s*"/.test(head)) return undefined;
  if (CONTAINER.test(head)) return BUCKET_PARTS.flatMap((part) => [`$.${part}`, `$.buckets.*.${part}`]);
  return first.trim() === "{" ? ["$"] : undefined;
}

function* readDocument(chunks: Iterable<Uint8Array>, paths: string[]): Generator<FileFinding> {
  let count = 0;
  for (const part of jsonParts(chunks, paths)) {
    if ("fault" in part) return yield { at: "", fault: part.fault };
    const { keys, value } = part;
    const [bucket, key] = keys[0] === "buckets" ? [keys[1]!, keys[2]] : ["", keys[0]];
    if (key === "type" || key === "hostname") {
      yield { bucket, property: key, value };
      continue;
    }
    const at = `record ${++count}`;
    const isBucketEvent = key === "events" && (bucket || "timestamp" in Object(value));
    yield isBucketEvent ? { at, bucket, event: value } : { at, record: value };
  }
}
