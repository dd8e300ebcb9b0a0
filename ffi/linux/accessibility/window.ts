import {
  type Control,
  type Excerpt,
  type PageFacts,
  ReadError,
  type ReadFilter,
} from "../../../core/ports/observer.ts";
import { areaOf, around, type Box, overlap } from "../../shared/geometry.ts";
import type { Connection } from "../native/dbus/connection.ts";
import { all, type Task } from "../native/dbus/task.ts";
import { showing } from "./text/children.ts";
import { STATE } from "./constants.ts";
import { describe, isField, mayHoldPassword, type NodeFacts } from "./control.ts";
import { awaitFirefox, documentsUnder, marksUnder, urlOf } from "./documents.ts";
import { findFocused, fromControl, lineage } from "./focus.ts";
import { attributesOf, boxOf, has, keyOf, nameOf, type Node, roleOf } from "./node.ts";
import { excerptOf, type WindowRead } from "./text/window_read.ts";
import { OFFICE_DOCUMENT, ROWS, WEB_DOCUMENT } from "./roles.ts";
import type { Toolkit } from "./toolkit.ts";
import { readShown, type ScreenRead } from "./text/visible.ts";
import { readSelection, readValue } from "./text/whole.ts";

/** The most nodes that one read looks at. */
const MAX_NODES = 6000;
const MAX_FIELD_NODES = 600;
/** For how long the places of a window's documents are trusted when no event speaks against them. */
const HOLDERS_MS = 30_000;
const LANDMARKS = 5;
const EVERYWHERE: Box = { x: -1e6, y: -1e6, width: 2e6, height: 2e6 };
/** What is inside a field's value but is not the field's own is left out of it. */
const OWN_TEXT_ONLY: ReadFilter = { webOnly: false, frame: () => false, field: () => "" };

const isDocument = ({ role }: NodeFacts): boolean => WEB_DOCUMENT.has(role);

/** A field, and whether the text in its events must be dropped. */
interface Field {
  node: Node;
  mute: boolean;
}

/** A control that has or had the focus. */
export interface Focused extends Field {
  control: Control;
}

/** The field that a text is part of. */
export interface OwningField extends Field {
  /** It has the focus still, and did not just have it a moment ago. */
  focused: boolean;
}

/** The reads of one accessible window. */
export class AccessibleWindow {
  /** Its width in pixels, if the display server tells it. */
  pixelWidth?: number;
  /** The key of the field that last changed. */
  typedIn?: string;
  /** What `focus` last gave. */
  current?: Focused;
  /** For each node whose text has changed, the focused field of this window that it is part of, or null. */
  readonly owners: Map<string, OwningField | null> = new Map();
  /** The node that last took the focus. If that is `news`, it is given once even if the focus has moved on again. */
  #focused?: { node: Node; news: boolean };
  #holders?: { nodes: Node[]; until: number };
  #focusPath = new Set<string>();
  #landmarks: ScreenRead["landmarks"] = [];
  #lastReadFailed = false;
  #landmarkBoxes: (Box | undefined)[] = [];
  #woken = false;
  /** The focus has been in an office document. The window's other fields, such as a formula bar, edit that too. */
  #office = false;

  constructor(readonly connection: Connection, readonly frame: Node, readonly toolkit: Toolkit, readonly pid: number) {}

  /** Whether `scrolled` has anything to go by. */
  get mayScrollUnheard(): boolean {
    return this.#landmarks.length > 0;
  }

  /** An event says that `node` has the focus. */
  noteFocus(node: Node): void {
    this.#focused = { node, news: true };
    if (this.toolkit.engine) this.forgetDocuments();
  }

  /** A document may have come or gone. */
  forgetDocuments(): void {
    this.#holders = undefined;
  }

  *page(withMarks: boolean): Task<PageFacts> {
    const { frame, toolkit } = this;
    const documents = yield* this.#documents();
    const described = yield* all(
      documents.map((node) => all([urlOf(node), nameOf(node), boxOf(node, toolkit.origin)])),
    );
    const marks = withMarks ? yield* marksUnder(frame, toolkit) : [];
    const [name, role] = yield* all([nameOf(frame), roleOf(frame)]);
    if (!role) throw new ReadError("the window has gone");
    // Beside the page there may be developer tools or a side panel.
    const titles = (title: string): number => Number(title !== "" && name.includes(title));
    const [main] = described.sort((a, b) => titles(b[1]) - titles(a[1]) || areaOf(b[2]) - areaOf(a[2]));
    return { name, marks, ...main && { document: { url: main[0], title: main[1] } } };
  }

  *focus(): Task<Focused | undefined> {
    const line = yield* this.#focusLine();
    if (this.#focused) this.#focused.news = false;
    const [known] = line;
    if (!known) {
      this.current = undefined;
      return undefined;
    }
    const control = yield* describe(known, yield* this.#frames(line), this.toolkit);
    this.#office ||= line.some(({ role }) => OFFICE_DOCUMENT.has(role));
    // A web page may be laid out in a table, so only a toolkit's tables count.
    const inCell = control.frames.length === 0 && line.some(({ role }) => ROWS.has(role));
    if (control.editable && (this.#office || inCell)) control.editsDocument = true;
    this.current = { control, node: known.node, mute: control.secure || mayHoldPassword(known, this.toolkit) };
    return this.current;
  }

  *value({ node, control }: Focused, maxChars: number): Task<Excerpt> {
    const value = yield* readValue(node, control.frames, this.#reading(OWN_TEXT_ONLY, MAX_FIELD_NODES), maxChars);
    // An app sends its events and its replies in order, so what came in meanwhile is already in the value.
    const ahead = this.connection.holds((event) =>
      event.member === "TextChanged" && keyOf(this.owners.get(keyOf(event))?.node ?? event) === control.key
    );
    return ahead ? { ...value, ahead } : value;
  }

  *selection(filter: ReadFilter, maxChars: number): Task<Excerpt | null> {
    const line = yield* this.#focusLine();
    const frames = yield* this.#frames(line);
    if ((filter.webOnly && frames.length === 0) || !frames.toReversed().every((url) => filter.frame(url))) return null;
    const [focused] = line;
    const holder = focused && isField(focused, frames.length > 0) ? focused : line.find(isDocument) ?? focused;
    const found = holder && (yield* readSelection(holder, frames, this.#reading(filter, MAX_FIELD_NODES), maxChars));
    return found?.text ? found : null;
  }

  *visible(filter: ReadFilter, maxChars: number): Task<Excerpt> {
    const { toolkit } = this;
    if (!toolkit.marksShowing) yield* this.#focusLine();
    const patient = !this.#lastReadFailed;
    this.#lastReadFailed = true;
    const [outline, documents] = yield* all([this.#view(), this.#documents()]);
    // On a scaled screen Chromium measures pages in pixels, and Firefox characters, but neither its window.
    const pages = toolkit.engine === "chromium" ? yield* all(documents.map((node) => boxOf(node, toolkit.origin))) : [];
    const view = around([outline, ...pages.flatMap((box) => areaOf(box) ? box! : [])]);
    const textScale = toolkit.engine === "gecko" && Math.round((this.pixelWidth ?? 0) / outline.width) || 1;
    const survey: ScreenRead = {
      ...this.#reading(filter, MAX_NODES),
      focusPath: this.#focusPath,
      typedIn: this.typedIn,
      landmarks: [],
      patient,
      textScale,
    };
    const roots = filter.webOnly ? documents : [this.frame];
    const texts = yield* all(
      roots.map((root) => readShown(root, survey, { view, frames: [], inField: false, depth: 0 })),
    );
    const step = Math.ceil(survey.landmarks.length / LANDMARKS);
    this.#landmarks = survey.landmarks.filter((_, i) => i % step === step >> 1);
    const moved = yield* this.scrolled();
    const strayed = this.#landmarkBoxes.filter((box) => box && !areaOf(overlap(box, view)));
    if (moved && patient && toolkit.engine && strayed.length > this.#landmarks.length / 2) {
      throw new ReadError("the page scrolled while it was read");
    }
    this.#lastReadFailed = false;
    return excerptOf(texts.join(""), survey, maxChars);
  }

  /** Whether the text that was last read has moved since this was last asked. */
  *scrolled(): Task<boolean> {
    const before = JSON.stringify(this.#landmarkBoxes);
    this.#landmarkBoxes = yield* all(this.#landmarks.map((place) => place()));
    return JSON.stringify(this.#landmarkBoxes) !== before;
  }

  #reading(filter: ReadFilter, nodes: number): WindowRead {
    return { connection: this.connection, toolkit: this.toolkit, filter, nodes };
  }

  *#view(): Task<Box> {
    const [box, role] = yield* all([boxOf(this.frame, this.toolkit.origin), roleOf(this.frame)]);
    if (!role) throw new ReadError("the window has gone");
    return areaOf(box) ? box! : EVERYWHERE;
  }

  #frames(line: NodeFacts[]): Task<string[]> {
    return all(line.filter(isDocument).map(({ node }) => urlOf(node)));
  }

  /** The focused control and its ancestors. */
  *#focusLine(): Task<NodeFacts[]> {
    let { node, news }: { node?: Node; news?: boolean } = this.#focused ?? {};
    let line = node && (yield* lineage(node, this.frame));
    if (!line?.[0] || !(news || has(line[0].states, STATE.FOCUSED))) {
      node = yield* findFocused(this.frame, yield* this.#view(), this.toolkit);
      line = node && (yield* lineage(node, this.frame));
    }
    if (node !== this.#focused?.node) this.#focused = node && { node, news: false };
    this.#focusPath = new Set(line?.map(({ node }) => keyOf(node)));
    return fromControl(line ?? []);
  }

  *#documents(): Task<Node[]> {
    const { frame, toolkit } = this;
    // Chromium builds a page's tree only after a client asks for something a screen reader would.
    if (!this.#woken && toolkit.engine === "chromium") yield* attributesOf(frame);
    const remembered = this.#holders && performance.now() < this.#holders.until ? this.#holders.nodes : undefined;
    const held = yield* all((remembered ?? []).map(function* (holder) {
      const [shows, found] = yield* all([showing(holder, toolkit), documentsUnder(holder, toolkit)]);
      return shows ? found : [];
    }));
    let found = held.flat();
    if (!remembered || held.some((some) => some.length === 0) || (toolkit.engine && found.length === 0)) {
      found = yield* documentsUnder(frame, toolkit);
      const nodes = [...new Map(found.map(({ holder }) => [keyOf(holder), holder])).values()];
      this.#holders = { nodes, until: performance.now() + HOLDERS_MS };
    }
    if (!this.#woken && found[0] && toolkit.engine === "gecko") yield* awaitFirefox(found[0].document, toolkit);
    this.#woken ||= found.length > 0;
    return found.map(({ document }) => document);
  }
}
