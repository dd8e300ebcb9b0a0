import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Random } from "../../../tests/support/scrub/cases.ts";
import { withoutGarbledSecrets } from "./garbled.ts";

const stricter = (text) => withoutGarbledSecrets(text).replace(/\[REDACTED_\w+\]/g, "█");

Deno.test("secrets are removed as OCR spells them", () => {
  const misread = {
    "use ghp R71Oa8Kq2Zx 9Lm4 Tt0Vb7Nc1Xy5Pw3Hs before lunch": "use █ before lunch",
    "DB PASSWORD=kettlejuniper": "DB PASSWORD=█",
    "  smtp_passt kettlejuniper": "  smtp_passt █",
    "charge 378? 6OO654 10832 today": "charge █ today",
    "postgres://app:Raven8199orchid@db,example,com/orders": "postgres://app:█@db,example,com/orders",
    "the deploy finished with the key Zx81kQp0Lm3Nv7Rt5\nWy9 Bc2\nListening again":
      "the deploy finished with the key █\nListening again",
  };
  for (const [text, kept] of Object.entries(misread)) assert.equal(stricter(text), kept);
});

Deno.test("errors, paths and code are left as they are", () => {
  const plain = [
    "src/cart/total.ts:42:17 - error TS2345: Argument of type 'string' is not assignable",
    'django.db.utils.OperationalError: connection to "localhost" (127.0.0.1), port 5432 failed',
    "2027-03-10 09:14:05 GET http://localhost:3000/api/v2/orders 502",
    "const token = await getToken();",
    "class AuthenticationTokenProviderFactory extends AbstractBean {",
  ].join("\n");
  assert.equal(stricter(plain), plain);
});

Deno.test("no part of a token is left, wherever two spaces fall in it", () => {
  const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  const place = fc.integer({ min: 1, max: 35 });
  fc.assert(
    fc.property(fc.nat(), place, place, (seed, first, second) => {
      const body = new Random(`${seed}`).chars(letters, 36);
      const read = [...body].map((letter, at) => at === first || at === second ? ` ${letter}` : letter).join("");
      return stricter(`try ghp ${read} today`).replace(/try|ghp|today|\W/g, "").length < 8;
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("a long hostile text is worked through", () => {
  for (const piece of ["a1 ", "Zx81kQp0Lm3 ", "//a:", "pass=", "1 ", "aB3", "abandon "]) {
    assert.ok(stricter(piece.repeat(60_000 / piece.length)).length > 0);
  }
});
