/** `args` as a command line that Windows programs split back into the same arguments. */
export function commandLine(args: string[]): string {
  // Backslashes are doubled only before a quote, and the closing quote is one too.
  const quoted = (arg: string): string =>
    arg.replace(/(?<!\\)(\\*)("|$)/g, (_, run, quote) => run + run + (quote && '\\"'));
  return args.map((arg) => `"${quoted(arg)}"`).join(" ");
}
