/** Half-remembered searches: three words of a text, shuffled, with one in another form and one misspelt. */

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const ENDINGS = [[/ies$/, "y"], [/(?<=[^su])s$/, ""], [/ing$/, "ed"], [/ed$/, "ing"], [/(?<=[^aeiou])y$/, "ies"], [
  /ly$/,
  "",
]];

function inAnotherForm(word) {
  const [ending, other] = ENDINGS.find(([ending]) => ending.test(word)) ??
    [/$/, /(?:[sxz]|[cs]h)$/.test(word) ? "es" : "s"];
  return word.replace(ending, other);
}

/** A letter left out, added, changed or swapped with the next, anywhere in the word. */
function withSlip(word, below) {
  const at = below(word.length - 1);
  const letter = LETTERS[below(LETTERS.length)];
  const rest = word.slice(at);
  const tails = [rest.slice(1), letter + rest, letter + rest.slice(1), rest[1] + rest[0] + rest.slice(2)];
  const slipped = word.slice(0, at) + tails[below(tails.length)];
  return slipped === word ? withSlip(word, below) : slipped;
}

/** People's misspellings of each word, from the list in Debian's codespell package. */
export function realMisspellings() {
  const list = Deno.readTextFileSync("/usr/lib/python3/dist-packages/codespell_lib/data/dictionary.txt");
  const pairs = [...list.matchAll(/^([a-z]+)->([a-z]+)$/gm)];
  return new Map([...Map.groupBy(pairs, (pair) => pair[2])].map(([word, own]) => [word, own.map((pair) => pair[1])]));
}

/** A search for `text`, or undefined if it has too few words. With `misspellings`, the slip is one of those. */
export function halfRemembered(text, random, misspellings = undefined) {
  const below = (bound) => Math.floor(random() * bound);
  const take = (list) => list.splice(below(list.length), 1)[0];
  const words = [...new Set(text.toLowerCase().match(/(?<![\p{L}\p{N}_])[a-z]{5,}(?![\p{L}\p{N}_])/gu))];
  const meant = take(words.filter((word) => !misspellings || misspellings.has(word)));
  const others = words.filter((word) => word !== meant);
  if (!meant || others.length < 2) return undefined;
  const misspelt = misspellings ? take([...misspellings.get(meant)]) : withSlip(meant, below);
  const asked = [misspelt, inAnotherForm(take(others)), take(others)];
  return [take(asked), take(asked), take(asked)].join(" ");
}
