import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TimelineVisit } from "../../core/history/answers.ts";
import type { Preview } from "../../core/operations/history/visits.ts";
import { device } from "../api.ts";
import { AppBadge } from "../components/app_badge.tsx";
import { kindOf } from "../components/captured.tsx";
import { Icon } from "../components/icon.tsx";
import { Menu, type MenuItem } from "../components/menu.tsx";
import { deviceOf } from "../device.ts";
import { confirmErase, confirmExclude } from "../erase.tsx";
import { clock, duration, siteOf, titleOf } from "../format.ts";
import { moveOn } from "../place/anchor.ts";
import type { Reveal } from "../route.ts";
import { keyOf } from "./rows.ts";
import { Screenshot } from "./screenshot.tsx";
import { VisitDetail } from "./visit_detail.tsx";

/** Kept outside the rows, which are dropped when they are far from the screen. */
const opened = new Set<number>();

export const isOpen = ({ id }: TimelineVisit): boolean => opened.has(id);

function actionsFor({ id, app, window }: TimelineVisit): MenuItem[] {
  const site = siteOf(window.url);
  const never = (kind: "app" | "domain", value: string, name: string): MenuItem => ({
    label: `Never record ${name}…`,
    icon: "block",
    run: () => confirmExclude(kind, value, name),
  });
  const rules = [never("app", app.id, app.name), ...site ? [never("domain", site, site)] : []];
  return [
    { label: "Delete this visit…", icon: "trash", run: () => confirmErase("Delete this visit?", { id }) },
    ...device === "all" ? [] : rules,
  ];
}

/** One visit: a line that opens to all of it, over the last things typed and selected in it. */
export function VisitRow({ visit, previews = [], reveal }: {
  visit: TimelineVisit;
  previews?: Preview[];
  /** The visit that a search led to, which may be another. */
  reveal?: Reveal;
}): JSX.Element {
  const found = reveal?.visit === visit.id ? reveal : undefined;
  const [open, setOpen] = useState(opened.has(visit.id));
  const head = useRef<HTMLButtonElement>(null);
  function show(next: boolean): void {
    opened[next ? "add" : "delete"](visit.id);
    setOpen(next);
  }
  useLayoutEffect(() => {
    if (!found || found.shown) return;
    found.shown = "visit";
    show(true);
    head.current!.focus({ preventScroll: true });
    moveOn(() => head.current!.scrollIntoView());
  }, [found]);

  const { app, window: { title, url } } = visit;
  const actions = actionsFor(visit);
  const facts = [deviceOf(visit), title && app.name, siteOf(url), visit.textless && "no text exposed"].filter(Boolean);
  return (
    <li class={`visit ${open ? "open" : ""} ${found ? "found" : ""}`}>
      <button
        type="button"
        class="visit-head"
        ref={head}
        id={keyOf(visit)}
        data-row
        aria-expanded={open}
        onClick={() => show(!open)}
        onKeyDown={(event) => event.key === "Delete" && actions[0]!.run()}
      >
        <time class="muted figure" dateTime={visit.start}>{clock(visit.start)}</time>
        <AppBadge app={app} />
        <span class="visit-name">
          <bdi class="clip visit-title">
            {titleOf(visit)}
          </bdi>
          <bdi class="clip muted">{facts.join(" · ")}</bdi>
        </span>
        <span class="muted figure">{visit.seconds ? duration(visit.seconds) : ""}</span>
      </button>
      <Menu label={`Actions for ${titleOf(visit)}`} items={actions} />
      <div class="visit-body">
        {!open &&
          previews.map((preview) => (
            <p
              class="preview"
              key={preview.id}
              title={kindOf(preview).name}
              onClick={() => show(true)}
            >
              <Icon name={kindOf(preview).icon} />
              <span class="unseen">{kindOf(preview).name}:</span>
              <bdi class="clip">{preview.text}</bdi>
            </p>
          ))}
        {visit.screenshot && <Screenshot visit={visit.id} />}
        {open && <VisitDetail visit={visit} found={found} />}
      </div>
    </li>
  );
}
