import assert from "node:assert/strict";
import { event, load, texts } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { converse } from "../support/terminal.ts";

for (const args of [["clear", "--app", "Mousepad"], ["rules", "add", "--app", "Mousepad", "--erase"]]) {
  Deno.test(`${args.join(" ")} takes what its question showed, and not what came while it waited`, async () => {
    await using box = scratch();
    await load(box, [event(0, "Chromium", "News", "another app"), event(60, "Mousepad", "notes.txt", "buy milk")]);
    const meanwhile = () => load(box, [event(30, "Mousepad", "other.txt", "came meanwhile")]);
    const screen = await converse(box, args, [["Go ahead?", "y", meanwhile]]);
    assert.match(screen, /erases 1 event and 1 visit[^]*Erased 1 event and 1 visit/);
    if (args[0] === "rules") assert.match(screen, /still there: 1 event and 1 visit/);
    assert.deepEqual(await texts(box), ["another app", "came meanwhile"]);
  });
}
