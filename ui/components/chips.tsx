/** Values with a button that takes each away. */

import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./controls.tsx";

/** One that is `gone` is struck out, and only holds its place. */
export function Chip({ children, label, tag, gone, onRemove }: {
  children: ComponentChildren;
  label: string;
  /** A word or two on what kind of value it is. */
  tag?: string;
  gone?: boolean;
  onRemove(): unknown;
}): JSX.Element {
  return (
    <span class={gone ? "chip gone" : "chip"}>
      <bdi>{children}</bdi>
      {tag && <span class="chip-tag">{tag}</span>}
      <Button look="quiet" icon="close" label={gone ? "Removed" : label} disabled={gone} onClick={onRemove} />
    </span>
  );
}

export interface ChipItem {
  key: string;
  text: string;
  tag?: string;
  remove(): unknown;
}

/** Chips that keep their places: one that the user removes stays, struck out, until they leave the page. */
export function Chips({ items }: { items: ChipItem[] }): JSX.Element {
  const { current: shown } = useRef(new Map<string, ChipItem>());
  const { current: removed } = useRef(new Set<string>());
  const present = new Set(items.map(({ key }) => key));
  for (const key of shown.keys()) if (!present.has(key) && !removed.has(key)) shown.delete(key);
  for (const item of items) shown.set(item.key, item);
  function remove(item: ChipItem): unknown {
    removed.add(item.key);
    return item.remove();
  }
  return (
    <>
      {[...shown.values()].map((item) => (
        <Chip
          key={item.key}
          label={`Remove ${item.text}`}
          tag={item.tag}
          gone={!present.has(item.key)}
          onRemove={() => remove(item)}
        >
          {item.text}
        </Chip>
      ))}
    </>
  );
}
