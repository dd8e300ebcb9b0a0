/** The server's operations, with the types that they have there. */

import type { Look } from "../core/http/serve.ts";
import type { Operations } from "../core/http/routes.ts";
import { refusalInPageWords } from "./words.ts";

export type Input<Name extends keyof Operations> = Parameters<Operations[Name]>[1];
export type Output<Name extends keyof Operations> = Awaited<ReturnType<Operations[Name]>>;

/** It comes in the address, and is kept in the history entry so that a reload stays signed in. */
export const token: string = new URLSearchParams(location.search).get("token") ?? history.state?.token ?? "";

/** The other computer that this page shows, or "all". */
export const device: string | undefined = history.state?.device;

/** The page is loaded again, so that no answer, question or Undo meant for one computer can reach another. */
export function showDevice(name: string | undefined): void {
  history.replaceState({ ...history.state, device: name }, "", "/");
  location.reload();
}

/** The server is gone, or does not know this page. */
export class Disconnected extends Error {}

/** What to tell the user about anything thrown. */
export const describe = (error: unknown): string =>
  refusalInPageWords(error instanceof Error ? error.message : String(error));

async function request(path: string, options: RequestInit = {}): Promise<Response> {
  const headers = { Authorization: `Bearer ${token}` };
  const query = device ? `?${new URLSearchParams({ device })}` : "";
  const response = await fetch(`/api/${path}${query}`, { ...options, headers }).catch(() => undefined);
  if (!response || response.status === 401) throw new Disconnected("daybook did not answer.");
  if (response.ok) return response;
  const refusal = await response.json().catch(() => undefined);
  throw new Error(refusal?.error ?? "daybook could not answer.");
}

/** Runs an operation. A refusal is thrown, with a message fit to show. */
export async function call<Name extends keyof Operations>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  return await (await request(name, { method: "POST", body: JSON.stringify(input) })).json();
}

/** Asks what has changed, which also tells the server that this page is still open. */
export async function look(): Promise<Look> {
  return await (await request("viewer/look", { method: "POST" })).json();
}

/** A file under `/api/`, such as a screenshot. */
export async function fetchFile(path: string): Promise<Blob> {
  return await (await request(path)).blob();
}
