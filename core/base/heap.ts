/** Gives `items` in the order of `compare`, and sorts them only as far as they are asked for. It uses up the array. */
export function* lazilySorted<Item>(items: Item[], compare: (a: Item, b: Item) => number): Generator<Item> {
  /** Moves the item at `place` down the binary heap, until neither of its children comes before it. */
  const sink = (place: number): void => {
    const item = items[place]!;
    for (let child = 2 * place + 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && compare(items[child + 1]!, items[child]!) < 0) child++;
      if (compare(item, items[child]!) <= 0) break;
      items[place] = items[child]!;
      place = child;
    }
    items[place] = item;
  };
  for (let place = (items.length >> 1) - 1; place >= 0; place--) sink(place);
  while (items.length > 1) {
    yield items[0]!;
    items[0] = items.pop()!;
    sink(0);
  }
  yield* items;
}
