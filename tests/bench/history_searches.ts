/** What the history benchmark searches for. Most of it is drawn from the history itself, so a new seed gives new searches. */

const EACH = 5;
const COMMON_WORDS = 60;
/** A word is rare if it has at most this many hits in all history. */
const RARE_HITS = 10;
const SAMPLED_LINES = 20_000;

/** One day's share of the sample, from its `events`. */
export function sampleLines(events, days, random) {
  return Array.from({ length: Math.ceil(SAMPLED_LINES / days) }, () => {
    const shown = events[Math.floor(random() * events.length)].text?.split("\n") ?? [""];
    // A copy lets go of the whole text.
    return structuredClone(shown[Math.floor(random() * shown.length)]);
  });
}

/** Lists of inputs to `query`, by their kind. `sample` has lines from all over the history. */
export async function chooseSearches(sample, random, countHits) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const some = (make) => Array.from({ length: EACH }, () => ({ text: make() }));
  const all = sample.join("\n").toLowerCase();
  const byCount = [...Map.groupBy(all.match(/\b[a-z]{2,}\b/g), (word) => word)].sort((a, b) =>
    b[1].length - a[1].length
  );
  const common = byCount.slice(0, COMMON_WORDS).map(([word]) => word);
  const uncommon = byCount.filter(([word, uses]) => uses.length === 1 && word.length >= 8).map(([word]) => word);
  const rare = [];
  for (let tries = 0; rare.length < 4 * EACH && tries < uncommon.length; tries++) {
    const word = pick(uncommon);
    if (await countHits(word) <= RARE_HITS) rare.push(word);
  }
  const phrases = all.match(new RegExp(String.raw`\b(?:(?:${common.join("|")}) ){3}`, "g")).map((found) =>
    found.trim()
  );
  const [ids, ideographs] = [all.match(/\b[\da-f]{8}\b/g), all.match(/[\p{sc=Han}]{2,4}/gu)];
  return {
    "rare word": some(() => pick(rare)),
    "uncommon word": some(() => pick(uncommon)),
    "inside a rare word": some(() => pick(rare).slice(1, -1)),
    "inside a commit id": some(() => pick(ids).slice(1, 7)),
    "miss": some(() => [...pick(rare)].reverse().join("")),
    "common word, newest 50": some(() => pick(common)),
    "CJK": some(() => pick(ideographs)),
    "phrase of common words": some(() => pick(phrases)),
    "common words, shuffled": some(() => [pick(common), pick(common), pick(common)].join(" ")),
    "regex with a rare literal": [
      `${pick(rare)}|${pick(rare)}`,
      `${pick(rare)}\\W+\\w+`,
      `\\b${pick(ids).slice(0, 6)}[a-f0-9]+`,
    ]
      .map((regex) => ({ regex })),
    "regex with a frequent literal": [
      String.raw`error.*status 5\d\d`,
      String.raw`failed with status 599 after \d{2} ms`,
      String.raw`return \w+\[\d{4}\]`,
      String.raw`the \w+ of the \w+ of the \w+ of`,
      String.raw`self\.\w+ = -\d{3}`,
    ].map((regex) => ({ regex })),
    "regex with no literal": [String.raw`\d{4}-\d\d-\d\d`, String.raw`\b[a-f]{7}\d\b`, String.raw`\w+@\w+\.[a-z]{5}\b`]
      .map((regex) => ({ regex })),
  };
}
