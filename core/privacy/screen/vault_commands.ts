/** The command lines of password managers. What they print is a bare secret, which no scrubber could know for one. */

import { anyOf } from "../rules/names.ts";

const OPTIONS = String.raw`(?: +-\S{1,80}(?: +[^\s-]\S{0,80})?){0,4}`;
/** Each program with those of its commands that show a store. Others, such as `op run`, print another program's output. */
const SHOWING: Record<string, string> = {
  "pass|passage": "show generate otp edit grep insert",
  "bw|rbw": "get list unlock login generate gen code export edit",
  "op": String.raw`read item document inject signin get`,
  "lpass": "show ls export generate edit",
  "dcli": "p password note otp secret read",
  "secret-tool": "lookup search",
  "security": "find-generic-password find-internet-password dump-keychain",
  "keyring": "get",
  "ykman": "oath",
  "vault|bao": String.raw`read kv\x20get`,
};
/** All that these print is of a store. */
const ALWAYS = anyOf("gopass keepassxc-cli keepassxc\\.cli kpcli kwallet-query oathtool pass-cli enpass-cli pwsafe");
/** `pass NAME` shows an entry. */
const SHORT_PASS = /^pass +[\w@.+/-]{1,200} *(?:$|[|;&])/;
const SUBCOMMANDS = Object.entries(SHOWING)
  .map(([programs, commands]) => String.raw`(?:${programs})(?:\.exe)?${OPTIONS} +${anyOf(commands)}`);
const COMMAND = new RegExp(String.raw`^(?:${ALWAYS}(?:\.exe)?|${SUBCOMMANDS.join("|")})(?![\w.:/-])`);
/** What may stand between the start of a command and the program's name. */
const LEAD = /^\s*(?:(?:sudo|env|time|command|exec) +|\w+=\S* +){0,6}(?:\S*[/\\])?/;
const LINE_CHARS = 500;

/** Text in which this finds nothing holds no such command. */
export const VAULT_HINT = new RegExp(String.raw`\b(?:(?:${Object.keys(SHOWING).join("|")})(?:\.exe)? |${ALWAYS})`);

/**
 * Whether a command line has a password manager show something. Unless it is `certain` to be a command line,
 * `pass NAME` counts only with a folder or a site in the name, since "95% pass rate" is none.
 */
export function showsVault(line: string, certain: boolean): boolean {
  return line.slice(0, LINE_CHARS).split(/&&|[;|]/).map((command) => command.replace(LEAD, "")).some((command) =>
    COMMAND.test(command) || (SHORT_PASS.test(command) && (certain || /\w[/.]\w/.test(command)))
  );
}
