/** A function that gives what `make` makes, which is made at the first call. A start then pays only for what it uses. */
export function once<T extends object>(make: () => T): () => T {
  let made: T | undefined;
  return () => made ??= make();
}
