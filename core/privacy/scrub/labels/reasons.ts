/** What follows a label in a message without being its value: the reason for a failure, or the name of a thing. */

import type { Label } from "../label_names.ts";
import { isRandom } from "../randomness.ts";
import type { LabelledValue } from "./read_value.ts";
import { anyOf, holdsAt, lineBefore } from "../scan.ts";

const REACH = 120;
const LONGEST_PART = 24;
const SHORTEST_RANDOM_PART = 8;

const FAILURE = new RegExp(
  anyOf(String.raw`
    fail error \berr\b unable cannot can['’]t could\s?n[o'’]t exception problem unexpected rejected denied refused fatal
    \bwarn missing not\sfound timed\sout fehler fehlgeschlagen konnte erreur échec impossible no\sse\spudo \berro falha fall[oi]
    impossibile mislukt \bfout błąd ошибка не\sудалось 失敗 失败 错误 无法 エラー 실패 오류
  `),
  "i",
);
/** Words after which a failure quotes the secret itself. */
const QUOTES_SECRET =
  /\b(?:with|using|wrong|bad|incorrect|invalid|tried|entered|given|new|old|default|temporary) (?:\w+ )?$|\b(?:for|user(?:name)?|as)[ =]\S+ $|[=,;(] ?$/i;
/** Words after which "secret" is an object in a store. */
const HANDLED =
  /\b(?:creat|delet|updat|read|fetch|load|mount|sync|rotat|access|us|found|get|retriev|watch|patch|cop[iy])\w{0,4} (?:the )?$/i;

/** Codes of Windows and of Microsoft's sign-in, and objects and classes as Java prints them. */
const NEVER_SECRET = new RegExp(`^${
  anyOf(String.raw`
    0x[8Cc][\dA-Fa-f]{7}  AADSTS\d+  [A-Z][a-z]+(?:[A-Z][a-z]+)*@(?=\d*[a-f]+\d)[\da-f]{7,8}  \[+[A-Z][\w.;]*@[\da-f]{5,8}
    (?:[a-z][a-z\d_]*\.){2,}[A-Z][\w$]*(?:@[\da-f]{1,8}|/0x[\da-f]+(?:@[\da-f]{1,8})?)?
  `)
}$`);
const ERROR_CODE =
  /^(?:0x[\dA-Fa-f]{1,8}|-\d+|\d{1,5}|214\d{7}|[A-Z][A-Z\d]*(?:[-_][A-Z\d]+)+|[A-Z]{1,8}\d{3,7}[A-Z]?|E[A-Z]{3,15})$/;
const ERROR_CLASS = /^(?:\w+\.)*[A-Z]\w*(?:Error|Exception|Fault|Failure|Denied|NotFound)$/;
const ADDRESS = /^(?:[a-z\d-]+\.){2,}(?:[a-z]{2,8}|\d{1,3})(?::\d+)?$/;
const IS_MISSING = /["']? (?:not found|does not exist|already exists|is forbidden)/y;
const GOES_ON = /(?<=:) \S/y;

/** Whether `name` is words and numbers, joined by `separators` at least `joints` times. */
function isName(name: string, separators: RegExp, joints: number): boolean {
  const parts = name.split(/[-_./:]/);
  const isWord = (part: string): boolean =>
    /^\d*$/.test(part) ||
    part.length <= LONGEST_PART && /^(?:[a-z]\d[a-z]|[A-Za-z]+\d{0,4}[a-z]?)$/.test(part) &&
      (part.length < SHORTEST_RANDOM_PART || !/[a-z][A-Z]/.test(part) && part.length < 12 || !isRandom(part));
  return name.split(separators).length > joints && /^[A-Za-z]{2}/.test(name) && parts.every(isWord);
}

/** Whether `label` stands in a message that tells of a failure, so that a colon after it leads to the reason. */
export function tellsOfFailure(text: string, label: Label, between: string): boolean {
  if (!/[:：]\s*$/.test(between) || /^["']/.test(between)) return false;
  const before = lineBefore(text, label.start, REACH);
  // A level such as "ERROR:" says nothing of the label, so only the words of its own clause count.
  const clause = before.split(/[:\]|] /).at(-1)!;
  return FAILURE.test(clause + between) && !QUOTES_SECRET.test(clause);
}

/** Whether `value` is an error code, a reason or the name of a resource, and so not what `label` names. */
export function isReasonOrName(text: string, label: Label, value: LabelledValue, between: string): boolean {
  const name = value.text.replace(/:$/, "");
  // A token may have a dotted prefix too, but what follows it is no name of a class.
  if (!value.quoted && NEVER_SECRET.test(name)) return !isRandom(/\.([A-Z]\w{7,})/.exec(name)?.[1] ?? "class");
  const isPassword = label.strength === "password";
  if (!isPassword && isName(name, /\//, 2)) return true;
  if (!isPassword && holdsAt(IS_MISSING, text, value.end) && isName(name, /[-./]/, 1)) return true;
  if (/^[A-Z]{2,8}-?\d{3,7}$/.test(name) && holdsAt(GOES_ON, text, value.end)) return true;
  if (!tellsOfFailure(text, label, between)) {
    return /^secrets?$/i.test(label.name) && HANDLED.test(lineBefore(text, label.start, REACH)) &&
      isName(name, /[-./]/, 1);
  }
  if (ERROR_CODE.test(name) && !(name.length > LONGEST_PART / 2 && isRandom(name) && !isName(name, /_/, 1))) {
    return true;
  }
  if (ERROR_CLASS.test(name) || ADDRESS.test(name) || /^[A-Z]?[a-z]+$/.test(name) && name.length < LONGEST_PART / 2) {
    return true;
  }
  return isName(name, isPassword ? /[_/]/ : /[-_./]/, holdsAt(GOES_ON, text, value.end) ? 0 : 1);
}
