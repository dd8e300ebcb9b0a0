/** Short codes and identity numbers, which only a label tells from other numbers. */

import { patternRule, whileTyping } from "../pattern_rule.ts";
import { anyOf, matchAt, report, type SecretRule, words } from "../scan.ts";

const phrases = (list: string): string[] => words(list).map((word) => word.replaceAll("_", " "));
const escaped = (cue: string): string => cue.replace(/[.]/g, "\\.");

/** A value of the form `value` after any of `labels` and `between`. */
function labelled(kind: "CODE" | "ID_NUMBER", labels: string[], between: string, value: string): SecretRule {
  const label = `(?:${labels.toSorted((a, b) => b.length - a.length).map(escaped).join("|").replaceAll("0", "\\d")})`;
  return patternRule(
    kind,
    labels,
    String.raw`(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))${label}(?![a-z])${between}(${value})(?![\w]|[-.,:/]\d)`,
  );
}

const SEPARATOR = String.raw`[\s"'*|>=:：#.)-]{0,12}(?<!\d\.)`;
const VERB = String.raw`(?: (?:is|ist|lautet|est|es|é|è)\b|は|是|为|는)?`;
const ABOUT = String.raw`(?: (?:for|to|für|pour|para|de|для) [^\d\n.]{1,40}?| below)?`;
const ONE_TIME = String
  .raw`(?:[A-Z]-)?\d{3,4}[ -]\d{3,4}|(?:[A-Z]-)?\d{4,8}|\d(?:[ \n]\d){5}|(?-i:(?=[A-Z-]*\d)(?=[\d-]*[A-Z])[A-Z\d]{3,5}-?[A-Z\d]{3,5})`;
const ONE_TIME_LABELS = [
  ...words(`
    verification security confirmation_ login log-in sign-in authentication authorization access activation one-time 0fa mfa sms
    auth reset pairing guard passcode door gate alarm unlock
  `).filter((word) => !word.endsWith("_")).map((word) => `${word} code`),
  ...phrases(`
    otp totp passcode one-time_password one_time_password one-time_pin bestätigungscode sicherheitscode verifizierungscode
    einmalcode anmeldecode code_de_vérification code_de_sécurité code_de_confirmation código_de_verificación
    código_de_seguridad código_de_verificação código_de_segurança codice_di_verifica verificatiecode kod_weryfikacyjny
    doğrulama_kodu код_подтверждения ваш_код 验证码 驗證碼 認証コード 確認コード 인증번호 인증_코드 ihr_code dein_code votre_code tu_código
  `),
  ...words("otp_code verification_code mfa_code verificationcode"),
];
const ID_LABELS = phrases(`
  ssn social_security social_insurance national_insurance ni_number nino national_id passport tax_id taxpayer itin
  driver's_license driver's_licence drivers_license driving_licence aadhaar cpf dni nie nif curp bsn pesel personnummer
  steuer-id steueridentifikationsnummer sozialversicherungsnummer personalausweis reisepass codice_fiscale sécurité_sociale
  nhs_number medicare tax_file_number tfn nric id_card identity_card identity_number снилс инн паспорт 身份证 身分證 マイナンバー 주민등록번호
`);
const ID_NUMBER = String.raw`(?-i:(?=(?:[A-Z .-]{0,6}\d){6})[A-Z\d]{1,18}(?:[ .-][A-Z\d]{1,8}(?![a-z])){0,6})`;
const NUMBER_WORD = String.raw`(?:[ _]?(?:number|num|no|nr|card|号码?)\b|号码?)?(?: \([^()\n]{1,12}\))?`;

const RECOVERY =
  /codes?\b[^\n]{0,200}?(?:\n[^\n]{0,200}?){0,4}?(?<![\w-])(?=(?:[a-z\d]{4,6}[ -]){0,7}[a-z\d]{4,16}(?:[\s,]|$))(?=[a-z-]{0,16}\d|[a-z]{5}-[a-z]{5}\s)/iy;
const RECOVERY_CODE =
  /(?:[\s,•*☐-]{0,24}(?:\d{1,2}[.)] {1,4})?)(\d{4} \d{4}(?: \d{4})?(?!\w)|[a-z\d]{4,8}(?:-[a-z\d]{4,8}){1,7}|(?=[a-z]*\d)[a-z\d]{8,16})(?=[\s,.]|$)/iy;

/** The list of codes under a heading such as "Recovery codes". */
const recoveryRule: SecretRule = {
  cues: words("recovery backup scratch emergency").map((word) => `${word} code`),
  apply(scan, _start, cueEnd) {
    const { text } = scan;
    const lead = matchAt(RECOVERY, text, cueEnd - "code".length);
    if (!lead) return;
    let end = lead.index + lead[0].length;
    for (let code, shape; (code = matchAt(RECOVERY_CODE, text, end));) {
      const own = code[1]!.replace(/[a-z\d]/gi, "x");
      if (own !== (shape ??= own)) break;
      end += code[0].length;
      report(scan, "CODE", end - code[1]!.length, end);
    }
    return end;
  },
};

export const CODE_RULES: SecretRule[] = [
  labelled("CODE", ONE_TIME_LABELS, ABOUT + VERB + SEPARATOR, ONE_TIME),
  patternRule(
    "CODE",
    ["code"],
    String
      .raw`(?<=\b(?:your (?!(?:zip|postal|post|error|promo|discount|area|status|exit|tracking|booking|source) )(?:\w+ )?|(?:enter|use) (?:this |the |the following )?))code${ABOUT}${VERB}${SEPARATOR}(\d{3}[ -]\d{3}|\d{4,8})(?!\w|[-.,]\d)`,
  ),
  patternRule(
    "CODE",
    [" is your ", " ist dein ", " ist ihr ", " est votre ", " es tu ", " as your "],
    String.raw`(?<=(?<![\w-])((?:[A-Z]-)?\d{4,8}|\d{3}[ -]\d{3})) [^\n.]{0,50}?${
      anyOf("code código otp password pin")
    }\b`,
  ),
  labelled("CODE", words("cvv cvc cvv0 cvc0 csc"), VERB + SEPARATOR, String.raw`\d{3,4}`),
  labelled("CODE", ["security code"], VERB + SEPARATOR, String.raw`\d{3}`),
  labelled(
    "CODE",
    ["pin", "puk", "пин-код"],
    String.raw`(?! (?:19|20)\d\d [a-z])(?:[ -](?:code|number))?${ABOUT}${VERB}${SEPARATOR}`,
    String.raw`\d{4,8}`,
  ),
  labelled(
    "CODE",
    ["setup key", "secret key", "secret"],
    VERB + SEPARATOR,
    String.raw`(?=[a-z ]{0,30}[2-7])[a-z2-7]{4}(?: [a-z2-7]{4}){3,7}`,
  ),
  labelled("CODE", ["app password"], ABOUT + VERB + SEPARATOR, String.raw`[a-z]{4}(?:[ -][a-z]{4}){3}`),
  recoveryRule,
  whileTyping(
    labelled("CODE", [...ONE_TIME_LABELS, "pin", "cvv", "cvc"], VERB + SEPARATOR, String.raw`\d[\d -]{1,6}$`),
  ),
  whileTyping(labelled("ID_NUMBER", ID_LABELS, NUMBER_WORD + VERB + SEPARATOR, String.raw`[A-Z]{0,2}\d[\d .-]{1,12}$`)),
  labelled(
    "ID_NUMBER",
    phrases("account_number account_no acct_no kontonummer"),
    VERB + SEPARATOR,
    String.raw`\d(?:[ -]?\d){6,16}`,
  ),
  // A US social security number is known by its form, unless something says that it is another number.
  patternRule(
    "ID_NUMBER",
    ["000-00-0000"],
    String
      .raw`(?<![\w./#-]|(?:number|no|id|part|order|sku|ref|invoice|ticket|case|item|model|phone|tel|cas)\W{1,3})(?!000|666|9)\d{3}-(?!00)\d\d-\d{4}(?![\w-]|\.\d)`,
  ),
  labelled("ID_NUMBER", ID_LABELS, NUMBER_WORD + VERB + SEPARATOR, ID_NUMBER),
  labelled("ID_NUMBER", ["sin"], NUMBER_WORD + VERB + SEPARATOR, String.raw`\d{3}[ -]?\d{3}[ -]?\d{3}`),
  labelled("ID_NUMBER", ["pan"], NUMBER_WORD + VERB + SEPARATOR, String.raw`[A-Z]{5}\d{4}[A-Z]`),
];
