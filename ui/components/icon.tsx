import type { JSX } from "preact";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";

const PATHS = {
  alert: "M12 4 2.8 19.5h18.4zM12 10v4.5M12 17.2v.1",
  back: "M19 12H5M11 6l-6 6 6 6",
  block: `${RING}M5.7 5.7l12.6 12.6`,
  busy: "M12 3a9 9 0 1 0 9 9",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: `${RING}M12 7.5V12l3 2`,
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  down: "M6 9.5l6 6 6-6",
  folder: "M3 6h6.5l2 2.5H21V19H3z",
  left: "M14.5 6l-6 6 6 6",
  lock: "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  layers: "M12 4l9 4.5-9 4.5-9-4.5zM3 12.5l9 4.5 9-4.5M3 16.5l9 4.5 9-4.5",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  pause: "M9 6v12M15 6v12",
  pen: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
  play: "M8 5.5v13L18.5 12z",
  right: "M9.5 6l6 6-6 6",
  screen: "M3.5 5h17v11.5h-17zM9 20h6M7.5 9h9M7.5 12.5h5",
  search: "M11 4.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M16 16l4.5 4.5",
  select: "M9 4h6M9 20h6M12 4v16M8 8H3.5v8H8M16 8h4.5v8H16",
  send: "M20.5 3.5 14 20.5l-3.5-7-7-3.5zM20.5 3.5l-10 10",
  terminal: "M3.5 5h17v14h-17zM7.5 9.5l3 2.5-3 2.5M12.5 15h4",
  trash: "M4.5 7h15M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
};

export type IconName = keyof typeof PATHS;

/** A line icon in the colour of the text. It is decoration: the text beside it, or a label, says what it means. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
