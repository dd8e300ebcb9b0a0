/** The kernel counts in hundredths of a second for programs, whatever its own tick. */
const TICK_MS = 10;
/** Where cutime and cstime stand in /proc/PID/stat, counted from the field after the name. */
const CHILDREN_FIELDS = [13, 14];

/** The processor time of all children that have ended. */
export function childrenCpuMs(): number {
  const stat = Deno.readTextFileSync("/proc/self/stat");
  const fields = stat.slice(stat.lastIndexOf(")") + ") ".length).split(" ");
  return TICK_MS * CHILDREN_FIELDS.reduce((ticks, at) => ticks + Number(fields[at]), 0);
}
