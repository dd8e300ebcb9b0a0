import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Rule } from "../../core/settings/schema.ts";
import { call, describe } from "../api.ts";
import { type ChipItem, Chips } from "../components/chips.tsx";
import { Button } from "../components/controls.tsx";
import { notify } from "../components/feedback.tsx";
import { Row } from "../components/layout.tsx";
import { readableHosts } from "../format.ts";
import { refresh } from "../live.ts";
import { changeRules } from "./change_rules.ts";

const NOUNS = { app: "app", domain: "site", title: "title" } as const;
const EXAMPLES = { app: "Another app's name", domain: "example.com", title: "Text in a title" } as const;

/** What a rule is about, as the user would write it. */
export const ruleText = ({ kind, value }: Pick<Rule, "kind" | "value">): string =>
  kind === "domain" ? readableHosts(value) : value;

function chipOf(rule: Rule): ChipItem {
  const text = ruleText(rule);
  const tag = rule.kind !== "title" ? undefined : rule.word ? "whole word" : "any part";
  const done = `${text} is no longer ${rule.include ? "chosen" : "excluded"}.`;
  return {
    key: `${tag} ${text}`,
    text,
    tag,
    remove: () => changeRules(done, () => call("removeRule", { id: rule.id })),
  };
}

/** One list of the user's own rules, with a field that adds to it. */
export function RuleList({ title, note, kind, include = false, rules }: {
  title: string;
  note?: string;
  kind: Rule["kind"];
  include?: boolean;
  rules: Rule[];
}): JSX.Element {
  const [value, setValue] = useState("");
  const [word, setWord] = useState(false);
  const [error, setError] = useState("");
  function edit(text: string): void {
    setValue(text);
    setError("");
  }
  async function add(event: Event): Promise<void> {
    event.preventDefault();
    try {
      const { warning } = await call("addRule", { kind, value, include, word });
      edit("");
      await refresh();
      if (warning) notify(warning, true);
    } catch (fault) {
      setError(describe(fault));
    }
  }
  const listed = rules.filter((rule) => rule.kind === kind && rule.include === include && !rule.preset);
  return (
    <div class="rules" role="group" aria-label={title}>
      <Row title={title} note={note}>
        {kind === "title" && (
          <label class="tick muted">
            <input type="checkbox" checked={word} onChange={(event) => setWord(event.currentTarget.checked)} />
            Whole word
          </label>
        )}
        <form class="field wide" onSubmit={add}>
          <input
            type="text"
            aria-label={`${NOUNS[kind]} to ${include ? "record" : "exclude"}`}
            aria-invalid={Boolean(error)}
            placeholder={EXAMPLES[kind]}
            autocomplete="off"
            spellcheck={false}
            value={value}
            onInput={(event) => edit(event.currentTarget.value)}
          />
          <Button submit disabled={!value.trim()}>Add</Button>
          {error && <p class="field-error" role="alert">{error}</p>}
        </form>
      </Row>
      <div class="cluster">
        <Chips items={listed.map(chipOf)} />
      </div>
    </div>
  );
}
