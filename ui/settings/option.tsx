/** The rows that each show and set one key of the settings. */

import type { JSX } from "preact";
import { call, type Input } from "../api.ts";
import { Field, Switch } from "../components/controls.tsx";
import { act, ask, offerUndo, withProgress } from "../components/feedback.tsx";
import { Message, Row } from "../components/layout.tsx";
import { refresh } from "../live.ts";
import { LABELS, type SettingKey } from "./labels.ts";

/** Sets a key, first asking the user if that has a consequence. Returns whether it was set. */
export async function setOption(key: string, value: Input<"setOption">["value"]): Promise<boolean> {
  const answer = await withProgress("Saving…", call("setOption", { key, value }));
  if (answer.applied) return true;
  const body = (
    <p>
      <Message text={answer.consequence} />
    </p>
  );
  if (!await ask({ title: "Change this setting?", body, action: "Change it" })) return false;
  await withProgress("Saving…", call("setOption", { key, value, confirmed: true }));
  return true;
}

interface Described {
  name: SettingKey;
  note?: string;
}

export function SwitchOption({ name, note, value }: Described & { value: boolean }): JSX.Element {
  const title = LABELS[name];
  async function turn(on: boolean): Promise<void> {
    if (await setOption(name, on)) offerUndo(`“${title}” is ${on ? "on" : "off"}.`, () => setOption(name, !on));
  }
  return (
    <Row title={title} note={note}>
      <Switch label={title} checked={value} onChange={(on) => act(() => turn(on))} />
    </Row>
  );
}

/** What is typed goes to the server as it is, and is read there as on the command line. */
export function TypedOption({ name, note, value, unit, placeholder, blank = "" }: Described & {
  value: string | number;
  unit?: string;
  placeholder?: string;
  /** What an empty field stands for. */
  blank?: string;
}): JSX.Element {
  const title = LABELS[name];
  async function save(text: string): Promise<void> {
    await setOption(name, text.trim() || blank);
    await refresh();
  }
  return (
    <Row title={title} note={note}>
      <Field label={title} value={`${value}`} unit={unit} placeholder={placeholder} onSave={save} />
    </Row>
  );
}
