/** A user and a password that are given together: as `user:password`, as two flags or as two arguments. */

import { patternRule } from "../pattern_rule.ts";
import { hasBothCases, isRandom } from "../randomness.ts";
import { anyOf, holdsAt, matchAt, report, type SecretRule, type SecretScan, words } from "../scan.ts";
import { ARGUMENT, BLANK, REST_OF_COMMAND } from "./shell.ts";
import { isArgument, isCode, isGuessed, isMixed, isOpaque, isStandIn } from "../values.ts";

/** `user:password` with quotes around the whole, or else around either part. */
const PAIR = anyOf(String.raw`
  \$?(?<quote>\\?["'\x60])(?<user>[^:"'\x60\\\n]{0,200}(?:\\{1,2}\w{1,40})?):(?<password>(?:(?!\k<quote>).){0,200})\k<quote>(?![\w'"$])
  ["']?(?<user>[^\s:"'\x60]{0,200})["']?:["']{0,2}(?<=['"])(?<password>(?<=')[^'\n]{0,200}(?=')|(?<=")[^"\n]{0,200}(?="))(?!.\w)
  ["']?(?<user>[^\s:"'\x60]{0,200})["']?:["']?(?<password>(?:(?!</)[^\s"'\x60]){0,200})
`);
/** What services ask for in place of a password, when the user's name is the key. */
const NO_PASSWORD = /^(?:x?|api_token|x-oauth-basic)$/i;
const USER_NAME = /^(?!(?:urn|arn|sha\d+|md5)$)[\w$][\w.@\\ $-]*$|^$/;

/** Finds the pair that follows `lead`. Where `isSure` says that it is a login, any word is a password. */
function pairRule(
  cues: string[],
  lead: string,
  isSure: (scan: SecretScan, start: number) => boolean,
  after = "",
): SecretRule {
  const pattern = new RegExp(lead + PAIR + after, "diy");
  return {
    cues,
    apply(scan, start) {
      const pair = matchAt(pattern, scan.text, start);
      if (!pair) return;
      const { user = "", password = "" } = pair.groups!;
      const ranges = pair.indices!.groups!;
      if (NO_PASSWORD.test(password)) {
        const isKey = isOpaque(user, true) || isSure(scan, start) && isMixed(user) && isRandom(user);
        return isKey && !isStandIn(user) ? report(scan, "TOKEN", ...ranges.user!) : undefined;
      }
      if (isStandIn(password) || password.startsWith("//") || user.startsWith("$(")) return;
      const isPassword = isSure(scan, start)
        ? isArgument(password)
        : USER_NAME.test(user) && isMixed(password) && !isCode(password);
      if (isPassword) return report(scan, "PASSWORD", ...ranges.password!);
    },
  };
}

const IN_HTTP_CLIENT = new RegExp(
  String.raw`(?<=(?:\bcurl(?:ie)?\b|\b(?:https?|xhs?) (?:(?=-)|\S))${REST_OF_COMMAND})|(?<=\b(?:https?|xhs?) {1,8})`,
  "y",
);
const BASIC = /(?<=basic[-_.]?)/iy;
const ASSIGNS = String.raw`\\?["']?\]?[ \t]{0,20}(?:=>|:=|[:=(,>])?[ \t]{0,20}`;

const USER_FLAG = String.raw`(?:-[uUel]|--?(?:user(?:name)?|login|email))(?:=|${BLANK})[^\s-]\S{0,100}`;
const PASSWORD_FLAG = String.raw`\s-[pP](?:=|${BLANK}|(?![a-z]{1,12}\b))`;
/** In these commands, `-p` beside a user is a port, a priority, a package or a request to be asked. */
const OTHER_PROGRAM = anyOf(String.raw`
  mysql\w* mariadb psql sudo ssh scp journalctl systemd-run run create ps top diff cargo install mkdir
`);
const LOGIN_WORDS = words("login logon signin sign-in register auth connect");
const isPort = (value: string): boolean => /^\d{1,5}$|^[\d.]+(?:[:-]\d+)+(?:\/\w+)?$/.test(value);
const isProfile = (value: string): boolean => /^[a-z]+(?:[-_][a-z]+\d?)?$/.test(value);

export const LOGIN_RULES: SecretRule[] = [
  pairRule(
    ["-u", "-a ", "--user", "--proxy-user", "--auth"],
    String.raw`(?:(?<![^\s"'])-[ua]|--(?:proxy-)?user|--auth)(?:=|${BLANK}|(?<=-u))`,
    (scan, start) => holdsAt(IN_HTTP_CLIENT, scan.text, start),
  ),
  pairRule(["curl "], String.raw`curl${REST_OF_COMMAND}\s-[a-z]{1,8}u${BLANK}`, () => true),
  pairRule(
    words("auth creds credential userpwd userpass"),
    String
      .raw`(?<!:\w{0,8})(?:auth(?:entication|[-_]?(?:users?|string|pair|info))?|cred(?:ential)?s?|userp\w\w\w?)\b${ASSIGNS}`,
    (scan, start) =>
      holdsAt(BASIC, scan.text, start) && /^\w+\\?["']?\s*[:=(]/.test(scan.text.slice(start, start + 40)),
  ),
  // A pair that is about to be encoded for a header, and one in a settings file of curl
  pairRule(
    ["btoa(", "buffer.from(", "encode(", "user = "],
    String.raw`(?:[\w.]+\(b?|user = )(?=["'\x60])`,
    () => false,
  ),
  pairRule(["echo ", "printf "], String.raw`\w+ (?:-n )?`, () => false, String.raw`["']? ?\| ?base64`),
  patternRule("PASSWORD", ["lftp "], String.raw`${REST_OF_COMMAND} -u ["']?[\w.@-]{1,80},([^\s"']{1,200})`, isArgument),
  patternRule("PASSWORD", [" -u "], String.raw` (?-i:-U) ["']?[\w\\/.@-]{1,80}%([^\s"']{1,200})`, isGuessed),
  patternRule(
    "PASSWORD",
    ["basicauth", "basic_auth", "basic-auth"],
    String.raw`[\w-]{9,10}["']? ?[:=] ?["']?([\w+/=]{8,200})(?![\w+/=:.(])`,
    (value) => isMixed(value) && isRandom(value),
  ),
  patternRule("PASSWORD", ["0j_auth"], String.raw`\w+[=:] ?["']?neo4j/([^\s"']{1,200})`, isArgument),

  patternRule(
    "PASSWORD",
    LOGIN_WORDS.map((word) => `${word} `),
    String.raw`(?<![a-z])(?=${REST_OF_COMMAND}\s${USER_FLAG})${REST_OF_COMMAND}${PASSWORD_FLAG}${ARGUMENT}`,
    (value) => isArgument(value) && !isPort(value),
  ),
  patternRule(
    "PASSWORD",
    LOGIN_WORDS.map((word) => `${word} `),
    String.raw`(?<![a-z])${REST_OF_COMMAND}${PASSWORD_FLAG}${ARGUMENT}`,
    (value) => isGuessed(value) && !isPort(value) && !isProfile(value),
  ),
  patternRule(
    "PASSWORD",
    [" -p"],
    String
      .raw`(?<=\s${USER_FLAG}(?:${BLANK}\\)?\s{0,40})(?<!\b${OTHER_PROGRAM} ${REST_OF_COMMAND})${PASSWORD_FLAG}${ARGUMENT}`,
    (value) => isGuessed(value) && !isPort(value) && !isProfile(value),
  ),
  patternRule(
    "PASSWORD",
    [" -p"],
    String
      .raw`(?:(?<=\s${USER_FLAG}${REST_OF_COMMAND})|(?=${REST_OF_COMMAND}\s${USER_FLAG}))${PASSWORD_FLAG}${ARGUMENT}`,
    (value) => isMixed(value) && hasBothCases(value) && !value.includes("/") && isRandom(value),
  ),
  // The same on Windows
  patternRule(
    "PASSWORD",
    [" /u", " /ru "],
    String.raw` /r?u(?:ser)?[: ]\S{1,100}(?:${REST_OF_COMMAND} /r?p[: ]|(?<=\bnet use .{1,200}) (?!/))${ARGUMENT}`,
    isGuessed,
  ),

  // A user and a password as two arguments, or as an entry of a table of users
  patternRule(
    "PASSWORD",
    words("auth login( credential basic("),
    String.raw`(?:auth(?:enticat(?:e|ion)|_?header)?|login|credentials?|basic)["']?` +
      String.raw`(?: ?[=:] ?\(|\(|(?<=basic_?auth["']?)(?: ?[=:] ?\[| ))\s{0,40}` +
      String.raw`(?:["'][^"'\n]{1,80}["']|[\w.$]{1,40}),\s{0,40}(?:Some\()?["']([^"'\n]{4,200})["']`,
    isGuessed,
  ),
  patternRule(
    "PASSWORD",
    ["auth"],
    String.raw`auth["']? ?[=:] ?\[\s{0,40}["'][^"'\n]{1,80}["'],\s{0,40}["']([^"'\n]{4,200})["']`,
    isMixed,
  ),
  patternRule(
    "PASSWORD",
    ["basicauth("],
    String.raw`\w+\((?:\{\s{0,40}users: ?|gin\.Accounts)\{\s{0,40}["']?[\w.@-]{1,80}["']?: ?["']([^"'\n]{4,200})["']`,
    isArgument,
  ),
];
