/** Tokens of no known issuer, told by their shape and by what stands around them. */

import { hasBothCases, isHex, isRandom, isSurelyRandom } from "../randomness.ts";
import { anyOf, holdsAt, lineBefore, matchAt, report, type SecretKind, type SecretScan } from "../scan.ts";
import { isListedWord } from "./seed_phrases.ts";
import { unwrapped, wrappedEnd, wrappedStart } from "../wrapping.ts";

/** The longer half of a wrapped token is at least this long. */
const MIN_RUN = 14;
const MIN_TOKEN = 22;
const MIN_BODY_AFTER_SECRET_PREFIX = 16;
const MIN_BODY_AFTER_ODD_PREFIX = 24;
const MIN_BODY_AFTER_ANY_PREFIX = 28;
const MIN_BARE = 32;
/** Longer bare strings are encoded files, unless they begin like a private key. */
const MAX_BARE = 400;
const CONTEXT = 120;

const ASCII = 128;
const IN_RUN = Uint8Array.from({ length: ASCII }, (_, code) => +/[\w+/~.-]/.test(String.fromCharCode(code)));
/** Rules out most paths and names at little cost: a digit, or capitals close together, inside a long word. */
const PROMISING =
  /^AA[\w-]{30}|\d[A-Za-z]+\d|[A-Z][a-z]?[A-Z][a-z]{1,2}[A-Z]|[a-z][A-Z]{2,3}[a-z]{1,2}[A-Z\d]|[a-z]\d+[A-Z][a-z]?[A-Z]|[a-z][A-Z][a-z]?[A-Z]{2}|[A-Z]{2}[a-z]\w*\d/;
/** The first row of a wrapped token has less to show. */
const PROMISING_ROW = /[-_.][A-Za-z\d]*(?:[A-Z]{2}[a-z]|[a-z][A-Z]{2}|\d[A-Za-z])/;

const KNOWN_FORMS = new RegExp(anyOf(String.raw`
  [\da-f]{32}-us\d{1,2}\b  (?<!\d)\d{8,11}:AA[\w-]{30,}  \b[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}  \bSK[\da-f]{32}\b
  \b[A-Za-z\d]{14}\.atlasv1\.[\w-]{40,}  \bpat[A-Za-z\d]{14}\.[\da-f]{64}  [\w~.-]{3}\dQ~[\w~.-]{31,34}
  ^[sb]\.[A-Za-z\d]{24}$  ^1000\.[\da-f]{32}\.[\da-f]{32}  ^pk_\d{6,10}_[A-Z\d]{32}  \b[5KL][1-9A-HJ-NP-Za-km-z]{50,51}\b
`));
/** What comes before the colon of a Telegram token. */
const BOT_NUMBER = /(?<=(\d[\d\n]{7,11}:))/y;
/** The first bytes of PKCS #1, PKCS #8, SEC 1, OpenSSH and PEM keys in base64. */
const KEY_START = /^(?:MII...IBA[AD]|M[HI].{1,2}[CA]A?[QgI][EB][EA]|MC4CAQAw|b3BlbnNzaC1rZXk)/;
const PUBLIC_START = new RegExp(`^${
  anyOf(String.raw`
  iVBORw0K /9j/ R0lGOD UklGR JVBERi UEsDB H4sI PHN2Zy d09G AGFzbQ AAAA[BCE][23][NV] MII...CC MII.IjAN MFkwEw MCowBQ MIGfMA
  Qm[1-9A-Za-z]{44}$ [13][1-9A-HJ-NP-Za-km-z]{25,33}$ [xyz]pub 12D3Koo AAMkA 0x 1[\w-]{43}$ _{1,2}[ZR][A-Z\d]
`)
}`);

const PREFIX =
  /^(?:[A-Za-z][a-z\d]{0,11}|[A-Z][A-Z\d]{1,9})(?:[-_.](?:[a-z][a-z\d]{0,9}|[A-Z]{2,8}|\d{1,3})){0,3}[-_.]/;
const SECRET_PREFIX =
  /(?:^|[-_.])(?:sk|[a-z]{0,4}pat|[a-z]*(?:key|token|secret)|tok|tkn|sec|api|live|auth|priv|pw)[-_.]/i;
/** Prefixes of object ids, digests and publishable keys. */
const PUBLIC_PREFIX = new RegExp(
  String.raw`(?:^|[-_.])(?:pk|pub|public|publishable|u?u?id|guid|sha\d*|md5|blake\w*|hash|cache|commit)[-_.]|^${
    anyOf(String.raw`
  phc ses rev ref req request trace span msg message chatcmpl cmpl
  resp toolu call run job task thread asst file batch org user usr cus acct sub evt event txn ch pi pm price prod seti
  cs_(?:test|live) dpl prj rec cust grp att srvtoolu msgbatch ftjob plink promo card src ins proj team ws wf doc img tmp temp build chunk index main node tx order inv idempotency
`)
  }[-_.]`,
  "i",
);
/** A name for something that is random and no secret, just before its value. */
const PUBLIC_LABEL = new RegExp(
  String.raw`(?:${
    anyOf(String.raw`
  (?<![a-z])u?ids? uuid guid hash(?:es)? sha-?\d* md5 h1 digest checksum integrity etag nonce fingerprint cursor commit revision
  version address wallet pub(?:lic)?.?key site.?key peer thumbprint page.?token next.?token continuation.?token boundary
  trace request transaction tx cid base64 ssh-\w+ nistp\d+ state challenge marker signature amz-id-2 verification class
  idempotency.?key host.?key blob image ref document folder
`)
  }|(?-i:[a-z]I[dD]s?))(?: is)?[\\"'\]]{0,3}[ \t]{0,20}[-:=,(#>]?[ \t]{0,20}[\\"'[]{0,3}$`,
  "i",
);
const IN_ADDRESS = /(?::\/\/|www\.|\.[a-z]{2,6}\/|[A-Z]:\\|data:)[^\s"'<>]*$|[<@]$|[?&][\w.-]+=$/;
const FILE_OR_HOST = /\.[a-z][a-z\d]{1,5}$/;
const PATH =
  /^\/\/[\w-]+[.:]|\.[a-z]{2,6}\/|^[~.]*\/[a-z._-]+\/|(?:^|\/)[a-z][a-z_-]{2,}\/(?:[a-z][a-z_.-]{2,}\/|[^/]*$)|^[a-z]{3,}\//;
const PADDING = /={1,2}(?![\w"'=])|={1,2}(?=["'])/y;
/** The last characters of an escape, which are no part of the token that follows. */
// deno-lint-ignore no-control-regex
const ESCAPE_END = /(?<=\\)[nrt]|(?<=\x1b\[[\d;]{0,12})\d{0,3}m|(?<=%)[\dA-F]{2}/y;
const DIGEST = /^[\da-f]+$/;
const BASE64 = /^[A-Za-z\d+/]+={0,2}$/;
/** Widths of PEM and OpenSSH rows. Mail and the base64 program use 76. */
const KEY_ROWS = /^[A-Za-z\d+/]{64}(?:[A-Za-z\d+/]{6})?\r?\n\s*[A-Za-z\d+/]{64}/;

/** The start of the text that `token` encodes in base64, if it is text. */
export function decodedText(token: string): string | undefined {
  const sample = token.slice(0, Math.min(token.length, 4 * MAX_BARE) & ~3).replace(/=+$/, "");
  const decoded = BASE64.test(sample) && sample.length % 4 !== 1 ? atob(sample) : "";
  return /^[\t\n\r -~]+$/.test(decoded) ? decoded : undefined;
}

function isPrefixedToken(prefix: string, body: string): boolean {
  if (PUBLIC_PREFIX.test(prefix)) return false;
  const isSecret = SECRET_PREFIX.test(prefix);
  const name = prefix.slice(0, prefix.search(/[-_.]/));
  // Object ids have bodies as long, but most begin with a word or with two letters.
  const isOdd = name.length > 2 && prefix.endsWith("_") && !isListedWord(name) && !body.startsWith("01");
  const minBody = isSecret
    ? MIN_BODY_AFTER_SECRET_PREFIX
    : isOdd
    ? MIN_BODY_AFTER_ODD_PREFIX
    : MIN_BODY_AFTER_ANY_PREFIX;
  if (body.length < minBody) return false;
  if (hasBothCases(body)) return isSecret ? isRandom(body) : isSurelyRandom(body);
  if (isHex(body) ? !isSecret && body.includes("-") : !/[A-Za-z\d]{16}/.test(body) || !isRandom(body)) return false;
  // In one case, it may as well be a digest with a name before it.
  if (/[_.]/.test(body) && !isSecret) return false;
  return isSecret || body.length >= MIN_BARE && prefix.endsWith("_") && !isListedWord(name) ||
    !isHex(body) && body.length > MIN_BARE;
}

function kindOf(raw: string, before: string, holdsSecret: (text: string) => boolean): SecretKind | undefined {
  const token = unwrapped(raw).replace(/\.+$/, "");
  if (token.length < MIN_TOKEN || FILE_OR_HOST.test(token)) return;
  if (PATH.test(token) && !/\+|=$/.test(token) && !KEY_ROWS.test(raw)) return;
  if (PUBLIC_LABEL.test(before)) return;
  if (KEY_START.test(token) && token.length >= 2 * MIN_BARE && BASE64.test(token)) return "PRIVATE_KEY";
  if (PUBLIC_START.test(token) || IN_ADDRESS.test(before)) return;
  const prefix = PREFIX.exec(token)?.[0];
  if (prefix && isPrefixedToken(prefix, token.slice(prefix.length))) return "API_KEY";
  if (prefix && (prefix.length > 4 || PUBLIC_PREFIX.test(prefix))) return;
  if (token.length < MIN_BARE || !isSurelyRandom(token)) return;
  const decoded = decodedText(token);
  if (decoded) return /^[\w.@-]+:\S+$|PRIVATE KEY/.test(decoded) || holdsSecret(decoded) ? "TOKEN" : undefined;
  if (KEY_ROWS.test(raw)) return "PRIVATE_KEY";
  return token.length <= MAX_BARE && !/^[A-Za-z\d+/]{76}\r?\n/.test(raw) ? "TOKEN" : undefined;
}

/** Judges the run from `start` to `end` together with its other rows, and returns where they end. */
function judgeRun(
  scan: SecretScan,
  start: number,
  end: number,
  floor: number,
  holdsSecret: (text: string) => boolean,
): number {
  const { text } = scan;
  start = Math.max(floor, wrappedStart(text, start, end));
  if (holdsAt(PADDING, text, end)) end = PADDING.lastIndex;
  end = wrappedEnd(text, end);
  const raw = text.slice(start, end);
  if (DIGEST.test(raw)) return end;
  const before = lineBefore(text, start, CONTEXT);
  const lead = matchAt(BOT_NUMBER, text, start)?.[1] ?? "";
  const known = KNOWN_FORMS.exec(unwrapped(lead + raw.slice(0, MAX_BARE)));
  if (known && !PUBLIC_LABEL.test(before)) {
    const from = start - lead.length + known.index;
    report(scan, "API_KEY", from, (lead + raw).includes("\n") ? end : from + known[0].length);
    return end;
  }
  const escape = matchAt(ESCAPE_END, text, start)?.[0].length ?? 0;
  const kind = kindOf(raw.slice(escape), before, holdsSecret);
  if (kind) report(scan, kind, start + escape, text[end - 1] === "." ? end - 1 : end);
  return end;
}

function isInRun(code: number): boolean {
  return code < ASCII && IN_RUN[code] === 1;
}

/** The start of the next long run, or the end of the text. Reading back from its least end skips most characters. */
function nextRun(text: string, from: number): number {
  for (let known = from; from + MIN_RUN <= text.length;) {
    let start = from + MIN_RUN;
    while (start > known && isInRun(text.charCodeAt(start - 1))) start--;
    if (start === known) return from;
    known = from + MIN_RUN;
    from = start;
  }
  return text.length;
}

/** Finds tokens by shape. `holdsSecret` is asked about text that was encoded in base64. */
export function findShapes(scan: SecretScan, holdsSecret: (text: string) => boolean): void {
  const { text, spared } = scan;
  for (let start, end = 0, judged = 0, nextSpared = 0; (start = nextRun(text, end)) < text.length;) {
    end = start + MIN_RUN;
    while (end < text.length && isInRun(text.charCodeAt(end))) end++;
    while (nextSpared < spared.length && spared[nextSpared]!.end <= start) nextSpared++;
    if (nextSpared < spared.length && spared[nextSpared]!.start < end) continue;
    const sample = text.slice(start, Math.min(end, start + MAX_BARE));
    if (PROMISING.test(sample) || text[end] === "\n" && PROMISING_ROW.test(sample)) {
      judged = end = judgeRun(scan, start, end, judged, holdsSecret);
    }
  }
}
