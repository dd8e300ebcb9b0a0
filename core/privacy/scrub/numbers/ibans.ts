/** International bank account numbers. */

import { isBeingTyped, matchAt, report, type SecretScan, words } from "../scan.ts";

/** The countries that use each length. */
const COUNTRIES: Record<number, string> = {
  15: "NO",
  16: "BE",
  18: "DK FI FO GL NL AX FK SD",
  19: "MK SI",
  20: "AT BA EE KZ LT LU XK MN",
  21: "CH HR LI LV",
  22: "BG BH CR DE GB GE IE ME RS VA",
  23: "AE GI IL IQ TL OM SO",
  24: "AD CZ ES MD PK RO SA SE SK TN VG",
  25: "PT ST LY AO CV MZ GW",
  26: "IS TR IR DZ",
  27: "FR GR IT MC MR SM BI DJ GF GP MQ RE PF TF YT NC BL MF PM WF CF CG CM GA GQ MG TD KM",
  28: "AL AZ BY CY DO GT HU LB PL SV NI HN BF BJ CI MA ML NE SN TG",
  29: "BR EG PS QA UA",
  30: "JO KW MU YE",
  31: "MT SC",
  32: "LC",
  33: "RU",
};
const LENGTHS = new Map(
  Object.entries(COUNTRIES).flatMap(([length, list]) => words(list).map((country) => [country, Number(length)])),
);
const HEAD = 4;
const MIN_PARTIAL = 8;
const START = /\b[A-Za-z][A-Za-z]\d\d/g;
const GROUPS = /[A-Z\d]{4,34}(?:(?:[ \u00a0\u202f-]|\r?\n)[A-Z\d]{1,30}(?![a-z])){0,9}/y;
const LOWER_GROUPS = /[a-z\d]{4,34}(?: [a-z\d]{1,4}\b){0,9}/y;
const LABEL = /iban[^\p{L}\d]{0,8}$/iu;
const LABEL_REACH = 12;

function checksOut(iban: string): boolean {
  let rest = 0;
  for (const character of iban.slice(HEAD) + iban.slice(0, HEAD)) {
    const value = parseInt(character, 36);
    rest = (rest * (value > 9 ? 100 : 10) + value) % 97;
  }
  return rest === 1;
}

/** Finds numbers that pass their check, and unfinished or mistyped ones that are labelled or being typed. */
export function findIbans(scan: SecretScan): void {
  const { text } = scan;
  START.lastIndex = 0;
  while (START.test(text)) {
    const start = START.lastIndex - HEAD;
    const length = LENGTHS.get(text.slice(start, start + 2).toUpperCase());
    const written = length && (matchAt(GROUPS, text, start) ?? matchAt(LOWER_GROUPS, text, start))?.[0];
    if (!written || written.length < MIN_PARTIAL) continue;
    const characters = [...written.matchAll(/\w/g)].slice(0, length);
    const end = start + characters.at(-1)!.index + 1;
    if (/\w/.test(text[end] ?? "")) continue;
    const iban = characters.join("");
    const isIban = iban.length === length && checksOut(iban) ||
      iban.length >= MIN_PARTIAL && (isBeingTyped(scan, end) && /^[A-Z]{2}/.test(iban) ||
          LABEL.test(text.slice(Math.max(0, start - LABEL_REACH), start)));
    if (isIban) START.lastIndex = report(scan, "IBAN", start, end);
  }
}
