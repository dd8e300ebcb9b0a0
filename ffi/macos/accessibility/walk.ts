import type { Excerpt, ReadFilter } from "../../../core/ports/observer.ts";
import { type Box, overlap } from "../../shared/geometry.ts";
import { excerpt, plain } from "../../shared/text.ts";
import { asElement, asText } from "../native/ax.ts";
import { Budget } from "./budget.ts";
import { childrenNear } from "./children.ts";
import { describe, type WindowReading } from "./controls.ts";
import { isPoint } from "./geometry.ts";
import { LineJoiner } from "./lines.ts";
import { documentUrl, isField, mayShow, type Node, readNode, unlessGone } from "./node.ts";
import { shownText, staticText } from "./text.ts";

const LIMITS = { nodes: 5000, ms: 1000 };
const MAX_DEPTH = 200;
/** A column repeats its table's cells. */
const SKIPPED = new Set(["AXMenuBar", "AXScrollBar", "AXRuler", "AXColumn", "AXImage"]);
const CLIPPING = new Set(["AXWindow", "AXSheet", "AXScrollArea", "AXWebArea"]);
/** Roles whose title is drawn on them. */
const TITLED = new Set([
  "AXButton",
  "AXCheckBox",
  "AXRadioButton",
  "AXPopUpButton",
  "AXMenuButton",
  "AXDisclosureTriangle",
  "AXLink",
  "AXHeading",
  "AXCell",
  "AXStaticText",
]);
/** Roles whose text is their description in apps made with Catalyst, such as Messages and WhatsApp. */
const DESCRIBED = new Set(["AXStaticText", "AXGenericElement"]);
const INLINE_ROLES = new Set(["AXStaticText", "AXLink", "AXListMarker"]);
const INLINE_SUBROLES = /StyleGroup$|^AXTimeGroup$/;

interface Place {
  view?: Box;
  /** The URLs of the documents around, innermost first. */
  frames: string[];
  inRow: boolean;
  depth: number;
}

/** Gathers a window's text in reading order, asking the filter before it enters a document or a field. */
export class Walk {
  readonly #lines = new LineJoiner();
  readonly #budget: Budget;
  #cut = false;
  /** Whether it met a field, a refused document, or something unread that may hold either. */
  metGuarded = false;

  /** With `choose`, the walk follows the children that it gives, whether or not they are on screen. */
  constructor(
    readonly reading: WindowReading,
    readonly filter: ReadFilter,
    readonly maxChars: number,
    readonly choose?: (parent: Node) => Iterable<Node>,
  ) {
    this.#budget = new Budget(reading.now, LIMITS);
  }

  run(): Excerpt {
    this.#visit(readNode(this.reading.ax, this.reading.window), { frames: [], inRow: false, depth: 0 });
    const { text, partial } = excerpt(this.#lines.text(), this.maxChars);
    return { text, partial: partial || this.#cut || this.#budget.spent };
  }

  #visit(node: Node, place: Place): void {
    // A node with no role may be a field or a document, and a menu may hold one.
    if (!node.role || node.role === "AXMenu") return void (this.metGuarded = true);
    if (SKIPPED.has(node.role) || !mayShow(node, place.view)) return;
    const url = documentUrl(this.reading.ax, node);
    if (url !== undefined && !this.filter.frame(url)) return void (this.metGuarded = true);
    const frames = url === undefined ? place.frames : [url, ...place.frames];
    const wanted = frames.length > 0 || !this.filter.webOnly;

    this.#separate(node, place);
    if (isField(node)) {
      if (wanted) this.#field(node, { ...place, frames });
    } else if (!(wanted && this.#static(node, place))) {
      const hadChildren = this.#descend(node, { ...place, frames });
      // The title of something with children is made from them, fields included.
      if (wanted && !hadChildren) this.#lines.add(plain(this.#name(node, frames)), node.frame);
    }
    this.#separate(node, place);
  }

  #name({ element, role }: Node, frames: string[]): string {
    const { ax } = this.reading;
    const title = TITLED.has(role) ? asText(ax.get(element, "AXTitle")) : "";
    // In a page, a description is never drawn.
    return title || (frames.length === 0 && DESCRIBED.has(role) ? asText(ax.get(element, "AXDescription")) : "");
  }

  #separate(node: Node, { frames, inRow }: Place): void {
    if (frames.length > 0 && (INLINE_ROLES.has(node.role) || INLINE_SUBROLES.test(node.subrole))) return;
    if (inRow) this.#lines.space();
    else this.#lines.end();
  }

  #static(node: Node, { view }: Place): boolean {
    if (node.role !== "AXStaticText" && node.role !== "AXListMarker") return false;
    const { text, partial } = staticText(this.reading.ax, node.element, view, this.maxChars);
    this.#cut ||= partial;
    this.#lines.add(text, node.frame);
    return text !== "";
  }

  #field(node: Node, { view, frames }: Place): void {
    this.metGuarded = true;
    const own = view && node.frame ? overlap(view, node.frame) : view;
    const text = this.filter.field(describe(this.reading, node, frames), () => {
      const shown = shownText(this.reading.ax, node.element, own, this.maxChars);
      this.#cut ||= shown.partial;
      return shown.text;
    });
    this.#lines.add(text, node.frame);
  }

  #descend(node: Node, place: Place): boolean {
    const clips = !this.choose && CLIPPING.has(node.role) && node.frame && !isPoint(node.frame);
    const view = clips ? overlap(place.view ?? node.frame!, node.frame!) : place.view;
    const inner = { ...place, view, inRow: place.inRow || node.role === "AXRow", depth: place.depth + 1 };
    const { ax } = this.reading;
    const { tick } = this.#budget;
    const inWeb = place.frames.length > 0;
    const children = this.choose?.(node) ??
      childrenNear(ax, node, { view, inWeb, tick });
    // A web table lists its header cells a second time, in a group after its rows.
    const repeated = inWeb && node.role === "AXTable" ? asElement(ax.get(node.element, "AXHeader")) : undefined;
    let any = false;
    for (const child of children) {
      any = true;
      if (this.#lines.length > this.maxChars || inner.depth > MAX_DEPTH || !tick()) {
        this.#cut = true;
        break;
      }
      if (repeated && ax.cf.equal(child.element, repeated)) continue;
      unlessGone(() => this.#visit(child, inner));
    }
    return any;
  }
}
