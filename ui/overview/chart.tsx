import type { JSX } from "preact";
import type { Span } from "../../core/model.ts";
import type { Output } from "../api.ts";
import { clock, duration, HOUR_MS, midnight, stretch, weekday } from "../format.ts";
import type { Slice } from "../route.ts";

type Bar = Output<"overview">["bars"][number];

/** Of a day's hours, every third is named. */
const NAMED_HOURS = 3;

/** The hours of a day, or the days of a week. A change of clocks makes one hour more or less. */
export function barsIn(zoom: "day" | "week", range: Span): Span[] {
  const bars: Span[] = [];
  for (let since = range.since; since < range.until; since = bars.at(-1)!.until) {
    bars.push({ since, until: zoom === "day" ? Math.min(since + HOUR_MS, range.until) : midnight(since, 1) });
  }
  return bars;
}

/** Stacked bars, with the projects in `order` from the bottom. A bar leads to its time, and a part to its project. */
export function Chart({ bars, order, tintOf, onShow }: {
  bars: Bar[];
  order: string[];
  tintOf(project: string): string;
  onShow(slice: Slice | undefined, span: Span): void;
}): JSX.Element {
  const hourly = bars[0]!.until - bars[0]!.since <= HOUR_MS;
  const most = Math.max(1, ...bars.map(({ totalSeconds }) => totalSeconds));
  function draw({ since, until, totalSeconds, rows }: Bar): JSX.Element {
    const parts = rows.toSorted((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
    const told = parts.map(({ name, seconds }) => `${name} ${duration(seconds)}`).join(", ");
    function show({ target }: Event): void {
      const { project } = (target as HTMLElement).dataset;
      onShow(project === undefined ? undefined : { project }, { since, until });
    }
    return (
      <li key={since}>
        <button type="button" disabled={!totalSeconds} aria-label={`${stretch(since, until)}: ${told}`} onClick={show}>
          {parts.map(({ name, seconds }) => (
            <i
              key={name}
              data-project={name}
              title={`${name}, ${duration(seconds)}`}
              style={{ height: `${100 * seconds / most}%`, background: tintOf(name) }}
            />
          ))}
        </button>
        <span class="muted figure">
          {hourly ? new Date(since).getHours() % NAMED_HOURS === 0 && clock(since) : weekday(since)}
        </span>
        {!hourly && <span class="figure">{totalSeconds > 0 && duration(totalSeconds)}</span>}
      </li>
    );
  }
  return <ul class={hourly ? "project-chart hourly" : "project-chart"}>{bars.map(draw)}</ul>;
}
