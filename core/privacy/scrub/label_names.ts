/** The names that announce a secret, and how much each can be trusted. */

import { isRandom } from "./randomness.ts";
import { anyOf, holdsAt, matchAt, words } from "./scan.ts";

/**
 * What a name says of its value: a `password` may be any word, a `secret` any long word, a `key` is made by a machine,
 * and after a `hint` the value must show that it is random.
 */
export type Strength = "password" | "secret" | "key" | "hint";

export interface Label {
  strength: Strength;
  /** The whole name, such as `DB_PASSWORD`, with the dashes of a flag. */
  name: string;
  start: number;
  end: number;
}

const phrases = (list: string): string[] => words(list).map((word) => word.replaceAll("_", " "));

/** The words that names are built on. */
export const LABEL_WORDS: Record<Strength, string[]> = {
  password: phrases(`
    password passwd passphrase pass_phrase passcode key_content security_answer secret_answer pass pwd pw psk pswd passwort kennwort zugangscode mot_de_passe mdp
    contraseña contrasena clave senha palavra-passe wachtwoord hasło haslo heslo jelszó lösenord losenord passord adgangskode
    kodeord salasana parola parolă parole parool şifre sifre lozinka geslo slaptažodis contrasenya kata_sandi kata_laluan
    mật_khẩu nenosiri пароль парола лозинка κωδικός סיסמה סיסמא كلمة_المرور كلمة_السر رمز_عبور گذرواژه पासवर्ड পাসওয়ার্ড รหัสผ่าน
    パスワード 暗証番号 密码 密碼 口令 비밀번호 암호 패스워드
  `),
  secret: words("secret geheimnis secreto segredo секрет"),
  key: words(`
    token credential creds bearer authorization jeton schlüssel clé chave chiave sleutel klucz токен ключ トークン キー 密钥 金鑰 令牌 토큰
  `),
  hint: words(
    "key auth session sessid sid sig signature code salt pepper pat ticket jwt hmac cookie license seed otp assertion verifier samlresponse",
  ),
};

/** Short words are also parts of other words, so they count only on their own or after one of `JOINED`. */
const isShort = (word: string): boolean => word.length <= "senha".length && word !== "token";
const JOINED = anyOf(
  "api app db pg ssh user admin root smtp store key access secret auth priv private require master pass php shared license",
);
const WORD_START = new RegExp(
  String.raw`(?<![A-Za-z]|[A-Za-z\d]\+)|(?<=[a-z])(?=[A-Z])|(?<=\\n|%3F|(?i:${JOINED}))`,
  "y",
);
const WORD_END = /(?:s|S(?![a-z]))?(?![a-z])(?<![A-Z](?=[A-Z](?![a-z])))/y;
const HEAD = /(?<=([\w.-]{0,48}))/y;
const TAIL = /[\w-]{0,48}/y;

const endsIn = (list: string): RegExp => new RegExp(`${anyOf(list)}[-_. ]?$`, "i");
const SECRET_KEY = endsIn(`
  api access secret priv(?:ate)? licen[sc]e master signing encryption crypt app(?:lication)? account client auth subscription
  product activation shared admin service role deploy write consumer session recovery security server stream unseal hmac jwt
  aes functions integration routing ingest sas webhook tls wifi network
`);
const NO_SECRET_KEY = endsIn(`
  pub(?:lic|lishable)? foreign sort cache partition idempotency row object s3 host site gpg pgp dedup(?:e|lication)? hash issue
  project restore index lookup unique group message data- correlation websocket recv kms
`);
const NO_SECRET_TOKEN = endsIn(
  `page next continuation cursor cancel(?:lation)? design sync idempotency pagination resume pad eos bos unk`,
);
const NO_PASSWORD = endsIn(
  `proxy fastcgi uwsgi render first second last single multi low high band by tests? should must will has is no use`,
);
/** Endings that leave a name meaning the secret itself. */
const SAME_THING = new RegExp(
  `^(?:[-_]?${
    anyOf(
      `\\d{1,2} value val string str text plain(?:text)? raw b64 base(?:64)? hex data confirm(?:ation)? again new old prod(?:uction)? dev staging live test key token wo`,
    )
  })*$`,
  "i",
);
const OTHER_THING = new RegExp(
  `${
    anyOf(
      `ids? name type ur[il] path file dir arn ref hash digest sha\\d* fingerprint version prefix count length format etag checksum commit`,
    )
  }$`,
  "i",
);
const PARAMETER = /(?<=[?&#]|&amp;|%3F|%26)/y;
const WORD_REACH = 16;

function refine(strength: Strength, word: string, head: string, lead: string, tail: string): Strength | undefined {
  if (word === "key") {
    if (NO_SECRET_KEY.test(lead)) return;
    if (SECRET_KEY.test(lead)) strength = /(?:secret|api).?$/i.test(lead) ? "secret" : "key";
    else if (/^[A-Z][A-Z\d_]*_$/.test(head)) strength = "key";
  } else if (word === "token" && NO_SECRET_TOKEN.test(lead)) return;
  else if (word === "auth" && /^_|[-_]$/.test(head)) strength = "key";
  else if (strength === "password" && isShort(word) && NO_PASSWORD.test(head) && head !== "") return;
  if (!tail || SAME_THING.test(tail)) return strength;
  return OTHER_THING.test(tail) || strength === "hint" ? undefined : "hint";
}

/** The label built on the word from `start` to `end`, unless the name around it is for something else. */
export function readLabel(text: string, start: number, end: number, strength: Strength): Label | undefined {
  const isLatin = text.charCodeAt(end - 1) < 0x250;
  if (isLatin && !holdsAt(WORD_END, text, end)) return;
  const wordEnd = isLatin ? WORD_END.lastIndex : end;
  const word = text.slice(start, end).toLowerCase();
  if (isLatin && isShort(word) && !holdsAt(WORD_START, text, start)) return;
  const head = matchAt(HEAD, text, start)![1]!;
  if (head.startsWith("REDACTED_")) return;
  if (isShort(word) && head.length > WORD_REACH && isRandom(head)) return;
  const tail = isLatin ? matchAt(TAIL, text, wordEnd)![0] : "";
  const refined = refine(strength, word, head, text.slice(Math.max(0, start - WORD_REACH), start), tail);
  if (!refined) return;
  const from = start - head.length;
  const to = wordEnd + tail.length;
  return {
    strength: wordEnd > end && refined !== "hint" ? "key" : refined,
    name: text.slice(from, to),
    start: from,
    end: to,
  };
}

const SURE_WORDS = [LABEL_WORDS.password, LABEL_WORDS.secret, LABEL_WORDS.key, ["key"]].flat();

/** Whether `text` has a word in it on which more than a hint can be built. */
export function holdsLabel(text: string): boolean {
  const lower = text.toLowerCase();
  return SURE_WORDS.some((word) => lower.includes(word));
}

/** Whether `label` names a parameter of a URL or a form. */
export function isParameter(text: string, label: Label): boolean {
  return holdsAt(PARAMETER, text, label.start) || text[label.start - 1] === "%";
}
