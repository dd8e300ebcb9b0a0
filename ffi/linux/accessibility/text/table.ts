/** The cells on screen of a toolkit's table or tree, which makes a cell only when it is asked for one. */

import { type Box, overlap } from "../../../shared/geometry.ts";
import { all, given, type Task } from "../../native/dbus/task.ts";
import { boxOf, cellAt, columnAtIndex, indexOf, type Node, nodeAtPoint, rowAtIndex, tableSizeOf } from "../node.ts";
import type { Toolkit } from "../toolkit.ts";

const MAX_COLUMNS = 32;
const MAX_ROWS = 96;
/** Rows are tried this many at a time, up and down from one that shows. */
const STRIDE = 8;
/** How far inside the table's left edge a cell is looked for, in pixels. */
const INSET = 48;

/** The rows of `table` that show within `view`, each as its cells. */
export function* shownRows(table: Node, view: Box, toolkit: Toolkit): Task<Node[][]> {
  const [rowCount, columnCount, hit] = yield* all([
    tableSizeOf(table, "NRows"),
    tableSizeOf(table, "NColumns"),
    nodeAtPoint(table, view.x + Math.min(INSET, view.width >> 1), view.y + (view.height >> 1), toolkit.origin),
  ]);
  const index = hit ? yield* indexOf(hit) : -1;
  const [middle, column] = index < 0 ? [0, 0] : yield* all([rowAtIndex(table, index), columnAtIndex(table, index)]);
  const left = columnCount > MAX_COLUMNS ? Math.max(0, column - 1) : 0;
  const columns = Array.from({ length: Math.min(columnCount - left, MAX_COLUMNS) }, (_, i) => left + i);

  function* row(at: number): Task<Node[] | undefined> {
    // GTK 3 calls every cell showing, so boxes have to tell.
    const probe = yield* cellAt(table, at, Math.max(0, column));
    const box = probe && (yield* boxOf(probe, toolkit.origin));
    if (!box || overlap(box, view).height <= 0) return undefined;
    return (yield* all(columns.map((i) => cellAt(table, at, i)))).filter((cell) => cell !== undefined);
  }

  function* run(from: number, step: number): Task<Node[][]> {
    const rows: Node[][] = [];
    for (let more = true; more && rows.length < MAX_ROWS; from += step * STRIDE) {
      const wanted = Array.from({ length: STRIDE }, (_, i) => from + step * i);
      const found = yield* all(wanted.map((at) => at >= 0 && at < rowCount ? row(at) : given(undefined)));
      rows.push(...found.filter((cells) => cells !== undefined));
      more = found.at(-1) !== undefined;
    }
    return rows;
  }

  const start = Math.max(0, middle);
  const [above, below] = yield* all([run(start - 1, -1), run(start, 1)]);
  return [...above.reverse(), ...below];
}
