/** The digests and roll-ups, newest first. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Listed } from "../../core/operations/digests/list.ts";
import { call } from "../api.ts";
import { Button, Segments } from "../components/controls.tsx";
import { act, ask } from "../components/feedback.tsx";
import { Empty, Loaded, Page } from "../components/layout.tsx";
import { Menu } from "../components/menu.tsx";
import { More } from "../components/when_near.tsx";
import { citation } from "./citation.tsx";
import { Markdown } from "./markdown.tsx";
import { clock, dayName, stretch } from "../format.ts";
import { goToSpan } from "../route.ts";
import { setOption } from "../settings/option.tsx";
import { useAnswer } from "../use_answer.ts";
import { writeDue } from "./write_due.ts";

const PAGE = 40;
const KINDS = [[undefined, "All"], ["15m", "Digests"], ["6h", "Roll-ups"]] as const;

// These outlive the page, so that Back from the timeline finds it as it was.
const sought = signal("");
const kind = signal<Listed["kind"] | undefined>(undefined);
const limit = signal(PAGE);
const opened = signal<Record<string, boolean>>({});

async function remove({ id, kind, start, end }: Listed): Promise<void> {
  const title = `Delete this ${kind === "6h" ? "roll-up" : "digest"}?`;
  const rollUp = kind === "6h" ? "" : " Its roll-up is written again without it.";
  const body = <p>{stretch(start, end)}. It will not be written again. The history that it sums up stays.{rollUp}</p>;
  if (await ask({ title, body, action: "Delete", danger: true })) await act(() => call("deleteDigest", { id }));
}

function Card({ digest, first }: { digest: Listed; first: boolean }): JSX.Element {
  const { id, start, end, title, description, edited, text } = digest;
  const open = opened.value[id] ?? first;
  const hours = `${clock(start)} – ${clock(end)}`;
  const items = [
    {
      label: "Show in timeline",
      icon: "clock",
      run: () => goToSpan({ since: Date.parse(start), until: Date.parse(end) }),
    },
    { label: "Show the file", icon: "folder", run: () => act(async () => (await call("revealDigest", { id })).path) },
    { label: "Delete…", icon: "trash", run: () => remove(digest) },
  ] as const;
  return (
    <li class="digest">
      <div class="digest-head">
        <h3>
          <button
            type="button"
            data-row
            id={`digest-${id}`}
            aria-expanded={open}
            onClick={() => opened.value = { ...opened.value, [id]: !open }}
          >
            <time class="muted figure" dateTime={start}>{hours}</time>
            <span class="digest-title">
              <bdi class="clip">{title || "Untitled"}</bdi>
              {digest.kind === "6h" && <span class="digest-tag roll-up">Roll-up</span>}
              {edited && <span class="digest-tag">Edited</span>}
            </span>
            <bdi class="digest-description muted">{description}</bdi>
          </button>
        </h3>
        <Menu label={`Actions for ${hours}`} items={[...items]} />
      </div>
      {open && <Markdown text={text} cite={citation} />}
    </li>
  );
}

const TURNED_ON = "Digests are on. They are plain files, and not encrypted as the history is.";
const turnOn = (): Promise<void> => act(async () => await setOption("digests.enabled", true) && TURNED_ON);

function Nothing({ enabled }: { enabled: boolean }): JSX.Element {
  if (sought.value.trim() || kind.value) return <Empty icon="search" title="No digest matches" />;
  if (enabled) {
    const note = "One is written when a stretch with activity has ended, while daybook is recording.";
    return (
      <Empty icon="clock" title="No digests yet" note={note}>
        <Button onClick={writeDue}>Write those that are due</Button>
      </Empty>
    );
  }
  const note = "A digest sums up a few minutes of work. The built-in writer needs no model and sends nothing anywhere.";
  return (
    <Empty icon="pen" title="Digests are off" note={note}>
      <Button look="primary" onClick={turnOn}>Turn on digests</Button>
    </Empty>
  );
}

export function Digests(): JSX.Element {
  const answer = useAnswer("listDigests", { text: sought.value, kind: kind.value, limit: limit.value }, { live: true });
  return (
    <Page
      title="Digests"
      actions={
        <>
          <input
            type="text"
            aria-label="Search digests"
            placeholder="Search digests"
            autocomplete="off"
            spellcheck={false}
            value={sought.value}
            onInput={(event) => sought.value = event.currentTarget.value}
          />
          <Segments label="Kind" value={kind.value} options={KINDS} onChange={(chosen) => kind.value = chosen} />
        </>
      }
    >
      <Loaded answer={answer}>
        {({ digests, enabled, next }) => (
          <>
            {!digests.length && <Nothing enabled={enabled} />}
            {digests.length > 0 && !enabled && (
              <p class="digest-note">
                Digests are off, so no new ones are written. <Button onClick={turnOn}>Turn on digests</Button>
              </p>
            )}
            {byDay(digests).map(([day, own]) => (
              <section class="section" key={day} aria-label={day}>
                <h2 class="section-head">{day}</h2>
                <ul class="card">
                  {own.map((digest) => <Card key={digest.id} digest={digest} first={digest === digests[0]} />)}
                </ul>
              </section>
            ))}
            {next && <More page={next} onReach={() => limit.value = 2 * digests.length} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

/** A roll-up stands where it ends, so it goes by the day on which it does. */
function byDay(digests: Listed[]): [string, Listed[]][] {
  const days = new Map<string, Listed[]>();
  for (const digest of digests) {
    const day = dayName(Date.parse(digest.end) - 1);
    days.set(day, [...days.get(day) ?? [], digest]);
  }
  return [...days];
}
