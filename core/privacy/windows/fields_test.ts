import assert from "node:assert/strict";
import { createFields } from "./fields.ts";

const field = (more) => ({
  key: "f",
  role: "text_field",
  label: "",
  hints: [],
  editable: true,
  secure: false,
  frames: [],
  ...more,
});
const secret = (more) => createFields().isSecret("w", field(more));
const list = (text) => text.split(/[|\n]/).map((item) => item.trim());

/** The values that are kept of boxes filled in turn. */
function kept(boxes, fields = createFields()) {
  return boxes.filter(([label, value], key) => !fields.isPiece("w", field({ key, label }), value)).map(([, value]) =>
    value
  );
}

Deno.test("labels and hints name a secret in many languages", () => {
  const labels = list(
    `Password | Confirm new password * | Passphrase | PIN | Enter your PIN | One-time code | CVV2 | CVC
    Card number | Security code | 6-digit code | Enter the code we sent to your phone | Recovery phrase | Benutzerkennwort
    Passwort wiederholen | Kreditkartennummer | Mot de passe | Cryptogramme visuel | Contraseña | Código de verificación
    Senha | Wachtwoord | Hasło | Şifreniz | ŞİFRE | Lösenord | Salasana | Введите пароль | Код из СМС | Κωδικός πρόσβασης
    请输入密码 | 短信验证码 | パスワード | ﾊﾟｽﾜｰﾄﾞ | セキュリティコード | 비밀번호를 입력하세요 | كلمة المرور | סיסמה | पासवर्ड
    รหัสผ่าน | Mật khẩu | Kata sandi`,
  );
  for (const label of labels) assert.ok(secret({ label }), label);
  const hints = list(
    "current-password | one-time-code | cc-csc | cc-number | txtpassword | userPin | otp_1 | cardNumber | pass",
  );
  for (const hint of hints) assert.ok(secret({ label: "Required", hints: [hint] }), hint);
});

Deno.test("labels that only mention one, or look like one, do not", () => {
  const labels = list(
    `Search passwords help | Passwörter durchsuchen | Shipping address | Opinion | Pin title | Spinner size
    Boarding pass | Passport number | Order number | Postal code | Promo code | Palabras clave | Parole chiave | Card title
    Email for the password reset link | Message #password-help | Type here. Never share your password | Passwordless email`,
  );
  for (const label of labels) assert.ok(!secret({ label }), label);
  assert.ok(!secret({ role: "text_area", label: "reset_password.ts" }));
  assert.ok(!secret({ role: "terminal", label: "password" }));
});

Deno.test("a field that was once secure stays so, also when the page swaps the input", () => {
  const fields = createFields();
  const box = { label: "Magic word", frames: ["https://a.example/in?step=1"] };
  assert.ok(fields.isSecret("w", field({ ...box, secure: true })));
  assert.ok(fields.isSecret("w", field({ ...box, label: "Shown" })));
  assert.ok(fields.isSecret("w", field({ ...box, key: "swapped", frames: ["https://a.example/in?step=2"] })));
  assert.ok(!fields.isSecret("w", field({ ...box, key: "user", label: "User" })));
  assert.ok(!fields.isSecret("w", field({ ...box, key: "later", frames: ["https://a.example/home"] })));
});

Deno.test("a plain box that has shown a row of dots is a secret's", () => {
  const fields = createFields();
  assert.ok(!fields.isMasked("w", field(), "**/*.ts") && !fields.isSecret("w", field()));
  assert.ok(fields.isMasked("w", field(), "••••••") && fields.isSecret("w", field()));
});

Deno.test("a terminal is secret only while secure input is on", () => {
  const fields = createFields();
  assert.ok(fields.isSecret("w", field({ role: "terminal", secure: true })));
  assert.ok(!fields.isSecret("w", field({ role: "terminal" })));
});

Deno.test("a card or code split over boxes is not kept, and order numbers are", () => {
  const card = ["4539", "1488", "0343", "6467"];
  for (const label of [() => "", (i) => `Part ${i}`, () => "Card", () => "••••", () => "Kreditkarte"]) {
    assert.deepEqual(kept(card.map((value, i) => [label(i), value])), []);
  }
  assert.deepEqual(kept([..."82K913"].map((value, i) => [`Digit ${i + 1}`, value])), []);
  assert.deepEqual(kept([["", "3782"], ["", "822463"], ["", "10005"], ["Code", "482913"]]), []);
  const harmless = [["Order number", "482913"], ["Quantity", "2"], ["Year", "2027"], ["ZIP code", "94110"], [
    "",
    "112-4829131",
  ]];
  assert.deepEqual(kept(harmless), harmless.map(([, value]) => value));
});

Deno.test("boxes with labels that sound harmless are known by standing in a row", () => {
  const card = ["4539", "1488", "0343", "6467"];
  assert.deepEqual(kept(card.map((value) => ["Payment", value])), ["4539"]);
  const fields = createFields();
  const boxes = ["Első", "Második", "Harmadik", "Negyedik"].map((label, i) => [label, card[i]]);
  assert.deepEqual(kept(boxes, fields), ["4539", "1488"]);
  assert.deepEqual(kept(boxes, fields), []);
});

Deno.test("a web terminal's hidden input is a secret's field, by its class or its label", () => {
  const frames = ["https://shell.example/"];
  assert.ok(secret({ role: "text_area", label: "Shell", classes: ["a", "xterm-helper-textarea"], frames }));
  for (const label of ["Terminal input", "Terminal 1, bash"]) assert.ok(secret({ label, frames }), label);
  assert.ok(!secret({ label: "Terminal 2", classes: ["terminal"], frames }));
  assert.ok(!secret({ role: "terminal", label: "Terminal 1, bash" }));
});
