/**
 * daybook's messages as the page words them. They are written for the command line too, so they name commands, the
 * keys of settings and the numbers of rules. The page has controls for those. words_test.ts puts every message in the
 * source through this.
 */

import { moment, readableHosts, sentence } from "./format.ts";
import { LABELS } from "./settings/labels.ts";

const DOCTOR = "The Doctor page may say why.";

/** Advice that the page can give in words of its own. Any other sentence with a command in it is left out. */
const ADVICE: [RegExp, string][] = [
  [/Run `daybook enable-accessibility`/g, "Allow access"],
  [/Run `daybook (doctor|start)[^`]*`( in a terminal[^.]*)?\./g, DOCTOR],
  [/`daybook doctor[^`]*` (says|may say)/g, "The Doctor page $1"],
  [/ \(unexpected; .*?\)/g, ""],
  [/`daybook recover` keeps/g, "“Repair” in Settings keeps"],
  [/`daybook import` of it/g, "importing it"],
  [/`daybook import` of that file, or of/g, "Importing that file, or"],
  [/give its key to `daybook import`/g, "give its key to “Import” in Settings"],
  [/`daybook key show` on (.*?) prints its recovery key: .*/g, "Settings on $1 shows its recovery key."],
  [/, `daybook key restore` takes/g, ", enter"],
  [/`daybook key restore` takes/g, "Enter"],
  [/Give JSONL from `daybook export`/g, "Give an export of daybook's"],
  [/To keep it, run: daybook config (\S+) (\d+)/g, "To keep it, raise $1 to $2."],
  [/ To keep their titles, .*? --browser-titles\./g, ""],
  [/Run `daybook stop` and then `daybook start`/g, "Quit it from the tray, and start it again"],
  [/`daybook (desktop|editor) install`/g, "Setup"],
  [/`daybook hook \w+ --install`/g, "The shell hook"],
  [/`daybook ocr add [^`]*` has/g, "The Capture page can have"],
  [/, or (now with|use|give its path with) `daybook [^`]*`/g, ""],
  [/, or clear --all/g, ", or clear all history"],
  [/, with --title, .*/g, "."],
  [/ Name your editor's with --command\./g, ""],
  [/, as with --look-back .*/g, "."],
  [/after `daybook rules mode [^`]*`/g, "with “Only those I choose”"],
  [/Run `(?:brew|winget) install \S+`/g, "Install it"],
  [/run `(?:sudo )?apt-get install (?:-y )?([^`]+)`/g, "install $1"],
  [/See that `tesseract --list-langs` runs and names eng/g, "See that Tesseract has its English data"],
  [/Get one with `ollama pull`/g, "Download one in Ollama"],
  [/`ollama pull` gets/g, "Have Ollama download"],
];

const TERMS: [RegExp, string][] = [
  [/Rule \d+ excludes it, and a block beats an allow/g, "It is excluded too, and an exclusion always wins"],
  [/There is no rule \d+/g, "That rule has been removed already"],
  [/There is no event or visit \d+\..*/g, "That is no longer in the history."],
  [/\bRule \d+/g, "A rule"],
  [/\brule \d+: domain /g, "excluded site "],
  [/\brule \d+: /g, "excluded "],
  [/on the include list/g, "chosen"],
  [/another digests\.writer/g, "another writer"],
  [/^digests\.(command|model|writer) /g, "The $1 "],
  [/the settings content and snapshots/g, "your settings for text"],
  [/is an `unseen` gap/g, "counts as unseen"],
  [/(\d|:) event(s?)\b/g, "$1 record$2"],
];

const COMMAND = /`daybook /;
/** What has the form of a key. One that is a plain word, such as "content", is that word in a sentence. */
const KEY = /\b(?:[a-z]+\.[a-z][a-zA-Z]+|[a-z]+[A-Z][a-zA-Z]+)\b/g;
const ISO_TIME = /\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d\d:\d\d/g;
const UNREADABLE = /(\.json cannot be read): (.*?)\. (?=Correct the file)/gs;
/** The entries of config.json that have no row of their own in Settings. */
const SECTIONS: Record<string, string> = { rules: "a rule", projects: "a project", pause: "the pause" };

function labelOf(key: string): string | undefined {
  return Object.hasOwn(LABELS, key) ? `“${LABELS[key as keyof typeof LABELS]}”` : undefined;
}

/** The first fault in a file of settings, which the validator or the JSON parser has worded. */
function faultInFile(faults: string): string {
  const unknown = faults.match(/^(?:[\w.]+: )?unknown key "([^"]*)"/)?.[1];
  if (unknown !== undefined) return `daybook has no setting called “${unknown}”`;
  const [, key, fault = ""] = faults.match(/^([a-z][\w.]*): ([^;]*)/) ?? [];
  if (key === undefined) {
    if (/os error/.test(faults)) return faults;
    const line = faults.match(/\(line (\d+)/)?.[1];
    return line ? `it has a mistake on line ${line}` : "it is not written as it must be";
  }
  const label = labelOf(key.replace(/\.\d+$/, ""));
  if (label) return `${label} ${fault.startsWith("must") ? fault : "has a value that cannot be used"}`;
  return `${SECTIONS[key.split(".")[0]!] ?? "an entry"} in it is not valid`;
}

function withoutCommands(text: string): string {
  const sentences = text.split(/(?<=\.)\s+(?=[A-Z`“]|daybook)/).flatMap((each) => {
    if (!COMMAND.test(each)) return [each];
    const [first] = each.split("; ");
    return COMMAND.test(first!) ? [] : [`${first}.`];
  });
  return sentences.join(" ");
}

/** `message` without command-line advice, setting keys, rule numbers or Punycode. */
export function inPageWords(message: string): string {
  const rewritten = [...ADVICE, ...TERMS].reduce((text, [pattern, words]) => text.replace(pattern, words), message)
    .replace(UNREADABLE, (_, start, faults) => `${start}, because ${faultInFile(faults)}. `)
    .replace(KEY, (key) => labelOf(key) ?? key)
    .replace(ISO_TIME, (time) => moment(time));
  return readableHosts(withoutCommands(rewritten));
}

/** A refusal as the page words it. One about an input begins with the input's key, and may be the validator's own. */
export function refusalInPageWords(message: string): string {
  const fault = message.match(/^[a-z][\w.]*: ([^;]*)/)?.[1];
  if (fault === undefined) return inPageWords(message) || "That did not work.";
  if (fault.startsWith("Too big")) return "That is too long.";
  if (/^(Too small|Invalid|Unrecognized|unknown key)/.test(fault)) return "That is not a value that can be used.";
  return sentence(inPageWords(fault.replace(/^(must|is) /, "This $1 "))).replace(/\.?$/, ".");
}
