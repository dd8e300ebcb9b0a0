/**
 * How a title rule with `word` matches. People name the same thing "Bank statements", "bank_statement-03.pdf" or
 * "BankStatement.pdf", and all of those match. Programmers use the same words for their code, as in reset_password.ts,
 * and that does not match. So the words are found in any spelling, and then the name around them is looked at.
 */

import { anyOf, comparableName } from "./names.ts";

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;
const SEPARATOR = "(?:[ _.+‐–-]|%20){0,3}";
/** No name of a file is longer, and a page chooses how long its title is. */
const NAME_CHARS = 255;

/** Formats that hold data as often as code, such as .json, .yaml and .sql, are left out on purpose. */
const SOURCE_ENDINGS = anyOf(String.raw`
  [cm]?[jt]sx? vue svelte astro s?css sass less py[iwx]? rb erb haml php twig java kts? scala groovy gradle clj[sc]? cs
  cshtml razor xaml fsx? vb go rs zig nim [ch] [ch]pp [ch]xx cc hh mm? swift dart lua p[lm] r jl exs? heex erl hs mli?
  elm el lisp sol sh bash zsh fish ps1 bat cmd proto graphql tf nix jsp hbs ejs pug j2 jinja2? feature snap
`);
const SOURCE_FILE = new RegExp(String.raw`\.${SOURCE_ENDINGS}(?:\.(?:bak|orig|swp|map))?(?![\p{L}\p{N}]|\.\p{L})`, "u");
/** The ending of a file's name. A template has one that tells nothing, since a saved page has the same. */
const OTHER_FILE = /\.(?!html?\b)\p{L}[\p{L}\p{N}]{0,7}(?![\p{L}\p{N}_(/\\]|\.\p{L})/u;
/** What stands beside a word in a path, a member's name, a call or a template's name. */
const CODE_SIGN = /[/\\]|::|[\p{L}\p{N}][.(][\p{L})]/u;

/** A pattern for `word` and its plural. With `alsoSingular`, a word that is given as a plural may lose its ending. */
function inflected(word: string, alsoSingular: boolean): string {
  const stem = alsoSingular ? word.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^s])s$/, "") : word;
  if (/[^aeiou]y$/.test(stem)) return `${RegExp.escape(stem.slice(0, -1))}(?:y|ies)`;
  return RegExp.escape(stem) + (/(?:[sxz]|[cs]h)$/.test(stem) ? "(?:es)?" : "s?");
}

/** `title` with "MyPasswords.xlsx" written as "My_Passwords.xlsx". Names that are no file's stay as they are. */
function withHumpsParted(title: string): string {
  const part = (name: string): string => name.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, "_");
  return title.split(" ").map((name) => OTHER_FILE.test(name.toLowerCase()) ? part(name) : name).join(" ");
}

/** Whether the words that were `found` in `title` are part of the name of some code. */
function namesCode(title: string, found: RegExpExecArray, isLoneWord: boolean): boolean {
  if (found[0].includes(" ")) return false;
  const end = found.index + found[0].length;
  const before = title.slice(Math.max(0, found.index - NAME_CHARS), found.index).split(" ").at(-1)!;
  const after = title.slice(end, end + NAME_CHARS).split(" ")[0]!;
  if (SOURCE_FILE.test(after)) return true;
  if (OTHER_FILE.test(after)) return false;
  // A folder called "passwords" or "lab-results" holds those things; one called "password" is part of a program.
  if (isLoneWord && CODE_SIGN.test(before + found[0] + after)) return true;
  // Beside a source file, a joined name is that of its project or folder.
  const joined = /[_/\\-]$/.test(before) || /^[_/\\-]/.test(after);
  return joined && SOURCE_FILE.test(title.slice(Math.max(0, found.index - NAME_CHARS), end + NAME_CHARS));
}

/** A test of whether a title, as it is shown, holds the words of `value`. */
export function wordTest(value: string): (title: string) => boolean {
  const wanted = comparableName(value);
  const words = wanted.split(/[ _-]+/).filter(Boolean);
  if (UNSPACED.test(wanted) || !words.length) return (title) => comparableName(title).includes(wanted);
  const phrase = words.map((word) => inflected(word, words.length > 1)).join(SEPARATOR);
  // A date may stand straight before the words, but one digit makes a brand, such as 1Password.
  const start = String.raw`(?<![\p{L}\p{M}]|(?<!\p{N})\p{N})`;
  const pattern = new RegExp(String.raw`${start}${phrase}(?![\p{L}\p{M}])`, "gu");
  const holds = (title: string): boolean =>
    title.matchAll(pattern).some((found) => !namesCode(title, found, words.length === 1 && found[0] === wanted));
  return (title) => holds(comparableName(title)) || holds(comparableName(withHumpsParted(title)));
}
