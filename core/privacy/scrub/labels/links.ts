/** What can stand between a label and its value. */

import { anyOf } from "../scan.ts";

/**
 * How a value is tied to its label: `assigned` by syntax, `said` with "is", `stated` with other words, `paired` in cells
 * or arguments, the `operand` of a comparison or a compound assignment,
 * or only standing `next` to it, `below` it or `near` it, a few lines of prose further down.
 */
export type Tie = "assigned" | "operand" | "said" | "stated" | "paired" | "next" | "below" | "near";

const COLOUR = String.raw`\x1b\[[\d;]{0,8}m`;
/** Quotes and marks that close a label, and a remark in brackets. */
const CLOSE = String
  .raw`(?:\\{0,3}["'\x60](?:\)(?= (?:or|\?|\|)))?|\*{1,2}|\]|${COLOUR}){0,3}(?: \([^()\n]{1,30}\)| \d(?=:))?`;
const BLANKS = String.raw`[ \t\u00a0]{0,40}`;
const NEW_LINE = String.raw`${BLANKS}(?:\r?\n${BLANKS}){1,2}`;
const SCHEME = `(?:["']?${
  anyOf(String.raw`Bearer Basic Token Bot Api-?Key Key OAuth SSWS NTLM Negotiate Splunk \w+-\w+-Key`)
} )?`;
const TYPE = String.raw`(?:(?:: ?| : | )[&\w<>[\]|?' ]{2,24}(?= :?= )|\[\w{0,24}\](?= ?= ?["']))?`;
const OPERATOR = String
  .raw`(?::{1,3}=|←|≔|:-(?=\S*\})|=>|\?=|<-|(?:\?\?|\|\||\?:|(?<= )or)(?= ["'])|[:=：＝](?![=:])|%3D|%3A)(?:\*\*|${COLOUR})?`;
const COMPARES = String
  .raw`(?:[=!]==?|<>|[~/]=|(?<= )(?:-[ci]?)?(?:eq|ne)(?= )|(?<= )is(?: not)?(?= ["'])|(?<= )in [([{](?=["']))`;
const COMBINES = String.raw`(?:(?:\|\|?|&&?|\?\?|//|<<|>>|\*\*|[-.+*%^~<>])=|<<-|=[:~])`;
const EQUALS = String
  .raw`\.(?:(?:content)?equals?(?:IgnoreCase)?|eql?\??|compareTo|to(?:Be|(?:Strict)?Equal)|isEqualTo)\(`;
/** What closes the call or the index that a label stands in, and calls that tidy its result. */
const READ = String.raw`(?::? ?["'])?[\])}]{0,2}"?(?:\(\)\)?)?(?:\.(?:value|text|trim\(\)|strip\(\)))?`;
const VERB = anyOf(String.raw`
  was ist lautet est es é è är er je jest to on это - – — → -> (?:set|changed|reset|updated)\sto will\sbe should\sbe
`);
const PREPOSITION = anyOf(`
  for to of on at in from i we you has is für zum fürs de du des del della da do di pour para per voor van för til для от к
`);
/** Words that say whose secret it is: "for the staging server". */
const ABOUT = String.raw`(?: ${PREPOSITION}(?: [^\s:=]{1,40}(?<![.!?])){1,5}?| [a-zé-]{2,12})??`;

const PROSE = String.raw`[a-zà-ÿ ,.'’!?:\r-]{0,160}`;

const SOURCES: [Tie, string][] = [
  ["operand", String.raw`${READ}(?:${BLANKS}(?:${COMPARES}|${COMBINES})${BLANKS}|${EQUALS})${SCHEME}`],
  [
    "operand",
    String.raw`(?<=(?:cmp|equals?|compare\w{0,8}|_eq!)\([\w$>.-]{1,80})${READ}, ?(?=["'])`,
  ],
  [
    "assigned",
    String
      .raw`${CLOSE}${TYPE}${BLANKS}${OPERATOR}${BLANKS}(?:[|>][-+]?${NEW_LINE})?(?:${COLOUR}|\{ ?\w{1,12} ?\} (?=["']))?${SCHEME}`,
  ],
  // name: X, then value: Y
  [
    "assigned",
    String
      .raw`${CLOSE}(?:,| \{(?:\s{1,40}(?:type|description|sensitive) [^\n]{1,120}){0,3})?\s{1,40}(?:(?:[-+]|\d{1,5})\s{1,40})?\\?["']?(?:value|default|content)\\?["']? {0,20}[:=] ?${SCHEME}`,
  ],
  // The text of an element
  [
    "assigned",
    String
      .raw`(?:["'][^<>\n]{0,60}| [a-z]+="[^<>\n]{0,90})?>\s{0,40}(?:<value>|<!\[CDATA\[)?(?=[^<\n]{1,512}\s{0,40}(?:<\/|\]\]))`,
  ],
  ["paired", String.raw`:?<\/\w{1,8}>\s{0,40}<(?:string|td|dd|value|code)>`],
  ["paired", String.raw`(?:["']\)?, ?|["']\)\.\w{1,12}\(|\()(?=["'])${SCHEME}`],
  ["paired", String.raw`${CLOSE}(?:${BLANKS}[|│\t]|  )${BLANKS}`],
  ["said", String.raw`${CLOSE}${ABOUT}(?: is|'s)(?: now| still| just)?:? `],
  ["stated", String.raw`${CLOSE}${ABOUT}(?: ${VERB}:?| ?:) |(?:は|是|为|為|는|은|คือ)[:：]? ?`],
  ["next", String.raw`${CLOSE}(?: |%20|(?<=[^\0-\u2fff]))`],
  ["below", String.raw`${CLOSE}(?: \*|(?: [^\s:]{1,24}){1,8}(?=:))?(?: ?[:：=])?${NEW_LINE}`],
  [
    "near",
    String
      .raw`${PROSE}\n(?:${PROSE}(?:\d\d?:\d\d(?: [AP]M)?)?\r?\n){0,4}?${BLANKS}(?=\S{8,512}${BLANKS}(?:[\r\n]|$))(?![A-Za-z][a-z]*\W?\s)`,
  ],
];

/** A quoted value that is compared with, or assigned to, the name at which this sticky pattern is tried. */
export const OPERAND_BEFORE = new RegExp(
  String.raw`(?<=(?:"([^"\n]{4,200})"|['\x60]([^'\x60\n]{4,200})['\x60])` +
    String.raw`(?: {0,8}(?:${COMPARES}|->>?(?= [\w.]+[ \t]*(?:[\r\n]|$))|=(?= "\$)) {0,8}|${EQUALS}|` +
    String.raw`(?<=(?:cmp|equals?|compare\w{0,8})\(["'][^"'\n]{4,200}["']), ?)` +
    String.raw`(?:"?\$\{?)?(?:[\w$.]{1,40}(?:->|[[(]["':]|\(\)))?)`,
  "diy",
);

/** Sticky patterns for the end of a label, to be tried in this order. */
export const LINKS: [Tie, RegExp][] = SOURCES.map(([tie, source]) => [tie, new RegExp(source, "iy")]);
