// Reports the errors and warnings that are new, once the list has stood still for a moment.

const vscode = require("vscode");
const channel = require("./channel.js");
const { placeOf } = require("./documents.js");
const { isSecretDocument, isSecretPath } = require("./secret_files.js");

/** Half-typed code is full of errors that are gone a moment later. */
const SETTLE_MS = 3000;
const MAX_FILES = 10;
const MAX_PROBLEMS = 20;
const MAX_MESSAGE_CHARS = 1000;
const SEVERITIES = ["error", "warning"];

/** For each file, the messages that it had when it was last looked at. A problem that only moves is not new. */
const known = new Map();
const changed = new Map();
let timer;

function takeNew(uri) {
  const problems = vscode.languages.getDiagnostics(uri).filter(({ severity }) => severity in SEVERITIES);
  const before = known.get(uri.toString());
  if (problems.length) known.set(uri.toString(), new Set(problems.map(({ message }) => message)));
  else known.delete(uri.toString());
  return problems.filter(({ message }) => !before?.has(message) && message.length <= MAX_MESSAGE_CHARS);
}

function isSecret(uri) {
  const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === uri.toString());
  return document ? isSecretDocument(document) : isSecretPath(uri.path);
}

function report() {
  if (!vscode.window.state.focused) return;
  const found = [...changed.values()].map((uri) => ({ uri, problems: takeNew(uri) }));
  changed.clear();
  for (const { uri, problems } of found.filter(({ problems }) => problems.length).slice(0, MAX_FILES)) {
    const name = vscode.workspace.asRelativePath(uri);
    const lines = problems.slice(0, MAX_PROBLEMS).map(({ range: { start }, severity, message }) =>
      `${name}:${start.line + 1}:${start.character + 1}: ${SEVERITIES[severity]}: ${message}`
    );
    channel.send({ type: "problems", text: lines.join("\n"), ...placeOf(uri) });
  }
}

function reportSoon() {
  clearTimeout(timer);
  timer = setTimeout(report, SETTLE_MS);
}

function noteChange({ uris }) {
  const recording = channel.isRecording();
  for (const uri of uris.filter((uri) => !isSecret(uri))) {
    // A problem may quote what was typed, so one that arises during a pause counts as known.
    if (recording) changed.set(uri.toString(), uri);
    else takeNew(uri);
  }
  reportSoon();
}

/** Starts watching, and returns what must be disposed of to stop. */
function watchProblems() {
  return [
    vscode.languages.onDidChangeDiagnostics(noteChange),
    vscode.window.onDidChangeWindowState(reportSoon),
    { dispose: () => clearTimeout(timer) },
  ];
}

module.exports = { watchProblems };
