/**
 * The one write path. Once `admit` has said that a window may be kept, all that any source saw in it comes through here
 * as it was seen, and leaves fit to store.
 */

import {
  type App,
  type ElementInfo,
  EXTRA_NAMES,
  MAX_FIELD_BYTES,
  MAX_NAME_BYTES,
  MAX_SNAPSHOT_BYTES,
} from "../model.ts";
import type { CommitReason, EventExtras, EventKind, WindowInfo } from "../model.ts";
import type { Settings } from "../settings/schema.ts";
import { withoutOwnOutput } from "./own_output/mod.ts";
import { withoutGarbledSecrets } from "./scrub/garbled.ts";
import { scrub, scrubAndCap, type Scrubbed } from "./scrub/mod.ts";
import { labelledSecret } from "./windows/field_labels.ts";

/** Where events come from. A source only reports what it sees: it does not scrub, cut or store. */
export interface Source {
  /** It reads fields only as the gate allows. Otherwise a secret's field is told here, by its role and label. */
  readonly readsThroughGate: boolean;
}

/** An event as a source saw it, or with `Scrubbed`, as it may be stored. */
export interface SeenEvent<Text extends string = string> extends EventExtras<Text> {
  ts: number;
  kind: EventKind;
  reason?: CommitReason;
  element?: ElementInfo<Text>;
  text?: Text;
  truncated?: boolean;
}

/** How a text is to be read and cut. */
interface TextForm {
  maxBytes?: number;
  keep?: "start" | "end";
  typing?: boolean;
  terminal?: boolean;
  /** OCR read it, so a secret in it may be misspelt. */
  garbled?: boolean;
  /** daybook wrote it, as it does a digest, so it is not searched for daybook's own output. */
  ours?: boolean;
  /** Takes what was erased out of scrubbed text. It is left out where nothing was. */
  withoutErased?: (text: string) => string;
}

/** An event, whether its text is a terminal's screen, and whether that was there at an erase and is to be kept out. */
export type SourceReport = SeenEvent & Pick<TextForm, "terminal"> & { erased?: boolean };

const SECURE_ROLE = /password|secure/i;

/**
 * `text` as it may be stored. The order matters: daybook's output is known by its exact form, erased text by its
 * scrubbed form, and a secret only while it is uncut.
 */
export function admitText(text: string, form: TextForm = {}): { text: Scrubbed; truncated: boolean } {
  const foreign = form.ours ? text : withoutOwnOutput(text, form);
  const legible = form.garbled ? withoutGarbledSecrets(foreign) : foreign;
  const rest = form.withoutErased?.(scrub(legible, form)) ?? legible;
  return scrubAndCap(rest, form.maxBytes ?? Infinity, form);
}

/** The event as it may be stored, or why it may not be. */
export function admitEvent(
  source: Source,
  report: SourceReport,
  { content, snapshots }: Pick<Settings, "content" | "snapshots">,
  withoutErased?: TextForm["withoutErased"],
): SeenEvent<Scrubbed> | "bySettings" | "excluded" {
  const { ts, kind, reason, element, text, truncated, terminal } = report;
  const isSnapshot = kind === "content.snapshot";
  if (!content || (isSnapshot && !snapshots)) return isSwitch(kind) ? { ts, kind } : "bySettings";
  if (element && !source.readsThroughGate && isSecretField(element)) return "excluded";
  const kept = text === undefined ? undefined : admitText(text, {
    maxBytes: isSnapshot ? MAX_SNAPSHOT_BYTES : MAX_FIELD_BYTES,
    keep: kind === "text.committed" || (isSnapshot && terminal) ? "end" : "start",
    typing: kind === "text.committed" || kind === "selection.changed",
    terminal,
    garbled: report.source === "ocr",
    withoutErased,
  });
  if (text?.trim() && !kept?.text.trim()) return "excluded";
  const named = element && describeElement(element);
  const cut = truncated || kept?.truncated;
  return { ts, kind, reason, element: named, text: kept?.text, truncated: cut, ...describeExtras(report) };
}

/** The fields that only some events have, fit to store. */
function describeExtras(report: EventExtras): EventExtras<Scrubbed> {
  const { source, exit, durationMs } = report;
  const extras: EventExtras<Scrubbed> = { source, exit, durationMs };
  for (const field of EXTRA_NAMES) {
    if (report[field]) extras[field] = scrubName(report[field]);
  }
  return extras;
}

/** Whether events of this kind say only where the user went. */
export function isSwitch(kind: EventKind): boolean {
  return kind === "app.activated" || kind === "window.changed";
}

/** `text` as a title, URL, label or name may be stored. */
export function scrubName(text: string): Scrubbed {
  return scrubAndCap(text, MAX_NAME_BYTES).text;
}

/** An app and its window, fit to store or show. */
export function describe(
  { app, title, url }: { app: App } & WindowInfo,
): { app: App<Scrubbed>; window: WindowInfo<Scrubbed> } {
  return {
    app: { id: scrubName(app.id), name: scrubName(app.name) },
    window: { ...title && { title: scrubName(title) }, ...url && { url: scrubName(url) } },
  };
}

/** The role and label of a control, fit to store or show. */
export function describeElement({ role, label }: ElementInfo): ElementInfo<Scrubbed> {
  return { role: scrubName(role), ...label && { label: scrubName(label) } };
}

function isSecretField({ role, label = "" }: ElementInfo): boolean {
  const known = (["text_area", "terminal", "document"] as const).find((name) => name === role) ?? "text_field";
  const control = { key: "", label, hints: [], editable: true, secure: false, frames: [] };
  return SECURE_ROLE.test(role) || labelledSecret({ ...control, role: known });
}
