/** One thing that was typed, selected or on screen in a visit. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Hit } from "../../core/history/answers.ts";
import { detailsOf } from "../../core/base/event_details.ts";
import { call } from "../api.ts";
import { type Highlights, kindOf, Marked } from "../components/captured.tsx";
import { Button } from "../components/controls.tsx";
import { copy } from "../components/feedback.tsx";
import { Icon } from "../components/icon.tsx";
import { Loaded } from "../components/layout.tsx";
import { clockBeside, plural } from "../format.ts";
import { moveOn } from "../place/anchor.ts";
import { type Reveal, route, termOf } from "../route.ts";
import { useLoaded } from "../use_answer.ts";

interface EntryProps {
  /** As a visit lists it, so a snapshot has only the lines that were new. */
  event: Hit;
  /** The visit does not list it, since it is a draft or shows nothing new. A search can still lead to it. */
  unlisted: boolean;
  /** When the visit began. */
  began: string;
  marks?: Highlights;
  /** Set if a search led to this entry. */
  found?: Reveal;
}

/** The snapshots that are open. They are kept outside the rows, which are dropped when far from the screen. */
const opened = new Set<number>();

/** The text, with a button that copies all of it. It scrolls to the match that a search led to. */
function Body({ text, found, children }: { text: string; found?: Reveal; children: ComponentChildren }): JSX.Element {
  const body = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => {
    if (!found || found.shown === "match") return;
    // The row scrolls to itself as it opens, which may be in this same turn.
    const frame = requestAnimationFrame(() => {
      found.shown = "match";
      const mark = body.current!.querySelector(".fresh mark") ?? body.current!.querySelector("mark") ?? body.current!;
      moveOn(() => {
        if (mark.getBoundingClientRect().bottom > innerHeight) mark.scrollIntoView({ block: "center" });
      });
    });
    return () => cancelAnimationFrame(frame);
  }, [found]);
  return (
    <div class="entry-body">
      <pre dir="auto" ref={body}>{children}</pre>
      <Button look="quiet" icon="copy" label="Copy this text" onClick={() => copy(text)} />
    </div>
  );
}

/** `text` cut into runs of lines that are all in `fresh`, or all not. A blank line goes with the one before. */
function runsOf(text: string, fresh: Set<string>): { from: number; to: number; isFresh: boolean }[] {
  const runs: ReturnType<typeof runsOf> = [];
  let from = 0;
  for (const line of text.split("\n")) {
    const to = Math.min(from + line.length + 1, text.length);
    const last = runs.at(-1);
    if (last && (!line.trim() || last.isFresh === fresh.has(line))) last.to = to;
    else runs.push({ from, to, isFresh: fresh.has(line) });
    from = to;
  }
  return runs;
}

/** The whole screen as it was, with the lines in `fresh` marked as new. */
function Screen({ id, fresh, found }: { id: number; fresh: string[]; found?: Reveal }): JSX.Element {
  const answer = useLoaded(`${id}`, () => call("visitEvents", { id, ...termOf(route.value) }));
  return (
    <Loaded answer={answer} lines={2}>
      {({ events: [event], marks }) => {
        const text = event?.text ?? "";
        const highlights = new Map(marks);
        return (
          <Body text={text} found={found}>
            {runsOf(text, new Set(fresh)).map(({ from, to, isFresh }) => (
              <span key={from} class={isFresh ? "lines fresh" : "lines"} title={isFresh ? "New on screen" : undefined}>
                <Marked text={text} marks={highlights} from={from} to={to} />
              </span>
            ))}
            {event?.truncated && " […]"}
          </Body>
        );
      }}
    </Loaded>
  );
}

function Time({ event, began }: Pick<EntryProps, "event" | "began">): JSX.Element {
  return <time class="figure" dateTime={event.ts}>{clockBeside(began, event.ts)}</time>;
}

function Snapshot({ event, unlisted, began, found }: EntryProps): JSX.Element {
  const [open, setOpen] = useState(opened.has(event.id) || Boolean(found));
  function toggle(next: boolean): void {
    opened[next ? "add" : "delete"](event.id);
    setOpen(next);
  }
  const fresh = unlisted ? [] : event.text!.split("\n").filter((line) => line.trim());
  return (
    <details open={open} onToggle={({ currentTarget }) => toggle(currentTarget.open)}>
      <summary class="entry-head">
        <Icon name="right" />
        <b>{kindOf(event).name}</b>
        <span class="clip">
          {detailsOf(event).map((detail) => (
            <span key={detail}>
              <bdi>{detail}</bdi>
              {" · "}
            </span>
          ))}
          {fresh.length
            ? (
              <>
                {plural(fresh.length, "new line")} · <bdi>{fresh[0]}</bdi>
              </>
            )
            : "No new lines"}
        </span>
        <Time event={event} began={began} />
      </summary>
      {open && <Screen id={event.id} fresh={fresh} found={found} />}
    </details>
  );
}

function Written({ event, unlisted, began, marks, found }: EntryProps): JSX.Element {
  const { name, icon } = kindOf(event);
  const facts = [event.element?.label && `in ${event.element.label}`, ...detailsOf(event), unlisted && "changed later"];
  return (
    <>
      <div class="entry-head">
        <Icon name={icon} />
        <b>{unlisted ? "Draft" : name}</b>
        <bdi class="clip">{facts.filter(Boolean).join(", ")}</bdi>
        <Time event={event} began={began} />
      </div>
      <Body text={event.text!} found={found}>
        <Marked text={event.text!} marks={marks} />
        {event.truncated && " […]"}
      </Body>
    </>
  );
}

export function Entry(props: EntryProps): JSX.Element {
  return (
    <li class="entry">{props.event.kind === "content.snapshot" ? <Snapshot {...props} /> : <Written {...props} />}</li>
  );
}
