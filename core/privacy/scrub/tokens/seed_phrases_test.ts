import assert from "node:assert/strict";
import { Random } from "../../../../tests/support/scrub/cases.ts";
import { scrub } from "../mod.ts";

const LANGUAGES =
  "english spanish french italian portuguese czech japanese korean simplified-chinese traditional-chinese";

Deno.test("a seed phrase goes in each language of BIP-39, however it is spelt and wherever it stands", async () => {
  const random = new Random("seed phrases");
  for (const language of LANGUAGES.split(" ")) {
    const { wordlist } = await import(`@scure/bip39/wordlists/${language}.js`);
    for (let lead = 0; lead < 40; lead++) {
      const phrase = Array.from({ length: 12 }, () => random.pick(wordlist)).join(
        language === "japanese" ? "\u3000" : " ",
      );
      for (const spelt of [phrase, phrase.normalize(), phrase.replace(/[\u0300-\u036f]/g, "").toUpperCase()]) {
        assert.equal(scrub(`${"=".repeat(lead)}${spelt}`), `${"=".repeat(lead)}[REDACTED_SEED_PHRASE]`, spelt);
      }
    }
  }
});

Deno.test("prose in those languages stays", () => {
  const texts = [
    "Mañana vamos a comprar pan, leche y fruta en el mercado del barrio antes de abrir la tienda.",
    "Nous allons acheter du fromage demain matin avant de partir pour la montagne avec les enfants.",
    "我们明天上午在公司开会，讨论新的产品计划和市场的发展方向。",
    "あしたは あさから ともだちと いっしょに こうえんへ いって おべんとうを たべる よていです",
  ];
  for (const text of texts) assert.equal(scrub(text), text);
});
