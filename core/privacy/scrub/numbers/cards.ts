/** Payment card numbers, with or without a label. */

import {
  anyOf,
  endsLine,
  holdsAt,
  isBeingTyped,
  lineBefore,
  matchAt,
  report,
  type SecretRule,
  type SecretScan,
} from "../scan.ts";

/** The first digits of each network's numbers, and their lengths. */
const NETWORKS: [start: RegExp, lengths: number[]][] = [
  [/^4/, [13, 16, 19]], // Visa
  [/^(?:5[1-5]|222[1-9]|22[3-9]|2[3-6]|27[01]|2720)/, [16]], // Mastercard
  [/^3[47]/, [15]], // American Express
  [/^3(?:0[0-59]|[689])/, [14, 16]], // Diners Club
  [/^(?:35|220[0-5]|6|5[06-8]|8[12])/, [16, 17, 18, 19]], // JCB, Mir, Discover, UnionPay, Maestro, RuPay, Elo, Verve
  [/^(?:9792|8600|9860|9704)/, [16]], // Troy, Uzcard, Humo, Napas
];
const GROUP = 4;
const MAX_DIGITS = 19;
const MIN_PARTIAL_DIGITS = 6;
const LABEL_REACH = 48;
const USUAL_DIGITS = 16;
/** The widths between which a screen may cut a number in two. */
const NARROWEST_ROW = 20;
const WIDEST_ROW = 400;

/** The sizes of the groups as cards print them. */
const PRINTED_GROUPS = /^(?:(?:4 )+[1-5]|4 6 [45])$/;
/** Other sizes in which people write a number on one line. */
const WRITTEN_GROUPS = /^(?:\d+|(?:(?:4|8|12) )+(?:4|7|8|12)|6 1[03]|4 1[01]|5 5 5)$/;
const AFTER_MINUS = /(?<=(?<!-)[-−])/y;
const REST_OF_ROW = new RegExp(String.raw`[^\r\n]{0,${WIDEST_ROW}}`, "y");

const GAP = String
  .raw`(?:[ \u00a0\u2009\u202f\u3000\t]{1,3}|[ ]?[-–‑.][ ]?|\+|%20|\r?\n[-–]\r?\n|[ ]?(?:\r?\n){1,2}[ ]{0,8})`;
const NUMBER = new RegExp(String.raw`\d{4,19}(?!\d)(?:${GAP}\d{1,9}(?!\d)){0,5}`, "y");
const NUMBER_START = /(?<![\w/]|(?<![a-z])\+|\d[.-]|[A-Za-z\d]-)|(?<=\\[nt]|%20|%3D)/y;
const AFTER_GROUP = /(?<=(?<![\d/.:-])\d{4}[^\S\n]|(?:^|\n|\d{4} )\d{4}\r?\n)/y;
const NUMBER_END = /(?![\w]|[-.]\d|-[A-Za-z\d]{4})/y;
const CARD_LABEL = new RegExp(
  `${
    anyOf(String.raw`
    (?<!dis|wild)card (?<![a-z])(?:cc|pan)(?![a-z]) ccnum visa amex karte carte tarjeta cartão carta kaart карт[аы] カード 卡号 卡號 카드
  `)
  }(?:[ _-]?(?:number|num|no|nr|nummer|bancaire|番号|번호)|\\sis)?[^\\p{L}\\d]{0,8}$`,
  "iu",
);
const CARD_WORD = /card|kart|carte|tarjeta|cartão|карт|カード|卡|카드/i;
const FIELDS = new RegExp(
  String.raw`(?<!\S)([2-6]\d{3})${String.raw`\n\p{L}[^\n]{0,40}\s(\d{4})`.repeat(3)}(?!\S)`,
  "duy",
);
const OTHER_LABEL = new RegExp(
  `${
    anyOf(String.raw`
    order tracking invoice imei iccid serial (?<![a-z])id (?-i:[a-z]Id) ref(?:erence)? ticket isbn ean sku barcode transaction
    shipment parcel booking confirmation seed time(?:stamp)? size bytes offset inode count total trace span
    hash(?:code)? checksum crc\d* nonce block session thread job epoch nanos (?<![a-z])(?:ts|ns|lsn|seq|[gu]?uid|[tx]x?id)
  `)
  }(?: ?(?:number|no|nr|code))?[^\\p{L}\\d]{0,5}$`,
  "iu",
);

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let i = 0; i < digits.length; i++) {
    const digit = Number(digits[digits.length - 1 - i]);
    sum += i % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit;
  }
  return sum % 10 === 0;
}

const groupSizes = (number: string): string => number.match(/\d+/g)!.map((group) => group.length).join(" ");

/** Whether the line break at `offset` may be the edge of a screen, and not the end of one record of a log. */
function mayBeWrapped(text: string, offset: number): boolean {
  const row = lineBefore(text, offset, WIDEST_ROW).trimEnd();
  const above = lineBefore(text, Math.max(0, offset - row.length - 1), WIDEST_ROW);
  const below = matchAt(REST_OF_ROW, text, offset + 1)![0];
  const opening = (line: string): string => /^\d*\D?/.exec(line)![0].replace(/\d/g, "0");
  return row.length >= Math.max(NARROWEST_ROW, above.length, below.length) && opening(row) !== opening(below);
}

/** Whether the digits from `start` to `end` are laid out as one card number, and not as other numbers side by side. */
function isLaidOutAsCard(text: string, start: number, end: number): boolean {
  const number = text.slice(start, end).replaceAll("%20", " ");
  if (/^\d+$/.test(number) && holdsAt(AFTER_MINUS, text, start)) {
    // At the start of a line, the dash may be a bullet or the mark of a diff.
    return number.length <= USUAL_DIGITS && !lineBefore(text, start - 1, LABEL_REACH).trim() ||
      CARD_WORD.test(lineBefore(text, start, LABEL_REACH));
  }
  if (PRINTED_GROUPS.test(groupSizes(number))) return true;
  const lineBreak = number.indexOf("\n");
  if (lineBreak < 0) return WRITTEN_GROUPS.test(groupSizes(number));
  if (!lineBefore(text, start, LABEL_REACH).trim() && endsLine(text, end) && groupSizes(number) === "8 8") return true;
  const joined = groupSizes(number.replace(/\r?\n/, ""));
  return (PRINTED_GROUPS.test(joined) || !joined.includes(" ")) && mayBeWrapped(text, start + lineBreak);
}

/** Four fields, each under or after a caption of its own. */
function applyFields(scan: SecretScan, start: number): number | undefined {
  const fields = matchAt(FIELDS, scan.text, start);
  if (!fields || !CARD_WORD.test(scan.text.slice(Math.max(0, start - LABEL_REACH), start + fields[0].length))) return;
  if (!passesLuhn(fields.slice(1).join(""))) return;
  for (const range of fields.indices!.slice(1)) report(scan, "CARD", ...range!);
  return start + fields[0].length;
}

function applyCard(scan: SecretScan, start: number): number | undefined {
  const { text } = scan;
  const number = holdsAt(NUMBER_START, text, start) ? matchAt(NUMBER, text, start)?.[0] : undefined;
  if (!number || number.length < MIN_PARTIAL_DIGITS) return start + (number?.length ?? GROUP);
  const lengths = NETWORKS.find(([first]) => first.test(number))?.[1];
  if (!lengths) return;
  const before = text.slice(Math.max(0, start - LABEL_REACH), start);
  const groups = [...number.replaceAll("%20", "   ").matchAll(/\d+/g)];
  const sizes = groups.map(([group]) => group.length);
  const isLabelled = (): boolean => CARD_LABEL.test(before);
  const isUnclaimed = (): boolean => !OTHER_LABEL.test(before) && !holdsAt(AFTER_GROUP, text, start);

  for (let count = groups.length; count > 0; count--) {
    const digits = groups.slice(0, count).map(([group]) => group).join("");
    if (!lengths.includes(digits.length) || !passesLuhn(digits)) continue;
    const end = start + groups[count - 1]!.index + sizes[count - 1]!;
    if (sizes.slice(0, count - 1).some((size) => size < GROUP) || !holdsAt(NUMBER_END, text, end)) continue;
    // One more group after the same gap makes it a row of figures, unless that group could be an expiry date.
    const isRow = count > 1 && sizes[count] === GROUP && text[end] === number[sizes[0]!] &&
      !/^(?:0[1-9]|1[0-2])[23]\d$/.test(groups[count]![0]);
    const isDecimal = count === 2 && number[sizes[0]!] === ".";
    const isCard = !isRow && !isDecimal && isLaidOutAsCard(text, start, end) && isUnclaimed();
    if (isCard || isLabelled()) return report(scan, "CARD", start, end);
  }

  // What is left may be unfinished or mistyped.
  const end = start + number.length;
  const total = sizes.reduce((sum, size) => sum + size);
  if (total < MIN_PARTIAL_DIGITS || !holdsAt(NUMBER_END, text, end)) return;
  const isGrouped = sizes[0] === GROUP && sizes.slice(1, -1).every((size) => size === GROUP || size === 6) &&
    sizes.length > 1 && !number.includes(".");
  if (!isGrouped && sizes.length > 1 || /^\d{4}-\d\d$/.test(number)) return;
  const isUnfinished = isBeingTyped(scan, end)
    ? total <= MAX_DIGITS && (isGrouped || total > 2 * GROUP)
    : isGrouped && total > 2 * GROUP && total < lengths.at(-1)! && sizes.length <= GROUP && !number.includes("\n") &&
      endsLine(text, end) &&
      (total < 16 && sizes.at(-1)! < GROUP && sizes.length === GROUP || total < 16 && !lineBefore(text, start, 1));
  if (isUnfinished && isUnclaimed() || total >= 2 * GROUP && isLabelled()) return report(scan, "CARD", start, end);
}

/** Full-width digits, as typed in Japanese and Chinese, are judged as plain ones of the same length. */
function applyWideCard(scan: SecretScan, start: number): number {
  const from = Math.max(0, start - LABEL_REACH);
  const text = scan.text.slice(from, start + 2 * LABEL_REACH).replace(/[０-９－]/g, (wide) => wide.normalize("NFKC"));
  const part: SecretScan = { ...scan, text, secrets: [] };
  applyCard(part, start - from);
  const [card] = part.secrets;
  return card ? report(scan, "CARD", from + card.start, from + card.end) : start + GROUP;
}

export const CARD_RULES: SecretRule[] = [{
  cues: ["0000"],
  apply: (scan, start) => scan.text[start]! > "9" ? applyWideCard(scan, start) : applyCard(scan, start),
}, { cues: ["0000\n"], apply: applyFields }];
