import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { call, describe, type Input, type Output } from "./api.ts";
import type { Operations } from "../core/http/routes.ts";
import { recorded, revision } from "./live.ts";

/** An answer as it arrives. While a newer one loads, `data` is still the one before. */
export interface Loading<T> {
  data?: T;
  error?: string;
  loading: boolean;
  retry(): void;
}

/** What `ask` gives, asked again when `key` changes. One question is out at a time, and the latest wins. */
export function useLoaded<T>(key: string, ask: (before: T | undefined) => Promise<T>): Loading<T> {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<{ key?: string; data?: T; error?: string }>({});
  const queue = useRef(Promise.resolve());
  const wanted = useRef<string | undefined>(undefined);
  const data = useRef<T | undefined>(undefined);
  const full = `${key}/${revision.value}/${attempt}`;

  useLayoutEffect(() => {
    wanted.current = full;
    queue.current = queue.current.then(async () => {
      if (wanted.current !== full) return;
      const asked = revision.peek();
      const result = await ask(data.current).then((data) => ({ data }), (error) => ({ error: describe(error) }));
      // An answer that was overtaken still beats none, unless something in it may have been erased since.
      if (wanted.current !== full && (!wanted.current || "error" in result || revision.peek() !== asked)) return;
      data.current = "data" in result ? result.data : undefined;
      setState({ key: full, ...result });
    });
  }, [full]);
  useEffect(() => () => wanted.current = undefined, []);

  return { data: state.data, error: state.error, loading: state.key !== full, retry: () => setAttempt(attempt + 1) };
}

/** The answer of an operation. It is asked again after any change, and with `live` as history grows. */
export function useAnswer<Name extends keyof Operations>(
  name: Name,
  input: Input<Name>,
  { live = false } = {},
): Loading<Output<Name>> {
  return useLoaded(JSON.stringify([name, input, live && recorded.value]), () => call(name, input));
}

/** For each answer that has failed and has no place of its own to say so, the way to ask again. */
export const missing = signal<(() => void)[]>([]);

/** The data of an answer that is not drawn by `Loaded`. If it fails, a banner says so and offers to try again. */
export function useData<T>({ data, error, retry, loading }: Loading<T>): T | undefined {
  useEffect(() => {
    if (error === undefined) return;
    missing.value = [...missing.peek(), retry];
    return () => missing.value = missing.peek().filter((other) => other !== retry);
  }, [error, loading]);
  return data;
}
