/** A digest's Markdown, drawn from its tokens. Whatever could load or lead anywhere is shown as text. */

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";

/** A longer file is shown as it is, since some inputs take the lexer time that grows faster than their length. */
const LONGEST_CHARS = 40_000;
const CITATION = /(?<!\w)\[(\d{1,15})\]/;
const NONE = "None.";

type Cite = (id: number) => ComponentChildren;

/** A section that has nothing to say is there for programs, and the ids under Citations are links where they stand. */
function withoutIdleSections(tokens: Token[]): Token[] {
  const blocks = tokens.filter(({ type }) => type !== "space");
  const cited = (at: number): string => blocks.slice(0, at).map(({ raw }) => raw).join("");
  const isIdle = (at: number): boolean => {
    const [heading, body, next] = blocks.slice(Math.max(at, 0), at + 3);
    if (heading?.type !== "heading" || !body || (next && next.type !== "heading")) return false;
    const text = body.raw.trim();
    return text === NONE || (/^[\d[\] ]+$/.test(text) && text.split(" ").every((id) => cited(at).includes(id)));
  };
  return blocks.filter((_, at) => !isIdle(at) && !isIdle(at - 1));
}

function table({ header, rows }: Tokens.Table, cite: Cite): JSX.Element {
  return (
    <table>
      <thead>
        <tr>{header.map((cell, at) => <th key={at}>{drawAll(cell.tokens, cite)}</th>)}</tr>
      </thead>
      <tbody>
        {rows.map((row, at) => <tr key={at}>{row.map((cell, at) => <td key={at}>{drawAll(cell.tokens, cite)}</td>)}
        </tr>)}
      </tbody>
    </table>
  );
}

function draw(token: MarkedToken, cite: Cite): ComponentChildren {
  const inside = (): ComponentChildren => drawAll("tokens" in token ? token.tokens : [], cite);
  switch (token.type) {
    case "heading":
      return <h4>{inside()}</h4>;
    case "paragraph":
      return <p dir="auto">{inside()}</p>;
    case "list":
      return token.ordered
        ? <ol start={token.start || 1}>{drawAll(token.items, cite)}</ol>
        : <ul>{drawAll(token.items, cite)}</ul>;
    case "list_item":
      return <li>{inside()}</li>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "blockquote":
      return <blockquote>{inside()}</blockquote>;
    case "table":
      return table(token, cite);
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code dir="ltr">{token.text}</code>;
    case "strong":
      return <b dir="auto">{inside()}</b>;
    case "em":
      return <i>{inside()}</i>;
    case "del":
      return <s>{inside()}</s>;
    case "hr":
      return <hr />;
    case "br":
      return <br />;
    case "space":
      return null;
    case "escape":
      return token.text;
    case "text":
      return token.tokens ? inside() : token.text.split(CITATION).map((part, at) => at % 2 ? cite(Number(part)) : part);
    default:
      return token.raw;
  }
}

function drawAll(tokens: Token[] = [], cite: Cite): ComponentChildren {
  return tokens.map((token) => draw(token as MarkedToken, cite));
}

/** `cite` draws an id that stands in square brackets. */
export function Markdown({ text, cite }: { text: string; cite: Cite }): JSX.Element {
  const tokens = useMemo(() => {
    try {
      return text.length > LONGEST_CHARS ? undefined : withoutIdleSections(Lexer.lex(text));
    } catch {
      // Nesting that is too deep for the lexer.
      return undefined;
    }
  }, [text]);
  return <div class="markdown">{tokens ? drawAll(tokens, cite) : <pre>{text}</pre>}</div>;
}
