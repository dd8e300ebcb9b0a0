/** Asking before a change, and saying how it went. */

import { computed, signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { describe } from "../api.ts";
import { refresh, status } from "../live.ts";
import { entryKey } from "../route.ts";
import { Button } from "./controls.tsx";
import { Icon } from "./icon.tsx";
import { Message } from "./layout.tsx";

const NOTICE_MS = 5000;
const UNDO_MS = 20_000;
const PROGRESS_AFTER_MS = 250;

interface Notice {
  text: string;
  icon: "check" | "alert" | "busy";
  undo?(): Promise<unknown>;
}

interface Question {
  title: string;
  body: ComponentChildren;
  /** The words on the button that goes ahead. */
  action: string;
  danger?: boolean;
  /** The label of a box that the user may tick as well. */
  option?: ComponentChildren;
}
type Reply = { option: boolean } | undefined;

const question = signal<Question & { reply(reply: Reply): void } | undefined>(undefined);
const notice = signal<Notice | undefined>(undefined);

/** Asks in a dialog. The answer is undefined if the user declines. */
export function ask(asked: Question): Promise<Reply> {
  return new Promise((reply) => question.value = { ...asked, reply });
}

function show(shown: Notice, ms?: number): void {
  notice.value = shown;
  if (ms) setTimeout(() => dismiss(shown), ms);
}

function dismiss(shown: Notice | undefined): void {
  if (notice.peek() === shown) notice.value = undefined;
}

/** Shows a short message. One that tells of a failure stays until the user does something else. */
export function notify(text: string, failed = false): void {
  if (failed) show({ text, icon: "alert" });
  else show({ text, icon: "check" }, NOTICE_MS);
}

/** Says what was done, with a button that takes it back. Whatever removes a protection calls this. */
export function offerUndo(text: string, undo: () => Promise<unknown>): void {
  show({ text, icon: "check", undo }, UNDO_MS);
}

/** Takes back the last change, if that is on offer. Returns whether it was. */
export function undoLast(): boolean {
  const undo = notice.value?.undo;
  if (undo) act(() => undo().then(() => "Undone."));
  return Boolean(undo);
}

/** Shows `text` for as long as `work` takes, unless that is only a moment. */
export async function withProgress<T>(text: string, work: Promise<T>): Promise<T> {
  const shown: Notice = { text, icon: "busy" };
  const timer = setTimeout(() => show(shown), PROGRESS_AFTER_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    dismiss(shown);
  }
}

/** Makes a change, and brings the page up to date. A string that `change` returns is shown, and so is a failure. */
export async function act(change: () => Promise<unknown>): Promise<void> {
  notice.value = undefined;
  try {
    const result = await change();
    await refresh();
    if (typeof result === "string") notify(result);
  } catch (error) {
    await refresh();
    notify(describe(error), true);
  }
}

// A notice is about the page that it was given on, and a failure about the state that the recorder was in.
entryKey.subscribe(() => notice.peek()?.icon !== "busy" && dismiss(notice.peek()));
computed(() => status.value?.state).subscribe(() => notice.peek()?.icon === "alert" && dismiss(notice.peek()));

/** Puts `text` on the clipboard. */
export function copy(text: string): Promise<void> {
  return navigator.clipboard.writeText(text).then(() => notify("Copied."), (error) => notify(describe(error), true));
}

/** A modal dialog, open for as long as it is drawn. `onClose` gets the value of the button that submitted it. */
export function Dialog({ label, look, onClose, children }: {
  label: string;
  look?: string;
  onClose(value: string, form: FormData): void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  /** Enter in a field would press the dialog's first button, which is Cancel. */
  function submitFromField(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.isComposing) return;
    if (!(event.target as Element).matches("input[type=text], input[type=password]")) return;
    event.preventDefault();
    dialog.current!.querySelector<HTMLButtonElement>("button[value=yes]")?.click();
  }
  return (
    <dialog
      ref={dialog}
      class={look}
      aria-label={label}
      onClose={({ currentTarget }) =>
        onClose(currentTarget.returnValue, new FormData(currentTarget.querySelector("form")!))}
      onKeyDown={submitFromField}
      onClick={({ target, currentTarget }) => target === currentTarget && currentTarget.close()}
    >
      <form method="dialog">{children}</form>
    </dialog>
  );
}

/** Where `ask` and `notify` appear. */
export function Feedback(): JSX.Element {
  const asked = question.value;
  function close(value: string, form: FormData): void {
    question.value = undefined;
    asked?.reply(value === "yes" ? { option: form.has("option") } : undefined);
  }
  return (
    <>
      {asked && (
        <Dialog key={asked.title} label={asked.title} onClose={close}>
          <h2>{asked.title}</h2>
          <div class="muted">{asked.body}</div>
          {asked.option && (
            <label class="tick">
              <input type="checkbox" name="option" /> {asked.option}
            </label>
          )}
          <div class="cluster">
            <Button submit>Cancel</Button>
            <button type="submit" value="yes" class={`button ${asked.danger ? "danger" : "primary"}`}>
              {asked.action}
            </button>
          </div>
        </Dialog>
      )}
      <div class="notices" role="status">
        {notice.value && (
          <div class="notice">
            <Icon name={notice.value.icon} />
            <span>
              <Message text={notice.value.text} />
            </span>
            {notice.value.undo && <Button onClick={undoLast}>Undo</Button>}
            <Button look="quiet" icon="close" label="Dismiss" onClick={() => notice.value = undefined} />
          </div>
        )}
      </div>
    </>
  );
}
