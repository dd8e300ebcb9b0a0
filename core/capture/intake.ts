import { admitEvent, type Source, type SourceReport } from "../privacy/admit_event.ts";
import type { Settings } from "../settings/schema.ts";
import { changedLines } from "./accessibility/typing/typed_part.ts";
import type { ErasedText } from "./erased_text.ts";
import type { PendingEvent, SeenPage } from "./ledger.ts";

/** The way into one visit, for every source. */
export class Intake {
  /** The text of the visit's last snapshot. The same text is not stored twice in a row. */
  lastSnapshot = "";
  /** The sources that have given a snapshot of this visit. */
  readonly shownBy = new Set<Source>();

  constructor(
    readonly page: SeenPage,
    readonly erased: ErasedText,
    private readonly settings: () => Settings,
    private readonly add: (event: PendingEvent) => void,
  ) {}

  /**
   * Records what may be kept of the event, and returns whether there was any. The lines in `leftOut` go only after
   * scrubbing, since one of them may be what shows another to be a secret.
   */
  record(source: Source, report: SourceReport, leftOut?: Set<string>): boolean {
    const withoutErased = this.erased.filterFor(this.page);
    const thinned = (text: string): string =>
      (withoutErased?.(text) ?? text).split("\n").filter((line) => !leftOut?.has(line)).join("\n");
    const event = admitEvent(source, report, this.settings(), leftOut ? thinned : withoutErased);
    if (typeof event === "string" || event.text?.trim() === "") return false;
    if (report.erased) {
      this.erased.addUnstored(this.page, changedLines(this.lastSnapshot, event.text ?? ""));
      return false;
    }
    if (event.kind === "content.snapshot") {
      this.shownBy.add(source);
      if (event.text === this.lastSnapshot) return false;
      this.lastSnapshot = event.text ?? "";
    }
    this.add(event);
    return true;
  }
}
