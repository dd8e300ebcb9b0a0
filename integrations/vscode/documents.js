// What may be read of a document, and where it lies.

const vscode = require("vscode");
const { afterChanges, writtenBy } = require("./lines.js");
const { isSecretDocument } = require("./secret_files.js");

/** Other schemes are the editor's own: its input boxes, its settings, and its views of a file under another name. */
const SCHEMES = ["file", "untitled", "vscode-remote", "vscode-vfs", "vscode-notebook-cell", "git"];
const MAX_LINE_CHARS = 2000;
const MAX_CHARS = 24_000;
/** A secret's label is looked for this many lines away. */
const CONTEXT_LINES = 12;
const MAX_WITHHELD = 10_000;

/** The lines that were written while daybook was not recording: by number in each open document, and by their text. */
const withheldNumbers = new WeakMap();
const withheldTexts = new Set();

const isReadable = (document) => SCHEMES.includes(document.uri.scheme) && !isSecretDocument(document);

const lineOf = (document, line) => line < document.lineCount ? document.lineAt(line).text : "";

/** Follows the withheld lines through an edit. With `withhold`, the lines that it wrote join them. */
function followWithheld({ document, contentChanges }, withhold) {
  const before = withheldNumbers.get(document) ?? [];
  const numbers = afterChanges(before, contentChanges, (line) => lineOf(document, line));
  for (const line of withhold ? writtenBy(contentChanges) : []) numbers.add(line);
  withheldNumbers.set(document, numbers);
}

/** Keeps the document's withheld lines out after it has been closed and opened again. */
function rememberWithheld(document) {
  for (const line of withheldNumbers.get(document) ?? []) {
    if (withheldTexts.size < MAX_WITHHELD) withheldTexts.add(lineOf(document, line).trim());
  }
}

const range = (from, to) => Array.from({ length: Math.max(0, to - from + 1) }, (_, at) => from + at);

/** A long line is cut between words, so that no part of a secret is left that the scrubber would not know. */
const shortened = (text) =>
  text.length > MAX_LINE_CHARS ? text.slice(0, text.lastIndexOf(" ", MAX_LINE_CHARS) + 1) : text;

/** The lines with these numbers, as far as they fit. `part` picks what to keep of each. */
function textOf(document, numbers, part = (text) => text) {
  const lines = [];
  let chars = 0;
  for (const line of numbers) {
    const text = lineOf(document, line);
    if (withheldNumbers.get(document)?.has(line) || (text.trim() && withheldTexts.has(text.trim()))) continue;
    lines.push(shortened(part(text, line)));
    chars += lines.at(-1).length + 1;
    if (chars > MAX_CHARS) break;
  }
  return lines.join("\n");
}

/** A message's `text`, and its `around`, by which daybook tells a secret that is labelled on another line. */
function excerptOf(document, numbers, part) {
  const near = new Set(numbers.flatMap((line) => range(Math.max(0, line - CONTEXT_LINES), line + CONTEXT_LINES)));
  return { text: textOf(document, numbers, part), around: textOf(document, near) };
}

/** The workspace and branch of `uri`, or without one those of the window. */
function projectOf(uri) {
  const folder = (uri && vscode.workspace.getWorkspaceFolder(uri)) ?? vscode.workspace.workspaceFolders?.[0];
  const git = vscode.extensions.getExtension("vscode.git");
  const api = git?.isActive && git.exports.enabled ? git.exports.getAPI(1) : undefined;
  const within = uri ?? folder?.uri;
  return { workspace: folder?.uri.fsPath, branch: within && api?.getRepository(within)?.state.HEAD?.name };
}

const placeOf = (uri) => ({ file: uri.fsPath, ...projectOf(uri) });

module.exports = { excerptOf, followWithheld, isReadable, lineOf, placeOf, projectOf, range, rememberWithheld };
