/** Passwords known by their position in a command, a file format or a phrase, or by a one-letter flag. */

import { patternRule } from "../pattern_rule.ts";
import { isGenerated } from "../randomness.ts";
import { type SecretRule, words } from "../scan.ts";
import { ARGUMENT, BLANK, REST_OF_COMMAND } from "./shell.ts";
import { isArgument, isCode, isGuessed, isOpaque, isPasswordLike } from "../values.ts";

/** The argument after `flag` in a command that begins with one of `programs`. A space at its end is any blank. */
function flagRule(programs: string[], flag: string, accepts = isArgument): SecretRule {
  const spaced = flag.replace(/ (?=\??$)/, BLANK);
  return patternRule(
    "PASSWORD",
    programs,
    String.raw`(?<![a-z])${REST_OF_COMMAND}\s(?-i:${spaced})${ARGUMENT}`,
    accepts,
  );
}

export const COMMAND_RULES: SecretRule[] = [
  flagRule(["mysql", "mariadb"], "-p", (value) => isArgument(value) && !/^\d+:\d+$/.test(value)),
  flagRule(["sshpass "], "-p ?"),
  flagRule(["mongo", "rabbitmqadmin", "smbmap"], "-p ", isGuessed),
  flagRule(["redis-cli", "valkey-cli"], "(?:-a|AUTH) "),
  flagRule(["sqlcmd", "bcp ", "mosquitto_", "ipmitool", "zip "], "-P ?"),
  flagRule(["ldapsearch", "ldapadd", "ldapmodify", "ldapwhoami", "-generic-password"], "-w "),
  flagRule(["7z ", "rar "], "-p", isGuessed),
  flagRule(["ssh-keygen"], "-[NP] "),
  flagRule(["openssl enc"], "-[kK] "),
  flagRule(["secret set "], "(?:-b|--body)[ =]"),
  flagRule(["secret set ", "put-parameter"], "--value[ =]", isGuessed),
  flagRule(["htpasswd "], String.raw`-\w*b\w* (?:\S+ ){1,2}(?=\S+(?:\s*$|\r?\n))`),
  flagRule(["smbclient"], String.raw`-U ?[\w\\/.]+%`),
  patternRule("PASSWORD", [" pass:"], String.raw`(?<=-pass(?:in|out|word)?) pass:([^\s'"]{1,200})`),
  patternRule(
    "PASSWORD",
    ["identified "],
    String.raw`identified (?:with \w+ )?by (?:'([^'\n]{1,200})'|"([^"\n]{1,200})"|(?<=(?-i:BY) )([^\s;'"]{4,200});)`,
    isArgument,
  ),
  patternRule(
    "PASSWORD",
    ["password '"],
    String.raw`(?<=\b(?:with|login|encrypted|(?:user|role) \S{1,60}) )password '([^'\n]{1,200})'`,
    isArgument,
  ),
  patternRule("PASSWORD", ["convertto-securestring "], String.raw`\S+ (?:-\w+ ){0,3}${ARGUMENT}`),
  patternRule("PASSWORD", ["chpasswd"], String.raw`(?<=\w:([^\s'"]{1,200})["']? ?\| ?(?:sudo )?)c`),
  patternRule(
    "PASSWORD",
    ["--password-stdin", "--with-token", "sudo -s", "convertto-securestring"],
    String.raw`(?<=(?:echo|printf|=) (?:-n )?${ARGUMENT} ?\|[^\n|]{1,120}).`,
    isArgument,
  ),
  patternRule("PASSWORD", ["net user ", "add_user "], String.raw`(?:net )?\w+ \S{1,60} ${ARGUMENT}`, isGuessed),
  patternRule(
    "TOKEN",
    [" login "],
    String.raw` login ([\w.-]{20,200})(?!\S)`,
    (value) => isOpaque(value, true) && !/\.[a-z]+$|^[\da-f]{8}-/.test(value),
  ),
  // Routers and switches
  patternRule(
    "PASSWORD",
    ["password 0 ", "secret 0 ", "server community "],
    String.raw`\w+ (?:[05789]|community) (\S{4,200})`,
    isGuessed,
  ),
  patternRule(
    "PASSWORD",
    words("as is").flatMap((verb) => words("the my your").map((owner) => ` ${verb} ${owner} `)),
    String.raw`(?= \w+ \w+ (?:[\w-]{1,12} )?(?:password|api key|token)\b)(?<=\s["'\x60]?([^\s"'\x60]{6,200})["'\x60]?)`,
    (value) =>
      isPasswordLike(value) && !isCode(value) &&
      (/[A-Z].*\d|\d.*[A-Z]/.test(value) && !value.includes("_") || isOpaque(value, true)),
  ),
  // host:port:database:user:password, as in .pgpass
  patternRule(
    "PASSWORD",
    [":0000:", ":00000:", ":*:"],
    String
      .raw`(?<=(?:^|\s)(?:[a-z][\w.-]{0,100}|\*|\d+(?:\.\d+){3})):[\d*]+:(?:[a-z_][\w-]{0,62}|\*):(?:[a-z_][\w.@-]{0,62}|\*):(\S{4,200})(?=\s|$)`,
    (value) => !/^[\da-f]{0,4}(?::[\da-f]{0,4})*$/i.test(value),
  ),
  patternRule(
    "PASSWORD",
    ["login", "log in", "sign in", "creds", "credentials"],
    String.raw`\w+(?: in)?(?: (?:is|are|with|as)|:) [\w.@-]{2,60}(?: \/ |[:/])([^\s"']{6,200})`,
    isPasswordLike,
  ),
  // Hashes as in /etc/shadow and .htpasswd, which can be cracked
  patternRule(
    "PASSWORD",
    words("$0a$ $0b$ $0y$ $0$ $y$ $apr0$ $argon0"),
    String.raw`(?<![\w$](?<!\\n|-p|%\w\w))\$(?:2[aby]|[156y]|apr1|argon2i?d?)\$([\w./$=,+]{24,200})`,
    // Java names its inner classes with the same signs.
    (value) => value.split("$").some(isGenerated),
  ),
];
