/** Parts of a JSON document of any size. */

import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { UserError } from "../../base/errors.ts";
import { MAX_RECORD_BYTES, TOO_LONG } from "./json_lines.ts";

const MAX_DEPTH = 64;

/** A value with the keys that lead to it, or why the rest of the document cannot be read. */
export type JsonPart = { keys: string[]; value: unknown } | { fault: string };

/** The values that `paths`, such as "$.events.*", select. Only one is held at a time, and a fault is the last part. */
export function* jsonParts(chunks: Iterable<Uint8Array>, paths: string[]): Generator<JsonPart> {
  const tokenizer = new Tokenizer({ stringBufferSize: 64 * 1024 });
  const parser = new TokenParser({ paths, keepStack: false, separator: "" });
  const parts: JsonPart[] = [];
  let depth = 0;
  let offset = 0;
  let held = 0;
  tokenizer.onToken = (token) => {
    offset = token.offset;
    if (token.token === TokenType.LEFT_BRACE || token.token === TokenType.LEFT_BRACKET) depth++;
    if (token.token === TokenType.RIGHT_BRACE || token.token === TokenType.RIGHT_BRACKET) depth--;
    if (depth > MAX_DEPTH) throw new UserError(`is nested deeper than the limit of ${MAX_DEPTH}`);
    parser.write(token);
  };
  parser.onValue = ({ value, key, stack }) => {
    held = 0;
    parts.push({ value, keys: [...stack.slice(1).map((level) => `${level.key}`), `${key}`] });
  };
  const step = (work: () => void, otherwise: string): boolean => {
    try {
      work();
      return true;
    } catch (error) {
      const cause = error instanceof UserError ? error.message : otherwise;
      parts.push({ fault: `${cause} after byte ${offset}; what came before was read` });
      return false;
    }
  };
  for (const chunk of chunks) {
    const sound = step(() => {
      held += chunk.length;
      tokenizer.write(chunk);
      if (held > MAX_RECORD_BYTES) throw new UserError(`has a record that ${TOO_LONG}`);
    }, "is not valid JSON");
    yield* parts.splice(0);
    if (!sound) return;
  }
  step(() => {
    tokenizer.end();
    parser.end();
  }, "is cut short");
  yield* parts;
}
