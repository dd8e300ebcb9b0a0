/** Both halves of an import hold only a batch of entries at a time. */

const MOST_ENTRIES = 2000;
const MOST_CHARS = 400_000;

/** `items` in runs that are bounded in number and in the length of their texts. */
export function* batches<Item>(items: Iterable<Item>, charsOf: (item: Item) => number): Generator<Item[]> {
  let batch: Item[] = [];
  let chars = 0;
  for (const item of items) {
    batch.push(item);
    chars += charsOf(item);
    if (batch.length < MOST_ENTRIES && chars < MOST_CHARS) continue;
    yield batch;
    batch = [];
    chars = 0;
  }
  if (batch.length) yield batch;
}
