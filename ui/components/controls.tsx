/** Buttons, switches and fields. */

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { describe } from "../api.ts";
import { Icon, type IconName } from "./icon.tsx";

/** A button. While the promise that `onClick` returns is pending, it shows that and ignores clicks. */
export function Button({ children, onClick, look, icon, label, disabled, submit }: {
  children?: ComponentChildren;
  onClick?(): unknown;
  look?: "primary" | "danger" | "quiet";
  icon?: IconName;
  /** The name of a button that has only an icon, or a fuller one. */
  label?: string;
  disabled?: boolean;
  submit?: boolean;
}): JSX.Element {
  const [busy, setBusy] = useState(false);
  function click(event: Event): void {
    if (disabled) return event.preventDefault();
    const result = busy || onClick?.();
    if (!(result instanceof Promise)) return;
    setBusy(true);
    result.finally(() => setBusy(false));
  }
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${look ?? ""} ${children ? "" : "square"}`}
      aria-label={label}
      aria-busy={busy}
      title={label}
      // A button that is really disabled would drop the focus.
      aria-disabled={disabled}
      onClick={click}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** An on-off switch. It shows only what is in force, so it moves when `checked` does. */
export function Switch({ label, checked, onChange, disabled }: {
  label: string;
  checked: boolean;
  onChange(on: boolean): unknown;
  disabled?: boolean;
}): JSX.Element {
  return (
    <button
      type="button"
      role="switch"
      class="switch"
      aria-label={label}
      aria-checked={checked}
      disabled={disabled}
      onClick={() => onChange(!checked)}
    />
  );
}

/** A row of choices, of which at most one is on. */
export function Segments<T>({ label, value, options, onChange }: {
  label: string;
  value: T | undefined;
  options: readonly (readonly [value: T, label: string])[];
  onChange(value: T): unknown;
}): JSX.Element {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map(([option, name]) => (
        <button
          type="button"
          key={name}
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

/** A field that is saved on Enter or on leaving it. What `onSave` throws is shown beneath it. */
export function Field({ label, value, onSave, unit, placeholder }: {
  label: string;
  value: string;
  onSave(text: string): Promise<unknown>;
  /** Makes it a short field for a number. */
  unit?: string;
  placeholder?: string;
}): JSX.Element {
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const [error, setError] = useState("");
  function edit(text: string | undefined): void {
    setDraft(text);
    setError("");
  }
  const reset = (): void => edit(undefined);
  return (
    <div class={`field ${unit === undefined ? "wide" : ""}`}>
      <input
        type="text"
        inputMode={unit === undefined ? "text" : "decimal"}
        autocomplete="off"
        spellcheck={false}
        aria-label={label}
        aria-invalid={Boolean(error)}
        placeholder={placeholder}
        value={draft ?? value}
        onInput={(event) => edit(event.currentTarget.value)}
        onChange={(event) => onSave(event.currentTarget.value).then(reset, (fault) => setError(describe(fault)))}
        onKeyDown={(event) => event.key === "Escape" && reset()}
      />
      {unit !== undefined && <span class="unit">{unit}</span>}
      {error && <p class="field-error" role="alert">{error}</p>}
    </div>
  );
}
