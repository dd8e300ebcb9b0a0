import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Lexer } from "marked";
import { UserError } from "../../base/errors.ts";
import { bodyOf, withoutPrior } from "../sections.ts";
import { draftOf } from "./reply.ts";

const builtin = {
  title: "Built in",
  description: "You worked.",
  sections: new Map([["Summary", "Its summary."], ["Open items", "- Its item [7]"], ["Citations", "[7]"]]),
};
const draft = (reply, given = {}) => draftOf(reply, { own: "[7] a.ts\n[8] b", maySuggest: true, ...given }, builtin);

Deno.test("a bare sentence is given all the structure that it lacks", () => {
  const { title, description, sections } = draft("You fixed a.ts.");
  assert.deepEqual([title, description], ["Built in", "You worked."]);
  assert.equal(
    bodyOf(sections),
    "## Summary\n\nYou fixed a.ts.\n\n## Prior context\n\nNone.\n\n## Open items\n\n- Its item [7]\n\n" +
      "## Names and paths\n\nNone.\n\n## Citations\n\n[7]",
  );
});

Deno.test("the ways in which models wrap and head an answer all read alike", () => {
  const body = "## Summary\nDid it [8].\n## Open items\n- Tests";
  for (
    const reply of [
      `---\ntitle: Billing\napps: [invented]\n---\n${body}`,
      `\ufeff---\r\ntitle: "Billing"\r\n---\r\n${body.replaceAll("\n", "\r\n")}`,
      `<think>Hm.</think>\n\`\`\`markdown\n---\ntitle: Billing\n---\n${body}\n\`\`\``,
      `---\ntitle: Billing\ndescription: You did this: and that\n---\n${body}`,
      `Here is the digest:\n\n---\ntitle: Billing\n---\n${body}`,
      "# Billing\n\n### summary:\nDid it [8].\n**Open Items**\n- Tests",
    ]
  ) {
    const { title, sections } = draft(reply);
    const read = [title, ...["Summary", "Open items", "Citations"].map((heading) => sections.get(heading))];
    assert.deepEqual(read, ["Billing", "Did it [8].", "- Tests", "[8]"], reply);
  }
});

Deno.test("a refusal is no digest, nor is a model's answer that has none of the form", () => {
  for (
    const reply of [
      "I can’t read those files.",
      "I'm sorry, but I cannot help with that.",
      "---\ntitle: No access\n---\n## Summary\nI don't have access to the material.",
      "Not logged in · Please run /login",
    ]
  ) assert.throws(() => draft(reply), /no digest/, reply);
  assert.throws(() => draft("Das kann ich leider nicht tun.", { needsForm: true }), /no digest/);
  for (const summary of ['You wrote "I cannot come".', "Error: ENOENT came up twice."]) {
    assert.equal(draft(`## Summary\n${summary}`, { needsForm: true }).sections.get("Summary"), summary);
  }
});

Deno.test("a writer that says that nothing is open is believed", () => {
  assert.match(bodyOf(draft("Done.\n## Open items\nNone.").sections), /## Open items\n\nNone\./);
});

Deno.test("invented citations, addresses, images and HTML do not stay", () => {
  const reply =
    "See [7, 99] [100] `x[0]` https://u:p@a.example/p?q=1. ![i](https://b.example/i.png) <img src=//c.example> `<b>`";
  assert.equal(draft(reply).sections.get("Summary"), "See [7] `x[0]` a.example. i \\<img src=//c.example> `<b>`");
});

Deno.test("a suggestion is dropped when one was made within the hour", () => {
  const reply = "Done.\n## Automation suggestion\nA script.";
  assert.equal(draft(reply).sections.get("Suggested automation"), "A script.");
  assert.doesNotMatch(bodyOf(draft(reply, { maySuggest: false }).sections), /script/);
});

Deno.test("names that only the previous digest knew stand in the prior context alone", () => {
  const reply =
    "---\ntitle: After SHOP-412\n---\nYou went on from SHOP-412. You edited a.ts.\n## Names and paths\n- a.ts\n- old_plan.md";
  const { title, sections } = draft(reply, { prior: "┆ SHOP-412, old_plan.md and a.ts. You edited them." });
  assert.deepEqual(
    [title, ...["Summary", "Prior context", "Names and paths"].map((heading) => sections.get(heading))],
    ["Built in", "You edited a.ts.", "You went on from SHOP-412.\n- old_plan.md", "- a.ts"],
  );
});

Deno.test("whatever is printed, every section stands once, and the prior context can be taken out", async () => {
  const pieces = fc.constantFrom(
    "\n",
    "\n",
    "```",
    "~~~",
    "## ",
    "# ",
    "---",
    "Summary",
    "Prior context",
    "title: ",
    "a",
    " ",
    "[",
    "]",
    "<",
    "**",
    "- ",
    " old_plan.md ",
  );
  await fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30 }), (parts) => {
      let made;
      try {
        made = draft(parts.join(""), { prior: "old_plan.md" });
      } catch (error) {
        return assert.ok(error instanceof UserError);
      }
      const body = bodyOf(made.sections);
      for (const heading of ["Summary", "Prior context", "Open items", "Citations"]) {
        assert.ok(Lexer.lex(body).some(({ type, text }) => type === "heading" && text === heading), heading);
      }
      assert.doesNotMatch(made.title + withoutPrior(body), /old_plan/);
    }),
    { seed: 7, numRuns: 1500 },
  );
});
