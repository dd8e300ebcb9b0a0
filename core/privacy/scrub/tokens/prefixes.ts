/** Tokens that begin with their issuer's prefix. */

import { patternRule } from "../pattern_rule.ts";
import { isGenerated, isHex } from "../randomness.ts";
import { endAt, holdsAt, isBeingTyped, report, type SecretKind, type SecretRule, words } from "../scan.ts";
import { unwrapped, wrappedEnd } from "../wrapping.ts";

/** Prefixes that begin nothing else, so that a few characters after them are enough. */
const DISTINCT = words(`
  sk-proj- sk-ant- sk-svcacct- sk-admin- sk-or-v1- sk_live_ sk_test_ rk_live_ rk_test_ whsec_ gsk_ pplx- nvapi- tvly-
  ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- gldt- glrt- glptt- glcbt- gloas- glsoat- glagent- glimt- glffct- glft-
  xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxd- xoxe- xoxe. xapp- AIza ya29. GOCSPX- dckr_pat_ dckr_oat_ pypi-Ag
  dop_v1_ doo_v1_ dor_v1_ shpat_ shpss_ shpca_ shppa_ hvs. hvb. hvr. lin_api_ lin_oauth_ sbp_ sb_secret_ AGE-SECRET-KEY-
  glsa_ glc_ sntrys_ sntryu_ PMAK- NRAK- NRII- NRAA- figd_ ntn_ nfp_ tskey- sq0atp- sq0csp- ATATT ATCTT ATBB xkeysib-
  xsmtpsib- pscale_tkn_ pscale_pw_ pscale_oauth_ dp.pt. dp.st. dp.sa. dp.ct. rubygems_ CLOJARS_ CFPAT- CCIPAT_ bkua_
  lsv2_pt_ lsv2_sk_ pcsk_ shippo_live_ shippo_test_ FLWSECK- FLWSECK_TEST- dt0c01. hf_oauth_ ops_eyJ AVNS_ sgp_ sqp_ squ_
  sqa_ pnu_ tfp_ fo1_ fm1r_ fm2_ duffel_live_ duffel_test_ pat-na1- pat-eu1- EAACEdEose HRKU- sk-lf- pdl_live_ pdl_sdbx_
`);
/** Prefixes that also begin names, so that the rest must be long and random. */
const SHARED = words(`
  sk- sk_ sk. xai- hf_ npm_ pypi- r8_ re_ rnd_ pul- key- api- api_ secret_ SG. sl. fw_ csk- esecret_ jina_ phx_ npg_ napi_
  waka_ rdme_ dapi ddp_ ddo_ oy2 EAAA EAAB EAAG AKCp cmVmdGtu LTAI AKID ABSK EZAK EZTK 1//0 v1.0- A3- sha256~ xprv yprv zprv
  fc- ico- tk-us- NRJS- AQVN y0_ nsec1 cio
`);

const MIN_DISTINCT_BODY = 4;
const MIN_SHARED_BODY = 12;
/** After a distinct prefix, this many characters with a digit or capital among them need no other test. */
const SURE_BODY = 20;
const BODY = /(?:[\w+/~-]|[.=]{1,2}(?=[\w+/-])|%[\dA-F]{2}){0,8192}={0,2}/y;
/** Bodies have slashes or dots only if they begin this way; after any other, a path or a sentence goes on. */
const PLAIN_BODY = /[\w-]{0,8192}/y;
const PLAIN_PREFIX = /^(?:gh._|github|sk-|sk_|rk_|xox[bpars]|AIza|hf_|npm_|key-|api[-_]|re_|secret_|dapi|cio)/;
const WORDS_ONLY =
  /^(?:[a-z]+|[A-Z]+|[A-Z][a-z]{2,}|v?\d{1,2})(?:[-_.]+(?:[a-z]+|[A-Z]+|[A-Z][a-z]{2,}|v?\d{1,2}))*[-_.]*$/;
const MASKED = /^(?:[a-z\d]{0,6}[-_])?(?:x+|X+|0+)$|EXAMPLE/;

/** Matches where a token can begin: after no letter or digit, or after an escape that ends in one. */
// deno-lint-ignore no-control-regex
const TOKEN_START = /(?<![A-Za-z\d])|(?<=%[\dA-F]{2}|\\[nrt]|\\u00[\da-f]{2}|\x1b\[[\d;]{0,12}m)/y;
const INSIDE_NAME = /(?<=[A-Za-z\d][-_./+]|[+/]{2})/y;

function prefixRule(prefix: string, distinct: boolean): SecretRule {
  const body = PLAIN_PREFIX.test(prefix) ? PLAIN_BODY : BODY;
  const isPunctuated = /[-_.~/]/.test(prefix);
  const minLength = isPunctuated ? MIN_SHARED_BODY : 2 * MIN_SHARED_BODY;
  return {
    cues: [prefix.toLowerCase().replace(/\d/g, "0")],
    apply(scan, start) {
      const { text } = scan;
      if (!holdsAt(TOKEN_START, text, start) || !text.startsWith(prefix, start)) return;
      if (!distinct && holdsAt(INSIDE_NAME, text, start)) return;
      const bodyStart = start + prefix.length;
      const end = wrappedEnd(text, endAt(body, text, bodyStart));
      const rest = unwrapped(text.slice(bodyStart, end));
      if (!rest || MASKED.test(rest)) return end;
      const typed = isBeingTyped(scan, end);
      const isName = WORDS_ONLY.test(rest);
      const isToken = distinct
        ? typed || rest.length >= MIN_DISTINCT_BODY && (!isName || rest.length >= SURE_BODY && isGenerated(rest))
        : !isName && (rest.length >= minLength || typed && isPunctuated && rest.length >= MIN_DISTINCT_BODY) &&
          isGenerated(rest) && (isHex(rest) || /[A-Za-z\d]{10}/.test(rest) || typed || !/^[a-z\d_.-]+$/.test(rest));
      return isToken ? report(scan, "API_KEY", start, end) : end;
    },
  };
}

/** A token whose whole form is known. `head` is its least first row; `whole` is tested without row breaks. */
function formRule(cues: string[], kind: SecretKind, head: RegExp, whole: RegExp): SecretRule {
  return {
    cues,
    apply(scan, start) {
      const rowEnd = holdsAt(TOKEN_START, scan.text, start) ? endAt(head, scan.text, start) : -1;
      if (rowEnd < 0) return;
      const end = wrappedEnd(scan.text, rowEnd);
      const isToken = whole.test(unwrapped(scan.text.slice(start, end))) || isBeingTyped(scan, end);
      return isToken ? report(scan, kind, start, end) : end;
    },
  };
}

/** Capitals alone can pass for a word, so this token is followed across rows by its length. */
const AWS_BODY = String.raw`(?:(?:\r?\n)?[A-Z\d]){16}(?!\w)`;

/** Bearer tokens of X begin with at least this many As. */
const X_PADDING = 19;

/** daybook's own recovery key is followed by its length too, however narrow the window that shows it. */
const RECOVERY_KEY = String.raw`daybook-key-(?:[\s\\│┃↩⏎↪>]{0,16}[\da-f]){8,64}`;

export const PREFIX_RULES: SecretRule[] = [
  patternRule("API_KEY", ["daybook-key-"], RECOVERY_KEY),
  formRule(
    ["eyj"],
    "JWT",
    /eyJ(?:[\w-]|\.{1,2}(?=[\w-])|\.(?=\r?\n)){2,16384}/y,
    /^[\w-]{10,}\.[\w.-]{2}|^eyJ(?:hbGci|0eXAi|raWQi|rIjoi)/,
  ),
  formRule(["akia"], "API_KEY", new RegExp(`AKIA(?:${AWS_BODY}|[A-Z\\d]{1,20}(?![a-z]))`, "y"), /^.{8}/),
  formRule(["asia", "abia", "acca"], "API_KEY", new RegExp(`A(?:SIA|BIA|CCA)${AWS_BODY}`, "y"), /^.{20}/),
  formRule(["aaaa"], "API_KEY", /AAAA[\w-]{7}:APA91[\w-]{0,200}/y, /./),
  formRule(["a".repeat(X_PADDING)], "API_KEY", /A{19,22}[B-Za-z\d][\w%]{20,200}/y, /%[23][BFD]/),
  ...DISTINCT.map((prefix) => prefixRule(prefix, true)),
  ...SHARED.map((prefix) => prefixRule(prefix, false)),
];
