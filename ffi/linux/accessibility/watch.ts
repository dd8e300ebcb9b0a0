import type { Signal } from "../../../core/ports/observer.ts";
import type { BusSignal } from "../native/dbus/connection.ts";
import { all, attempt, type Task } from "../native/dbus/task.ts";
import { STATE } from "./constants.ts";
import { factsOf, isField, mayHoldPassword } from "./control.ts";
import { EVENT_FACE } from "./events.ts";
import { fromControl, lineage } from "./focus.ts";
import { plainSpaces } from "./text/layout.ts";
import { has, keyOf, type Node } from "./node.ts";
import type { AccessibleWindow, OwningField } from "./window.ts";

const OWNERS_REMEMBERED = 2048;
/** A page may change hundreds of texts at once. Only so many are asked whether they are a field's. */
const ASKED_AT_ONCE = 16;
const LATE_NEWS_MS = 500;
const DOCUMENT_EVENT = `${EVENT_FACE}Document`;
const CONTENT: Signal = { type: "content" };

const isFocusEvent = ({ member, args }: BusSignal): boolean => member === "StateChanged" && args[0] === "focused";
const nodeOf = ({ bus, path }: BusSignal): Node => ({ bus, path });

/** A signal, and the node that has the focus from then on. */
interface Pending {
  signal: Signal;
  focus?: Node;
}

/** Turns the events of one app into signals about one of its windows. */
export class Watch {
  #pending: Pending[] = [];
  /** The node that has the focus once all that is pending has been given. */
  #holder?: Node;
  /** The nodes that had the focus a moment ago, and until when a change may still be news of typing there. */
  #lately = new Map<string, number>();

  constructor(readonly window: AccessibleWindow) {}

  *hear(events: BusSignal[]): Task<void> {
    const { current, owners } = this.window;
    const refocused = events.filter(isFocusEvent).map(keyOf);
    if (refocused.length || owners.size > OWNERS_REMEMBERED) owners.clear();
    const now = performance.now();
    if (refocused.length && current) refocused.push(current.control.key);
    for (const key of refocused) this.#lately.set(key, now + LATE_NEWS_MS);
    for (const [key, until] of this.#lately) if (now > until) this.#lately.delete(key);
    if (current?.control.editable || current?.control.role === "terminal") {
      owners.set(current.control.key, { node: current.node, mute: current.mute, focused: true });
    }
    const changed = events.filter((event) => event.member === "TextChanged" && !owners.has(keyOf(event)));
    const strangers = [...new Map(changed.map((event) => [keyOf(event), nodeOf(event)]))].slice(-ASKED_AT_ONCE);
    // As a page loads, what goes may be the browser's own status text.
    const movedOn = refocused.length > 0 || events.some(({ face }) => face === DOCUMENT_EVENT);
    const found = yield* all(strangers.map(([, node]) => attempt(this.#ownerOf(node, movedOn))));
    strangers.forEach(([key], i) => owners.set(key, found[i] ?? null));
    // Chromium reports what a page's fields already hold as inserted, just before it says that the page has loaded.
    const typing = current?.control.editable && current.control.frames.length > 0;
    const loaded = typing ? -1 : events.findLastIndex(({ face }) => face === DOCUMENT_EVENT);
    if (this.#pending.length === 0) this.#holder = current?.node;
    for (const [i, event] of events.entries()) {
      if (event.member !== "TextChanged") this.#hearOther(event);
      else if (i < loaded) this.#add(CONTENT);
      else this.#hearEdit(event);
    }
    for (const [key, owner] of owners) if (owner && !owner.focused) owners.delete(key);
  }

  /** The signals up to where the focus leaves a field that was typed in, so that core sees each such field. */
  takeSignals(): Signal[] {
    const edited = this.#pending.findIndex(({ signal }) => signal.type === "edit");
    const left = edited < 0 ? -1 : this.#pending.findIndex(({ focus }, i) => focus && i > edited);
    return this.#pending.splice(0, left < 0 ? Infinity : left).map(({ signal, focus }) => {
      if (focus) this.window.noteFocus(focus);
      return signal;
    });
  }

  #add(...signals: Signal[]): void {
    for (const signal of signals) {
      if (signal !== CONTENT || this.#pending.at(-1)?.signal !== CONTENT) this.#pending.push({ signal });
    }
  }

  #moveFocus(focus: Node): void {
    this.#holder = focus;
    this.#pending.push({ signal: { type: "focus" }, focus });
  }

  *#ownerOf(node: Node, movedOn: boolean): Task<OwningField | null> {
    const { current, frame } = this.window;
    const known = yield* factsOf(node);
    if (!known.role || has(known.states, STATE.DEFUNCT)) {
      // A paragraph of a message that was sent at once has gone before it can be asked whose it was.
      const rich = current?.control.editable && current.control.frames.length > 0 && !current.control.secure;
      return rich && !movedOn ? { node: current.node, mute: false, focused: true } : null;
    }
    const [field] = isField(known, false) ? fromControl((yield* lineage(node, frame)) ?? []) : [];
    if (!field) return null;
    const key = keyOf(field.node);
    const focused = has(field.states, STATE.FOCUSED) || key === current?.control.key;
    const mute = [known, field].some((part) => mayHoldPassword(part, this.window.toolkit));
    return focused || this.#lately.has(key) ? { node: field.node, mute, focused } : null;
  }

  #hearOther(event: BusSignal): void {
    const [detail, on] = event.args;
    if (event.face === DOCUMENT_EVENT) {
      this.window.forgetDocuments();
      this.#add({ type: "window" }, { type: "focus" }, CONTENT);
    } else if (event.member === "TextSelectionChanged") this.#add({ type: "selection" });
    else if (event.member === "TextCaretMoved") {
      // This is all that Konsole says when it draws. Anywhere else a moving caret changes no text.
      if (this.window.current?.control.role === "terminal") this.#add(CONTENT);
    } else if (isFocusEvent(event)) {
      if (on) this.#moveFocus(nodeOf(event));
    } else if (keyOf(event) === keyOf(this.window.frame) && detail === "accessible-name") this.#add({ type: "window" });
    else this.#add(CONTENT);
  }

  #hearEdit(event: BusSignal): void {
    const owner = this.window.owners.get(keyOf(event));
    if (!owner) return this.#add(CONTENT);
    const edit: Signal = { type: "edit", control: keyOf(owner.node) };
    this.window.typedIn = edit.control;
    const [detail, , , text] = event.args;
    if (typeof text === "string" && !owner.mute) {
      edit[`${detail}`.startsWith("insert") ? "inserted" : "removed"] = plainSpaces(text);
    }
    const holder = this.#holder;
    if (holder && keyOf(holder) === edit.control) return this.#add(edit);
    // Either no event said that it has the focus, or Firefox tells of its last keys after the focus has left it.
    this.#moveFocus(owner.node);
    this.#add(edit);
    if (holder && (!owner.focused || this.#lately.has(keyOf(holder)))) this.#moveFocus(holder);
  }
}
