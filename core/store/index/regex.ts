/** Searching with a regular expression: line by line, ignoring case, and stopped if it runs away. */

import { createContext, Script } from "node:vm";
import { type AST, RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { messageOf, UserError } from "../../base/errors.ts";
import { isAscii } from "../../base/fold.ts";
import { linesWhere, type Pattern } from "./pattern.ts";
import { regexNeed } from "./regex_need.ts";

/** A search may fall this far behind a pace of CHARS_PER_MS. */
const PATIENCE_MS = 3000;
const CHARS_PER_MS = 2000;
const USE_LITERAL = "To find these very characters, search for them as text, not as a regular expression.";

/** Accepts what other tools do and JavaScript's Unicode mode refuses: a leading (?i), and any escaped punctuation. */
function lenient(source: string): string {
  return source.normalize("NFC").replace(/^\(\?i\)/, "")
    .replace(
      /\\([^])/g,
      (all, next) => /[ !"#%&',\-:;=@_`~]/.test(next) ? `\\x${next.charCodeAt(0).toString(16)}` : all,
    );
}

function parse(source: string): AST.Pattern {
  try {
    new RegExp(source, "u");
    return new RegExpParser().parsePattern(source, 0, source.length, { unicode: true });
  } catch (error) {
    const cause = messageOf(error).split(": ").at(-1)!.toLowerCase();
    throw new UserError(`The regular expression is not valid: ${cause}. ${USE_LITERAL}`);
  }
}

/** The source of `pattern`, changed so that nothing in it matches a line break. It can then run over many lines at once. */
function withinLines(pattern: AST.Pattern): string {
  let source = "";
  let copied = 0;
  const confine = (node: AST.Character | AST.CharacterClass | AST.CharacterSet): void => {
    if (node.start < copied || node.parent.type.startsWith("CharacterClass")) return;
    if (node.type === "Character" && node.value === "\n".charCodeAt(0)) {
      throw new UserError("A regular expression is tried on one line at a time, so \\n never matches. Leave it out.");
    }
    if (node.type === "Character" || !new RegExp(node.raw, "su").test("\n")) return;
    source += `${pattern.raw.slice(copied, node.start)}(?:(?!\\n)${node.raw})`;
    copied = node.end;
  };
  visitRegExpAST(pattern, { onCharacterEnter: confine, onCharacterClassEnter: confine, onCharacterSetEnter: confine });
  return source + pattern.raw.slice(copied);
}

let sandbox: { script: Script; context: { work?: () => unknown } } | undefined;

/** Runs `work`, and throws a UserError after `ms`. Only node:vm can interrupt a regular expression that is running. */
export function withTimeout<T>(ms: number, work: () => T): T {
  const { script, context } = sandbox ??= { script: new Script("work()"), context: createContext({}) };
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.max(1, Math.ceil(ms)) });
  } catch (error) {
    if (!/timed out/.test(String(error))) throw error;
    throw new UserError(
      "The regular expression took too long and was stopped. Avoid a repeat inside a repeat, such as (a+)+, " +
        "or search for plain text.",
    );
  } finally {
    context.work = undefined;
  }
}

/** The expression that finds every match of `source` in a text of many lines. Run it inside `withTimeout`. */
export function expressionOf(source: string): RegExp {
  return new RegExp(withinLines(parse(lenient(source))), "gimu");
}

/** The pattern for a JavaScript regular expression. Throws a UserError that says what is wrong with it. */
export function regex(source: string): Pattern {
  const expression = expressionOf(source);
  const confined = expression.source;
  // Without Unicode mode, \b and letter case are several times quicker, and on ASCII they mean the same.
  const quick = isAscii(confined) && !/\\(?:[pPu]|x[89a-fA-F])/.test(confined)
    ? new RegExp(confined, "gim")
    : expression;
  const linesIn = (text: string, finder: RegExp): number[] =>
    linesWhere(text, (from) => {
      finder.lastIndex = from;
      return finder.exec(text)?.index ?? -1;
    });
  let spareMs = PATIENCE_MS;
  return {
    need: regexNeed(parse(lenient(source))),
    matchingLines(pages): number[][] {
      const began = performance.now();
      const numbers = withTimeout(
        spareMs,
        () => pages.map(({ ascii, wide }) => linesIn(ascii, quick).concat(linesIn(wide.normalize("NFC"), expression))),
      );
      const chars = pages.reduce((sum, { ascii, wide }) => sum + ascii.length + wide.length, 0);
      spareMs = Math.min(PATIENCE_MS, spareMs - (performance.now() - began) + chars / CHARS_PER_MS);
      return numbers;
    },
    offsetIn: (line) => line.normalize("NFC").search(expression),
  };
}
