// Reports each command of the editor's terminal with its output, where the editor's shell integration tells of them.

const vscode = require("vscode");
const channel = require("./channel.js");
const { projectOf } = require("./documents.js");
const { Output } = require("./output.js");
const { namesSecretFile } = require("./secret_files.js");

/** The last of the output, and the shell hook's word on the same command, come within this time of its end. */
const LAST_OUTPUT_MS = 300;
const MAX_COMMAND_CHARS = 16_000;

const running = new WeakMap();

async function collect(execution, output) {
  for await (const data of execution.read()) output.add(data);
}

function noteStart({ execution }) {
  if (!vscode.window.state.focused || !channel.isRecording()) return;
  const output = new Output();
  if (!namesSecretFile(execution.commandLine.value)) collect(execution, output);
  running.set(execution, { id: channel.begin(), began: Date.now(), cwd: execution.cwd, output });
}

async function noteEnd({ execution, exitCode }) {
  const run = running.get(execution);
  const { value: text, confidence } = execution.commandLine;
  // With less confidence the text was read off the screen, and may hold output or lack its leading space.
  if (!run || confidence !== vscode.TerminalShellExecutionCommandLineConfidence.High || !/^\S/.test(text)) return;
  const durationMs = Date.now() - run.began;
  await new Promise((resolve) => setTimeout(resolve, LAST_OUTPUT_MS));
  channel.send({
    type: "command",
    text: text.slice(0, MAX_COMMAND_CHARS),
    exit: exitCode,
    durationMs,
    cwd: run.cwd?.fsPath,
    output: namesSecretFile(text) ? undefined : run.output.text(),
    ...projectOf(run.cwd),
  }, run.id);
}

/** Starts watching, and returns what must be disposed of to stop. VS Code has told of commands since 1.93. */
function watchTerminals() {
  const { window } = vscode;
  if (!window.onDidStartTerminalShellExecution) return [];
  return [window.onDidStartTerminalShellExecution(noteStart), window.onDidEndTerminalShellExecution(noteEnd)];
}

module.exports = { watchTerminals };
