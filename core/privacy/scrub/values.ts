/** Tells secret values from code, prose and stand-ins. */

import { LABEL_WORDS } from "./label_names.ts";
import { hasBothCases, isGenerated, isHex, isRandom } from "./randomness.ts";
import { anyOf, words } from "./scan.ts";

const MIN_PASSWORD = 6;
const MIN_OPAQUE = 16;
const MIN_COMPOUND = 8;

const STAND_IN = new RegExp(
  `^${
    anyOf(String.raw`
    \[REDACTED  \$[{(]  \$[A-Za-z_][A-Za-z_:.]*\d?$  \$\d$  %\w+%$  (?:%[sdvqr]\W*)+$  ![01](?:[,;)}]|$)  %\(  #?\{.*\}  \{\{  \{$  <[^>]*>$  <[a-z_-]*\d?$  <\w+[:/]  \[.*\]$  \(.*\)$
    [\W_]+$  .{0,12}(?:\*{3}|•{3}|●{3}|x{4}|…|\.{3})  (?:your|insert|enter|replace|example|sample|dummy|fake|some)(?:[-_\s]|(?-i:[A-Z]))
    your[a-z]+$  .*[-_]here$  change[-_]?(?:me|it|this)$  (?:op|vault|arn|env|file|ssm|secretsmanager):  ENC\[  ![A-Za-z]+$  [@:&*][a-z_]+$
  `)
  }`,
  "i",
);
const LOCATION =
  /^(?:(?:~|\.{1,2}|\$\w+)?\/[\w.@-]+(?:\/[\w.@ -]*)*|[A-Za-z]:\\.*|[a-z+]+:\/\/.*|[\w./-]+\.(?:[jt]sx?|py|json|txt|pem|key|ya?ml|md|html?|go|rs|env|conf|crt|gpg|[ch]))(?::\d+)*$/;
const CODE = /^[!&*(@$]{0,2}[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[#$]?[A-Za-z_][\w$]*)*(?:!?[([<{]|[?!]?$)/;
const ACCESS = /[([<{]|\.|->|::/;

/** Words that follow a label in forms, messages and code. */
const VOCABULARY = new Set(LABEL_WORDS.password.concat(words(`
  a an the is are was be been to of for in on at by or and not no yes if it its this that with from your you my our we must
  should can cannot will may has have does do please too as than more least same new old use used see none null nil undefined
  true false on off empty blank unset unknown default optional required hidden secret password passwd passphrase pass token
  string str text bytes number int integer bool boolean any object char varchar unicode value var let const await async
  function lambda return self input prompt ask auto ok error wrong weak strong medium short long correct incorrect invalid valid
  include omit bearer basic digest username email login user name confirm forgot remember reset change show hide submit cancel
  continue manager managers strength policy field length mismatch insecure secure complete somewhere anything something
  whatever different identical mandatory necessary plaintext cleartext written unchanged stdin method database hostname
  settings security account address callback argument arguments parameter property keychain keyring question recovery
  postgres redacted placeholder todo tbd test example requirements credentials forgotten overwritten elsewhere therefore
`)));
const ENGLISH_ENDING =
  /(?:ed|ing|ly|[ai]ble|[ae]nt|ive|ory|ary|ous|[st]ion|ions|ness|less|ity|ance|ence|ical|ate|ful|ments?|tor)$/;
const SECRET_WORD = /pass|pwd|secret|token|key|cred|auth|hash/i;

/** Whether `value` stands in for a secret, or says where one is kept. */
export function isStandIn(value: string): boolean {
  if (STAND_IN.test(value)) return true;
  return LOCATION.test(value) && !(/^\/[A-Za-z\d/]+$/.test(value) && hasBothCases(value) && isRandom(value));
}

/** Whether `value` reads as a call, an index or a member of something. */
export function isCode(value: string): boolean {
  if (/[=!]==(?!$)|\?\.\[|^[a-z_]+\[\d+\]|^[a-z.]+\.\$\w{1,2}$|^(?:\+\+|--)this\./.test(value)) return true;
  const code = CODE.exec(value)?.[0];
  if (!code || !ACCESS.test(code)) return false;
  return /\(\)|\(["']|\[["']/.test(value) || !(value.length >= MIN_COMPOUND && isRandom(value)) && !/\d{4}/.test(code);
}

/** Whether `value` is a common word, in any letter case. */
export function isVocabulary(value: string): boolean {
  return VOCABULARY.has(value.toLowerCase().replace(/[.:!?,]+$/, ""));
}

/** Whether `value` is the name of a secret, such as `newPassword` or `db-secret`. */
export function namesSecret(value: string): boolean {
  return /^[A-Za-z_.:/-]+\d?$/.test(value) && SECRET_WORD.test(value) && /[-_.]|[a-z][A-Z]/.test(value);
}

/** Whether `value` is a sentence or a caption rather than a passphrase. */
export function isSentence(value: string): boolean {
  if (!/\s|[^\0-\u024f]/.test(value)) return false;
  const parts = value.split(/\s+/);
  if (parts.length > 1 && /^\s|\s$|[%{$]\w|:$/.test(value)) return true;
  return !/\d/.test(value) && !/^[a-z]/.test(value) || parts.filter(isVocabulary).length * 3 >= parts.length;
}

/** Whether `value` is small letters only, and too long and odd to be the next word of a sentence. */
export function isCompound(value: string): boolean {
  return value.length >= MIN_COMPOUND && /^[a-z]+(?:(?:-[a-z]+){2,})?$/.test(value) && !isVocabulary(value) &&
    !ENGLISH_ENDING.test(value);
}

const TECHNICAL = new RegExp(
  `^${
    anyOf(String.raw`
    (?:\d{1,3}|\d+(?:[-.,:/]\d+)+)-?(?-i:[a-z]{0,10}|[A-Z]{1,3})  \d+(?:m?s|[mhdk]|[kmg]b)  v\d[\d.]*  (?:u?int|float)\d{1,2}[a-z]*  (?:sha|md|aes|rsa|utf|base|argon|pbkdf|pkcs|oauth|wpa|tls|ssl|x|u?int|hs|rs|es|ed|scram-sha)-?\d{1,5}(?:[a-z]{0,2}|[-_][\w-]{1,12})
    [\w.+-]+@[a-z\d-]+(?-i:\.[a-z]{2,})+  [\w.-]+@[\w.-]+:[~/].*  (?-i:[A-Z]{2,8}-\d+)  #\d+  [a-z_-]+=.*  -{1,2}[a-z][a-z\d-]*
  `)
  }$`,
  "i",
);

/** Whether `value` mixes letters with digits or signs as passwords do, and words, versions and addresses do not. */
export function isPasswordLike(value: string): boolean {
  if (
    value.length < MIN_PASSWORD || /\s|\\u[\da-f]{4}|^\{@/.test(value) || !/\p{L}/u.test(value) ||
    TECHNICAL.test(value) || DATE.test(value)
  ) return false;
  return /\d|.[!#$%&*+?@^~]+[\p{L}]/u.test(value) || value.length >= 10 && hasBothCases(value) && isRandom(value);
}

/** Whether `value` is like a password and unlike a numbered name, such as `staff2` or `release-1.2`. */
export function isMixed(value: string): boolean {
  return isPasswordLike(value) && !/^[a-z\d]+(?:[-_./:][a-z\d]+)+$|^[a-z]+\d{0,4}[a-z]*$/.test(value) ||
    isOpaque(value, false);
}

/** Whether `value`, which stands where a command takes a password, is one and not a word for one. */
export function isArgument(value: string): boolean {
  return !isVocabulary(value) && !/^[A-Z_]{4,}$/.test(value);
}

/** Whether `value` may be a password, in a place where other things stand too. */
export function isGuessed(value: string): boolean {
  return isPasswordLike(value) || isCompound(value) || isOpaque(value, true);
}

const STORED_FILE = /^[a-z]{5,}\/|\/.*\.[a-z]{2,4}$/;
const DATE = /^\d{4}-\d\d-\d\d(?:[T_]\d\d:?\d\d[\d:.+Z-]*)?$/;
const NAME_IN_PARTS =
  /^\d+(?:\.\d+)+$|^_*[a-z]+\d{0,4}(?:[_.][a-z]*\d{0,4}){2,12}$|^_*[A-Z]+\d{0,5}(?:_[A-Z]*\d{0,5}){2,12}$/;

/** Whether `value` is long and made by a machine. Hexadecimal counts only if `orHex`, since digests look the same. */
export function isOpaque(value: string, orHex: boolean): boolean {
  if (
    value.length < MIN_OPAQUE || /[\s(){}<>[\],\\]|%20/.test(value) || STORED_FILE.test(value) ||
    NAME_IN_PARTS.test(value) || DATE.test(value)
  ) return false;
  return orHex ? isGenerated(value) : !isHex(value) && !/[\da-f]{24}/.test(value) && isRandom(value);
}
