import assert from "node:assert/strict";
import { filesHolding } from "../../../tests/support/canary.ts";
import { seen, stored } from "../../../tests/support/stored.ts";
import { ALL_TIME } from "../../model.ts";
import { erase } from "../../operations/erase/erase.ts";
import { packBlock } from "./pack.ts";

/** Packs the one block of `box`, and gives the step that then seals it. */
function packed({ store }) {
  const [row] = store.read((reader) => reader.blocks(ALL_TIME));
  const block = packBlock(store.read((reader) => reader.contentsOf(row)));
  return () => store.write((writer) => writer.seal(row, block));
}

Deno.test("a block that grew or was erased from while it was being packed is left as it is", async () => {
  await using box = await stored();
  box.visit(0, 9, {}, seen(1, "first"));
  const sealShorter = packed(box);
  const [visit] = box.visit(10, 19, {}, seen(11, "second"));
  sealShorter();
  assert.deepEqual(box.texts(), ["first", "second"]);

  const sealErased = packed(box);
  await erase(box.context, { id: visit });
  sealErased();
  assert.deepEqual(box.texts(), ["first"]);
  assert.deepEqual(filesHolding(box.home, "second"), []);
});
