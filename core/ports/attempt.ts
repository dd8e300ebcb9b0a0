import { ReadError } from "./observer.ts";

/** What `read` returns, or undefined if the app did not answer: a failed read costs one sample. */
export function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof ReadError) return undefined;
    throw error;
  }
}
