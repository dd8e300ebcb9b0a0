/** Credentials in URLs and HTTP headers. Named parameters are labelled values like any other. */

import { patternRule, whileTyping } from "../pattern_rule.ts";
import { isGenerated, isHex } from "../randomness.ts";
import { anyOf, lineBefore, matchAt, report, type SecretRule, words } from "../scan.ts";
import { isOpaque, isPasswordLike, isStandIn } from "../values.ts";

const SEGMENT = String.raw`[\w.~%=+-]`;
const NAMES_PASSWORD = /^(?:pass(?:word|wd)?|pwd?|secret|token|x-oauth-basic)$/i;
const isRealPassword = (value: string): boolean => !NAMES_PASSWORD.test(value);
const isLinkToken = (value: string): boolean =>
  isOpaque(value, true) && !/^(?:[a-z]{3,}[-_]){2}|\.[a-z]{2,4}$/.test(value);

/** Path segments after which comes a token that signs its holder in. */
const LINK_WORDS = words(`
  reset reset-password reset_password password-reset password_reset resetpassword magic magic-link magiclink verify verify-email
  verification confirm confirm-email confirmation activate activation invite invites invitation invitations accept-invite
  login signin sign-in recover recovery token webhook webhooks hook hooks
`);
const LINK = new RegExp(
  String
    .raw`/[\w-]+(?:/(?:${SEGMENT}{1,15}/){0,2}|\?(?:\w{1,12}=[^\s&]{0,15}&){0,3}\w{1,12}=)(${SEGMENT}{16,1024})(?<!\.)`,
  "y",
);
const HOST = /:\/\/|\w\.[a-z]{2,6}\//;
const SOURCE_TREE = /\/(?:blob|tree|commit|compare)\//;
const MAX_ADDRESS = 200;
const COOKIES = /cookie["']?[:=]? {1,4}["']?([^\n]{1,8192})/iy;
const COOKIE = /(?:^|; ?)([\w.$-]{1,64})="?([^\s;"']+)/g;
const HARMLESS_COOKIE = /^(?:expires|path|domain|_ga.*|_gid|_fbp)$/i;
const SESSION_COOKIE = /sess|sid|auth|token|login|remember/i;
const MIN_SESSION = 8;

const linkRule: SecretRule = {
  cues: LINK_WORDS.flatMap((word) => [`/${word}/`, `/${word}?`]),
  apply(scan, start) {
    const link = matchAt(LINK, scan.text, start);
    if (!link) return;
    const end = start + link[0].length;
    const address = lineBefore(scan.text, start + 1, MAX_ADDRESS).split(" ").at(-1)!;
    const isLink = HOST.test(address) && !SOURCE_TREE.test(address) && isLinkToken(link[1]!);
    return isLink ? report(scan, "TOKEN", end - link[1]!.length, end) : end;
  },
};

const cookieRule: SecretRule = {
  cues: ["cookie"],
  apply(scan, start) {
    const header = matchAt(COOKIES, scan.text, start);
    if (!header) return;
    const end = start + header[0].length;
    for (const match of header[1]!.matchAll(COOKIE)) {
      const [whole, name = "", value = ""] = match;
      if (HARMLESS_COOKIE.test(name) || isStandIn(value)) continue;
      if (isOpaque(value, true) || SESSION_COOKIE.test(name) && value.length >= MIN_SESSION && isGenerated(value)) {
        const stop = end - header[1]!.length + match.index + whole.length;
        report(scan, "TOKEN", stop - value.length, stop);
      }
    }
    return end;
  },
};

export const URL_RULES: SecretRule[] = [
  patternRule(
    "PASSWORD",
    ["://"],
    String.raw`://[^\s:/?#[\]"']{0,128}:(?!\d{1,5}[/?#])([^\s/"<>]{1,512}|[^\s@"<>]{1,128})@`,
    isRealPassword,
  ),
  patternRule(
    "TOKEN",
    ["://"],
    String.raw`://([\w%.~-]{16,512})(?::(?:x-oauth-basic)?)?@`,
    (value) => isOpaque(value, true),
  ),
  patternRule("PASSWORD", ["@tcp(", "@unix("], String.raw`(?<=\w:([^\s:"']{1,128}))@`, isRealPassword),
  patternRule("PASSWORD", ["thin:", "sqlplus "], String.raw`\w+[: ]\w{1,40}/([^\s@]{1,128})@`, isRealPassword),
  patternRule(
    "TOKEN",
    words(
      "hooks.slack.com/ hooks.zapier.com/ /api/webhooks/ /incomingwebhook/ /with/key/ hc-ping.com/ infura.io/v0/ alchemy.com/v0/ alchemyapi.io/v0/ quiknode.pro/",
    ),
    anyOf(String.raw`
      hooks\.slack\.com/\w+/(?:[A-Z\d]{1,20}/){1,3}(\w{16,128})  hooks\.zapier\.com/hooks/catch/\d+/(\w{5,40})
      /api/webhooks/\d+/([\w-]{16,200})  /incomingwebhook/([\w/-]{16,300})  (?:/with/key|hc-ping\.com|(?:infura|alchemy\w*)\.\w+/v\d|quiknode\.pro)/([\w-]{16,100})
    `),
  ),
  linkRule,
  // What follows the colon is no port, so it is a password whose host is still to come.
  patternRule(
    "PASSWORD",
    ["://"],
    String.raw`://[\w.%-]{0,128}:(?!\d{1,5}\b|port)([^\s/@"'<>]{4,128})(?=[\r\n]|$)`,
    isPasswordLike,
  ),
  whileTyping(patternRule("PASSWORD", ["://"], String.raw`://[\w.%-]{0,128}:(?!\d{1,5}\b)([^\s/@]{1,128})$`)),
  patternRule("TOKEN", ["sessionid=", "session_id="], String.raw`(?<=[?&;]j?)\w+=([\w.%-]{16,512})`, isGenerated),
  patternRule("TOKEN", ["basic "], String.raw`basic ([a-z\d+/]{8,512}={0,2})(?![\w=])`, (value) => {
    const digits = value.replace(/=+$/, "");
    return digits.length % 4 !== 1 && !isHex(value) && /^[ -~]+:[ -~]*$/.test(atob(digits));
  }),
  patternRule("PASSWORD", [";p:"], String.raw`(?<=WIFI:[^\n]{1,120});P:((?:\\.|[^\\;\n]){1,128});`),
  patternRule("API_KEY", ["0/0000000000"], String.raw`\b[12]/\d{15,17}(?:/\d{15,17})?:[\da-f]{32}`),
  cookieRule,
];
