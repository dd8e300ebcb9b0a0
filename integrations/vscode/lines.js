// Follows lines of a document by their numbers, through its edits.

/**
 * The numbers that `lines` have after `changes`, where `lineAt` gives a line's text afterwards. A line that is split
 * stays in both parts, and an empty part is no part.
 */
function afterChanges(lines, changes, lineAt) {
  return new Set([...lines].flatMap((line) => {
    let shift = 0;
    const parts = [];
    for (const { range, text } of inOrder(changes)) {
      const inserted = text.split("\n");
      const first = range.start.line + shift;
      const last = first + inserted.length - 1;
      if (line < range.start.line) break;
      shift += inserted.length - 1 - (range.end.line - range.start.line);
      if (line === range.start.line && range.start.character > 0) parts.push(first);
      const keptBefore = last === first ? range.start.character : 0;
      if (line === range.end.line && lineAt(last).length > keptBefore + inserted.at(-1).length) parts.push(last);
      if (line < range.end.line) return parts;
    }
    return changes.some(({ range }) => range.end.line === line) ? parts : [line + shift];
  }));
}

/** The numbers of the lines that `changes` put more than white space into. */
function writtenBy(changes) {
  let shift = 0;
  return inOrder(changes).flatMap(({ range, text }) => {
    const inserted = text.split("\n");
    const first = range.start.line + shift;
    shift += inserted.length - 1 - (range.end.line - range.start.line);
    return inserted.flatMap((part, at) => part.trim() ? [first + at] : []);
  });
}

const inOrder = (changes) => [...changes].sort((a, b) => a.rangeOffset - b.rangeOffset);

module.exports = { afterChanges, writtenBy };
