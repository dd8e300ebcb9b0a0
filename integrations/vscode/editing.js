// Reports the visible lines, what is typed and what is selected, once each has stood still for a moment.

const vscode = require("vscode");
const channel = require("./channel.js");
const documents = require("./documents.js");
const { afterChanges, writtenBy } = require("./lines.js");

const TYPING_IDLE_MS = 1500;
const SELECTION_MS = 1000;
const VISIBLE_MS = 700;
/** daybook may have resumed, or been started, with nothing changing in the editor. */
const LOOK_AGAIN_MS = 5000;
const MAX_LINES = 400;

/** The edits to one document since typing last stopped. */
let burst;
let lastTyped;
/** What was last sent of each editor, and when the last of all was. */
let shown = new WeakMap();
let shownAt = 0;
const timers = {};

function later(name, ms, work) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(work, ms);
}

const mayRead = () => vscode.window.state.focused && channel.isRecording();

function endBurst(reason) {
  const ended = burst;
  burst = undefined;
  // A file that was changed on disk is loaded without ever being unsaved.
  if (!ended?.unsaved || !ended.lines.size || !documents.isReadable(ended.document)) return;
  const { document, lines, id } = ended;
  const excerpt = documents.excerptOf(document, [...lines].sort((a, b) => a - b).slice(0, MAX_LINES));
  channel.send({ type: "typed", reason, ...excerpt, ...documents.placeOf(document.uri) }, id);
}

/** Whether the edit is at a cursor of the active editor. That of a formatter, an agent or an undo is no typing. */
function isTyping({ document, contentChanges, reason }) {
  const editor = vscode.window.activeTextEditor;
  if (reason !== undefined || editor?.document !== document || !vscode.window.state.focused) return false;
  return contentChanges.every(({ range, text }) =>
    editor.selections.some(({ start, end }) =>
      range.start.line >= start.line - text.split("\n").length && range.end.line <= end.line + 1
    )
  );
}

function noteEdit(event) {
  const { document, contentChanges } = event;
  if (!documents.isReadable(document)) return;
  const recording = channel.isRecording();
  const typed = contentChanges.length > 0 && isTyping(event);
  documents.followWithheld(event, !recording && (typed || document.isDirty));
  if (!recording) return void (burst = undefined);
  if (typed && burst?.document !== document) {
    endBurst("blur");
    burst = { document, lines: new Set(), id: channel.begin() };
  }
  if (burst?.document === document) {
    burst.unsaved ||= document.isDirty;
    burst.lines = afterChanges(burst.lines, contentChanges, (line) => documents.lineOf(document, line));
  }
  if (typed) {
    for (const line of writtenBy(contentChanges)) burst.lines.add(line);
    lastTyped = { document, line: contentChanges[0].range.start.line };
    later("typing", TYPING_IDLE_MS, () => endBurst("idle"));
  }
  later("visible", typed ? TYPING_IDLE_MS + VISIBLE_MS : VISIBLE_MS, reportVisible);
}

function reportVisible() {
  if (!mayRead()) return void (shown = new WeakMap());
  if (burst) return;
  for (const editor of vscode.window.visibleTextEditors) {
    const { document, visibleRanges } = editor;
    if (!documents.isReadable(document)) continue;
    const state = JSON.stringify([document.version, visibleRanges]);
    if (shown.get(editor) === state) continue;
    shown.set(editor, state);
    shownAt = Date.now();
    const numbers = visibleRanges.flatMap(({ start, end }) => documents.range(start.line, end.line));
    const excerpt = documents.excerptOf(document, numbers.slice(0, MAX_LINES));
    const typing = lastTyped?.document === document ? documents.excerptOf(document, [lastTyped.line]).text : undefined;
    channel.send({ type: "visible", ...excerpt, typing, ...documents.placeOf(document.uri) });
  }
}

function reportSelection() {
  const editor = vscode.window.activeTextEditor;
  if (!editor || editor.selection.isEmpty || !mayRead() || !documents.isReadable(editor.document)) return;
  const { document, selection: { start, end } } = editor;
  const numbers = documents.range(start.line, Math.min(end.line, start.line + MAX_LINES));
  const selected = (text, line) =>
    text.slice(line === start.line ? start.character : 0, line === end.line ? end.character : undefined);
  channel.send({
    type: "selection",
    ...documents.excerptOf(document, numbers, selected),
    ...documents.placeOf(document.uri),
  });
}

/** Scrolling is reported at most every few seconds, as daybook reads other windows. */
function noteScroll() {
  later("visible", Math.max(VISIBLE_MS, shownAt + LOOK_AGAIN_MS - Date.now()), reportVisible);
}

function noteSwitch() {
  endBurst("blur");
  shown = new WeakMap();
  later("visible", VISIBLE_MS, reportVisible);
}

/** Starts watching, and returns what must be disposed of to stop. */
function watchEditing() {
  const looking = setInterval(reportVisible, LOOK_AGAIN_MS);
  let { focused } = vscode.window.state;
  noteSwitch();
  return [
    vscode.workspace.onDidChangeTextDocument(noteEdit),
    vscode.workspace.onDidCloseTextDocument(documents.rememberWithheld),
    vscode.window.onDidChangeActiveTextEditor(noteSwitch),
    vscode.window.onDidChangeWindowState((state) => {
      if (state.focused !== focused) noteSwitch();
      focused = state.focused;
    }),
    vscode.window.onDidChangeTextEditorVisibleRanges(noteScroll),
    vscode.window.onDidChangeTextEditorSelection(() => later("selection", SELECTION_MS, reportSelection)),
    { dispose: () => [looking, ...Object.values(timers)].forEach(clearTimeout) },
  ];
}

module.exports = { watchEditing };
