/** The first number from 0 up to `count` for which `isPast` holds, or `count`. Once it holds, it must go on holding. */
export function bisect(count: number, isPast: (at: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
