import { check } from "./check.ts";

import assert from "node:assert/strict";
import * as z from "zod";

Deno.test("a wrong input is told what would be right, and is not quoted", () => {
  const schema = z.strictObject({
    days: z.int().min(1).max(90),
    size: z.number().positive().optional(),
    mode: z.enum(["include", "exclude"]).optional(),
  });
  for (
    const [input, message] of [
      [{}, "days: is missing"],
      [{ days: "private" }, "days: must be a number"],
      [{ days: 1.5 }, "days: must be a whole number"],
      [{ days: 0, size: 0 }, "days: must be at least 1; size: must be above 0"],
      [{ days: 91 }, "days: must be at most 90"],
      [{ days: 1, mode: "private" }, "mode: must be one of include, exclude"],
      [{ days: 1, dyas: 2 }, 'unknown key "dyas" (known keys: days, size, mode)'],
    ]
  ) assert.throws(() => check(schema, input), { name: "UserError", message });
});
