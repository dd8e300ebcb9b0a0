import assert from "node:assert/strict";
import { event, gap, load, NOW } from "../../../tests/support/records.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { fitted } from "./fit.ts";
import { query } from "../../operations/history/query.ts";
import { renderQuery } from "../../operations/text/history.ts";

Deno.test("every budget from 500 up gives a hit, and is kept to", async () => {
  await using box = scratch({ now: () => NOW });
  const url = `https://a.example/${"path/".repeat(60)}`;
  const text = (n) => `needle ${n}\n${"a line of context\n".repeat(50)}`;
  const events = Array.from({ length: 8 }, (_, n) => event(n, "Firefox", "title ".repeat(40), text(n >> 1), { url }));
  await load(box, [...events, gap(10, 20, "paused")]);
  const ask = (maxChars) => query(box.context, { text: "needle", maxChars });
  for (const format of [JSON.stringify, (answer) => renderQuery(answer, (cursor) => cursor)]) {
    for (let maxChars = 500; maxChars < 4000; maxChars += 53) {
      const { text: printed } = await fitted(maxChars, ask, format);
      assert.ok(printed.length <= maxChars && printed.includes("needle"), `${maxChars}: ${printed}`);
    }
    await assert.rejects(fitted(100, ask, format), /100 characters are too few/);
  }
});
