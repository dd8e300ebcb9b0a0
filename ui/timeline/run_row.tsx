import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../components/icon.tsx";
import { clock, duration, plural } from "../format.ts";
import { holdsVisit, keyOf, type Run } from "./rows.ts";
import type { Reveal } from "../route.ts";
import { isOpen, VisitRow } from "./visit_row.tsx";

/** What the user chose for each run. It is kept outside the rows, which are dropped when far from the screen. */
const chosen = new Map<string, boolean>();

/** A run of brief visits as one line, which opens to all of them. */
export function RunRow({ run, reveal }: { run: Run; reveal?: Reveal }): JSX.Element {
  const { start, visits } = run;
  const key = keyOf(run);
  const [open, setOpen] = useState(holdsVisit(run, reveal?.visit) || (chosen.get(key) ?? visits.some(isOpen)));
  function toggle(): void {
    chosen.set(key, !open);
    setOpen(!open);
  }
  const apps = new Set(visits.map(({ app }) => app.name));
  const seconds = visits.reduce((sum, visit) => sum + visit.seconds, 0);
  return (
    <li class="run">
      <button type="button" class="visit-head" id={key} data-row aria-expanded={open} onClick={toggle}>
        <time class="muted figure" dateTime={start}>{clock(start)}</time>
        <span class="badge run-badge">
          <Icon name={open ? "down" : "layers"} />
        </span>
        <span class="visit-name">
          <span class="clip">{plural(visits.length, "short visit")}</span>
          <bdi class="clip muted">{[...apps].join(", ")}</bdi>
        </span>
        <span class="muted figure">{seconds ? duration(seconds) : ""}</span>
      </button>
      {open && <ul>{visits.map((visit) => <VisitRow key={visit.id} visit={visit} reveal={reveal} />)}</ul>}
    </li>
  );
}
