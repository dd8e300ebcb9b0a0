/** What `find` is measured against: SQLite's FTS5 with the Porter stemmer and BM25, matching any word. */

import { DatabaseSync } from "node:sqlite";

const wordsIn = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The words that are one edit from `word`. */
function oneEditFrom(word) {
  return Array.from({ length: word.length + 1 }, (_, at) => [word.slice(0, at), word.slice(at)]).flatMap(([a, b]) => [
    a + b.slice(1),
    a + b.slice(1, 2) + b.slice(0, 1) + b.slice(2),
    ...[..."abcdefghijklmnopqrstuvwxyz"].flatMap((letter) => [a + letter + b, a + letter + b.slice(1)]),
  ]);
}

/** An index with a row for each snapshot. It keeps no text and gives only ids, which is the least that a search can do. */
export function fts5(path = ":memory:") {
  const db = new DatabaseSync(path);
  db.exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -96000;
    CREATE VIRTUAL TABLE IF NOT EXISTS frames USING fts5(title, text, content = '', tokenize = 'porter unicode61')`);
  const insert = db.prepare("INSERT INTO frames (rowid, title, text) VALUES (?, ?, ?)");
  const select = db.prepare("SELECT rowid FROM frames WHERE frames MATCH ? ORDER BY rank LIMIT ?");
  const ranked = (words, limit) =>
    select.all(words.map((word) => `"${word}"`).join(" OR "), limit).map((row) => row.rowid);
  return {
    add(rows) {
      db.exec("BEGIN");
      for (const { id, title, text } of rows) insert.run(id, title, text);
      db.exec("COMMIT");
    },
    optimize: () => db.exec("INSERT INTO frames (frames) VALUES ('optimize')"),
    search: (text, limit) => ranked(wordsIn(text), limit),
    /** The same, after a word that matches nothing has been replaced by the commonest of `texts` one edit away. */
    correcting(texts) {
      const counts = new Map();
      for (const word of texts.flatMap(wordsIn)) counts.set(word, (counts.get(word) ?? 0) + 1);
      const corrected = (word) =>
        ranked([word], 1).length
          ? word
          : oneEditFrom(word).reduce((a, b) => (counts.get(b) ?? 0) > (counts.get(a) ?? 0) ? b : a, word);
      return (text, limit) => ranked(wordsIn(text).map(corrected), limit);
    },
    [Symbol.dispose]: () => db.close(),
  };
}
