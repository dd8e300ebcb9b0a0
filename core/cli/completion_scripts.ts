/** Completion scripts for three shells, written from a commander program. */

import type { Argument, Command, Option } from "commander";

type Word = [text: string, description?: string];
/** What may be typed at one place: one of some words, or a file's name. */
type Offer = Word[] | "files";

/** A command, known by its whole path, such as "daybook rules add". */
interface CommandNode {
  path: string;
  flags: Word[];
  /** What follows each flag that takes a value. */
  values: [flag: string, offer: Offer][];
  operands: Offer;
}

const FILE_OPERAND = /^(file|path)$/;

const choicesOf = (input: Argument | Option): Word[] => (input.argChoices ?? []).map((choice) => [choice]);
const flagsOf = (option: Option): string[] => [option.long, option.short].filter((flag) => flag !== undefined);

function nodesOf(command: Command, path: string): CommandNode[] {
  const help = command.createHelp();
  const options = help.visibleOptions(command);
  const children = help.visibleCommands(command);
  const commands = children.map((child): Word => [child.name(), child.description()]);
  const node: CommandNode = {
    path,
    flags: options.flatMap((option) => flagsOf(option).map((flag): Word => [flag, option.description])),
    values: options.filter(({ required }) => required)
      .flatMap((option) => flagsOf(option).map((flag): [string, Offer] => [flag, choicesOf(option)])),
    operands: command.registeredArguments.some((argument) => FILE_OPERAND.test(argument.name()))
      ? "files"
      : [...commands, ...command.registeredArguments.flatMap(choicesOf)],
  };
  return [node, ...children.flatMap((child) => nodesOf(child, `${path} ${child.name()}`))];
}

/** Patterns for "PATH|PREVIOUS WORD|CURRENT WORD", each as a literal start and end, with what to offer there. */
function casesOf(nodes: CommandNode[]): [start: string, end: string, offer: Offer][] {
  return nodes.flatMap(({ path, flags, values, operands }): [string, string, Offer][] => [
    ...values.map(([flag, offer]): [string, string, Offer] => [`${path}|${flag}|`, "", offer]),
    [`${path}|`, "|-", flags],
    [`${path}|`, "", operands],
  ]);
}

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
const fishQuoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;

/** The part that bash and zsh share: it follows the words in `typed` to a command, and acts as `act` says. */
function bourneBody(nodes: CommandNode[], act: (offer: Offer) => string): string {
  const cases = casesOf(nodes).map(([start, end, offer]) =>
    `    ${quoted(start)}*${end && quoted(end)}) ${act(offer)} ;;`
  );
  return `  local at=daybook word
  for word in "\${typed[@]}"; do
    case "$at $word" in ${nodes.map(({ path }) => quoted(path)).join("|")}) at="$at $word" ;; esac
  done
  case "$at|$previous|\${current:0:1}" in
${cases.join("\n")}
  esac`;
}

function bash(nodes: CommandNode[]): string {
  const act = (offer: Offer): string =>
    offer === "files" ? "compopt -o default 2>/dev/null" : `offer=${quoted(offer.map(([text]) => text).join(" "))}`;
  return `_daybook() {
  local typed=("\${COMP_WORDS[@]:1:COMP_CWORD-1}") current=$2 previous=$3 offer=
  [ "$previous" = = ] && previous=\${COMP_WORDS[COMP_CWORD-2]}
${bourneBody(nodes, act)}
  COMPREPLY=($(compgen -W "$offer" -- "$current"))
}
complete -F _daybook daybook
`;
}

function zsh(nodes: CommandNode[]): string {
  const entry = ([text, description]: Word): string =>
    quoted(text.replaceAll(":", "\\:") + (description ? `:${description}` : ""));
  const act = (offer: Offer): string => offer === "files" ? "_files; return" : `offer=(${offer.map(entry).join(" ")})`;
  return `#compdef daybook
_daybook() {
  local -a typed=("\${(@)words[2,CURRENT-1]}") offer
  local current=$words[CURRENT] previous=$words[CURRENT-1]
  if compset -P 1 '--*='; then previous=\${current%%=*} current=$PREFIX; fi
${bourneBody(nodes, act)}
  _describe daybook offer
}
if [ "$funcstack[1]" = _daybook ]; then _daybook "$@"; else compdef _daybook daybook; fi
`;
}

function fish(nodes: CommandNode[]): string {
  const complete = (path: string, ...rest: string[]): string =>
    ["complete -c daybook -n", fishQuoted(`__daybook_at "${path}"`), ...rest].join(" ");
  const offering = ([text, description]: Word): string =>
    `-a ${fishQuoted(text)}${description ? ` -d ${fishQuoted(description)}` : ""}`;
  const lines = nodes.flatMap(({ path, flags, values, operands }) => [
    ...operands === "files" ? [complete(path, "-F")] : operands.map((word) => complete(path, offering(word))),
    ...flags.map(([flag, description = ""]) => {
      const offer = values.find(([name]) => name === flag)?.[1];
      const value = Array.isArray(offer) ? ["-x -a", fishQuoted(offer.map(([text]) => text).join(" "))] : [];
      const name = flag.startsWith("--") ? `-l ${flag.slice(2)}` : `-s ${flag.slice(1)}`;
      return complete(path, name, ...value, "-d", fishQuoted(description));
    }),
  ]);
  return `function __daybook_at
  set -l at daybook
  for word in (commandline -opc)[2..]
    contains -- "$at $word" ${nodes.map(({ path }) => fishQuoted(path)).join(" ")}; and set at "$at $word"
  end
  test "$at" = "$argv[1]"
end
complete -c daybook -f
${lines.join("\n")}
`;
}

const WRITERS = { bash, zsh, fish };

/** A shell that daybook can complete in. */
export type Shell = keyof typeof WRITERS;
/** Those shells. */
export const SHELLS = Object.keys(WRITERS) as Shell[];

/** The script that completes the commands, options and choices of `program` in `shell`. */
export function completionScript(program: Command, shell: Shell): string {
  return WRITERS[shell](nodesOf(program, program.name()));
}
