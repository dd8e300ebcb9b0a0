import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Span } from "../../core/model.ts";
import { Button, Segments } from "../components/controls.tsx";
import { dayName, midnight, stretch } from "../format.ts";
import { amend } from "../route.ts";
import { around, rangeAt, step, type Zoom, ZOOMS } from "./range.ts";

const OPTIONS = Object.entries(ZOOMS).map(([zoom, { label }]) => [zoom as Zoom, label] as const);
/** A date that is still being typed passes through years such as 0002. */
const EARLIEST = "1990-01-01";

/** Shows another range, with nothing selected in it. */
export function showRange(zoom: Zoom, at: number | undefined): void {
  amend({ zoom, at, selection: undefined, reveal: undefined });
}

/** What the range is called in a heading. */
export function rangeName(zoom: Zoom, at: number | undefined): string {
  if (at === undefined) return ZOOMS[zoom].name;
  const { since, until } = rangeAt(zoom, at);
  return zoom === "day" ? dayName(at) : stretch(since, until);
}

/** The local day as 2027-01-02. */
export function dateValue(time: number): string {
  const date = new Date(time);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((part) => `${part}`.padStart(2, "0")).join("-");
}

/** Chooses how much time a page shows, and when. It offers `zooms`, or else all. */
export function RangeBar(
  { zoom, at, selection, zooms }: { zoom: Zoom; at?: number; selection?: Span; zooms?: Zoom[] },
): JSX.Element {
  const now = Date.now();
  const [tooLate, setTooLate] = useState(false);
  const move = (direction: -1 | 1) => () => showRange(zoom, step(zoom, at ?? now, direction, Date.now()));
  function pick({ value, validity }: HTMLInputElement): void {
    setTooLate(validity.rangeOverflow);
    if (!value || !validity.valid) return;
    const end = midnight(`${value}T12:00`, 1) - 1;
    showRange("day", end > now ? undefined : end);
  }
  /** While the user is in the field it is theirs. At other times it shows the day that the page does. */
  function settle(input: HTMLInputElement | null): void {
    if (input && input !== document.activeElement) input.value = dateValue(at ?? now);
  }
  function leave(input: HTMLInputElement): void {
    setTooLate(false);
    settle(input);
  }
  return (
    <div class="cluster range-bar">
      <span class={at === undefined ? "to-now absent" : "to-now"}>
        <Button look="quiet" onClick={() => showRange(zoom, undefined)}>Back to now</Button>
      </span>
      <div class="stepper" data-repeats>
        <Button look="quiet" icon="left" label="Earlier" onClick={move(-1)} />
        <input
          type="date"
          aria-label="Go to a day"
          aria-invalid={tooLate}
          min={EARLIEST}
          max={dateValue(now)}
          required
          ref={settle}
          // WebKit tells of a change only once the field is left.
          onInput={(event) => pick(event.currentTarget)}
          onChange={(event) => pick(event.currentTarget)}
          onBlur={(event) => leave(event.currentTarget)}
        />
        <Button look="quiet" icon="right" label="Later" disabled={at === undefined} onClick={move(1)} />
        {tooLate && <p class="field-error" role="alert">That day has not come yet.</p>}
      </div>
      <Segments
        label="Range"
        value={zoom}
        options={OPTIONS.filter(([option]) => !zooms || zooms.includes(option))}
        onChange={(next) => showRange(next, selection ? around(next, selection, Date.now()) : at)}
      />
    </div>
  );
}
