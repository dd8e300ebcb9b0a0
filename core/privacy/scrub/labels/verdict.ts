/** Decides whether the value of a label is a secret. The weaker the label or the tie, the more the value must show. */

import { isParameter, type Label } from "../label_names.ts";
import type { Tie } from "./links.ts";
import { hasBothCases, isRandom } from "../randomness.ts";
import { endsLine, holdsAt, isBeingTyped, type SecretScan } from "../scan.ts";
import type { LabelledValue } from "./read_value.ts";
import { isReasonOrName } from "./reasons.ts";
import {
  isCode,
  isCompound,
  isMixed,
  isOpaque,
  isPasswordLike,
  isSentence,
  isStandIn,
  isVocabulary,
  namesSecret,
} from "../values.ts";

/** A value that may be a secret, and why. */
export interface Claim {
  scan: SecretScan;
  label: Label;
  value: LabelledValue;
  tie: Tie;
  /** The text from the label to the value. */
  between: string;
}

const MIN_PASSWORD = 4;
const MIN_KEY = 8;
const ENVIRONMENT_NAME = /^[A-Z][A-Z\d_]{3,}$/;
/** Words after which a name and its value are set apart by a space, as in .netrc and Dockerfiles. */
const AFTER_SETTER = /(?<=\b(?:login|user|machine) \S{1,80}\s{1,12}|\b(?:ENV|set|setx|setenv|define) (?:-\w+ )?)/y;
const MORE_SETTINGS = /[ \t]+(?:#|\/\/|&&|\\|-|\w+=)|["'<&\]]|;\S|\\n/y;
const AFTER_WORD = /(?<=[A-Za-z],? )/y;
const BEFORE_WORD = / [a-z]/y;
/** Ends the words between a label and a value that belongs to something else. */
const OTHER_SUBJECT = /\b(?:id|commit|request|trace|hash|sha\d*|user|version|file|job)\W*$/i;
/** As often a verdict, a statement or an ordinary word. */
const VAGUE_NAME = /^(?:[Pp]ass|PASS|parole|clave)$/;
const NUMBERED_NAME = /^[A-Za-z]+(?:[-_./:]\$?[A-Za-z]+|[-_./:]?\$?\d{1,3}(?!\d))+$/;
/** Hints that say enough for a hexadecimal value to count. */
const SPECIFIC_HINT = /^-|auth$|api.?key|secret|token|.key$|[-_]pat$/i;
const SURE_NAME = /api|auth.?token|secret/i;
const ASSIGNMENT = / ?=/y;
const KEY_CHARACTERS = /^[\w+/=.~%:|!@#$*-]+$/;

/** Whether the value is set as in a shell, a URL or a connection string, where a bare word is never a variable. */
function isSetting({ scan: { text }, label, value, between }: Claim): boolean {
  const isWholeLine = (label.start === 0 || text[label.start - 1] === "\n") && endsLine(text, value.end);
  return between === ":-" ||
    between === "=" && (isWholeLine || ENVIRONMENT_NAME.test(label.name) || label.name.startsWith("-") ||
        /^[;,]$/.test(text[label.start - 1] ?? "") && !/^[a-z]+[A-Z][a-z]+$/.test(value.text) ||
        isParameter(text, label));
}

function isArgument({ scan, label: { name, start }, value, tie }: Claim): boolean {
  if (tie !== "next") return false;
  if (/^-{1,2}[a-z]/i.test(name)) return value.quoted || !value.text.startsWith("-");
  return name === "requirepass" || holdsAt(AFTER_SETTER, scan.text, start);
}

/** Whether an assigned value with nothing odd in it is a password, and not a variable, a type or a caption. */
function isPlainPassword(claim: Claim): boolean {
  const { scan: { text }, label, value, between } = claim;
  if (isVocabulary(value.text) || /^[A-Z]+(?:_[A-Z]+)+$/.test(value.text)) return false;
  if (label.name.toLowerCase().endsWith(value.text.toLowerCase())) return false;
  if (isSetting(claim)) return true;
  if (value.quoted) return !namesSecret(value.text) && !isSentence(value.text);
  if (/^\d+$/.test(value.text)) return true;
  if (!/^[\p{L}-]+[!?]*$/u.test(value.text) || /[a-z][A-Z]|[^\0-\u024f]/.test(value.text)) return false;
  if (namesSecret(value.text) || between === ":" || /^[A-Z][a-z]+(?:ed|ing)$/.test(value.text)) return false;
  const isLast = endsLine(text, value.end);
  if (between === "=") return isLast || text[value.end] === " " || holdsAt(MORE_SETTINGS, text, value.end);
  const isLoose = between.includes("=") || holdsAt(AFTER_WORD, text, label.start) && !/^[A-Z]/.test(label.name);
  if (isLoose && !isCompound(value.text)) return false;
  return isLast || holdsAt(MORE_SETTINGS, text, value.end);
}

function isAssignedPassword(claim: Claim): boolean {
  const { scan, label, value } = claim;
  if (label.strength === "password" && isBeingTyped(scan, value.end)) return !isVocabulary(value.text);
  if (value.text.length < (label.strength === "password" ? MIN_PASSWORD : MIN_KEY)) return false;
  if (isPasswordLike(value.text)) {
    return value.quoted || isSetting(claim) || !namesSecret(value.text) || !value.text.includes("_");
  }
  if (claim.tie === "next" && !value.quoted) {
    return isCompound(value.text) || /^\d+$|[a-z][A-Z]/.test(value.text) && !namesSecret(value.text);
  }
  return isPlainPassword(claim);
}

function isAssignedKey(claim: Claim): boolean {
  const { scan, label, value } = claim;
  if (value.text.length < (isBeingTyped(scan, value.end) ? MIN_PASSWORD : MIN_KEY)) return false;
  if (!KEY_CHARACTERS.test(value.text)) return false;
  if (isSetting(claim) && /token|api/i.test(label.name) && isCompound(value.text)) return true;
  return /^\d{12,}$|^\d{4,}(?:-\d{4,}){3,}$/.test(value.text) ||
    isPasswordLike(value.text) && (isSetting(claim) || !NUMBERED_NAME.test(value.text));
}

function isMentionedPassword(claim: Claim): boolean {
  const { scan, label, value, tie, between } = claim;
  // The name of a variable that stands over a value or beside it leaves little doubt.
  const isVariable = label.name.includes("_") &&
    (tie === "below" ? between.includes(":") || ENVIRONMENT_NAME.test(label.name) : /[\t|│]/.test(between));
  if (isVariable && /^(?:[A-Z][a-z]+){2,}$|^\d{6,}$/.test(value.text)) return !namesSecret(value.text);
  if (isPasswordLike(value.text)) {
    if (
      tie === "said" || tie === "stated" || isVariable && !namesSecret(value.text) && !ENVIRONMENT_NAME.test(value.text)
    ) return true;
    return !/^[a-z]+(?:[_-][a-z\d]+)+$|^[a-z]{1,5}\d{1,2}$|^[a-z]+\d[a-z]+$|^[A-Z\d_]+$/.test(value.text);
  }
  if (tie === "said") {
    if (isBeingTyped(scan, value.end)) return !isVocabulary(value.text);
    return value.quoted ? isPlainPassword(claim) : isCompound(value.text) || /^\d{4,}$/.test(value.text);
  }
  if (tie === "next" || !isCompound(value.text) || holdsAt(BEFORE_WORD, scan.text, value.end)) return false;
  if (tie === "stated") return between.endsWith(": ") && endsLine(scan.text, value.end);
  // In a list of strings, the next one is no value.
  if (tie === "paired") return !between.includes(",") || /^["']\s?\)/.test(scan.text.slice(value.end, value.end + 3));
  return /^\W*$/.test(between) && label.name.length > "pwd".length &&
    (/^\p{Lu}/u.test(label.name) || !holdsAt(AFTER_WORD, scan.text, label.start) || between.includes(":"));
}

function isHintedKey(claim: Claim): boolean {
  const { scan, label, value, tie, between } = claim;
  const { name } = label;
  const inUrl = tie === "assigned" && isParameter(scan.text, label);
  const isSigned = between === "=" && /signature$/i.test(name);
  if (!inUrl && !isSigned && /code$|signature$|licen[sc]e$/i.test(name) && !/x-|auth|device/i.test(name)) return false;
  const isSpecific = SPECIFIC_HINT.test(name) || name.endsWith("Pat");
  if (
    tie !== "assigned" && !isArgument(claim) && (tie === "next" || tie === "near" || !isSpecific && !/key$/i.test(name))
  ) return false;
  return isOpaque(value.text, inUrl || isSigned || isSpecific || ENVIRONMENT_NAME.test(name));
}

function isNearbySecret({ label, value }: Claim): boolean {
  if (label.name.includes("_")) return false;
  if (isOpaque(value.text, !/^[\da-f]{40}$/.test(value.text))) return true;
  return label.strength === "password" && isPasswordLike(value.text) && hasBothCases(value.text) &&
    /\d/.test(value.text) &&
    !NUMBERED_NAME.test(value.text);
}

function isVagueSecret(claim: Claim): boolean {
  const { label, value, tie } = claim;
  if (tie === "next") {
    return label.name === "pass" && /^[A-Z][a-z]+\d+\W\w*$/.test(value.text) ||
      isArgument(claim) && isAssignedPassword(claim);
  }
  if (tie !== "assigned" && tie !== "said" && tie !== "paired") return false;
  const mayBeTestName = label.name === "PASS" || value.text.includes("_");
  return isOpaque(value.text, false) ||
    isPasswordLike(value.text) && !(mayBeTestName && NUMBERED_NAME.test(value.text));
}

function isMentionedKey({ scan, label, value, tie }: Claim): boolean {
  const isBearer = /^bearer$/i.test(label.name) && tie === "next";
  // "Signing key" and "token" have fingerprints and commit ids next to them as often as secrets.
  const takesHex = isBearer || tie !== "next" ||
    SURE_NAME.test(scan.text.slice(Math.max(0, label.start - "api ".length), label.end));
  if (
    isOpaque(value.text, takesHex) ||
    (tie === "paired" || tie === "below") && /^(?:(?=.*\d)[A-Z\d]{16,}|[A-Z]{16})$/.test(value.text)
  ) return true;
  return value.text.length >= MIN_KEY && isPasswordLike(value.text) &&
    (isBearer || tie === "said" && isRandom(value.text));
}

/** Code compares a token with the names of tokens, and anything with other variables, so these must show more. */
function isOperandSecret(claim: Claim): boolean {
  const { label, value } = claim;
  if (isOpaque(value.text, value.quoted)) return true;
  if (label.strength === "password" && value.quoted && !VAGUE_NAME.test(label.name)) return isAssignedPassword(claim);
  if (!isMixed(value.text) || ENVIRONMENT_NAME.test(value.text)) return false;
  return value.quoted && label.strength !== "key" ||
    value.text.length >= MIN_KEY && isRandom(value.text) && KEY_CHARACTERS.test(value.text);
}

function looksSecret(claim: Claim): boolean {
  const { scan, label, value, tie, between } = claim;
  if (value.text.length < MIN_PASSWORD && !isBeingTyped(scan, value.end)) return false;
  const isAssigned = tie === "assigned" || isArgument(claim);
  // Most words of prose end here.
  if (!isAssigned && label.strength !== "password" && !/\d|[a-z][A-Z]|^.{16}/.test(value.text)) return false;
  if (isStandIn(value.text) || !value.quoted && isCode(value.text)) return false;
  // A part of an address, such as an ARN.
  if (between === ":" && scan.text[label.start - 1] === ":") return false;
  if (label.strength === "hint") return isHintedKey(claim);
  if (tie === "operand") return isOperandSecret(claim);
  if (VAGUE_NAME.test(label.name) && !(tie === "assigned" && (value.quoted || between === "="))) {
    return isVagueSecret(claim);
  }
  if (isAssigned) {
    return isOpaque(value.text, true) || (label.strength === "key" ? isAssignedKey : isAssignedPassword)(claim);
  }
  if (OTHER_SUBJECT.test(between)) return false;
  if (tie === "near") return isNearbySecret(claim);
  if (tie === "below" && !endsLine(scan.text, value.end)) {
    return isOpaque(value.text, false) && !holdsAt(ASSIGNMENT, scan.text, value.end);
  }
  return label.strength === "password"
    ? isOpaque(value.text, true) || isMentionedPassword(claim)
    : isMentionedKey(claim);
}

/** Whether the value of `claim` is a secret. */
export function isSecret(claim: Claim): boolean {
  return looksSecret(claim) && !isReasonOrName(claim.scan.text, claim.label, claim.value, claim.between);
}
