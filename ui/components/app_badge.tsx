/** The colour and icon that stand for an app. */

import { type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { App } from "../../core/model.ts";
import { fetchFile } from "../api.ts";

/** base.css has a `--tint-N` for each. Apps beyond them are grey. */
const TINTS = [1, 2, 3, 4, 5, 6, 7, 8];

const tints = signal(new Map<string, number>());

/** Gives a colour to each of the most used apps. One that has a colour keeps it. */
export function tintApps(ranked: App[]): void {
  const before = tints.peek();
  const ids = ranked.slice(0, TINTS.length).map(({ id }) => id);
  if (ids.every((id) => before.has(id))) return;
  const kept = ids.map((id) => before.get(id));
  const free = TINTS.filter((tint) => !kept.includes(tint));
  tints.value = new Map(ids.map((id, rank) => [id, kept[rank] ?? free.shift()!]));
}

/** The CSS colour of an app. */
export const tintOf = (id: string): string => `var(--tint-${tints.value.get(id) ?? 0})`;

const icons = new Map<string, Signal<string | undefined>>();

/** An app's id may be that of a helper program, as GNOME Terminal's is, and then only its name is known to the menus. */
async function fetchIcon({ id, name }: App): Promise<Blob> {
  const byId = await fetchFile(`icons/${encodeURIComponent(id)}`);
  return byId.size || !name ? byId : await fetchFile(`icons/${encodeURIComponent(name)}`);
}

/** The address of the app's icon, once it has been fetched. An app that is not installed here has none. */
function iconOf(app: App): Signal<string | undefined> {
  const { id } = app;
  const known = icons.get(id);
  if (known) return known;
  const icon = signal<string | undefined>(undefined);
  icons.set(id, icon);
  fetchIcon(app).then(
    (file) => icon.value = file.size ? URL.createObjectURL(file) : undefined,
    () => icons.delete(id),
  );
  return icon;
}

/** Two letters, so that Terminal and Thunderbird differ: those that begin two words, or else the first two. */
function initials(name: string): string {
  const [first = [], second] = (name.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => [...word]);
  return (first[0]?.toUpperCase() ?? "?") + (second?.[0] ?? first[1] ?? "");
}

export function AppBadge({ app }: { app: App }): JSX.Element {
  const icon = iconOf(app);
  if (icon.value) return <img class="badge real" src={icon.value} alt="" onError={() => icon.value = undefined} />;
  return (
    <span class="badge" aria-hidden="true" data-letters={initials(app.name)} style={{ "--tint": tintOf(app.id) }} />
  );
}
