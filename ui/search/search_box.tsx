import type { JSX } from "preact";
import { Icon } from "../components/icon.tsx";
import { amend, go, type Route, route } from "../route.ts";

const MATCHES = [["exact", "Exact text", "“ ”"], ["regex", "Regular expression", ".*"]] as const;

/** Puts the caret in the search box. Returns whether the page has one. */
export function focusSearch(): boolean {
  const input = document.querySelector<HTMLInputElement>("header [type=search]");
  input?.focus({ preventScroll: true });
  input?.select();
  return Boolean(input);
}

function search(change: Pick<Route, "text" | "match">): void {
  const { page, text, match } = route.value;
  if (page === "search") amend(change);
  else go({ page: "search", text, match, ...change });
}

/** Searches all history as the user types. */
export function SearchBox(): JSX.Element {
  const { text = "", match } = route.value;
  return (
    <div class="search-box" role="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label="Search your history"
        placeholder="Search your history"
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={(event) => search({ text: event.currentTarget.value })}
      />
      {!text && <kbd aria-hidden="true">/</kbd>}
      {MATCHES.map(([value, label, sign]) => (
        <button
          key={value}
          type="button"
          aria-label={label}
          title={label}
          aria-pressed={match === value}
          onClick={() => search({ match: match === value ? undefined : value })}
        >
          {sign}
        </button>
      ))}
    </div>
  );
}
