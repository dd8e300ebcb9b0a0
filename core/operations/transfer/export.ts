import * as z from "zod";
import { resolveSpan } from "../../base/time/mod.ts";
import { ALL_TIME, type ExportRecord, type Span } from "../../model.ts";
import { operation } from "../operation.ts";
import type { Store } from "../../store/mod.ts";
import { limitGarbage } from "../../base/memory.ts";

const RECORDS_PER_CHECK = 100;

/** The events in a range and the whole of each visit and gap that touches it, oldest first, read as they are used. */
export const exportHistory = operation(
  z.strictObject({ since: z.string().optional(), until: z.string().optional() }),
  async (context, typed): Promise<Iterable<ExportRecord>> => {
    const span = resolveSpan(typed, context.now(), 0);
    // What was recorded while the clock ran ahead belongs to "everything" too.
    return records(await context.store(), typed.until === undefined ? { ...span, until: ALL_TIME.until } : span);
  },
);

function* records(store: Store, span: Span): Generator<ExportRecord> {
  const streams: Iterator<ExportRecord, unknown>[] = [
    store.gaps(span).map((gap) => ({ ts: gap.start, kind: "gap", ...gap })),
    store.visits(span).map(({ id, ...visit }) => ({ id, ts: visit.start, kind: "visit", ...visit })),
    store.events(span),
  ];
  const heads = streams.map((stream) => stream.next());
  for (let count = 1;; count++) {
    if (count % RECORDS_PER_CHECK === 0) limitGarbage();
    let first: { at: number; record: ExportRecord } | undefined;
    for (const [at, head] of heads.entries()) {
      if (!head.done && (!first || head.value.ts < first.record.ts)) first = { at, record: head.value };
    }
    if (!first) return;
    yield first.record;
    heads[first.at] = streams[first.at]!.next();
  }
}
