/**
 * What it means for two strings to be the same to a search. Both the text and the query are folded, and then compared
 * as they are. Folding can depend on a neighbour, as when a letter joins its accent, so the index is built from a coarser
 * form, the skeleton, in which a part of a text always stays a part.
 */

// deno-lint-ignore no-control-regex
const NOT_ASCII = /[^\x00-\x7f]/;

/** Whether `text` is all ASCII. */
export const isAscii = (text: string): boolean => !NOT_ASCII.test(text);

const ALIKE: Record<string, string> = { "ς": "σ", "i\u0307": "i", "‘": "'", "’": "'", "“": '"', "”": '"', "‐": "-" };

/**
 * `text` without differences of case, composition, width, typographic quotes or invisible characters. Accents count.
 * Going through upper case is what makes ß equal ss, and ı equal i.
 */
export function foldForSearch(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return text.replace(/\p{DI}/gu, "").normalize("NFKD").toLowerCase().toUpperCase().toLowerCase()
    .replace(/i\u0307|[ς‘’“”‐]/g, (found) => ALIKE[found]!).normalize("NFC");
}

/**
 * What filters are made from: `fold`, less everything that depends on a neighbouring character. So the skeleton of any
 * part of a text is a part of its skeleton. Iota goes too, since it is the folded form of a combining mark.
 */
export function skeleton(text: string): string {
  return isAscii(text) ? text.toLowerCase() : foldForSearch(text).normalize("NFD").replace(/[\p{M}ι]/gu, "");
}
