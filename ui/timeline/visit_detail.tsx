/** All of one visit: its address, what was typed and selected, and what came on screen. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Hit, TimelineVisit } from "../../core/history/answers.ts";
import { call } from "../api.ts";
import { serialOf } from "../device.ts";
import { type Highlights, Marked } from "../components/captured.tsx";
import { Button } from "../components/controls.tsx";
import { act, copy } from "../components/feedback.tsx";
import { Loaded } from "../components/layout.tsx";
import { readableHosts, siteOf } from "../format.ts";
import { type Reveal, route, termOf } from "../route.ts";
import { useLoaded } from "../use_answer.ts";
import { Entry } from "./entry.tsx";

interface Events {
  events: Hit[];
  marks: Highlights;
  more: boolean;
  /** The event that a search led to, if the visit would not list it. */
  unlisted?: Hit;
}

/** At least `pages` pages of the visit's events, and on to the event `sought`, which is among them in any case. */
async function loadEvents(id: number, pages: number, sought = 0): Promise<Events> {
  const term = termOf(route.value);
  const answers = [await call("visitEvents", { id, ...term })];
  const goesOn = ({ next, events }: typeof answers[0]): boolean =>
    Boolean(next) && (answers.length < pages || serialOf(events.at(-1)!.id) < serialOf(sought));
  while (goesOn(answers.at(-1)!)) {
    answers.push(await call("visitEvents", { id, cursor: answers.at(-1)!.next, ...term }));
  }
  const more = Boolean(answers.at(-1)!.next);

  const listed = answers.some(({ events }) => events.some((event) => event.id === sought));
  // It may have been erased since the search.
  const extra = sought && !listed
    ? await call("visitEvents", { id: sought, ...term }).catch(() => undefined)
    : undefined;
  if (extra) answers.push(extra);
  const events = answers.flatMap(({ events }) => events).filter(({ text }) => text);
  events.sort((a, b) => Date.parse(a.ts) - Date.parse(b.ts) || serialOf(a.id) - serialOf(b.id));
  return { events, marks: new Map(answers.flatMap(({ marks }) => marks)), more, unlisted: extra?.events[0] };
}

/** It is a button and not an anchor, since a browser would connect to an anchor's site before any click. */
function Address({ url, marks }: { url: string; marks?: Highlights }): JSX.Element {
  const text = <bdi>{marks?.has(url) ? <Marked text={url} marks={marks} /> : readableHosts(url)}</bdi>;
  const open = (): Promise<void> => act(() => call("openAddress", { url }));
  return (
    <p class="address">
      {siteOf(url)
        ? <button type="button" role="link" title="Open in the browser" onClick={open}>{text}</button>
        : text}
      <Button look="quiet" icon="copy" label="Copy this address" onClick={() => copy(url)} />
    </p>
  );
}

export function VisitDetail({ visit, found }: { visit: TimelineVisit; found?: Reveal }): JSX.Element {
  const [pages, setPages] = useState(1);
  const key = JSON.stringify([visit.end, visit.counts, pages, found?.event]);
  const answer = useLoaded(key, () => loadEvents(visit.id, pages, found?.event));
  const { events = [], marks, unlisted } = answer.data ?? {};
  const target = events.find(({ id }) => id === found?.event) ?? events.find(({ text }) => marks?.has(text!));
  return (
    <div class="detail">
      {visit.window.url && <Address url={visit.window.url} marks={marks} />}
      <Loaded answer={answer} lines={2}>
        {({ more }) => (
          <>
            <ul>
              {events.map((event) => (
                <Entry
                  key={event.id}
                  event={event}
                  unlisted={event === unlisted}
                  began={visit.start}
                  marks={marks}
                  found={event === target ? found : undefined}
                />
              ))}
            </ul>
            {!events.length && (
              <p class="muted">
                {visit.textless
                  ? "This app exposed no text, so only the time is known. Doctor says how to have it read."
                  : "No text was kept of this visit."}
              </p>
            )}
            {more && <Button onClick={() => setPages(2 * pages + 1)}>Show more of this visit</Button>}
          </>
        )}
      </Loaded>
    </div>
  );
}
