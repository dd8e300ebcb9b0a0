/**
 * daybook's messages as the page words them. They are written for the command line too, so they name commands, the
 * keys of settings and the numbers of rules. The page has controls for those.
 */

import { readableHosts, sentence } from "./format.ts";

const REWRITES: [RegExp, string][] = [
  [/Run `daybook enable-accessibility`/g, "Allow access"],
  [/Run `daybook doctor`\./g, "The Doctor page may say why."],
  [/, or now with `daybook [^`]*`/g, ""],
  [/, or clear --all/g, ", or clear all history"],
  [/after `daybook rules mode [^`]*`/g, "with “Only those I choose”"],
  [/Rule \d+ excludes it, and a block beats an allow/g, "It is excluded too, and an exclusion always wins"],
  [/There is no rule \d+/g, "That rule has been removed already"],
  [/There is no event or visit \d+\..*/g, "That is no longer in the history."],
  [/\bRule \d+/g, "A rule"],
  [/\brule \d+: domain /g, "excluded site "],
  [/\brule \d+: /g, "excluded "],
  [/on the include list/g, "chosen"],
  [/\bdigests\.(command|model|writer) /g, "The $1 "],
  [/(\d) event(s?)\b/g, "$1 record$2"],
];

/** Only the command line can bring a file back, so that advice stays. */
const COMMAND = /`daybook (?!import|recover|key)/;

/** `message` without command-line advice, setting keys, rule numbers or Punycode. */
export function inPageWords(message: string): string {
  const rewritten = REWRITES.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
  const sentences = rewritten.split(/(?<=\.)\s+(?=[A-Z`]|daybook)/).flatMap((each) => {
    if (!COMMAND.test(each)) return [each];
    const [first] = each.split("; ");
    return COMMAND.test(first!) ? [] : [`${first}.`];
  });
  return readableHosts(sentences.join(" "));
}

/** A refusal as the page words it. One about an input begins with the input's key, and may be the validator's own. */
export function refusalInPageWords(message: string): string {
  const fault = message.match(/^[a-z][\w.]*: ([^;]*)/)?.[1];
  if (fault === undefined) return inPageWords(message) || "That did not work.";
  if (fault.startsWith("Too big")) return "That is too long.";
  if (/^(Too small|Invalid)/.test(fault)) return "That is not a value that can be used.";
  return sentence(inPageWords(fault.replace(/^(must|is) /, "This $1 "))).replace(/\.?$/, ".");
}
