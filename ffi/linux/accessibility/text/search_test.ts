import assert from "node:assert/strict";
import * as fc from "fast-check";
import { given } from "../../native/dbus/task.ts";
import { crossing } from "./search.ts";

Deno.test("the crossing is found between neighbouring rows, in few questions, however uneven the rows", async () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 2, size: "large" }),
    fc.nat(),
    (rows, n) => {
      const boxes = rows.flatMap((length, row) => Array(length).fill({ x: 0, y: 20 * row, width: 8, height: 20 }));
      const y = 20 + n % (20 * (rows.length - 1));
      let questions = 0;
      const place = (index) => {
        questions++;
        return given(boxes[index]);
      };
      const [first, last] = [0, boxes.length - 1].map((index) => ({ index, box: boxes[index] }));
      const { before, after } = crossing(place, first, last, y).next([]).value;
      const row = Math.floor(y / 20);
      assert.deepEqual([boxes[before.index].y, boxes[after.index].y], [20 * (row - 1), 20 * row]);
      assert.ok(questions <= 3 * Math.log2(boxes.length) + 3);
    },
  );
  await fc.assert(property, { seed: 1 });
});
