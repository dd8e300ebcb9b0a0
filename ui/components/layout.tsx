/** The frame of a page, and its empty, loading and error states. */

import type { ComponentChildren, JSX } from "preact";
import type { Loading } from "../use_answer.ts";
import { inPageWords } from "../words.ts";
import { Button } from "./controls.tsx";
import { Icon, type IconName } from "./icon.tsx";

/** One of daybook's own messages, in the page's words and with its `code` set as such. */
export function Message({ text = "" }: { text?: string }): JSX.Element {
  return <>{inPageWords(text).split(/`([^`]+)`/).map((part, at) => at % 2 ? <code key={at}>{part}</code> : part)}</>;
}

/** A page of one column. */
export function Page({ title, lead, actions, children }: {
  title: string;
  lead?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="page">
      <div class="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <p class="muted">{lead}</p>}
        </div>
        <div class="cluster">{actions}</div>
      </div>
      {children}
    </div>
  );
}

/** A titled card, most often of Rows. */
export function Section({ title, note, actions, children }: {
  title: string;
  note?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="section" aria-label={title}>
      <div class="section-head">
        <div>
          <h2>{title}</h2>
          {note && <p class="muted">{note}</p>}
        </div>
        {actions}
      </div>
      <div class="card">{children}</div>
    </section>
  );
}

/** A line of a Section: what it is on the left, and its controls on the right. */
export function Row({ title, note, before, children }: {
  title: string;
  note?: ComponentChildren;
  before?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="row">
      {before}
      <div class="row-text">
        <bdi class="row-title">{title}</bdi>
        {note && <div class="muted">{note}</div>}
      </div>
      {children}
    </div>
  );
}

/** Says why there is nothing to show, and offers what to do. */
export function Empty({ icon, title, note, children }: {
  icon: IconName;
  title: string;
  note?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="empty" role={icon === "alert" ? "alert" : undefined}>
      <span class="empty-icon">
        <Icon name={icon} />
      </span>
      <h2>{title}</h2>
      {note && <p class="muted">{note}</p>}
      <div class="cluster">{children}</div>
    </div>
  );
}

/** Grey lines that stand for what is loading. They fade in only if it takes a while. */
export function Skeleton({ lines = 5 }: { lines?: number }): JSX.Element {
  return (
    <div class="skeleton" role="status" aria-label="Loading">
      {Array.from({ length: lines }, (_, line) => <span key={line} />)}
    </div>
  );
}

/** Draws an answer once it is there, and until then its loading or error state. */
export function Loaded<T>({ answer, lines, children }: {
  answer: Loading<T>;
  lines?: number;
  children(data: T): ComponentChildren;
}): JSX.Element {
  if (answer.error !== undefined) {
    return (
      <Empty icon="alert" title="That did not work" note={<Message text={answer.error} />}>
        <Button onClick={answer.retry}>Try again</Button>
      </Empty>
    );
  }
  return answer.data === undefined ? <Skeleton lines={lines} /> : <>{children(answer.data)}</>;
}
