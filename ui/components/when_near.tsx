/** Doing work only for what is on screen or nearly so. */

import type { ComponentChildren, JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

const NEAR_PX = 1200;

/** Whether the element is within `margin` pixels of the screen. */
export function useNear(element: RefObject<Element | null>, margin = NEAR_PX, atFirst = false): boolean {
  const [near, setNear] = useState(atFirst);
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => setNear(seen.at(-1)!.isIntersecting), {
      rootMargin: `${margin}px 0px`,
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return near;
}

/** The heights of the parts that have been drawn, so that a list that the user comes back to is as long as it was. */
const heights = new Map<string, number>();

/** Draws its children only near the screen, and elsewhere keeps their height, so that a long list stays light. */
export function WhenNear({ name, estimate, eager, pinned, children }: {
  /** The same whenever the same children are drawn. */
  name: string;
  /** The height in pixels until it has been drawn. */
  estimate: number;
  /** Draw it at once, without waiting to learn where it is. */
  eager?: boolean;
  /** Draw it from now on, wherever it is. */
  pinned?: boolean;
  children(): ComponentChildren;
}): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const near = useNear(element, NEAR_PX, eager);
  const focused = element.current?.contains(document.activeElement);
  const held = useRef(false);
  held.current ||= Boolean(pinned);
  const drawn = Boolean(near || focused || held.current);
  useLayoutEffect(() => {
    if (!drawn) return;
    const observer = new ResizeObserver(([seen]) => heights.set(name, seen!.contentRect.height));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [drawn, name]);
  const height = drawn ? undefined : `${heights.get(name) ?? estimate}px`;
  return <div ref={element} style={{ height }}>{drawn && children()}</div>;
}

/** The end of a list. It calls `onReach` as it comes near, and again for each new `page` while it stays near. */
export function More({ page, onReach }: { page: string; onReach(): void }): JSX.Element {
  return <Sentinel key={page} onReach={onReach} />;
}

function Sentinel({ onReach }: { onReach(): void }): JSX.Element {
  const element = useRef<HTMLParagraphElement>(null);
  const near = useNear(element, 2 * NEAR_PX);
  useEffect(() => void (near && onReach()), [near]);
  return <p ref={element} class="more muted">Loading more…</p>;
}
