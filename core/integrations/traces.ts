/** What daybook has changed on this machine that cannot be told by looking, so that only that is undone. */

import { join } from "node:path";
import * as z from "zod";
import { readJsonFile, updateJsonFile } from "../settings/json_file.ts";

const schema = z.strictObject({
  /** Accessibility was off until daybook turned it on, or asked for it. */
  turnedOnAccessibility: z.boolean().default(false),
  /** For each shell, the start-up file and the folders that did not exist before its hook was installed. */
  madeForHook: z.record(z.string(), z.array(z.string())).default(() => ({})),
});
type Traces = z.output<typeof schema>;

const tracesFile = (home: string): string => join(home, "setup.json");

export const readTraces = (home: string): Traces => readJsonFile(tracesFile(home), schema);

export function changeTraces(home: string, change: (traces: Traces) => void): void {
  updateJsonFile(tracesFile(home), schema, change);
}
