/**
 * Ruby is the small reading that stands over a Chinese or Japanese word. Firefox puts it into the text, in the middle of
 * the word, and gives it no node of its own. It is told by being a run in another size that is drawn over the one before.
 */

import { bottomOf } from "../../../shared/geometry.ts";
import { all, type Task } from "../../native/dbus/task.ts";
import { characterBoxOf, type Node, runAt } from "../node.ts";
import type { Toolkit } from "../toolkit.ts";
import { EMBEDDED } from "./layout.ts";
import type { TextRange } from "./text_range.ts";

const HAN = /\p{sc=Han}/u;
/** The runs of a text have to be asked for one after the other, so only so many are. */
const MAX_RUNS = 200;

interface Run {
  start: number;
  end: number;
}

/** The runs between two offsets that have a size of their own. */
function* resizedRuns(node: Node, from: number, to: number): Task<Run[]> {
  const runs: Run[] = [];
  let start = from;
  for (let asked = 0; start < to && asked < MAX_RUNS; asked++) {
    const { attributes, end } = yield* runAt(node, start);
    if (end <= start) break;
    if (attributes.size && start > 0) runs.push({ start, end });
    start = end;
  }
  return runs;
}

function* isReading(node: Node, { start }: Run, { origin }: Toolkit): Task<boolean> {
  const [base, first] = yield* all([characterBoxOf(node, start - 1, origin), characterBoxOf(node, start, origin)]);
  if (!base?.height || !first?.height) return false;
  const above = bottomOf(first) <= base.y + base.height / 2;
  const stepsBack = first.x < base.x + base.width - 1;
  return above && stepsBack && first.height < base.height;
}

/** The text of `range` without its readings. */
export function* withoutReadings(node: Node, { start, text }: TextRange, toolkit: Toolkit): Task<string> {
  if (toolkit.engine !== "gecko" || !HAN.test(text)) return text;
  const characters = [...text];
  const runs = yield* resizedRuns(node, start, start + characters.length);
  const verdicts = yield* all(runs.map((run) => isReading(node, run, toolkit)));
  const readings = runs.filter((_, i) => verdicts[i]);
  const inReading = (offset: number): boolean => readings.some((run) => run.start <= offset && offset < run.end);
  return characters.filter((character, i) => character === EMBEDDED || !inReading(start + i)).join("");
}
