import type * as z from "zod";
import { UserError } from "./errors.ts";

const TYPES: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  string: "text",
  array: "a list",
};

/** What would be right, for the commonest faults. It never quotes the value, which may be captured text. */
function inPlainWords(issue: z.core.$ZodRawIssue): string | undefined {
  const numeric = issue.origin === "number" || issue.origin === "int";
  if (issue.code === "invalid_value") return `must be one of ${issue.values.join(", ")}`;
  if (issue.code === "invalid_type" && TYPES[issue.expected]) {
    return issue.input === undefined ? "is missing" : `must be ${TYPES[issue.expected]}`;
  }
  if (issue.code === "too_small" && numeric) {
    return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}`;
  }
  if (issue.code === "too_big" && numeric) return `must be ${issue.inclusive ? "at most" : "below"} ${issue.maximum}`;
  if (issue.code === "unrecognized_keys" && issue.inst && "shape" in issue.inst) {
    const known = Object.keys(issue.inst.shape as object).join(", ") || "none";
    return `unknown key ${issue.keys.map((key) => `"${key}"`).join(", ")} (known keys: ${known})`;
  }
}

/** `value` as `schema` reads it. Throws a UserError that names each wrong part. */
export function check<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  // Most schemas are used once in a process, so compiling them would cost more than it saves.
  const result = schema.safeParse(value, { error: inPlainWords, jitless: true });
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    path.length ? `${path.join(".")}: ${message}` : message
  );
  throw new UserError(faults.join("; "));
}
