/** Whether what a field is called says that it holds a secret. */

import type { Control } from "../../ports/observer.ts";
import { anyOf, comparableName } from "../rules/names.ts";

/** Whole words. The lists are model-written. */
const WORDS = anyOf(String.raw`
  pass~(?:word|phrase|code) ^pass$ pwd pw psk pin~(?:code|number|nummer|kod\p{L}*)
  pin(?!\x20(?:an?|the|this|to|title|name|description|message|board)\b) puk [th]?otp 2~fa mfa cvv~2? cvc~2? csc cvn
  ccv (?:one~time|two~(?:factor|step)|verification|verify|security|authenticat(?:ion|or)|auth)~(?:code|token|key)s?
  (?:sms|login|sign~in|access|recovery|backup|unlock|digit)~codes? code~(?:we~(?:just~)?(?:sent|texted|emailed)|sent~to)
  card~(?:number|num|no|nr|code|verification|security) (?:credit|debit)~card cc~(?:number|num|no) card~#
  (?:seed|recovery|secret|mnemonic)~(?:phrase|words?) (?:private|secret|api|master)~key (?:client|api)~secret
  (?:security|secret)~answer (?:access|api|auth)~token
  contraseña contrasenya (?<!palabras?\x20)clave senha palavra~passe contrasinal pasahitza
  mot~de~passe phrase~secrète code~(?:secret|confidentiel|à~usage~unique|de~(?:sécurité|vérification|validation))
  cryptogramme num[ée]ro~de~(?:la~)?carte c[óo]digo~de~(?:seguridad|segurança|verificación|verificação|acceso|acesso|un~solo~uso)
  n[úu]mero~d[eo]~(?:la~)?(?:tarjeta|cartão) codice~(?:di~)?(?:sicurezza|verifica|segreto) numero~(?:della~|di~)?carta
  parola(?!~chiave) parolă ^parole$ fjalëkalimi hasło hasła heslo hesla geslo lozinka zaporka jelszó slaptažodis parool
  kod~(?:bezpieczeństwa|weryfikacyjny|jednorazowy|zabezpieczający) numer~karty číslo~karty (?:ověřovací|bezpečnostní)~kód
  şifre\p{L}* (?:güvenlik|doğrulama)~kodu kart~numarası kata~(?:sandi|laluan) kode~(?:verifikasi|keamanan) nomor~kartu
  mật~khẩu mã~(?:xác~(?:minh|nhận|thực)|bảo~mật) số~thẻ nenosiri cyfrinair lykilorð wagwoord
  парол[ьяиае]\p{L}? лозинка пин(?:~код)? пін(?:~код)? код~(?:подтверждения|безопасности|из~смс|підтвердження)
  (?:одноразовый|проверочный)~код номер~карт(?:ы|ки) κωδικός~(?:πρόσβασης|ασφαλείας|επαλήθευσης) αριθμός~κάρτας
`);

/** Parts of compounds, and words of scripts that have no spaces or that attach particles. */
const PARTS = anyOf(String.raw`
  passw(?:or[dt](?!less)|d)
  kennwort geheimzahl (?:sicherheits|bestätigungs|einmal|verifizierungs)code prüf(?:nummer|ziffer) kartennummer
  wachtwoord (?:beveiligings|verificatie)code kaartnummer lösenord passord adgangskode kodeord salasana kortnummer
  (?:säkerhets|engångs|verifierings)kod (?:sikkerheds|sikkerhets|engangs)kode (?:turva|vahvistus)koodi kortin~numero kártyaszám
  密码 密碼 口令 验证码 驗證碼 校验码 动态码 安全码 安全碼 卡号 卡號 助记词 パスワード パスコード パスフレーズ 暗証番号
  (?:確認|認証|セキュリティー?|ワンタイム)~コード カード番号 비밀~번호 암호(?!화) 인증~(?:번호|코드) 보안~코드 카드~번호
  รหัส(?:ผ่าน|ยืนยัน|ความปลอดภัย) หมายเลขบัตร كلمة~(?:ال)?(?:مرور|سر) رمز~(?:التحقق|الأمان|عبور) الرقم~السري رقم~البطاقة
  گذرواژه شماره~کارت پاس~ورڈ סיסמ[הא] קוד~(?:אימות|אבטחה|סודי) מספר~ה?כרטיס पासवर्ड ओटीपी कार्ड~नंबर পাসওয়ার্ড
  கடவுச்சொல் పాస్వర్డ్ პაროლი գաղտնաբառ
`);

const SECRET = new RegExp(`(?<!\\p{L})${WORDS}(?!\\p{L})|${PARTS}`, "u");
/** A box for looking things up or for writing to someone, whatever its subject. */
const ABOUT =
  /^(?:search|find\b|filter|ask\b|such|recherch|busca|pesquis|cerca|zoek|поиск|搜索|message\b|reply\b|comment\b)|(?:検索|검색)$/;
/** Remarks about a password that stand beside other fields. */
const REMARK = /password reset|forgot(?:ten)? (?:your )?password|(?:never|not|n['’]t) (?:share|include|send|enter) .*/g;
const MAX_LABEL_CHARS = 300;
/** For a box of several lines the word must be most of the label, which may be a file's name or a document's first line. */
const MAX_AREA_LABEL_CHARS = 40;
const FILE_NAME = /[\p{L}\d]\.[a-z]{1,5}\b/u;

const WORD = /\p{L}{3}|[\p{sc=Han}\p{sc=Hangul}]{2}/u;
/** Words that count boxes off, or that leave open what the number is for. */
const VAGUE_WORDS = anyOf(String.raw`
  digits? characters? part group block segment box first second third fourth fifth sixth last card cc token ^number$
  (?<!(?:zip|post|postal|area|country|order|product|error|status)\x20)code(?!\x20postal) c[óo]di(?:go|ce)(?!\x20postale?)
  kode? код ziffer teil \p{L}*karte chiffre carte d[ií]gito tarjeta cartão cifra carta цифра карт\p{L}
`);
const VAGUE = new RegExp(String.raw`\p{Nd}|xxx|カード|카드|卡|(?<!\p{L})${VAGUE_WORDS}(?!\p{L})`, "u");

const OTHER_NUMBERS = anyOf(String.raw`
  order invoice ticket issue reference ref id port pid kill error room line seq build zip post(?:al|code) plz year
  amount price total quantity qty width height size phone extension
`);
const OTHER_NUMBER = new RegExp(`(?<!\\p{L})${OTHER_NUMBERS}(?!\\p{L})`, "u");

function saysSecret(text: string, area: boolean): boolean {
  if (area && (text.length > MAX_AREA_LABEL_CHARS || FILE_NAME.test(text))) return false;
  const start = text.slice(0, MAX_LABEL_CHARS);
  const spellings = new Set([start, start.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")]);
  return [...spellings].map(comparableName).some((plain) =>
    !ABOUT.test(plain) && SECRET.test(plain.replace(REMARK, ""))
  );
}

/** Whether the label or a hint names a password, PIN, one-time code, card number or security code. */
export function labelledSecret({ role, label, hints }: Control): boolean {
  if (role === "terminal" || role === "document") return false;
  return [label, ...hints].some((text) => saysSecret(text, role === "text_area"));
}

/** Whether a label names a kind of number that is certainly no card's. */
export function namesOtherNumber(label: string): boolean {
  return OTHER_NUMBER.test(comparableName(label.slice(0, MAX_LABEL_CHARS)));
}

/** Whether a label says what a short number is, as "Order number" does and "Digit 2" or no label does not. */
export function explainsNumber(label: string): boolean {
  const plain = comparableName(label.slice(0, MAX_LABEL_CHARS));
  return WORD.test(plain) && !VAGUE.test(plain);
}
