import type { JSX } from "preact";
import { OTHER, type ReportRow } from "../../core/history/answers.ts";
import { Button } from "../components/controls.tsx";
import { Section } from "../components/layout.tsx";
import { duration, readableHosts } from "../format.ts";
import type { Slice } from "../route.ts";
import type { Assigned } from "./assign.tsx";

/** Rows of a report. Each leads to its slice of the timeline, and can be assigned to a project. */
export function TopList({ title, kind, rows, tintOf, onShow, onAssign }: {
  title: string;
  kind: keyof Slice;
  rows: ReportRow[];
  tintOf?(name: string): string;
  onShow(slice: Slice): void;
  onAssign(assigned: Assigned): void;
}): JSX.Element {
  const most = Math.max(1, ...rows.map(({ seconds }) => seconds));
  return (
    <Section title={title}>
      <ul class="top-list">
        {rows.map(({ name, seconds }) => (
          <li key={name}>
            <button type="button" class="top-row" data-row title={name} onClick={() => onShow({ [kind]: name })}>
              <bdi class="clip">{kind === "site" ? readableHosts(name) : name}</bdi>
              <span class="muted figure">{duration(seconds)}</span>
              <span class="meter">
                <i style={{ width: `${100 * seconds / most}%`, background: tintOf?.(name) ?? "var(--tint-0)" }} />
              </span>
            </button>
            {name !== OTHER && (
              <Button
                look="quiet"
                icon="folder"
                label={`Assign ${name} to a project`}
                onClick={() => onAssign({ kind, value: name })}
              />
            )}
          </li>
        ))}
        {!rows.length && <li class="muted none">None in this time.</li>}
      </ul>
    </Section>
  );
}
