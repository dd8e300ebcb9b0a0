import assert from "node:assert/strict";
import { settingsSchema } from "../../settings/schema.ts";
import { PRESETS } from "./presets.ts";
import { compileRules } from "./mod.ts";
import { wordTest } from "./title_words.ts";

const list = [...settingsSchema.parse({}).rules.list, ...PRESETS.flatMap(({ rules }) => rules)];
const rules = compileRules(
  settingsSchema.parse({ rules: { list: list.map((rule, at) => ({ ...rule, id: at + 1 })) } }).rules,
);
const blocked = (title) => rules.blocksWindow({ app: { id: "viewer", name: "Viewer" }, title }) !== undefined;
const titles = (text) => text.trim().split(/\s*\|\s*/);

Deno.test("words match in file names, as plurals, and joined in any way", () => {
  const missed = titles(String.raw`
    bank statement.pdf | Bank statements | lab results.pdf | Passwords.xlsx - LibreOffice Calc | lab result.PDF
    | 2026-03_bank_statement.pdf | bank-statements-2026.csv | BankStatement2026.pdf | bank%20statement.pdf
    | Bank.Statement.March.pdf | *~/Documents/passwords.txt - Mousepad | C:\Users\kim\wifi_password.docx | MyPasswords.ods
    | my_passwords - Excel | ~/Documents/lab-results/march.pdf | ~/Documents/Passwords | password.txt (~/src) - gedit
    | Medical_Records.zip | 2026passwords.csv | MyChart_Summary.pdf | patient-portal | bank_statement.html
    | passwords.txt - main.go | Password - reset.ts | ＰＡＳＳＷＯＲＤＳ.txt | passwords.json`).filter((title) =>
    !blocked(title)
  );
  assert.deepEqual(missed, []);
});

Deno.test("the names of code and longer words do not", () => {
  const hit = titles(String.raw`
    reset_password.ts | passwords.py - app | bank_statement.rb | LabResults.java | lab-results.component.tsx
    | password.test.ts | password.rs:12 | reset_password.html | password.c (~/src) - VIM | main.ts - password-service - Code
    | kim@desk: ~/src/password | fix/reset-password | user.password() | usePassword hook | Passwordless | 1Password review
    | C:\src\passwords\Hash.cs | collab results | password.ts~ | passwords_controller.rb | [password.go]`).filter(
    blocked,
  );
  assert.deepEqual(hit, []);
});

Deno.test("one word gains a plural but does not lose its ending, and signs in a rule stay signs", () => {
  assert.deepEqual(["diaries.odt", "diary", "diar"].map(wordTest("diary")), [true, true, false]);
  assert.deepEqual(["News", "New tab"].map(wordTest("news")), [true, false]);
  assert.deepEqual(["C++ notes", "C notes"].map(wordTest("c++")), [true, false]);
});
